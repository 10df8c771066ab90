//! One tab's WebSocket. When it ends, the table is dropped, and that stops its searches.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use othello_core::text::printable;
use othello_host::{Context as _, Error, Result, ensure, machine, warn};
use serde_json::{Map, Value};
use tokio::sync::Notify;
use tokio::task::block_in_place;
use tokio::time::{Instant, interval_at, sleep, timeout};

use super::request::{LONGEST_MESSAGE, Request};
use super::table::Table;
use super::{Ends, Site, view};

/// A tab is pinged this often, and given up when it has been silent for two such times.
const PULSE: Duration = Duration::from_secs(15);

/// How long an engine's news waits for more, so that a burst makes one message.
const GATHERING: Duration = Duration::from_millis(25);

pub async fn attend(mut socket: WebSocket, site: Arc<Site>, Ends { peer, port }: Ends) {
    // Every user of the machine can reach loopback, but the store is for its owner alone.
    if site.home.is_private && block_in_place(|| machine::is_strangers(peer, port)) {
        let reason =
            "This server is another user's. Its owner can share it with --allow-host localhost.";
        return close(&mut socket, close_code::POLICY, reason.to_owned()).await;
    }
    let Ok(_vacancy) = site.vacancies.try_acquire() else {
        let reason = format!("The server is full: its limit of open games is {}.", site.most_games);
        return close(&mut socket, close_code::AGAIN, reason).await;
    };
    if let Err(error) = converse(&mut socket, &site).await {
        tracing::debug!("a tab is gone: {error}");
    }
}

async fn converse(socket: &mut WebSocket, site: &Site) -> Result<()> {
    let news = Arc::new(Notify::new());
    let bell = Arc::clone(&news);
    let crew = site.crew.waking(move || bell.notify_one());
    let mut table = Table::new(&site.home, crew).inspect_err(|it| warn(it))?;
    send(socket, Message::Text(site.greeting.clone())).await?;

    let (mut sent, mut answered) = (Map::new(), 0_u64);
    let (mut pulse, mut last_heard) = (interval_at(Instant::now() + PULSE, PULSE), Instant::now());
    let (mut has_news, mut updated) = (false, Instant::now());
    loop {
        let gathered = async {
            // News that an echo has cut short must not be forgotten.
            if !has_news {
                news.notified().await;
                has_news = true;
            }
            sleep(GATHERING).await;
        };
        // An echo does not catch up, so the time is counted from the last update.
        let due = table.next_tick().map(|due| due.saturating_sub(updated.elapsed()));
        let message = tokio::select! {
            message = socket.recv() => match message {
                None => return Ok(()),
                Some(Ok(message)) => {
                    last_heard = Instant::now();
                    // A script sees no pings, so the page sends its own to learn that we are there.
                    if matches!(&message, Message::Text(text) if text.is_empty()) {
                        send(socket, "{}".into()).await?;
                        continue;
                    }
                    Some(message)
                }
                Some(Err(cause)) => {
                    drop(table);
                    let reason = format!(
                        "A message was faulty, or over the limit of {LONGEST_MESSAGE} bytes."
                    );
                    close(socket, close_code::POLICY, reason).await;
                    return Err(Error::invalid(cause));
                }
            },
            () = gathered => None,
            () = sleep(due.unwrap_or_default()), if due.is_some() => None,
            _ = pulse.tick() => {
                ensure!(last_heard.elapsed() < 2 * PULSE, "it answers no ping");
                send(socket, Message::Ping(Default::default())).await?;
                None
            }
        };
        (has_news, updated) = (false, Instant::now());
        // Reading a long paste, or asking an isolated book, must not hold up the other tabs.
        let update = block_in_place(|| {
            let mut update = Map::new();
            table.catch_up();
            if let Some(request) = message.and_then(request) {
                answered += 1;
                update.insert("answered".to_owned(), answered.into());
                let reply = request.and_then(|request| table.obey(request));
                let refusal =
                    |error: Error| vec![("refusal", printable(&error.to_string(), 400).into())];
                for (part, value) in reply.unwrap_or_else(refusal) {
                    update.insert(part.to_owned(), value);
                }
                table.catch_up();
            }
            update.extend(table.news.drain(..).map(|(part, value)| (part.to_owned(), value)));
            // A tab hears nothing of a game until it has said which it wants.
            for (part, value) in view::parts(&table).into_iter().filter(|_| answered > 0) {
                if sent.get(part) != Some(&value) {
                    sent.insert(part.to_owned(), value.clone());
                    update.insert(part.to_owned(), value);
                }
            }
            update
        });
        if !update.is_empty() {
            send(socket, Value::Object(update).to_string().into()).await?;
        }
    }
}

/// A binary message is a file of games, in whatever encoding.
fn request(message: Message) -> Option<Result<Request>> {
    match message {
        Message::Text(json) => Some(serde_json::from_str(&json).context("not understood")),
        Message::Binary(file) => Some(Ok(Request::File(file.into()))),
        Message::Ping(_) | Message::Pong(_) | Message::Close(_) => None,
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> Result<()> {
    let sent = timeout(2 * PULSE, socket.send(message)).await.ok().context("it reads nothing")?;
    sent.map_err(Error::invalid)
}

async fn close(socket: &mut WebSocket, code: u16, reason: String) {
    let frame = CloseFrame { code, reason: reason.into() };
    if send(socket, Message::Close(Some(frame))).await.is_ok() {
        // Hanging up on unread input resets the connection, which can lose the reason.
        sleep(Duration::from_millis(500)).await;
    }
}
