//! The page's own files, built into the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! assets {
    ($($type:literal: $($name:literal),+;)+) => {
        [
            ("/", "text/html; charset=utf-8", include_str!("../../page/src/index.html")),
            $($((concat!("/assets/", $name), $type, include_str!(concat!("../../page/src/", $name))),)+)+
        ]
    };
}

/// Each file's route, type and content.
const ASSETS: &[(&str, &str, &str)] = &assets! {
    "image/svg+xml": "icon.svg";
    "text/css; charset=utf-8": "theme.css", "layout.css", "form.css", "results.css", "story.css";
    "text/javascript; charset=utf-8":
        "advice.js", "api.js", "controls.js", "dom.js", "files.js", "form.js", "grid.js", "link.js",
        "main.js", "messages.js", "outlook.js", "story.js";
};

pub(super) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    ASSETS.iter().fold(Router::new(), |router, &(route, kind, content)| {
        router.route(route, get(async move || ([(CONTENT_TYPE, kind)], content)))
    })
}
