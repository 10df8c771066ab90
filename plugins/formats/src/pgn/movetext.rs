//! Plays the moves of one game, with its variations, comments and marks.

use std::ops::Range;

use othello_core::text::printable;
use othello_core::{Error, Move, Position, Record, Skipped};

use super::Dialect;
use super::tokens::Token;
use crate::tree::{Slot, Tree};
use crate::{fault, moves_made, notes};

pub struct Movetext<'a> {
    dialect: Dialect,
    text: &'a str,
    tree: Tree,
    forks: Vec<Fork>,
    /// Where a variation stopped making sense, and how many brackets have been opened since.
    lost: Option<(usize, usize)>,
    pub doubts: Vec<Skipped>,
}

/// A variation that is being read.
struct Fork {
    slot: Slot,
    /// The moves before it.
    shared: usize,
    /// The move that it is an alternative to.
    replaced: Option<Move>,
}

impl<'a> Movetext<'a> {
    pub fn new(dialect: Dialect, text: &'a str, start: Position) -> Self {
        let (forks, doubts) = Default::default();
        Self { dialect, text, tree: Tree::new(start), forks, lost: None, doubts }
    }

    pub fn record(self) -> Record {
        self.tree.record()
    }

    /// Takes the next token. A fault in a variation costs only the rest of that variation, which
    /// is kept as a comment.
    pub fn take(&mut self, token: Token<'_>, span: Range<usize>) -> Result<(), Skipped> {
        match (&mut self.lost, token) {
            (Some((from, 0)), Token::Close) => {
                let rest = &self.text[*from..span.start];
                self.lost = None;
                self.comment(rest);
                self.close();
            }
            (Some((_, depth)), Token::Open) => *depth += 1,
            (Some((_, depth)), Token::Close) => *depth -= 1,
            (Some(_), _) => {}
            (None, _) => match self.read(token, &span) {
                Err(fault) if !self.forks.is_empty() => {
                    let message =
                        format!("{}; the rest of the variation is kept as a comment", fault.cause);
                    self.doubts.push(fault::doubt(message, span.clone()));
                    self.lost = Some((span.start, 0));
                }
                read => read?,
            },
        }
        self.tree.check_size(span)
    }

    fn read(&mut self, token: Token<'_>, span: &Range<usize>) -> Result<(), Skipped> {
        let word = &self.text[span.clone()];
        let fault = |reason, message: &str| Err(fault::at(reason, message, span.clone()));
        match token {
            Token::Move => {
                if let Err(cause) = self.play(word) {
                    return fault(Skipped::ILLEGAL_MOVE, &cause.to_string());
                }
            }
            Token::Number(_) => {}
            Token::Mark(glyph) => self.tree.annotation().marks.push(glyph),
            Token::Remark(text) if self.could_go_on(text) => {
                let message = "moves follow the start of a comment: remove it to play them, or put them in { }";
                return fault(Skipped::BAD_SYNTAX, message);
            }
            Token::Remark(text) => self.comment(text),
            Token::Comment(text) => {
                if text.contains('{') && self.doubts.is_empty() {
                    let message = "this comment holds a `{`: check that no `}` is missing";
                    self.doubts.push(fault::doubt(message, span.clone()));
                }
                self.comment(text);
            }
            Token::Open => self.open(),
            Token::Close if !self.forks.is_empty() => self.close(),
            Token::Points if !self.forks.is_empty() => self.comment(word),
            Token::SetUp => {
                let message = "a /FEN/ command sets up a position in the middle of the game";
                return fault(Skipped::BAD_POSITION, message);
            }
            _ => {
                let expected = match word.starts_with('[') {
                    true => "a tag such as [Black \"Ann\"]",
                    false => self.dialect.example_move(),
                };
                let message = format!("unexpected `{}`: expected {expected}", printable(word, 20));
                return fault(Skipped::BAD_SYNTAX, &message);
            }
        }
        Ok(())
    }

    fn play(&mut self, word: &str) -> Result<(), Error> {
        let line = &mut self.tree.line;
        let mv = line.play_text(word).map_err(|cause| match self.dialect {
            Dialect::Pgn => cause.within(format!("move {}", moves_made(line) + 1)),
            Dialect::Pdn => {
                let number = (line.moves().len() + line.start().side().index()) / 2 + 1;
                let cause = match line.outcome() {
                    Some(outcome) if outcome.winner().is_none() => {
                        Error::new("the game is already drawn by repetition or the 40-move rule")
                    }
                    _ => cause,
                };
                cause.within(format!("{}'s move {number}", line.position().side()))
            }
        })?;
        // A variation goes on from the end of a line by repeating its last move.
        let played = line.moves().len();
        let repeats = |fork: &Fork| fork.shared + 1 == played && fork.replaced == Some(mv);
        if !self.forks.last().is_some_and(repeats) {
            self.tree.place_preface();
        }
        Ok(())
    }

    /// Whether `text` is nothing but moves that could be played here.
    fn could_go_on(&self, text: &str) -> bool {
        let mut line = self.tree.line.clone();
        let is_bare = !text.contains(['{', '}', '(']);
        is_bare && line.play_transcript(text).is_ok() && line != self.tree.line
    }

    pub fn comment(&mut self, text: &str) {
        let played = self.tree.line.moves().len();
        match self.forks.last() {
            Some(fork) if fork.shared == played => notes::append(&mut self.tree.preface, text),
            _ => notes::append(&mut self.tree.annotation().comment, text),
        }
    }

    fn open(&mut self) {
        let floor = self.forks.last().map_or(0, |fork| fork.shared);
        let moves = self.tree.line.moves();
        let replaced = moves[floor..].last().copied();
        let shared = moves.len() - usize::from(replaced.is_some());
        self.tree.line.truncate(shared);
        self.forks.push(Fork { slot: self.tree.reserve(), shared, replaced });
    }

    fn close(&mut self) {
        let Some(fork) = self.forks.pop() else { return };
        self.tree.keep(fork.slot);
        self.tree.line.truncate(fork.shared);
        if let Some(mv) = fork.replaced {
            self.tree.line.play(mv).expect("this move has been played here");
        }
        // With no move to introduce, it is a remark in brackets.
        if !self.tree.preface.is_empty() {
            let remark = std::mem::take(&mut self.tree.preface);
            self.comment(&remark);
        }
    }
}
