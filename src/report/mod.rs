//! Turns results into bytes: charts, tables, and the folder that holds them.

pub(crate) mod chart;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod folder;
pub(crate) mod outlook;
pub(crate) mod percent;
pub(crate) mod question;
pub(crate) mod run;
pub(crate) mod schema;
pub(crate) mod screen;
pub(crate) mod story;
pub(crate) mod table;
pub(crate) mod text;
