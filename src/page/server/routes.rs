//! The routes, and the hand-over from the one async thread to the threads that work.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, JsonRejection};
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use tokio::sync::Semaphore;

use super::{assets, design, guard, refuse};
use crate::dice::sliced::InstructionSet;
use crate::page::api::{ROUTES, Request, to_json};
use crate::page::budget::{LIVE, MAX_BYTES, Work, too_large};
use crate::page::message::Refusal;
use crate::page::start::{self, Start};

/// Requests that are worked on at once. Others wait their turn.
const MAX_WORKERS: usize = 2;

#[derive(Clone)]
struct Workers {
    idle: Arc<Semaphore>,
    instruction_set: InstructionSet,
}

pub(super) fn router(
    hosts: guard::Hosts,
    start: &Start,
    instruction_set: InstructionSet,
) -> Router {
    let start = to_json(start);
    let requests = ROUTES.iter().fold(assets::router(), |router, route| {
        let ask = async move |State(workers): State<Workers>,
                              body: Result<Json<Request>, JsonRejection>| {
            match body {
                Ok(Json(request)) => {
                    workers.run(route.steps, move |work| (route.answer)(&request, work)).await
                }
                Err(error) => unread(error.status(), error.body_text(), MAX_BYTES),
            }
        };
        router.route(&format!("/api/{}", route.name), post(ask))
    });
    requests
        .route("/api/start", get(async || json(start)))
        .route("/api/open", post(open))
        .fallback(async || refuse(StatusCode::NOT_FOUND, "there is no such page"))
        .layer(DefaultBodyLimit::max(MAX_BYTES))
        .merge(design::router(instruction_set))
        .layer(middleware::from_fn_with_state(hosts, guard::guard))
        .with_state(Workers { idle: Arc::new(Semaphore::new(MAX_WORKERS)), instruction_set })
}

async fn open(State(workers): State<Workers>, file: Result<Bytes, BytesRejection>) -> Response {
    match file {
        Ok(file) => workers.run(LIVE, move |work| Ok(to_json(&start::open(&file, work)?))).await,
        Err(error) => unread(error.status(), error.body_text(), MAX_BYTES),
    }
}

fn json(text: String) -> Response {
    ([(CONTENT_TYPE, "application/json")], text).into_response()
}

/// For a body that could not be read.
pub(super) fn unread(status: StatusCode, cause: String, most_bytes: usize) -> Response {
    let is_too_large = status == StatusCode::PAYLOAD_TOO_LARGE;
    refuse(status, if is_too_large { too_large(most_bytes).cause } else { cause })
}

/// Ends the work when its request is dropped: the browser has hung up, or its time has run out.
pub(super) struct CancelOnDrop(pub(super) Work);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.budget.cancel();
    }
}

impl Workers {
    async fn run(
        self,
        steps: u64,
        answer: impl FnOnce(&Work) -> Result<String, Refusal> + Send + 'static,
    ) -> Response {
        let permit = self.idle.acquire_owned().await;
        let work = Work::new(steps, self.instruction_set);
        let _request = CancelOnDrop(work.clone());
        let done = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            answer(&work)
        });
        match done.await {
            Ok(Ok(answer)) => json(answer),
            Ok(Err(refusal)) => (StatusCode::UNPROCESSABLE_ENTITY, Json(refusal)).into_response(),
            Err(_) => refuse(StatusCode::INTERNAL_SERVER_ERROR, "this is a bug in warodds"),
        }
    }
}
