//! The Design view's route, whose answer is sent a line at a time while the work goes on.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::DefaultBodyLimit;
use axum::extract::rejection::JsonRejection;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Json, Router};
use hyper::body::Frame;
use tokio::sync::{Semaphore, mpsc};

use super::routes::{CancelOnDrop, unread};
use crate::dice::sliced::InstructionSet;
use crate::page::budget::Work;
use crate::page::design::{self, DesignRequest, MAX_BYTES, Reporter, STEPS};

/// Enough for a search, an analysis and the targets to leave room for a form. They are apart from
/// the other routes' workers, so that a designer's long work never holds up a GM's odds.
const MAX_WORKERS: usize = 4;

pub(super) fn router<S: Clone + Send + Sync + 'static>(set: InstructionSet) -> Router<S> {
    let idle = Arc::new(Semaphore::new(MAX_WORKERS));
    let ask = async move |body: Result<Json<DesignRequest>, JsonRejection>| {
        let request = match body {
            Ok(Json(request)) => request,
            Err(error) => return unread(error.status(), error.body_text(), MAX_BYTES),
        };
        let permit = idle.acquire_owned().await;
        let (work, (sender, lines)) = (Work::new(STEPS, set), mpsc::unbounded_channel());
        let body = Lines { lines, _request: CancelOnDrop(work.clone()) };
        tokio::task::spawn_blocking(move || {
            let (_permit, news) = (permit, sender.clone());
            // Sending fails only when nobody is listening any more.
            let reporter = Reporter::new(move |line| drop(news.send(line + "\n")));
            drop(sender.send(design::answer(request, &work, reporter)));
        });
        ([(CONTENT_TYPE, "application/x-ndjson")], Body::new(body)).into_response()
    };
    Router::new().route("/api/design", post(ask)).layer(DefaultBodyLimit::max(MAX_BYTES))
}

struct Lines {
    lines: mpsc::UnboundedReceiver<String>,
    _request: CancelOnDrop,
}

impl HttpBody for Lines {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.lines.poll_recv(context).map(|line| line.map(|line| Ok(Frame::data(line.into()))))
    }
}
