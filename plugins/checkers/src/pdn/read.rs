use std::ops::Range;
use std::time::SystemTime;

use othello_core::text::{printable, span_of};
use othello_core::{
    Error, Game, Games, Importer, Line, ParseError, Player, Position, Record, Result, Side,
    Skipped, Source,
};

use super::{DATE_FORMAT, GAME_TYPE, LONGEST_VALUE, Pdn, TIME_FORMAT};
use crate::notation::fen;
use crate::notation::tokens::{Token, Tokens};

impl Importer for Pdn {
    fn recognises(&self, source: &Source) -> bool {
        let text = source.text();
        let starts_with_token = matches!(Tokens::new(text).next(), Some(Ok(_)));
        starts_with_token || text.lines().any(|line| line.trim_start().starts_with('['))
    }

    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        let (drafts, fault) = drafts(source.text());
        let records = drafts.into_iter().map(move |draft| draft.record(game));
        Box::new(records.chain(fault.map(|it| Err(Skipped::new(Skipped::BAD_SYNTAX, it)))))
    }
}

/// The games of `text`, up to its first fault.
fn drafts(text: &str) -> (Vec<Draft<'_>>, Option<ParseError>) {
    let (mut drafts, mut draft) = (Vec::new(), Draft::new(text));
    let mut fault = None;
    for token in Tokens::new(text) {
        match token {
            Ok((Token::Tag { name, value }, _)) => {
                // Some files end a game with nothing but the tags of the next.
                if !draft.moves.is_empty() {
                    drafts.push(std::mem::replace(&mut draft, Draft::new(text)));
                }
                draft.tags.push((name, value));
            }
            Ok((Token::Move, span)) => draft.moves.push(span),
            Ok((Token::Result, span)) => {
                draft.last_word = &text[span];
                drafts.push(std::mem::replace(&mut draft, Draft::new(text)));
            }
            Err(cause) => {
                fault = Some(cause);
                break;
            }
        }
    }
    drafts.extend(fault.is_none().then_some(draft));
    drafts.retain(|draft| !draft.tags.is_empty() || !draft.moves.is_empty());
    let no_game = || ParseError::new("no game: expected tags or moves", 0..0);
    let fault = fault.or_else(|| drafts.is_empty().then(no_game));
    (drafts, fault)
}

/// The parts of one game, as places in the file's text.
struct Draft<'a> {
    text: &'a str,
    tags: Vec<(&'a str, &'a str)>,
    moves: Vec<Range<usize>>,
    /// The result that follows the moves.
    last_word: &'a str,
}

impl<'a> Draft<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, tags: Vec::new(), moves: Vec::new(), last_word: "" }
    }

    fn tag(&self, wanted: &str) -> Option<&'a str> {
        self.tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|tag| tag.1)
    }

    fn record(&self, game: Game) -> Result<Record, Skipped> {
        let name = |side: Side| {
            let red = self.tag("Red").filter(|_| side == Side::Black);
            self.tag(&side.to_string()).or(red).map_or_else(|| side.to_string(), unescape)
        };
        let players = Side::BOTH.map(|side| Player::person(name(side)));
        let event = unescape(self.tag("Event").unwrap_or_default());
        let start = self.start(game)?;
        let line = self.line(start).map_err(|it| Skipped::new(Skipped::ILLEGAL_MOVE, it))?;
        let mut record = Record::new(line, players, event);
        record.started = self.started().unwrap_or(Record::UNKNOWN_START);
        self.concede(&mut record);
        Ok(record)
    }

    fn start(&self, game: Game) -> Result<Position, Skipped> {
        let is_foreign = |kind: &&str| kind.split(',').next().map(str::trim) != Some(GAME_TYPE);
        if let Some(kind) = self.tag("GameType").filter(is_foreign) {
            let found = printable(kind, 20);
            let message =
                format!("GameType `{found}` is not English draughts, which is {GAME_TYPE}");
            let fault = ParseError::new(message, span_of(self.text, kind));
            return Err(Skipped::new(Skipped::OTHER_GAME, fault));
        }
        let Some(position) = self.tag("FEN").filter(|it| !it.is_empty()) else {
            return Ok(game.start());
        };
        let span = span_of(self.text, position);
        let start = fen::parse(self.text, span.clone()).and_then(|setup| {
            game.position(&setup).map_err(|cause| ParseError::new(cause.to_string(), span))
        });
        start.map_err(|fault| Skipped::new(Skipped::BAD_POSITION, fault))
    }

    fn line(&self, start: Position) -> Result<Line, ParseError> {
        let mut line = Line::new(start);
        for (ply, span) in self.moves.iter().enumerate() {
            let side = line.position().side();
            let number = (ply + line.start().side().index()) / 2 + 1;
            let mv = match line.outcome() {
                Some(outcome) if outcome.winner().is_none() => {
                    Err(Error::new("the game is already drawn by repetition or the 40-move rule"))
                }
                _ => line.position().parse_move(&self.text[span.clone()]),
            };
            mv.and_then(|mv| line.play(mv)).map_err(|cause| {
                ParseError::new(format!("{side}'s move {number}: {cause}"), span.clone())
            })?;
        }
        Ok(line)
    }

    fn started(&self) -> Option<SystemTime> {
        let day = jiff::civil::Date::strptime(DATE_FORMAT, self.tag("Date")?).ok()?;
        let time =
            self.tag("Time").and_then(|it| jiff::civil::Time::strptime(TIME_FORMAT, it).ok());
        let local = day.to_datetime(time.unwrap_or_default());
        local.to_zoned_datetime(jiff::tz::TimeZone::system()).ok()?.timestamp().try_into().ok()
    }

    /// Ends a game that stops early as its tags say. The board outranks them.
    fn concede(&self, record: &mut Record) {
        let result = self.tag("Result").filter(|&result| result != "*").unwrap_or(self.last_word);
        let loser = match result {
            "1-0" | "2-0" => Side::White,
            "0-1" | "0-2" => Side::Black,
            _ => return,
        };
        let termination = self.tag("Termination").unwrap_or_default();
        match termination.strip_prefix(&format!("{loser} forfeited: ")) {
            Some(reason) => record.forfeit(loser, unescape(reason)),
            None => record.resign(loser),
        }
    }
}

/// A tag's value as it was meant, and safe to print.
fn unescape(value: &str) -> String {
    let parts: Vec<String> = value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
    printable(&parts.join("\\"), LONGEST_VALUE)
}
