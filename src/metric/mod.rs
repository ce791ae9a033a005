//! What is measured: metric names, and estimates with their intervals.

pub(crate) mod difference;
mod estimate;
mod name;
mod side;

pub(crate) use difference::Difference;
pub use estimate::Estimate;
pub(crate) use name::{Bout, Fate, Metric, Tier};
pub(crate) use side::{BySide, Ending, Side};
