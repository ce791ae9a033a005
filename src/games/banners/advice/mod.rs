//! What a conflict says about itself: its sheets, doubts, and the changes worth trying.

pub(crate) mod lints;
pub(crate) mod misspellings;
mod own_sheet;
pub(crate) mod sheet;
pub(crate) mod suspicions;
pub(crate) mod what_ifs;
