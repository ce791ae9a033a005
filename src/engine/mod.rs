//! From cells to odds. One [`Evaluator`] decides how, for every command and for the page.
//!
//! Nothing here needs threads, files or a clock.

mod budget;
mod cache;
#[doc(hidden)]
pub mod ceiling;
pub(crate) mod effects;
mod evaluator;
mod given;
mod method;
mod mixing;
mod odds;
mod progress;
mod query;
mod results;
mod sources;
pub(crate) mod spread;
pub(crate) mod targets;

pub(crate) use budget::{Budget, OverBudget};
pub(crate) use evaluator::Evaluator;
pub(crate) use method::Engine;
pub use method::Method;
pub use odds::Odds;
pub(crate) use progress::Progress;
pub use results::{Results, Run};

#[cfg(test)]
pub(crate) mod tests;
