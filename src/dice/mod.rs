//! Dice: what they are, their exact distributions, and how to roll them in thousands of battles at once.

mod ability;
mod chance;
pub(crate) mod exact;
pub(crate) mod sliced;

pub(crate) use ability::{Ability, Die, Shade};
pub(crate) use chance::Chance;
