//! Adds no tag of its own to those of the servers: NBoard refuses a game with one that it does not
//! know.

use std::fmt;
use std::io::Write;

use othello_core::{
    Clock, Detail, Ending, Exporter, Move, Position, Record, Report, Result, Score, Side,
};

use super::{Ggf, GgfGame, OWN, PREFIX, RENAMED, ensure_othello};
use crate::date::Date;
use crate::notes;

impl Exporter for Ggf {
    fn extension(&self) -> &str {
        "ggf"
    }

    fn export(&self, record: &Record, out: &mut dyn Write) -> Result<()> {
        ensure_othello(record.line().game())?;
        Ok(writeln!(out, "{}", GgfGame::untimed(record.clone()))?)
    }

    fn left_out(&self, record: &Record) -> Vec<Detail> {
        let is_changed = |text: &str| value(text) != text;
        let is_lost = |detail: &Detail| match detail {
            Detail::Players => record.players.iter().any(|player| is_changed(&player.name)),
            Detail::Event => is_changed(&record.event),
            Detail::Terms => {
                matches!(record.ending(), Some(Ending::Forfeited(_, why)) if Ending::is_detailed(&why))
            }
            Detail::Tags => {
                record.tags.iter().any(|tag| tag_name(&tag.0).is_none() || is_changed(&tag.1))
            }
            _ => true,
        };
        let details = [
            &[Detail::Players, Detail::Event, Detail::Terms],
            &Detail::ANNOTATIONS[..],
            &[Detail::Tags, Detail::Searches],
        ];
        record.having(details.concat().into_iter().filter(is_lost))
    }
}

impl fmt::Display for GgfGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { record, clocks } = self;
        let start = record.line().start();
        let size = start.game().grid().size;
        write!(f, "(;GM[Othello]PC[{}]", value(&record.event))?;
        if let Some(date) = Date::of(record) {
            let time = date.time().map(|time| format!(" {time} GMT")).unwrap_or_default();
            write!(f, "DT[{}{time}]", date.day())?;
        }
        let [black, white] = record.players.each_ref().map(|player| value(&player.name));
        write!(f, "PB[{black}]PW[{white}]RE[{}]", result(record))?;
        let kept = |name| record.tags.iter().any(|tag| tag_name(&tag.0) == Some(name));
        let is_timed = clocks.iter().any(Option::is_some);
        for (name, text) in &record.tags {
            match tag_name(name) {
                Some("TI" | "TB" | "TW") if is_timed => {}
                Some(name) => write!(f, "{name}[{}]", value(text))?,
                None => {}
            }
        }
        match clocks.map(clock) {
            _ if !is_timed && (kept("TI") || kept("TB")) => {}
            [black, white] if black == white => write!(f, "TI[{black}]")?,
            [black, white] => write!(f, "TB[{black}]TW[{white}]")?,
        }
        if !kept("TY") {
            write!(f, "TY[{size}]")?;
        }
        write!(f, "BO[{size} {}]", start.to_string().replace('X', "*"))?;
        for ply in record.plies() {
            let text = move_text(ply.position, ply.mv, ply.report);
            write!(f, "{}[{text}]", ply.position.side().letter())?;
        }
        f.write_str(";)")
    }
}

/// GGF's name for a tag of a record, if it has one.
fn tag_name(name: &str) -> Option<&str> {
    let is_free = |it: &&str| {
        !it.is_empty() && it.bytes().all(|c| c.is_ascii_alphanumeric()) && !OWN.contains(it)
    };
    let renamed = RENAMED.iter().find(|it| it.1 == name).map(|it| it.0);
    renamed.or_else(|| name.strip_prefix(PREFIX).filter(is_free))
}

/// `F5` or `PA`, followed by `/eval/seconds` if there is a report. Only discs make an eval.
pub fn move_text(position: &Position, mv: Move, report: Option<&Report<Move>>) -> String {
    let square =
        if position.is_pass(mv) { "PA".to_owned() } else { position.move_text(mv).to_uppercase() };
    let Some(report) = report else { return square };
    let eval = match report.score {
        Score::Discs(_) => format!("{:.2}", report.score.number()),
        _ => String::new(),
    };
    format!("{square}/{eval}/{:.3}", report.elapsed.as_secs_f64())
}

/// Nothing can be escaped, so whatever would end a value or a game is replaced by its like.
fn value(text: &str) -> String {
    notes::short(text).replace('[', "(").replace(']', ")").replace(';', ",")
}

/// A side that concedes loses every disc. GGF knows no forfeit but the loss on time.
fn result(record: &Record) -> String {
    let komi = record.tag(&format!("{PREFIX}KM")).and_then(|it| it.parse().ok()).unwrap_or(0.0);
    let squares = i32::from(record.line().game().grid().size.pow(2));
    let (margin, cause) = match (record.ending(), record.margin()) {
        (None | Some(Ending::Played(_)), Some(margin)) => (margin, ""),
        (None, None) => return "?".to_owned(),
        (Some(ending), margin) => {
            let sign = if ending.winner() == Some(Side::Black) { 1 } else { -1 };
            let is_on_time = matches!(ending, Ending::Forfeited(_, why) if why.contains("time"));
            (sign * margin.map_or(squares, i32::abs), if is_on_time { ":t" } else { ":r" })
        }
    };
    format!("{:+.3}{cause}", f64::from(margin) - komi)
}

/// In whole seconds, since other readers take a dot to follow a number of days.
fn clock(clock: Option<Clock>) -> String {
    let Some(clock) = clock else { return "0".to_owned() };
    let (main, increment) = (clock.remaining.as_secs(), clock.increment.as_secs());
    let main = format!("{}:{:02}", main / 60, main % 60);
    if increment == 0 { main } else { format!("{main}/{increment}") }
}
