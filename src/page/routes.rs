//! The routes, and the hand-over from the one async thread to the threads that work.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, JsonRejection};
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router, middleware};
use serde_json::Value;
use tokio::sync::Semaphore;

use super::answer::{self, Question};
use super::budget::{MAX_BYTES, MAX_WORKERS};
use super::refusal::Refusal;
use super::start::Opening;
use super::{advice, assets, guard};
use crate::dice::sliced::InstructionSet;

type Reply = Result<Response, Refusal>;

#[derive(Clone)]
struct Workers {
    idle: Arc<Semaphore>,
    instruction_set: InstructionSet,
}

pub(super) fn router(
    hosts: guard::Hosts,
    opening: &Opening,
    instruction_set: InstructionSet,
) -> Router {
    let start = Json(opening.to_json());
    assets::router()
        .route("/api/start", get(async || start))
        .route("/api/open", post(open))
        .route("/api/odds", asks(answer::odds))
        .route("/api/impact", asks(advice::advise))
        .route("/api/roll", asks(|question, _| answer::roll(question)))
        .route("/api/pin", asks(|question, _| answer::pin(question)))
        .route("/api/save", asks(|question, _| answer::save(question)))
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is no such page"))
        .layer(DefaultBodyLimit::max(MAX_BYTES))
        .layer(middleware::from_fn_with_state(hosts, guard::guard))
        .with_state(Workers { idle: Arc::new(Semaphore::new(MAX_WORKERS)), instruction_set })
}

fn asks(answer: fn(&Question, InstructionSet) -> Result<Value, Refusal>) -> MethodRouter<Workers> {
    post(
        async move |State(workers): State<Workers>,
                    question: Result<Json<Question>, JsonRejection>| {
            let Json(question) =
                question.map_err(|error| Refusal::unread(error.status(), error.body_text()))?;
            workers.run(move |instruction_set| answer(&question, instruction_set)).await
        },
    )
}

async fn open(State(workers): State<Workers>, file: Result<Bytes, BytesRejection>) -> Reply {
    let file = file.map_err(|error| Refusal::unread(error.status(), error.body_text()))?;
    workers.run(move |_| answer::open(&file)).await
}

impl Workers {
    async fn run(
        self,
        work: impl FnOnce(InstructionSet) -> Result<Value, Refusal> + Send + 'static,
    ) -> Reply {
        let permit = self.idle.acquire_owned().await;
        let done = tokio::task::spawn_blocking(move || {
            // The work holds the permit, since it goes on even if the browser has stopped waiting.
            let _permit = permit;
            work(self.instruction_set).map(|answer| Json(answer).into_response())
        });
        let broken =
            |_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "this is a bug in warodds");
        done.await.map_err(broken)?
    }
}
