//! What is measured: metric names, and estimates with their intervals.

mod derived;
pub(crate) mod difference;
mod estimate;
mod given;
mod mean;
mod name;
mod pattern;
mod side;

pub(crate) use difference::Difference;
pub use estimate::Estimate;
pub(crate) use mean::{Mean, MetricValue};
pub(crate) use name::{Bout, Fate, Metric, Scope, Tier};
pub(crate) use side::{BySide, Side};

#[cfg(test)]
mod tests;
