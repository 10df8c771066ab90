//! What other programs send, one message a line.

use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context as _, Result};
use axum::http::{HeaderMap, HeaderValue, header};
use othello_core::{Limits, Line, Side, Stop};
use othello_formats::ggf::{self, GgfGame};
use othello_remote::{Thoughts, gtp_reply};

use super::CONTEXT;
use crate::args::EngineArgs;
use crate::live::import;
use crate::protocols::agent::{message::Message, round::Round};
use crate::protocols::gtp::commands::Session;
use crate::web::{catalog::Catalog, guard::Guard, request::Request, saved::Saved};

/// Hands every line to `take`, and succeeds if it does with all.
fn each_line(input: &[u8], mut take: impl FnMut(&str) -> Result<()>) -> Result<()> {
    let lines = othello_remote::lines::read(input).flatten();
    lines.map(|line| take(&line)).fold(Ok(()), Result::and)
}

/// A GTP controller's commands.
pub fn gtp(input: &[u8]) -> Result<()> {
    let args = EngineArgs { engine: Some("random".to_owned()), ..EngineArgs::default() };
    let mut session = Session::new(&CONTEXT, &args)?;
    each_line(input, |line| {
        session.run(&line.split_whitespace().collect::<Vec<_>>(), &Stop::default()).map(drop)
    })
}

/// The games and moves that an NBoard GUI sends.
pub fn nboard(input: &[u8]) -> Result<()> {
    let mut game: Option<GgfGame> = None;
    each_line(input, |line| {
        match line.strip_prefix("move ") {
            Some(text) => game.as_mut().context("no game")?.play(text)?,
            None => game = Some(GgfGame::parse(CONTEXT.game, line)?),
        }
        let game = game.as_ref().unwrap();
        for clock in Side::BOTH.into_iter().filter_map(|side| game.clock(side)) {
            assert!(clock.share(game.record.line().position().moves_left()) <= clock.remaining);
        }
        let again = GgfGame::parse(CONTEXT.game, &game.to_string()).unwrap();
        assert_eq!(again.record.line(), game.record.line());
        Ok(())
    })
}

/// What an outside engine says, in either protocol.
pub fn replies(input: &[u8]) -> Result<()> {
    let start = CONTEXT.game.start();
    let mut thoughts = Thoughts::new(&start);
    each_line(input, |line| {
        let report = match line.strip_prefix("=== ") {
            Some(text) => thoughts.explain(&ggf::parse_move(&start, text)?),
            None if gtp_reply(line).is_some() => return Ok(()),
            None => thoughts.hear(line).and_then(|()| thoughts.best()).context("no move")?,
        };
        Line::replay(start, &report.pv()).unwrap();
        Ok(())
    })
}

/// A game server's messages.
pub fn agent(input: &[u8]) -> Result<()> {
    let mut round: Option<Round> = None;
    each_line(input, |line| {
        match Message::parse(CONTEXT.game, line)? {
            Message::State(state) => {
                if !round.as_mut().is_some_and(|round| round.reach(&state.position)) {
                    round = Some(Round::new(state.position, Side::Black, "", Limits::default()));
                }
                round.as_ref().unwrap().engine_line().unwrap();
            }
            _ => round.iter_mut().for_each(Round::finish),
        }
        Ok(())
    })
}

/// A page's requests, and the `Host` headers that they may come with.
pub fn web(input: &[u8]) -> Result<()> {
    static CATALOG: LazyLock<Catalog> =
        LazyLock::new(|| Catalog::new(&CONTEXT, Duration::from_secs(5)).unwrap());
    each_line(input, |line| {
        if let Some(host) = line.strip_prefix("Host: ") {
            let headers = HeaderMap::from_iter([(header::HOST, HeaderValue::from_str(host)?)]);
            let guard = Guard::new([127, 0, 0, 1].into(), Vec::new());
            return guard.check(&headers).map_err(anyhow::Error::msg);
        }
        match serde_json::from_str(line)? {
            Request::Open { saved: Some(text) } => {
                let saved = Saved::read(&CATALOG, &text)?;
                saved.offer.plan(&saved.seats)?;
                Saved::read(&CATALOG, &saved.text().unwrap()).unwrap();
            }
            Request::New { game, seats } => drop(CATALOG.game(&game)?.plan(&seats)?),
            Request::Paste { text } => {
                import::paste(&CONTEXT, &text, Some(&Line::new(CONTEXT.game.start())))?;
            }
            _ => {}
        }
        Ok(())
    })
}
