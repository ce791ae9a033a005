//! Writes files so that neither a failure nor a slip of the user's loses anything.
//!
//! A command claims an [`OutFile`] or an [`OutFolder`] before its work, and names its inputs.
//!
//! | What is in the way | `OutFile` | `OutFolder` |
//! | --- | --- | --- |
//! | One of the inputs | refused | refused |
//! | An earlier result, or an empty file | replaced | replaced |
//! | Any other file | refused | [`Kept`](folder::Kept) under another name |
//!
//! A [`Staging`] collects a folder's files in a hidden folder inside it, and renames them into
//! place once all are whole. Two hidden files stay behind: a manifest of what was written, and an
//! empty file that runs lock to take turns. The promises cover a killed process and a full disk,
//! not a power cut: nothing waits for the disk to sync.

mod error;
mod file;
mod folder;
mod guard;
mod manifest;
mod scratch;
mod staging;
#[cfg(test)]
mod tests;

pub(crate) use error::WriteError;
pub(crate) use file::{FileKind, OutFile, write_new};
pub(crate) use folder::OutFolder;
pub(crate) use staging::{StagedFile, Staging};
