//! The signs by which formats of text are known. A name or a comment may hold the signs of another
//! format, so the first one in a file decides.

use othello_core::text::span_of;

use crate::{pgn, txt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// The title of a `.txt` log.
    Log,
    /// A line that begins with a tag of PGN or PDN.
    Tags,
    /// `(;`, and the properties of GGF.
    Ggf,
    /// `(;`, and the properties of SGF.
    Sgf,
}

pub fn first(text: &str) -> Option<Sign> {
    text.lines().map(str::trim_start).find_map(|line| match line {
        _ if line.starts_with(txt::TITLE) => Some(Sign::Log),
        _ if pgn::starts_with_tag(line) => Some(Sign::Tags),
        _ => {
            let at = span_of(text, line).start;
            line.match_indices('(').find_map(|(open, _)| tree(&text[at + open + 1..]))
        }
    })
}

/// The format of the game that `text` goes on with after a `(`.
fn tree(text: &str) -> Option<Sign> {
    let game = text.trim_start().strip_prefix(';')?.trim_start();
    let after_name = game.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let has_property = after_name.len() < game.len() && after_name.trim_start().starts_with('[');
    if !has_property && !game.starts_with(['(', ';', ')']) {
        return None;
    }
    // SGF numbers its games and has no `BO`.
    let name = game.split_once("GM[").map(|(_, name)| name);
    let is_ggf =
        name.map_or_else(|| game.contains("BO["), |it| it.starts_with(char::is_alphabetic));
    Some(if is_ggf { Sign::Ggf } else { Sign::Sgf })
}
