//! Answers to a designer's questions, worked out from many cells' odds.

mod difference;
mod evaluator;
mod expectation;
mod verdict;

pub(crate) use difference::Difference;
pub(crate) use evaluator::Evaluator;
pub(crate) use expectation::{Checklist, Reading, Standing};
pub(crate) use verdict::Verdict;
