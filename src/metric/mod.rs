//! What is measured: metric names, and estimates with their intervals.

mod estimate;
mod name;
mod side;

pub use estimate::Estimate;
pub(crate) use name::{Bout, Fate, Metric, Tier};
pub(crate) use side::{BySide, Ending, Side};
