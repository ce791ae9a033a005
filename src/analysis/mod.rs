//! The designer's questions: scenarios in, a [`Report`] out.
//!
//! Nothing here reads arguments or files, or writes to a terminal. Each analysis counts its
//! progress in its subject's evaluator, and stops when that does. It then reports what it had
//! finished, or fails if that is nothing.

pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod impact;
mod orders;
mod report;
pub(crate) mod review;
mod side_by_side;
mod solve;
mod subject;
pub(crate) mod tune;

pub(crate) use check::check;
pub(crate) use compare::{Terms, compare};
pub(crate) use impact::impact;
pub(crate) use orders::orders;
pub(crate) use report::{Remedy, Report, TargetRow};
pub(crate) use review::review;
pub(crate) use side_by_side::side_by_side;
pub(crate) use solve::solve;
pub(crate) use subject::Subject;
pub(crate) use tune::{BestSoFar, Tuning, tune};
