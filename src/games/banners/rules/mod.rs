//! The keys of a banner conflict, and the pure rules that every engine calls.

pub(crate) mod check;
pub(crate) mod keys;
pub(crate) mod modifiers;
pub(crate) mod outcomes;
pub(crate) mod plan;
pub(crate) mod scores;
pub(crate) mod scoring;
pub(crate) mod situation;
