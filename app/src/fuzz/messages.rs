//! What other programs send, one message a line.

use std::sync::LazyLock;
use std::time::Duration;

use axum::http::{HeaderMap, HeaderValue, header};
use othello_core::{Line, Side, Stop};
use othello_formats::ggf::{self, GgfGame};
use othello_host::{Context as _, Error, Result};
use othello_play::live::import;
use othello_remote::{Thoughts, gtp_reply};

use super::HOST;
use crate::args::EngineArgs;
use crate::protocols::agent::message::Message;
use crate::protocols::agent::round::Round;
use crate::protocols::gtp::commands::Gtp;
use crate::web::catalog::Catalog;
use crate::web::guard::Guard;
use crate::web::request::Request;
use crate::web::saved::Saved;

/// Hands every line to `take`, and succeeds if it does with all.
fn each_line(input: &[u8], mut take: impl FnMut(&str) -> Result<()>) -> Result<()> {
    let lines = othello_remote::lines::read(input).flatten();
    lines.map(|line| take(&line)).fold(Ok(()), Result::and)
}

/// A GTP controller's commands.
pub fn gtp(input: &[u8]) -> Result<()> {
    let args = EngineArgs { engine: Some("random".to_owned()), ..EngineArgs::default() };
    let mut gtp = Gtp::new(&HOST, &args)?;
    each_line(input, |line| {
        gtp.run(&line.split_whitespace().collect::<Vec<_>>(), &Stop::default()).map(drop)
    })
}

/// The games and moves that an NBoard GUI sends.
pub fn nboard(input: &[u8]) -> Result<()> {
    let mut game: Option<GgfGame> = None;
    each_line(input, |line| {
        match line.strip_prefix("move ") {
            Some(text) => game.as_mut().context("no game")?.play(text)?,
            None => game = Some(GgfGame::parse(HOST.game(), line)?),
        }
        let game = game.as_ref().unwrap();
        for clock in game.clocks.into_iter().flatten() {
            assert!(clock.share(game.record.line().position().moves_left()) <= clock.remaining);
        }
        let again = GgfGame::parse(HOST.game(), &game.to_string()).unwrap();
        assert_eq!(again.record.line(), game.record.line());
        Ok(())
    })
}

/// What an outside engine says, in either protocol.
pub fn replies(input: &[u8]) -> Result<()> {
    let start = HOST.game().start();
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
        match Message::parse(HOST.game(), line)? {
            Message::State(state) => {
                if !round.as_mut().is_some_and(|round| round.reach(&state.position)) {
                    round = Some(Round::new(
                        state.position,
                        Side::Black,
                        &othello_core::EngineSpec::new(""),
                        0,
                    ));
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
        LazyLock::new(|| Catalog::new(&HOST, Duration::from_secs(5)).unwrap());
    each_line(input, |line| {
        if let Some(host) = line.strip_prefix("Host: ") {
            let headers = HeaderMap::from_iter([(
                header::HOST,
                HeaderValue::from_str(host).map_err(Error::invalid)?,
            )]);
            let guard = Guard::new([127, 0, 0, 1].into(), Vec::new());
            return guard.check(&headers).map_err(Error::invalid);
        }
        match serde_json::from_str(line)? {
            Request::Open { saved: Some(text), .. } => {
                let Saved { game, players, entry, is_paused, .. } = Saved::read(&CATALOG, &text)?;
                let Some(mut game) = game else { return Ok(()) };
                let offer = CATALOG.game(game.record.line().game().name())?;
                if let Some((seats, clock)) = players {
                    game.plan = offer.plan(&seats, clock)?;
                }
                let text = Saved::text(offer, &game, entry, is_paused).unwrap();
                Saved::read(&CATALOG, &text).unwrap();
            }
            Request::New { game, seats, clock, .. } => {
                drop(CATALOG.game(&game)?.plan(&seats, clock)?)
            }
            Request::Filter(form) => drop(form.read()?),
            Request::Paste { text } => {
                import::paste(&HOST, &text, Some(&Line::new(HOST.game().start())))?;
            }
            _ => {}
        }
        Ok(())
    })
}
