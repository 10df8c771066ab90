//! Splits SGF into games, and those into brackets and properties. Nothing here recurses.

use std::borrow::Cow;
use std::fmt::Display;

use othello_core::text::{printable, span_of};
use othello_core::{Game, Skipped};

use crate::fault;

const DEEPEST: usize = 1000;
const MOST_TOKENS: usize = 100_000;

#[derive(Clone, Copy)]
pub enum Token<'a> {
    Open,
    Close,
    Node,
    /// A property's name and one of its values, still escaped.
    Value(&'a str, &'a str),
}

/// The tokens of the next game after `at`, if there is one, and the text before it.
pub fn next_game<'a>(
    text: &'a str,
    at: &mut usize,
) -> (&'a str, Option<Result<Vec<Token<'a>>, Skipped>>) {
    let starts_game = |&start: &usize| text[start + 1..].trim_start().starts_with(';');
    let from = *at;
    let start = text[from..].match_indices('(').map(|(start, _)| from + start).find(starts_game);
    *at = start.unwrap_or(text.len());
    let before = &text[from..*at];
    let tokens = |start| game(text, at).and_then(|it| fault::check_size(start..*at).map(|()| it));
    (before, start.map(tokens))
}

/// Reads to the end of the game even after a fault, so that no variation passes for a game.
fn game<'a>(text: &'a str, at: &mut usize) -> Result<Vec<Token<'a>>, Skipped> {
    let (mut tokens, mut depth, mut name, mut fault) = (Vec::new(), 0, "", None);
    while let Some(first) = text[*at..].chars().next() {
        let (start, rest) = (*at, &text[*at..]);
        *at += first.len_utf8();
        let span = start..*at;
        match first {
            '(' => {
                depth += 1;
                tokens.push(Token::Open);
            }
            ')' => {
                depth -= 1;
                tokens.push(Token::Close);
            }
            '[' => {
                let Some(end) = super::unescaped(rest, ']') else { break };
                tokens.push(Token::Value(name, &rest[1..end]));
                *at = start + end + 1;
            }
            _ if first.is_ascii_alphabetic() => {
                name = rest.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or(rest);
                *at = start + name.len();
            }
            ';' => {
                name = "";
                tokens.push(Token::Node);
            }
            _ if first.is_whitespace() => {}
            _ if fault.is_some() => {}
            _ => {
                let message = "expected a property such as B[fe]";
                fault = Some(fault::at(Skipped::BAD_SYNTAX, message, span.clone()));
            }
        }
        if depth > DEEPEST || tokens.len() > MOST_TOKENS {
            fault.get_or_insert_with(|| {
                let what = format!("levels or {MOST_TOKENS} nodes and values");
                fault::over_limit(DEEPEST, &what, span)
            });
            tokens.clear();
        }
        if depth == 0 {
            return fault.map_or(Ok(tokens), Err);
        }
    }
    *at = text.len();
    let cut = fault::at(Skipped::CUT_SHORT, "the game is cut short: expected `)`", *at..*at);
    Err(fault.unwrap_or(cut))
}

/// One game.
pub struct Nodes<'a> {
    pub game: Game,
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
}

/// The properties among `tokens`, each with one of its values. Old files have small letters in
/// their names, as in `AddBlack`.
pub fn properties<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = (Cow<'a, str>, &'a str)> {
    tokens.iter().filter_map(|token| {
        let Token::Value(name, value) = *token else { return None };
        let name = match name.bytes().filter(u8::is_ascii_uppercase).count() {
            0 => name.to_ascii_uppercase().into(),
            capitals if capitals == name.len() => name.into(),
            _ => name.replace(char::is_lowercase, "").into(),
        };
        Some((name, value))
    })
}

impl Nodes<'_> {
    pub fn fault(&self, reason: &'static str, value: &str, cause: impl Display) -> Skipped {
        let message = format!("[{}]: {cause}", printable(value, 30));
        fault::at(reason, message, span_of(self.text, value))
    }
}
