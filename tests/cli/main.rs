//! The `warodds` binary, used as people and CI jobs use it.

mod launcher;

mod check;
mod ci_guide;
mod compare;
mod completions;
mod duel;
mod new;
mod odds;
mod roll;
mod schema;
