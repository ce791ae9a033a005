//! Scenario keys and their values: how a key is declared, read from what people type, and looked up.

mod key;
pub(crate) mod number;
mod problem;
mod raw;
mod read;
mod value;
mod view;

pub(crate) use key::{Key, Kind, Role};
pub(crate) use problem::Problem;
pub(crate) use raw::{Entry, Raw, Span};
pub(crate) use value::{Table, Value};
pub(crate) use view::View;
