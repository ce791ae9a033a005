//! The keys of a clash, and the pure rules that every engine calls.

pub(crate) mod artha;
pub(crate) mod check;
pub(crate) mod defeat;
pub(crate) mod general;
pub(crate) mod help;
pub(crate) mod keys;
pub(crate) mod losses;
pub(crate) mod modifier;
pub(crate) mod numbers;
pub(crate) mod outcomes;
pub(crate) mod plan;
pub(crate) mod pool;
pub(crate) mod roster;
pub(crate) mod situation;
pub(crate) mod steadfastness;
pub(crate) mod track;
pub(crate) mod units;
