//! The page's own files, built into the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! assets {
    ($($type:literal: $($name:literal),+;)+) => {
        [
            ("/", "text/html; charset=utf-8", include_str!("../../../page/src/index.html")),
            $($((concat!("/assets/", $name), $type, include_str!(concat!("../../../page/src/", $name))),)+)+
        ]
    };
}

/// Each file's route, type and content.
const ASSETS: &[(&str, &str, &str)] = &assets! {
    "image/svg+xml": "icon.svg";
    "text/css; charset=utf-8":
        "style.css", "theme.css", "layout.css", "form.css", "results.css", "story.css", "print.css",
        "design/answer.css", "design/design.css";
    "text/javascript; charset=utf-8":
        "address.js", "advice.js", "api.js", "battles.js", "chart.js", "conditions.js", "controls.js", "dialogs.js",
        "dom.js", "edits.js", "figures.js", "files.js", "form.js", "keypad.js", "link.js", "live.js", "main.js",
        "messages.js", "names.js", "navigation.js", "notices.js", "outlook.js", "panes.js",
        "parts.js", "play.js", "players.js", "roll.js", "state.js", "storage.js", "story.js",
        "survivors.js", "taps.js", "targets.js", "timeline.js", "transport.js", "unknowns.js", "variations.js",
        "wording.js",
        "design/answer.js", "design/book.js", "design/desk.js", "design/editor.js",
        "design/engine.js", "design/files.js", "design/inquiry.js", "design/picture.js",
        "design/switch.js", "design/tabs.js", "design/target.js", "design/tools.js",
        "design/tune.js", "design/view.js", "design/widgets.js", "design/zip.js";
};

pub(super) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    ASSETS.iter().fold(Router::new(), |router, &(route, kind, content)| {
        router.route(route, get(async move || ([(CONTENT_TYPE, kind)], content)))
    })
}
