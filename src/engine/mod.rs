//! From cells to odds: batches on rayon's threads, streamed in the order of the grid.

#[doc(hidden)]
pub mod ceiling;
pub(crate) mod effects;
mod evaluator;
pub(crate) mod gauge;
mod method;
mod odds;
mod results;

pub(crate) use evaluator::Evaluator;
pub(crate) use method::Engine;
pub use method::Method;
pub use odds::Odds;
pub(crate) use results::Progress;
pub use results::{Results, Run};

#[cfg(test)]
mod tests;
