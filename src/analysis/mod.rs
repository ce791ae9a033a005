//! Answers to a designer's questions, worked out from many cells' odds.

mod difference;
mod evaluator;

pub(crate) use difference::Difference;
pub(crate) use evaluator::Evaluator;
