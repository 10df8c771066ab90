//! Splits a text into games and their tags.

use std::fmt::Display;
use std::ops::Range;

use othello_core::Skipped;
use othello_core::text::printable;

use crate::fault;
use crate::notes::MOST_TAGS;

pub struct Tag<'a> {
    pub name: &'a str,
    pub value: &'a str,
    span: Range<usize>,
}

impl Tag<'_> {
    pub fn fault(&self, reason: &'static str, cause: impl Display) -> Skipped {
        let (name, value) = (printable(self.name, 10), printable(self.value, 30));
        fault::at(reason, format!("{name}[{value}]: {cause}"), self.span.clone())
    }
}

/// The text before each game, such as a count, and the game's tags. Last comes the text that no
/// game follows.
pub fn games(text: &str) -> impl Iterator<Item = (&str, Option<Result<Vec<Tag<'_>>, Skipped>>)> {
    let mut at = 0;
    let next_game = |from: usize| text[from..].find("(;").map_or(text.len(), |next| from + next);
    std::iter::from_fn(move || {
        let before = text.get(at..next_game(at)).filter(|_| at < text.len())?;
        at += before.len();
        let tags = (at < text.len()).then(|| {
            at += 2;
            // A game that is cut short must not swallow the next.
            let end = next_game(at);
            game(&text[..end], &mut at).inspect_err(|_| at = end)
        });
        Some((before, tags))
    })
}

fn game<'a>(text: &'a str, at: &mut usize) -> Result<Vec<Tag<'a>>, Skipped> {
    let (mut tags, first) = (Vec::new(), *at);
    loop {
        let rest = text[*at..].trim_start();
        let start = text.len() - rest.len();
        if rest.starts_with(";)") {
            *at = start + 2;
            return fault::check_size(first..*at).map(|()| tags);
        }
        let here = start..text.ceil_char_boundary(start + 1);
        if tags.len() == MOST_TAGS {
            return Err(fault::over_limit(MOST_TAGS, "tags", here));
        }
        let after_name = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        let name = &rest[..rest.len() - after_name.len()];
        let Some((value, after)) = after_name.strip_prefix('[').and_then(|it| it.split_once(']'))
        else {
            if !rest.contains(";)") {
                return Err(fault::at(
                    Skipped::CUT_SHORT,
                    "the game is cut short: expected `;)`",
                    here,
                ));
            }
            let message =
                format!("unexpected `{}`: expected TAG[value]", printable(rest.trim_end(), 12));
            return Err(fault::at(Skipped::BAD_SYNTAX, message, here));
        };
        *at = text.len() - after.len();
        tags.push(Tag { name, value: value.trim(), span: start..*at });
    }
}
