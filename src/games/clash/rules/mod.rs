//! The keys of a clash, and the rules that every engine calls.
//!
//! A war is a [`state::WarState`]. [`muster::Muster::new`] turns it into the two armies' strengths,
//! an engine rolls the dice, and [`state::WarState::advance`] carries the ending over. Both are
//! generic over [`Logic`](crate::games::logic::Logic), so no engine has rules of its own for them.

pub(crate) mod advance;
pub(crate) mod artha;
pub(crate) mod check;
pub(crate) mod defeat;
pub(crate) mod effect;
pub(crate) mod event;
pub(crate) mod facts;
pub(crate) mod fingerprint;
pub(crate) mod general;
pub(crate) mod given;
pub(crate) mod help;
pub(crate) mod keys;
pub(crate) mod modifier;
pub(crate) mod muster;
pub(crate) mod numbers;
pub(crate) mod outcomes;
pub(crate) mod plan;
pub(crate) mod roster;
pub(crate) mod situation;
pub(crate) mod standing;
pub(crate) mod state;
pub(crate) mod steadfastness;
#[cfg(test)]
mod tests;
pub(crate) mod track;
pub(crate) mod troops;
pub(crate) mod units;
