//! The live page: a form made from the scenario keys, answered by the same code as the commands.
//!
//! The server keeps no state and touches no file. Each request carries a whole [`draft::Draft`].

mod advice;
mod answer;
mod assets;
mod budget;
mod draft;
mod form;
mod guard;
mod refusal;
mod routes;
mod start;

use std::io;
use std::net::TcpListener;

use crate::dice::sliced::InstructionSet;
pub(crate) use start::Opening;

/// Answers on `listener` until the process ends. `host` is the name or address that it was bound by.
pub(crate) fn serve(
    listener: TcpListener,
    host: &str,
    opening: &Opening,
    instruction_set: InstructionSet,
) -> io::Result<()> {
    let hosts = guard::Hosts::new(host, listener.local_addr()?.ip());
    let router = routes::router(hosts, opening, instruction_set);
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}
