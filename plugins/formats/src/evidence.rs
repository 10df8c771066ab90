//! The signs by which formats of text are known. A name or a comment may hold the signs of another
//! format, so the first one in a file decides.

use othello_core::text::span_of;

/// What a `.txt` log begins with.
pub const LOG_TITLE: &str = "Game log, format";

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
        _ if line.starts_with(LOG_TITLE) => Some(Sign::Log),
        _ if starts_with_tag(line) => Some(Sign::Tags),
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

pub fn starts_with_tag(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('[') && tag(line).is_some()
}

/// The name, value and length of the tag of PGN or PDN at the start of `text`. Only a quote before `]`
/// ends a value, since many writers do not escape the quotes within one.
pub fn tag(text: &str) -> Option<(&str, &str, usize)> {
    let inside = text[1..].trim_start();
    let is_of_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
    let (name, rest) = inside.split_at(inside.find(|c| !is_of_name(c))?);
    let value = rest.trim_start().strip_prefix('"').filter(|_| !name.is_empty())?;
    let mut symbols = value.char_indices().take_while(|&(_, symbol)| symbol != '\n');
    // A Windows path may end with a backslash that escapes nothing.
    let mut escaped_end = None;
    while let Some((at, symbol)) = symbols.next() {
        let is_escaped = symbol == '\\';
        let (at, symbol) = if is_escaped { symbols.next()? } else { (at, symbol) };
        if symbol == '"'
            && let Some(after) = value[at + 1..].trim_start().strip_prefix(']')
        {
            escaped_end = Some((name, &value[..at], text.len() - after.len()));
            if !is_escaped {
                break;
            }
        }
    }
    escaped_end
}
