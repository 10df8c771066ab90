//! Splits a text into games and their tags.

use std::fmt::Display;
use std::ops::Range;

use othello_core::ParseError;
use othello_core::text::printable;

/// Several times what the longest game needs.
const MOST_TAGS: usize = 1000;

pub struct Tag<'a> {
    pub name: &'a str,
    pub value: &'a str,
    span: Range<usize>,
}

impl Tag<'_> {
    pub fn fault(&self, cause: impl Display) -> ParseError {
        let (name, value) = (printable(self.name, 10), printable(self.value, 30));
        ParseError::new(format!("{name}[{value}]: {cause}"), self.span.clone())
    }
}

/// The tags of each game, up to the first fault. Text between games, such as a count, is skipped.
pub fn games(text: &str) -> impl Iterator<Item = Result<Vec<Tag<'_>>, ParseError>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        at += text[at..].find("(;")? + 2;
        Some(game(text, &mut at).inspect_err(|_| at = text.len()))
    })
}

fn game<'a>(text: &'a str, at: &mut usize) -> Result<Vec<Tag<'a>>, ParseError> {
    let mut tags = Vec::new();
    loop {
        let rest = text[*at..].trim_start();
        let start = text.len() - rest.len();
        if rest.starts_with(";)") {
            *at = start + 2;
            return Ok(tags);
        }
        let fault = |message| ParseError::new(message, start..text.ceil_char_boundary(start + 1));
        if tags.len() == MOST_TAGS {
            return Err(fault(format!("a game is over the limit of {MOST_TAGS} tags")));
        }
        let after_name = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        let name = &rest[..rest.len() - after_name.len()];
        let Some((value, after)) = after_name.strip_prefix('[').and_then(|it| it.split_once(']'))
        else {
            return Err(fault(match rest.trim_end() {
                "" => "the game is cut short: expected `;)`".to_owned(),
                found => format!("unexpected `{}`: expected TAG[value]", printable(found, 12)),
            }));
        };
        *at = text.len() - after.len();
        tags.push(Tag { name, value: value.trim(), span: start..*at });
    }
}
