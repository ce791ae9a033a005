//! Answers to a designer's questions, worked out from many cells' odds.

mod comparison;
mod difference;
mod evaluator;
mod expectation;
mod gauge;
mod impact;
pub(crate) mod review;
mod settle;
pub(crate) mod solve;
mod verdict;

pub(crate) use comparison::{Comparison, Input, Layout, Live, Move, Rows, Subject};
pub(crate) use difference::Difference;
pub(crate) use evaluator::Evaluator;
pub(crate) use expectation::{Checklist, Reading, Standing};
pub(crate) use impact::{Effect, Impact, Worth, impact};
pub(crate) use settle::settle;
pub(crate) use verdict::Verdict;
