//! Finds where each game of a file begins and ends.

use othello_core::text::span_of;
use othello_core::{Game, Games, Importer, Record, Skipped, Source};

use super::Dialect;
use super::movetext::Movetext;
use super::tags::Tags;
use super::tokens::{Token, Tokens};
use crate::evidence::{self, Sign};
use crate::notes::MOST_TAGS;
use crate::{fault, prose};

impl Importer for Dialect {
    fn recognises(&self, source: &Source) -> bool {
        let text = source.text();
        evidence::first(text).map_or_else(|| self.is_annotated(text), |sign| sign == Sign::Tags)
    }

    fn import<'a>(&self, game: Game, source: &'a Source) -> Games<'a> {
        let mut reader = Reader { game, tokens: Tokens::new(*self, source.text()) };
        Box::new(std::iter::from_fn(move || reader.next_game()).flatten())
    }
}

impl Dialect {
    /// Whether `text`, which has no tags, is moves with more than a plain list of games can have.
    fn is_annotated(self, text: &str) -> bool {
        let starts = |line: &&str| {
            matches!(
                Tokens::new(self, line).next(),
                Some((Token::Number(_) | Token::Move | Token::Comment(_), _))
            )
        };
        let Some(first) = text.lines().take(20).find(starts) else { return false };
        let text = &text[span_of(text, first).start..];
        let sample = || Tokens::new(self, text).take(200).map(|(token, _)| token);
        let is_numbered = sample().any(|it| matches!(it, Token::Number(_)));
        let annotates = |it| matches!(it, Token::Comment(_) | Token::Open | Token::Mark(_));
        let is_ended = self == Self::Pdn && sample().any(|it| it == Token::Points);
        sample().any(|it| it == Token::Move)
            && sample().all(|it| it != Token::Unknown)
            && (is_ended || sample().any(annotates))
            && (is_numbered || self == Self::Pdn || text.trim().lines().nth(1).is_none())
    }
}

struct Reader<'a> {
    game: Game,
    tokens: Tokens<'a>,
}

/// What comes before the moves of a game.
#[derive(Default)]
struct Header<'a> {
    tags: Tags<'a>,
    comments: Vec<&'a str>,
    doubts: Vec<Skipped>,
    /// Whether the tags of the next game follow at once.
    is_all: bool,
    fault: Option<Skipped>,
}

impl<'a> Reader<'a> {
    /// The next game, after the doubts about it.
    fn next_game(&mut self) -> Option<Vec<Result<Record, Skipped>>> {
        let (dialect, text) = (self.tokens.dialect, self.tokens.text);
        let first = self.tokens.clone().next()?.1.start;
        let Header { tags, comments, mut doubts, is_all, fault } = self.header(first);
        let is_game = !tags.0.is_empty() || self.tokens.clone().next().is_some();
        let start = fault.map_or_else(|| tags.start(dialect, self.game, text), Err);
        let mut movetext = start.map(|start| Movetext::new(dialect, text, start));
        if let Ok(movetext) = &mut movetext {
            comments.into_iter().for_each(|it| movetext.comment(it));
        }
        let last_word =
            if is_all { "" } else { self.moves(&mut movetext, first, tags.0.is_empty()) };
        let record = movetext.map(|mut movetext| {
            doubts.append(&mut movetext.doubts);
            doubts.extend(tags.other_result(self.game, text, last_word));
            let mut record = movetext.record();
            tags.describe(dialect, &mut record, last_word);
            record
        });
        Some(doubts.into_iter().map(Err).chain(is_game.then_some(record)).collect())
    }

    fn header(&mut self, first: usize) -> Header<'a> {
        let (mut header, text) = (Header::default(), self.tokens.text);
        // The tags before the last empty line, and where that is.
        let mut paragraph = None;
        loop {
            let before = self.tokens.at;
            let Some((token, span)) = self.tokens.next() else { return header };
            if text[before..span.start].matches('\n').count() > 1 && !header.tags.0.is_empty() {
                paragraph = Some((header.tags.0.len(), header.comments.len(), before));
            }
            let is_between_games = header.tags.0.is_empty();
            let prose = match token {
                Token::Tag(name, value) if header.tags.0.last() == Some(&(name, value)) => None,
                Token::Tag(name, value)
                    if header.tags.has_key(name)
                        && paragraph.is_none()
                        && !(header.tags.begins_with(name) && self.is_before_tag()) =>
                {
                    if header.tags.find(name) != Some(value) {
                        let message = format!(
                            "a second {name} tag: remove one, or put an empty line between two games"
                        );
                        header.fault.get_or_insert(fault::at(Skipped::BAD_SYNTAX, message, span));
                    }
                    continue;
                }
                Token::Tag(name, _) if header.tags.has_key(name) => {
                    let here = (header.tags.0.len(), header.comments.len(), before);
                    let (tags, comments, end) = paragraph.unwrap_or(here);
                    header.tags.0.truncate(tags);
                    header.comments.truncate(comments);
                    (header.is_all, self.tokens.at) = (true, end);
                    return header;
                }
                Token::Tag(..) if header.tags.0.len() == MOST_TAGS => {
                    header.fault.get_or_insert_with(|| fault::over_limit(MOST_TAGS, "tags", span));
                    continue;
                }
                Token::Tag(name, value) => {
                    header.tags.0.push((name, value));
                    None
                }
                Token::Points if is_between_games => None,
                Token::Comment(it) | Token::Remark(it) if is_between_games => Some(it),
                Token::Comment(it) | Token::Remark(it) if self.is_before_tag() => Some(it),
                Token::Unknown | Token::Mark(_)
                    if is_between_games && !text[span.clone()].starts_with('[') =>
                {
                    Some(self.tokens.line_from(span.start))
                }
                _ => {
                    self.tokens.at = before;
                    return header;
                }
            };
            if let Err(fault) = fault::check_size(first..self.tokens.at) {
                header.fault.get_or_insert(fault);
            } else if let Some(prose) = prose {
                header.comments.push(prose);
                if header.doubts.is_empty() && !matches!(token, Token::Comment(_)) {
                    header.doubts.extend(prose::doubt(self.game, text, prose));
                }
            }
        }
    }

    fn is_before_tag(&self) -> bool {
        let is_comment = |it: &Token<'_>| matches!(it, Token::Comment(_) | Token::Remark(_));
        let mut tokens = self.tokens.clone().map(|(token, _)| token).take(100);
        matches!(tokens.find(|it| !is_comment(it)), Some(Token::Tag(..)))
    }

    /// Reads to the end of the game even after a fault, and gives the result that ends it.
    fn moves(
        &mut self,
        movetext: &mut Result<Movetext<'a>, Skipped>,
        first: usize,
        is_untagged: bool,
    ) -> &'a str {
        let text = self.tokens.text;
        let mut take = |step: &dyn Fn(&mut Movetext<'a>) -> Result<(), Skipped>| {
            if let Ok(Err(fault)) = movetext.as_mut().map(step) {
                *movetext = Err(fault);
            }
            movetext.is_ok()
        };
        let syntax = |message: &str, span| Err(fault::at(Skipped::BAD_SYNTAX, message, span));
        let (mut depth, mut outermost, mut played) = (0_usize, 0, 0);
        let (mut last_word, mut is_sound, mut last) = ("", true, None);
        loop {
            let before = self.tokens.at;
            let Some((token, span)) = self.tokens.next() else { break };
            let is_comment = matches!(token, Token::Comment(_) | Token::Remark(_));
            let is_next_game = match token {
                Token::Tag(..) => true,
                // A comment on the line of the result is still of this game.
                _ if !last_word.is_empty() => {
                    !is_comment || text[before..span.start].contains('\n')
                }
                Token::Number(1) => depth == 0 && played > 1,
                _ => false,
            };
            if is_next_game {
                self.tokens.at = before;
                break;
            }
            let follows_number = matches!(last.replace(token), Some(Token::Number(_)));
            match token {
                Token::Points if depth == 0 => last_word = &text[span.clone()],
                Token::Discs if depth == 0 && is_sound && (played > 0 || !follows_number) => {
                    last_word = &text[span.clone()];
                }
                Token::Unclosed => {
                    take(&|_| syntax("this comment is never closed", span.start..span.start + 1));
                    return "";
                }
                Token::Number(2..) if is_untagged && played == 0 && depth == 0 => {
                    let message = "these moves are of no game: expected tags, or move 1";
                    is_sound = take(&|_| syntax(message, span.clone()));
                }
                _ => is_sound = take(&|it| it.take(token, span.clone())),
            }
            match token {
                Token::Open if depth == 0 => (depth, outermost) = (1, span.start),
                Token::Open => depth += 1,
                Token::Close => depth = depth.saturating_sub(1),
                Token::Move if depth == 0 => played += 1,
                _ => {}
            }
            take(&|_| fault::check_size(first..span.end));
        }
        if depth > 0 {
            take(&|_| syntax("this variation is never closed", outermost..outermost + 1));
        }
        last_word
    }
}
