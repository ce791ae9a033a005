//! Bit-sliced dice: one bit of a 512-bit word for each of 512 battles.
//!
//! Code here is generic over the instruction set. It only runs at full speed once inlined into a
//! function compiled for that set, so every function that touches a vector is either
//! `#[inline(always)]` or `#[simd]`, and uses plain loops rather than closures.

mod batch;
mod counter;
mod generator;
mod lanes;
mod roller;
mod tally;

pub use batch::InstructionSet;
pub(crate) use batch::{Batch, with_simd};
pub(crate) use counter::{Counter, most};
pub(crate) use generator::Generator;
pub(crate) use lanes::Lanes;
pub(crate) use roller::Roller;
pub(crate) use tally::Tally;
