//! What several commands share: options, the terminal, and how an answer or a failure is given.

pub(crate) mod answer;
pub(crate) mod battle;
pub(crate) mod console;
pub(crate) mod failure;
pub(crate) mod interrupts;
pub(crate) mod meter;
pub(crate) mod options;
pub(crate) mod question;
pub(crate) mod subfolders;

pub(crate) use failure::Failure;
