//! The keys of a clash, and the pure rules that every engine calls.

pub(crate) mod army;
pub(crate) mod check;
pub(crate) mod defeat;
pub(crate) mod help;
pub(crate) mod keys;
pub(crate) mod outcomes;
pub(crate) mod plan;
pub(crate) mod pool;
pub(crate) mod track;
