//! Results and scores in words, the same on every screen.

use std::time::Duration;

use othello_core::text::printable;
use othello_core::{
    Book, Candidate, Detail, Limits, Line, Move, Position, Record, Report, Score, ScoreKind, Side,
};
use othello_formats::plain;

use crate::book::opening_after;
use crate::review::{MISTAKE, Verdict};

/// The least loss that is a bad mistake, in discs.
pub const BLUNDER: f64 = 6.0;

/// What tells a game from the others of its file: its players, its label or its first moves.
pub fn title(record: &Record) -> String {
    let (line, [black, white]) = (record.line(), record.players.each_ref().map(|it| &it.name));
    match record.tag(plain::TITLE) {
        _ if record.has(Detail::Players) => format!("{black} - {white}"),
        Some(title) => title.to_owned(),
        None if line.moves().is_empty() => {
            let empty = line.start().moves_left().map(|it| format!("{it} empty, "));
            format!("A position, {}{} to move", empty.unwrap_or_default(), line.start().side())
        }
        None => printable(&line.transcript(), 24),
    }
}

/// What the result of `line` leaves unsaid: who gets the empty squares, or the rule that drew it.
pub fn ending_note(line: &Line) -> Option<String> {
    let (outcome, position) = (line.outcome()?, line.position());
    if line.is_drawn() && position.result().is_none() {
        let placement = |it: &Position| (it.setup().pieces, it.setup().kings, it.side());
        let repeats = line.positions().iter().filter(|it| placement(it) == placement(position));
        return Some(match repeats.count() {
            3.. => "The same position came up three times.".to_owned(),
            _ => "For too long, nothing was captured and only kings moved.".to_owned(),
        });
    }
    let winner = outcome.winner().filter(|_| line.game().has_margin())?;
    let lead = position.count(winner).cast_signed() - position.count(!winner).cast_signed();
    match outcome.result(winner) - lead {
        ..=0 => None,
        1 => Some("The empty square counts for the winner.".to_owned()),
        empty => Some(format!("The {empty} empty squares count for the winner.")),
    }
}

pub fn pass(side: Side) -> String {
    format!("{side} has no move and passes")
}

/// A clock, which reads 0:00 only once its time is up.
pub fn clock(left: Duration) -> String {
    let seconds = left.as_secs_f64().ceil() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// How a move compares with the best one, to be told at a glance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    Best,
    Good,
    Mistake,
    Blunder,
}

impl Quality {
    /// As for a handicap, 100 points count as a disc. So do two hundredths of a win rate.
    pub fn of(score: Score, best: Score) -> Self {
        let discs = |score: Score| match score {
            Score::Discs(_) => score.number(),
            Score::WinRate(rate) => 50.0 * rate,
            Score::Outcome(sign) => BLUNDER * f64::from(sign),
            _ => score.number() / 100.0,
        };
        match discs(best) - discs(score) {
            _ if score == best => Self::Best,
            ..MISTAKE => Self::Good,
            ..BLUNDER => Self::Mistake,
            _ => Self::Blunder,
        }
    }
}

/// What most scores of `report` are, said once for them all.
pub fn scores(report: &Report<Move>) -> &'static str {
    match common_kind(report) {
        ScoreKind::Book => "Book values",
        ScoreKind::Exact => "Exact scores",
        ScoreKind::Probable => "Probable scores",
        _ => "Estimates",
    }
}

pub(crate) fn common_kind(report: &Report<Move>) -> ScoreKind {
    let kinds = || report.candidates.iter().map(|it| report.kind_of(it));
    let count = |kind: &ScoreKind| kinds().filter(|it| it == kind).count();
    kinds().max_by_key(count).unwrap_or(report.kind)
}

/// The kind of one move's score, unless [`scores`] says it all.
pub fn own_kind(report: &Report<Move>, it: &Candidate<Move>) -> String {
    match (report.kind_of(it), it.depth) {
        (kind, None) if kind == common_kind(report) => String::new(),
        (kind, depth) => source(kind, depth),
    }
}

/// A share from 0 to 1.
pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// The name of an opening, safe for the terminal.
pub fn opening(name: Option<&str>) -> String {
    printable(name.unwrap_or("none"), 200)
}

/// With the opening that the move leads to, if `book` names one.
pub fn hint(position: &Position, report: &Report<Move>, book: Option<&dyn Book>) -> String {
    let (mv, score) = (position.move_text(report.best), score(report.score));
    let first = report.candidates.first();
    let kind = source(report.kind, first.and_then(|it| it.depth));
    let name = book.zip(first).and_then(|(book, it)| opening_after(book, position, it));
    format!("Hint: {mv} ({score}, {kind}){}", towards(name.as_deref()))
}

fn towards(name: Option<&str>) -> String {
    name.map_or(String::new(), |name| format!(", towards {}", opening(Some(name))))
}

/// The kind of a score, with the `depth` of one from the book.
pub fn source(score_kind: ScoreKind, depth: Option<u32>) -> String {
    kind(score_kind) + &depth.map_or(String::new(), |depth| format!(" {}", book_depth(depth)))
}

pub fn depth(report: &Report<Move>) -> String {
    match report.kind {
        ScoreKind::Book => book_depth(report.depth),
        _ => report.depth.to_string(),
    }
}

/// The depth of a book's value, or a word for one that comes from the end of the game.
pub fn book_depth(depth: u32) -> String {
    if depth < Limits::MAX_DEPTH { depth.to_string() } else { "end".to_owned() }
}

/// What a move lost, if that is a forced result, which no number of points stands for.
pub fn decisive_loss(verdict: &Verdict) -> Option<&'static str> {
    match (verdict.best_score, verdict.played_score) {
        (Score::WinIn(_), Score::WinIn(_)) | (Score::LossIn(_), _) => None,
        (_, Score::LossIn(_)) => Some("the game"),
        (Score::WinIn(_), _) => Some("the win"),
        _ => None,
    }
}

/// What a review says of the move that was played in `position`.
pub fn comment(position: &Position, verdict: &Verdict) -> String {
    let text = |mv| position.move_text(mv);
    let played =
        format!("Move {}: {} played {}", verdict.number, verdict.side, text(verdict.played));
    let (score, kind) = (score(verdict.best_score), source(verdict.kind, verdict.depth));
    let comment = match decisive_loss(verdict).unwrap_or(&amount(verdict.loss)) {
        "0" => format!("{played} and lost nothing ({score}, {kind})"),
        loss => {
            format!("{played} and lost {loss}; best was {} ({score}, {kind})", text(verdict.best))
        }
    };
    comment + &towards(verdict.opening.as_deref())
}

/// As much of a move's score, depth and time as its record holds.
pub fn logged(report: &Report<Move>) -> String {
    let parts = [
        (report.kind == ScoreKind::Book).then(|| kind(report.kind)),
        (report.score != Score::Unknown).then(|| score(report.score)),
        (report.depth > 0).then(|| format!("depth {}", depth(report))),
        time(report.elapsed),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// A move's time, unless its record has none.
pub fn time(time: Duration) -> Option<String> {
    (!time.is_zero()).then(|| match time.as_millis() {
        0 => "<1 ms".to_owned(),
        millis @ ..1000 => format!("{millis} ms"),
        _ => format!("{:.1} s", time.as_secs_f64()),
    })
}

pub fn kind(kind: ScoreKind) -> String {
    match kind {
        ScoreKind::Heuristic => "estimate".to_owned(),
        kind => kind.to_string(),
    }
}

/// A score to a tenth of a disc at most: no estimate is finer than that.
pub fn score(score: Score) -> String {
    match score {
        Score::Discs(_) if score.number().fract() != 0.0 => signed(score.number(), 1),
        score => score.to_string(),
    }
}

/// A score that fits on a square.
pub fn short_score(score: Score) -> String {
    match score {
        Score::Discs(_) => signed(score.number().round(), 0),
        Score::WinRate(rate) => format!("{:.0}%", rate * 100.0),
        score => score.to_string(),
    }
}

/// `number` to so many `decimals`, with its sign unless it rounds to zero.
pub fn signed(number: f64, decimals: usize) -> String {
    let text = format!("{number:+.decimals$}");
    if text.parse() == Ok(0.0) { text[1..].to_owned() } else { text }
}

/// An amount with no sign, to a tenth at most.
pub fn amount(amount: f64) -> String {
    format!("{}", (amount.abs() * 10.0).round() / 10.0)
}

/// `count` of a `noun` whose plural is regular.
pub fn counted(count: u64, noun: &str) -> String {
    let ending = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { ending })
}

/// A count in five characters at most.
pub fn count(number: u64) -> String {
    let mut value = number as f64;
    for suffix in ["", "k", "M", "G", "T", "P"] {
        match value {
            ..9.95 if !suffix.is_empty() => return format!("{value:.1}{suffix}"),
            ..999.5 => return format!("{value:.0}{suffix}"),
            _ => value /= 1000.0,
        }
    }
    format!("{value:.0}E")
}

/// How many games there are, and whose: `players` has each one's count, the largest first.
pub fn games_of(count: usize, players: &[(String, usize)]) -> String {
    const MOST_NAMED: usize = 4;
    let games = counted(count as u64, "game");
    let named = players.iter().take(MOST_NAMED).map(|(name, count)| format!("{name} {count}"));
    let more = (players.len() > MOST_NAMED).then(|| format!("{} more", players.len() - MOST_NAMED));
    match players {
        [] => games,
        [(name, _)] => format!("{games} of {name}"),
        _ => format!("{games}: {}", named.chain(more).collect::<Vec<_>>().join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_that_rounds_to_zero_has_no_sign() {
        let scores = [-50, -10, -4, 0, 4, 49, 50].map(Score::Discs);
        assert_eq!(scores.map(short_score), ["-1", "0", "0", "0", "0", "0", "+1"]);
        assert_eq!(scores.map(score), ["-0.5", "-0.1", "0.0", "0", "0.0", "+0.5", "+0.5"]);
        assert_eq!(short_score(Score::Points(0)), "0");
    }

    #[test]
    fn a_result_names_its_empty_squares_or_its_rule() {
        let host = othello_host::Host::built_in().unwrap();
        let note = |game, start: Option<&str>, moves: &str| {
            let game = host.registry().game(game).unwrap();
            let mut line = Line::new(crate::lines::start(game, "", start, None).unwrap());
            line.play_transcript(moves).unwrap();
            ending_note(&line)
        };
        assert_eq!(note("othello", None, "f5d6"), None);
        assert!(note("othello", None, "e6f4e3f6g5d6e7f5c5").unwrap().starts_with("The 51 empty"));
        let shuffle = "1-5 32-28 5-1 28-32 ".repeat(2);
        assert!(note("checkers", Some("B:WK32:BK1"), &shuffle).unwrap().contains("three times"));
    }

    #[test]
    fn counts_are_short() {
        let counts = [0, 999, 1_000, 51_234, 999_999, 20_400_000, u64::MAX].map(count);
        assert_eq!(counts, ["0", "999", "1.0k", "51k", "1.0M", "20M", "18E"]);
    }
}
