//! Text that users write and read: paths, spellings, words, and escaping for each destination.

pub(crate) mod direction;
pub(crate) mod escape;
pub(crate) mod lines;
pub(crate) mod path;
pub(crate) mod spelling;
pub(crate) mod words;
