//! Reads squares as `fe` or `f5`, and passes in every spelling or left out.

use othello_core::text::{printable, span_of};
use othello_core::{
    Error, Game, Games, Importer, Line, ParseError, Position, Record, Result, Setup, Side, Skipped,
    Source,
};

use super::tree::{self, Token};
use super::{Sgf, TIME};
use crate::{LONGEST_TEXT, date, players, result, unescape};

impl Importer for Sgf {
    /// GGF begins alike, but is asked first.
    fn recognises(&self, source: &Source) -> bool {
        source.text().split('(').skip(1).any(|rest| rest.trim_start().starts_with(';'))
    }

    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        let text = source.text();
        Box::new(tree::games(text).map(move |tokens| Tree { game, text, tokens: tokens? }.record()))
    }
}

struct Tree<'a> {
    game: Game,
    text: &'a str,
    tokens: Vec<Token<'a>>,
}

impl<'a> Tree<'a> {
    /// The values of a property on the main line.
    fn values(&self, wanted: &str) -> impl Iterator<Item = &'a str> {
        let main = self.tokens.iter().take_while(|token| !matches!(token, Token::Close));
        main.filter_map(move |token| match *token {
            Token::Value(name, value) if name.eq_ignore_ascii_case(wanted) => Some(value.trim()),
            _ => None,
        })
    }

    fn fault(&self, reason: &'static str, value: &str, cause: impl std::fmt::Display) -> Skipped {
        let message = format!("[{}]: {cause}", printable(value, 30));
        Skipped::new(reason, ParseError::new(message, span_of(self.text, value)))
    }

    fn record(&self) -> Result<Record, Skipped> {
        let size = self.game.grid().size;
        if let Some(other) = self.values("GM").find(|&it| it != "2") {
            return Err(self.fault(Skipped::OTHER_GAME, other, "expected GM[2], which is Othello"));
        }
        if let Some(other) = self.values("SZ").find(|it| it.parse() != Ok(size)) {
            return Err(self.fault(Skipped::OTHER_SIZE, other, format!("expected SZ[{size}]")));
        }
        let mut record = self.moves(self.start()?)?;
        let text = |name| self.values(name).next().map(unescape).unwrap_or_default();
        record.players = players([Some(&text("PB")), Some(&text("PW"))]);
        record.event = printable(&text("EV"), LONGEST_TEXT);
        date::read(&mut record, &format!("{} {}", text("DT"), text(TIME)));
        result::read(&mut record, &text("RE"));
        Ok(record)
    }

    fn start(&self) -> Result<Position, Skipped> {
        let mut setup = *self.game.start().setup();
        if ["AB", "AW", "AE"].iter().any(|name| self.values(name).next().is_some()) {
            setup = Setup::new(0, 0, setup.side);
        }
        for (name, side) in [("AB", Side::Black), ("AW", Side::White)] {
            for value in self.values(name) {
                let (from, to) = value.split_once(':').unwrap_or((value, value));
                let Some((from, to)) = cell(from).zip(cell(to)) else {
                    return Err(self.fault(Skipped::BAD_POSITION, value, "expected a square"));
                };
                for row in from.1..=to.1 {
                    (from.0..=to.0)
                        .for_each(|column| setup.pieces[side.index()] |= 1 << (8 * row + column));
                }
            }
        }
        let first_mover = self.tokens.iter().find_map(|token| match token {
            Token::Value(name, _) => mover(name),
            _ => None,
        });
        setup.side = self.values("PL").next().and_then(mover).or(first_mover).unwrap_or(setup.side);
        self.game.position(&setup).map_err(|cause| Skipped::new(Skipped::BAD_POSITION, cause))
    }

    /// The first line to end is the main line.
    fn moves(&self, start: Position) -> Result<Record, Skipped> {
        let (mut line, mut forks) = (Line::new(start), Vec::new());
        let mut record: Option<Record> = None;
        for token in &self.tokens {
            match *token {
                Token::Open => forks.push(line.moves().len()),
                Token::Close => {
                    if !line.moves().is_empty() {
                        line.pass_if_forced();
                    }
                    let record = record.get_or_insert_with(|| Record::anonymous(line.clone()));
                    record.add_variation(&line).expect("every line has the one start");
                    line.truncate(forks.pop().unwrap_or(0));
                }
                Token::Value(name, value) => {
                    let Some(side) = mover(name) else { continue };
                    play(&mut line, side, value.trim()).map_err(|cause| {
                        let number = line.transcript().len() / 2 + 1;
                        self.fault(
                            Skipped::ILLEGAL_MOVE,
                            value,
                            cause.within(format!("move {number}")),
                        )
                    })?;
                }
            }
        }
        Ok(record.unwrap_or_else(|| Record::anonymous(line)))
    }
}

fn mover(name: &str) -> Option<Side> {
    name.parse().ok().filter(|_| name.len() == 1)
}

/// The column and row of `fe` or `f5`.
fn cell(text: &str) -> Option<(u8, u8)> {
    match *text.to_ascii_lowercase().as_bytes() {
        [column @ b'a'..=b'h', row @ b'a'..=b'h'] => Some((column - b'a', row - b'a')),
        [column @ b'a'..=b'h', row @ b'1'..=b'8'] => Some((column - b'a', row - b'1')),
        _ => None,
    }
}

fn play(line: &mut Line, side: Side, value: &str) -> Result<()> {
    let text = match cell(value) {
        Some((column, row)) => format!("{}{}", char::from(b'a' + column), row + 1),
        None if matches!(value, "" | "tt") => "pass".to_owned(),
        None => value.to_owned(),
    };
    if line.position().side() != side && !line.pass_if_forced() && line.outcome().is_none() {
        return Err(Error::new(format!("it is {}'s turn", !side)));
    }
    line.play(line.position().parse_move(&text)?)
}
