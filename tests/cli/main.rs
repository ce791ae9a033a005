//! The `warodds` binary, used as people and CI jobs use it.

mod launcher;

mod completions;
mod odds;
mod roll;
