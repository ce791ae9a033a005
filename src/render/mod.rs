//! Documents, tables and charts as text, Markdown, CSV, JSON, SVG and PNG. Nothing here does I/O.

pub(crate) mod chart;
pub(crate) mod labels;
pub(crate) mod method;
pub(crate) mod number;
pub(crate) mod outlook;
pub(crate) mod percent;
pub(crate) mod screen;
pub(crate) mod story;
pub(crate) mod table;
pub(crate) mod target;
pub(crate) mod warnings;
