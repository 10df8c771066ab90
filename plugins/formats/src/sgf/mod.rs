//! SGF, the Smart Game Format, with its variations and comments.

mod markup;
mod moves;
mod properties;
mod read;
mod tree;
mod write;

use othello_core::register;

pub use self::markup::map_markup;
use crate::{both_ways, othello_games};

register!(both_ways("sgf", "the Smart Game Format, with variations", 4, &othello_games(), || Sgf));

struct Sgf;

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

/// A line break after a backslash is none.
fn unescape(text: &str) -> String {
    let (mut meant, mut characters) = (String::new(), text.chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' => meant.extend(characters.next().filter(|&it| it != '\n')),
            _ => meant.push(character),
        }
    }
    meant
}

/// A value that has one line, however it was wrapped.
fn simple_text(text: &str) -> String {
    unescape(text).replace(['\n', '\t'], " ")
}

/// Where the first `end` of `text` is that no backslash escapes.
fn unescaped(text: &str, end: char) -> Option<usize> {
    let mut is_escaped = false;
    text.find(|character| {
        let is_end = character == end && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_end
    })
}
