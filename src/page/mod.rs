//! What the page asks, answered by the same code as the commands. The page itself is in `page/`.
//!
//! [`api`] lists the questions. Each carries a whole [`draft::Draft`], so nothing here keeps any
//! state or touches a file. It is reached through the `server`, or `wasm` in a browser.

mod advice;
mod api;
mod budget;
mod chart;
mod design;
mod draft;
mod edit;
mod expectations;
mod facts;
mod form;
mod inspect;
mod merge;
mod message;
mod odds;
mod play;
mod players;
#[cfg(feature = "cli")]
mod server;
mod start;
#[cfg(test)]
mod tests;
mod typed;
mod unknowns;
#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(feature = "cli")]
pub(crate) use server::serve;
pub(crate) use start::Start;
