//! A folder for each command: its arguments, and the files that it reads and writes.

pub(crate) mod check;
pub(crate) mod common;
pub(crate) mod compare;
pub(crate) mod completions;
pub(crate) mod impact;
pub(crate) mod new;
pub(crate) mod odds;
pub(crate) mod orders;
pub(crate) mod play;
pub(crate) mod review;
pub(crate) mod roll;
pub(crate) mod run;
pub(crate) mod schema;
pub(crate) mod serve;
pub(crate) mod solve;
pub(crate) mod tune;
