//! Dice: what they are, their exact distributions, and how to roll 512 of them at once.

mod ability;
mod chance;
pub(crate) mod exact;
pub(crate) mod sliced;

pub(crate) use ability::{Ability, Die, Shade};
pub(crate) use chance::Chance;
