//! Reads what the root says of a game: its start, its players and its other tags.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use othello_core::text::{span_of, tidy};
use othello_core::{Error, Game, Games, Importer, Position, Record, Setup, Side, Skipped, Source};

use super::moves::{self, cell, mover};
use super::properties::{self, Role, TAG, TIME};
use super::tree::{self, Nodes, Token, properties};
use super::{Sgf, simple_text, unescaped};
use crate::evidence::{self, Sign};
use crate::notes::{self, MOST_TAGS};
use crate::{date, fault, players, prose, result};

impl Importer for Sgf {
    fn recognises(&self, source: &Source) -> bool {
        evidence::first(source.text()) == Some(Sign::Sgf)
    }

    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        let (text, mut at) = (text(source), 0);
        let next_game = move || {
            if at == text.len() {
                return None;
            }
            let (before, tokens) = tree::next_game(&text, &mut at);
            let stray = stray_property(&text, before).or_else(|| prose::doubt(game, &text, before));
            let nodes = tokens.map(|tokens| Ok(Nodes { game, text: &text, tokens: tokens? }));
            let unused = nodes.as_ref().and_then(|it| it.as_ref().ok()?.unused_header());
            let read = [stray.map(Err), unused.map(Err), nodes.map(|it| it?.record())];
            Some(read.map(|it| it.map(|it| it.map_err(|fault| placed(&text, fault)))))
        };
        Box::new(std::iter::from_fn(next_game).flatten().flatten())
    }
}

/// A doubt about the first property in `between`, a slice of `text` that is part of no game.
fn stray_property(text: &str, between: &str) -> Option<Skipped> {
    let is_named =
        |&(at, _): &(usize, &str)| between[..at].ends_with(|c: char| c.is_ascii_uppercase());
    let (_, bracket) = between.match_indices('[').find(is_named)?;
    let message =
        "this property is outside any game, and is not read: check the brackets before it";
    Some(fault::doubt(message, span_of(text, bracket)))
}

/// The text of `source`, in the encoding that `CA` names unless it is plainly Unicode.
fn text(source: &Source) -> Cow<'_, str> {
    let bytes = source.bytes();
    let declared = || {
        let label = source.text().split_once("CA[")?.1.split_once(']')?.0;
        let encoding = Encoding::for_label_no_replacement(label.as_bytes())?.output_encoding();
        (encoding != UTF_8).then(|| tidy(encoding.decode(bytes).0).into_owned())
    };
    let decoded = str::from_utf8(bytes).err().and_then(|_| declared());
    decoded.filter(|it| it != source.text()).map_or(source.text().into(), Cow::from)
}

/// A place in a text of our own decoding means nothing in the source's, so it is put in words.
#[expect(clippy::ptr_arg, reason = "whether the text is borrowed is the question")]
fn placed(text: &Cow<'_, str>, mut fault: Skipped) -> Skipped {
    if let (Cow::Owned(text), Error::Parse(cause)) = (text, &fault.cause) {
        let line = text[..cause.span.start].matches('\n').count() + 1;
        fault.cause = fault.cause.within(format!("line {line}"));
    }
    fault
}

impl<'a> Nodes<'a> {
    /// How many tokens come before the first move or variation.
    fn opening_length(&self) -> usize {
        let is_past = |token: &Token<'_>| match token {
            Token::Value(name, _) => mover(name).is_some(),
            _ => !matches!(token, Token::Node),
        };
        let past = self.tokens.iter().skip(1).position(is_past).unwrap_or(0) + 1;
        // The root may hold a move, among what it says of the game.
        let root = self.tokens.iter().skip(2).take_while(|it| matches!(it, Token::Value(..)));
        past.max(2 + root.count())
    }

    /// The tokens of the main line, and the rest.
    fn lines(&self) -> (&[Token<'a>], &[Token<'a>]) {
        let end = self.tokens.iter().position(|token| matches!(token, Token::Close));
        self.tokens.split_at(end.unwrap_or(self.tokens.len()))
    }

    /// A doubt if a side line has players or a result of its own.
    fn unused_header(&self) -> Option<Skipped> {
        let (name, value) =
            properties(self.lines().1).find(|it| properties::role(&it.0) == Role::Header)?;
        let message = format!(
            "this line is read as a variation, without its {name} and the like: \
             to keep them, save it as a game of its own"
        );
        Some(fault::doubt(message, span_of(self.text, value)))
    }

    fn record(&self) -> Result<Record, Skipped> {
        let header: Vec<_> = properties(self.lines().0)
            .filter(|(name, _)| properties::role(name) == Role::Header)
            .collect();
        let values = |wanted: &'static str| {
            header.iter().filter(move |it| it.0 == wanted).map(|it| it.1.trim())
        };
        let size = self.game.grid().size;
        if let Some(other) = values("GM").find(|&it| it != "2") {
            return Err(self.fault(Skipped::OTHER_GAME, other, "expected GM[2], which is Othello"));
        }
        if let Some(other) = values("SZ").find(|it| it.parse() != Ok(size)) {
            return Err(self.fault(Skipped::OTHER_SIZE, other, format!("expected SZ[{size}]")));
        }
        let opening = self.opening_length();
        let mut record = moves::read(self, self.start(&self.tokens[..opening])?, opening)?;
        let text = |name| values(name).next().map(simple_text).unwrap_or_default();
        record.players = players([Some(&text("PB")), Some(&text("PW"))]);
        record.event = notes::short(&text("EV"));
        date::read_with_time(&mut record, &text("DT"), &text(TIME));
        result::read(&mut record, &text("RE"));
        self.keep_tags(&mut record, &self.tokens[..opening])?;
        Ok(record)
    }

    fn keep_tags(&self, record: &mut Record, opening: &[Token<'a>]) -> Result<(), Skipped> {
        for (name, value) in properties(opening).filter(|it| properties::role(&it.0) == Role::Other)
        {
            match unescaped(value, ':').filter(|_| name == TAG) {
                Some(at) => {
                    notes::tag(record, &simple_text(&value[..at]), &simple_text(&value[at + 1..]))
                }
                None => notes::tag(record, &properties::tag_name(&name), &simple_text(value)),
            }
            if record.tags.len() > MOST_TAGS {
                return Err(fault::over_limit(MOST_TAGS, "tags", span_of(self.text, value)));
            }
        }
        Ok(())
    }

    fn start(&self, opening: &[Token<'a>]) -> Result<Position, Skipped> {
        let (mut pieces, mut side) = (None, None);
        for (name, value) in properties(opening).filter(|it| properties::role(&it.0) == Role::SetUp)
        {
            let value = value.trim();
            if name == "PL" {
                side = mover(value);
                continue;
            }
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let Some((from, to)) = cell(from).zip(cell(to)) else {
                return Err(self.fault(Skipped::BAD_POSITION, value, "expected a square"));
            };
            let pieces: &mut [u64; 2] = pieces.get_or_insert_default();
            for row in from.1..=to.1 {
                for square in (from.0..=to.0).map(|column| 1 << (8 * row + column)) {
                    *pieces = pieces.map(|it| it & !square);
                    if let Some(owner) = mover(&name[1..]) {
                        pieces[owner.index()] |= square;
                    }
                }
            }
        }
        let first_mover = || properties(&self.tokens).find_map(|(name, _)| mover(&name));
        let side = side.or_else(first_mover).unwrap_or(Side::Black);
        let [black, white] = pieces.unwrap_or(self.game.start().setup().pieces);
        let start = self.game.position(&Setup::new(black, white, side));
        start.map_err(|cause| Skipped::new(Skipped::BAD_POSITION, cause))
    }
}
