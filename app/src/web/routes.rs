//! What the server answers to: the page's files, and its WebSocket.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};

use super::{Ends, Site, connection, request};

const STYLE: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// The path, the type and the text of each of these files of the page.
macro_rules! files {
    ($($kind:expr => $($name:literal)+),+ $(,)?) => {
        &[$($((concat!("/", $name), $kind, include_str!(concat!("page/", $name)))),+),+]
    };
}

const FILES: &[(&str, &str, &str)] = files!(
    "text/html; charset=utf-8" => "index.html",
    "image/svg+xml" => "icon.svg",
    STYLE => "page.css" "board.css" "panel.css" "panes.css" "dialogs.css" "sheets.css" "screens.css",
    SCRIPT => "main.js" "board.js" "dom.js" "link.js" "panel.js" "moves.js" "panes.js" "review.js"
        "setup.js" "sharing.js" "library.js" "sheets.js" "training.js",
);

/// The browser itself then refuses any script, style or connection from elsewhere.
const POLICY: &str = "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub fn router(site: Arc<Site>) -> Router {
    let mut router = Router::new().route("/socket", get(socket));
    for &(path, kind, text) in FILES {
        let headers = [
            (header::CONTENT_TYPE, kind),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CACHE_CONTROL, "no-cache"),
        ];
        let text =
            Bytes::from(text.replace("<!-- dialogs.html -->", include_str!("page/dialogs.html")));
        router = router.route(path.trim_end_matches("index.html"), get((headers, text)));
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

async fn socket(
    State(site): State<Arc<Site>>,
    Extension(ends): Extension<Ends>,
    upgrade: WebSocketUpgrade,
) -> Response {
    upgrade
        .read_buffer_size(4096)
        .max_frame_size(request::LONGEST_MESSAGE)
        .max_message_size(request::LONGEST_MESSAGE)
        .on_upgrade(move |socket| connection::attend(socket, site, ends))
}
