use std::ops::Range;
use std::time::SystemTime;

use jiff::civil::{Date, Time};
use jiff::tz::TimeZone;
use othello_core::text::{check_game_size, printable, span_of};
use othello_core::{
    DatePrecision, Error, Game, Games, Importer, Line, ParseError, Player, Position, Record,
    Result, Side, Skipped, Source,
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
        let text = source.text();
        let mut tokens = Tokens::new(text);
        let mut drafts = std::iter::from_fn(move || Draft::read(text, &mut tokens)).peekable();
        let no_game = ParseError::new("no game: expected tags or moves", 0..0);
        let fault = drafts.peek().is_none().then(|| Skipped::new(Skipped::BAD_SYNTAX, no_game));
        Box::new(drafts.map(move |draft| draft?.record(game)).chain(fault.map(Err)))
    }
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
    /// Takes the next game of `text` from its `tokens`.
    fn read(text: &'a str, tokens: &mut Tokens<'a>) -> Option<Result<Self, Skipped>> {
        let mut draft = Self { text, tags: Vec::new(), moves: Vec::new(), last_word: "" };
        let mut start = None;
        loop {
            let before = tokens.clone();
            let (token, span) = match tokens.next() {
                None => break,
                Some(Ok(found)) => found,
                Some(Err(cause)) => return Some(Err(Skipped::new(Skipped::BAD_SYNTAX, cause))),
            };
            match token {
                // Some files end a game with nothing but the tags of the next.
                Token::Tag { .. } if !draft.moves.is_empty() => {
                    *tokens = before;
                    break;
                }
                Token::Result if start.is_none() => continue,
                Token::Result => {
                    draft.last_word = &text[span];
                    break;
                }
                Token::Tag { name, value } => draft.tags.push((name, value)),
                Token::Move => draft.moves.push(span.clone()),
            }
            if let Err(fault) = check_game_size(*start.get_or_insert(span.start)..span.end) {
                tokens.skip_game();
                return Some(Err(fault));
            }
        }
        start.map(|_| Ok(draft))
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
        (record.started, record.precision) =
            self.started().unwrap_or((Record::UNKNOWN_START, record.precision));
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

    fn started(&self) -> Option<(SystemTime, DatePrecision)> {
        let day = Date::strptime(DATE_FORMAT, self.tag("Date")?).ok()?;
        let time = self.tag("Time").and_then(|it| Time::strptime(TIME_FORMAT, it).ok());
        let precision = time.map_or(DatePrecision::Day, |_| DatePrecision::Second);
        let started = TimeZone::UTC.to_timestamp(day.to_datetime(time.unwrap_or_default()));
        Some((started.ok()?.try_into().ok()?, precision))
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
