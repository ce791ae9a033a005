//! Writes files so that neither a failure nor a slip of the user's loses anything.
//!
//! A command claims an [`OutFile`] or an [`OutFolder`] before its work, and names its inputs.
//!
//! | What is in the way | `OutFile` | `OutFolder` |
//! | --- | --- | --- |
//! | One of the inputs | refused | refused |
//! | An earlier result, or an empty file | replaced | replaced |
//! | A result that has been edited | [`Kept`](kept::Kept) under another name | kept |
//! | Any other file | refused | kept |
//!
//! A folder's results are known by its manifest, and a lone file by the mark of its [`FileKind`].
//! A file that is replaced hands on its permissions.
//!
//! A [`Staging`] collects a folder's files in a hidden folder inside it, and renames them into
//! place once all are whole. Two hidden files stay behind: a manifest of what was written, and an
//! empty file that runs lock to take turns. The promises cover a killed process and a full disk,
//! not a power cut: nothing waits for the disk to sync.

mod draft;
mod error;
mod file;
mod folder;
mod guard;
mod kept;
mod kind;
mod manifest;
mod path;
mod scratch;
mod staging;
#[cfg(test)]
mod tests;

pub(crate) use error::WriteError;
pub(crate) use file::{OutFile, write_new};
pub(crate) use folder::OutFolder;
pub(crate) use kind::{FileKind, Ownership};
pub(crate) use staging::{StagedFile, Staging};
