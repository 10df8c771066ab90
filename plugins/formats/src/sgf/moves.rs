//! Plays the nodes of a game. Squares are `fe` or `f5`, and passes in every spelling or left out.

use othello_core::text::{printable, span_of};
use othello_core::{Error, Line, Position, Record, Result, Side, Skipped};

use super::properties::{self, Role};
use super::tree::{Nodes, Token, properties};
use super::{simple_text, unescape};
use crate::tree::Tree;
use crate::{moves_made, notes};

/// The first line to end is the main line. The first `opening` tokens have given the `start`.
pub fn read(nodes: &Nodes<'_>, start: Position, opening: usize) -> Result<Record, Skipped> {
    let mut reader = Reader { nodes, tree: Tree::new(start), forks: Vec::new(), count: 0 };
    let (mut main, mut at, mut is_leaf) = (None, 0, false);
    // A node is its semicolon and the values that follow.
    for tokens in nodes.tokens.chunk_by(|_, next| matches!(next, Token::Value(..))) {
        match tokens[0] {
            Token::Open => {
                reader.forks.push(reader.tree.line.moves().len());
                is_leaf = true;
            }
            Token::Close => {
                reader.comment_with_preface();
                if std::mem::take(&mut is_leaf) {
                    match main {
                        None => main = Some(reader.tree.line.clone()),
                        Some(_) => {
                            let slot = reader.tree.reserve();
                            reader.tree.keep(slot);
                        }
                    }
                }
                reader.tree.line.truncate(reader.forks.pop().unwrap_or(0));
            }
            _ => reader.count += 1,
        }
        // Moves after a closing bracket go on from the fork.
        is_leaf |= tokens.len() > 1;
        reader.node(tokens, opening.saturating_sub(at).min(tokens.len()))?;
        at += tokens.len();
    }
    reader.tree.line = main.unwrap_or_else(|| Line::new(start));
    Ok(reader.tree.record())
}

struct Reader<'a> {
    nodes: &'a Nodes<'a>,
    tree: Tree,
    /// How many moves come before each open bracket.
    forks: Vec<usize>,
    /// The nodes so far.
    count: usize,
}

impl Reader<'_> {
    /// The first `opening` of its `tokens` have been read for their set-up and tags.
    fn node(&mut self, tokens: &[Token<'_>], opening: usize) -> Result<(), Skipped> {
        for (name, value) in properties(tokens) {
            let Some(side) = mover(&name) else { continue };
            let line = &mut self.tree.line;
            play(line, side, value.trim()).map_err(|cause| {
                let cause = cause.within(format!("move {}", moves_made(line) + 1));
                self.nodes.fault(Skipped::ILLEGAL_MOVE, value, cause)
            })?;
            self.tree.place_preface();
        }
        let in_opening = properties(&tokens[..opening]).count();
        for (index, (name, value)) in properties(tokens).enumerate() {
            self.property(&name, value, index < in_opening)?;
            self.tree.check_size(span_of(self.nodes.text, value))?;
        }
        Ok(())
    }

    fn property(&mut self, name: &str, value: &str, is_in_opening: bool) -> Result<(), Skipped> {
        let position = self.tree.line.position();
        let is_to_move = |side| side == position.side() || position.forced_pass().is_some();
        let has_no_move =
            self.forks.len() > 1 && self.forks.last() == Some(&self.tree.line.moves().len());
        match properties::role(name) {
            Role::Move | Role::Header => {}
            Role::SetUp | Role::Other if is_in_opening => {}
            Role::SetUp if name == "PL" && mover(value.trim()).is_some_and(is_to_move) => {}
            Role::SetUp => {
                let cause = format!(
                    "node {} changes the position with {name} after the game has begun",
                    self.count
                );
                return Err(self.nodes.fault(Skipped::BAD_POSITION, value, cause));
            }
            Role::Comment if has_no_move => notes::append(&mut self.tree.preface, &unescape(value)),
            Role::Comment => notes::append(&mut self.tree.annotation().comment, &unescape(value)),
            Role::Mark => {
                self.tree.annotation().marks.extend(properties::glyph(name, value.trim()))
            }
            Role::Markup | Role::Other => {
                let value = printable(&simple_text(value), usize::MAX);
                self.tree.annotation().markup.push((name.to_owned(), value));
            }
        }
        Ok(())
    }

    /// A variation that ends with no move leaves its preface as a comment.
    fn comment_with_preface(&mut self) {
        let preface = std::mem::take(&mut self.tree.preface);
        if !preface.is_empty() {
            notes::append(&mut self.tree.annotation().comment, &preface);
        }
    }
}

pub fn mover(name: &str) -> Option<Side> {
    match name {
        "B" | "b" => Some(Side::Black),
        "W" | "w" => Some(Side::White),
        _ => None,
    }
}

/// The column and row of `fe` or `f5`.
pub fn cell(text: &str) -> Option<(u8, u8)> {
    match *text.to_ascii_lowercase().as_bytes() {
        [column @ b'a'..=b'h', row @ b'a'..=b'h'] => Some((column - b'a', row - b'a')),
        [column @ b'a'..=b'h', row @ b'1'..=b'8'] => Some((column - b'a', row - b'1')),
        _ => None,
    }
}

/// A column and a row as SGF writes them: `fe`.
pub fn point((column, row): (u8, u8)) -> String {
    String::from_iter([column, row].map(|it| char::from(b'a' + it)))
}

fn play(line: &mut Line, side: Side, value: &str) -> Result<()> {
    let text = match cell(value) {
        Some((column, row)) => String::from_iter([b'a' + column, b'1' + row].map(char::from)),
        None if matches!(value, "" | "tt") => "pass".to_owned(),
        None => value.to_owned(),
    };
    if line.position().side() != side && !line.pass_if_forced() && line.outcome().is_none() {
        return Err(Error::new(format!("it is {}'s turn", !side)));
    }
    line.play(line.position().parse_move(&text)?)
}
