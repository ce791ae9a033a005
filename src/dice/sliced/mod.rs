//! Bit-sliced dice: many battles at once, with one bit of every word for each.
//!
//! A game's simulator does not play battles itself. It describes them once, as logic on [`Lanes`]
//! and [`Number`]s, and a small machine then runs that logic on thousands of battles at a time:
//!
//! ```text
//! a game's simulator ──► Circuit ──► Program ──► machine ──► counts
//!  lanes, numbers, dice    gates      steps       vectors and random bits
//! ```
//!
//! Whatever a scenario leaves fixed is worked out while the circuit is built, so a rule that it
//! does not use costs nothing. Only `machine` and what it calls touch vectors, and only they are
//! compiled for each instruction set.

mod adder;
mod assembler;
mod batch;
mod chances;
mod circuit;
mod faces;
mod gate;
mod generator;
mod histogram;
mod lanes;
mod machine;
mod number;
mod program;
mod rounding;
mod simulator;
mod slot;
#[cfg(test)]
mod tests;
mod tray;

pub use batch::InstructionSet;
pub(crate) use batch::{Batch, with_simd};
pub(crate) use circuit::{Carried, Circuit, Tally};
pub(crate) use faces::{DiceLanes, ShowingLanes};
pub(crate) use generator::Generator;
pub(crate) use lanes::Lanes;
pub(crate) use number::{Number, Wide};
pub(crate) use rounding::Rounding;
pub(crate) use simulator::{Counts, Simulator};
pub(crate) use slot::LANES;
