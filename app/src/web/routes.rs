//! What the server answers to: the page's files, and its WebSocket.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::{Site, connection, request};

const STYLE: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// Each file's path, type and text.
const FILES: &[(&str, &str, &str)] = &[
    ("/", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("/icon.svg", "image/svg+xml", include_str!("page/icon.svg")),
    ("/page.css", STYLE, include_str!("page/page.css")),
    ("/board.css", STYLE, include_str!("page/board.css")),
    ("/panel.css", STYLE, include_str!("page/panel.css")),
    ("/dialogs.css", STYLE, include_str!("page/dialogs.css")),
    ("/screens.css", STYLE, include_str!("page/screens.css")),
    ("/main.js", SCRIPT, include_str!("page/main.js")),
    ("/board.js", SCRIPT, include_str!("page/board.js")),
    ("/dom.js", SCRIPT, include_str!("page/dom.js")),
    ("/link.js", SCRIPT, include_str!("page/link.js")),
    ("/panel.js", SCRIPT, include_str!("page/panel.js")),
    ("/review.js", SCRIPT, include_str!("page/review.js")),
    ("/setup.js", SCRIPT, include_str!("page/setup.js")),
    ("/sharing.js", SCRIPT, include_str!("page/sharing.js")),
];

/// The browser itself then refuses any script, style or connection from elsewhere.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub fn router(site: Arc<Site>) -> Router {
    let mut router = Router::new().route("/socket", get(socket));
    for &(path, kind, text) in FILES {
        let headers = [
            (header::CONTENT_TYPE, kind),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CACHE_CONTROL, "no-cache"),
        ];
        router = router.route(path, get((headers, text)));
    }
    router
        .fallback((StatusCode::NOT_FOUND, "There is no such page. The game is at /."))
        .layer(middleware::from_fn_with_state(Arc::clone(&site), guarded))
        .with_state(site)
}

async fn guarded(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    match site.guard.check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => (StatusCode::FORBIDDEN, refusal).into_response(),
    }
}

async fn socket(State(site): State<Arc<Site>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade
        .read_buffer_size(4096)
        .max_frame_size(request::LONGEST_MESSAGE)
        .max_message_size(request::LONGEST_MESSAGE)
        .on_upgrade(move |socket| connection::attend(socket, site))
}
