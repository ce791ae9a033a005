//! The routes over HTTP.

mod assets;
mod design;
mod guard;
mod routes;

use std::io;
use std::net::TcpListener;
use std::time::Duration;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;

use super::Start;
use super::message::Refusal;
use crate::dice::sliced::InstructionSet;
use crate::setting::Problem;

/// For a request's headers to arrive, and again for the rest of it to arrive and be answered.
const TIMEOUT: Duration = Duration::from_secs(20);

/// Answers on `listener` until the process ends. `host` is the name or address that it was bound by.
pub(crate) fn serve(
    listener: TcpListener,
    host: &str,
    start: &Start,
    instruction_set: InstructionSet,
) -> io::Result<()> {
    let hosts = guard::Hosts::new(host, listener.local_addr()?.ip());
    let service = TowerToHyperService::new(routes::router(hosts, start, instruction_set));
    // `axum::serve` would wait for ever for headers that never end.
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(TIMEOUT);
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let mut listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            let (stream, _) = axum::serve::Listener::accept(&mut listener).await;
            tokio::spawn(http.serve_connection(TokioIo::new(stream), service.clone()));
        }
    })
}

fn refuse(status: StatusCode, cause: impl Into<String>) -> Response {
    (status, Json(Refusal::from(Problem::new(cause)))).into_response()
}
