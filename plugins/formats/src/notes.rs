//! Comments and tags as a record keeps them: safe to print, and never empty.

use othello_core::Record;
use othello_core::text::printable;

/// The most characters of a name or a reason that a log keeps.
const LONGEST_TEXT: usize = 500;
/// The most tags of one game. It is several times what the longest game of GGF needs.
pub const MOST_TAGS: usize = 1000;

/// A name or a reason, on one line and of a bounded length.
pub fn short(text: &str) -> String {
    printable(text, LONGEST_TEXT)
}

/// Whether a name or the event of `record` was too long to be read whole.
pub fn is_cut_short(record: &Record) -> bool {
    let names = record.players.iter().map(|it| &it.name).chain(record.tags.iter().map(|it| &it.0));
    names.chain([&record.event]).any(|it| it.chars().nth(LONGEST_TEXT).is_some())
}

/// Adds `text` to `comment`, on lines of its own.
pub fn append(comment: &mut String, text: &str) {
    for line in text.trim().lines() {
        if !comment.is_empty() {
            comment.push('\n');
        }
        *comment += &printable(&line.trim_end().replace('\t', " "), usize::MAX);
    }
}

/// Adds `text` to the comment on the whole game.
pub fn comment(record: &mut Record, text: &str) {
    if !text.is_empty() {
        record.annotate(&[], |it| append(&mut it.comment, text));
    }
}

/// Keeps a tag, unless its value says that it has none.
pub fn tag(record: &mut Record, name: &str, value: &str) {
    let value = value.trim();
    if !matches!(value, "" | "?") {
        record.tags.push((short(name), printable(value, usize::MAX)));
    }
}
