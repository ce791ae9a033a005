//! Scenario keys and their values: how a key is declared, read from what people type, and looked up.

mod declared;
mod key;
mod kind;
pub(crate) mod number;
mod one_of;
mod problem;
mod raw;
mod read;
mod settings;
mod value;
mod view;

pub(crate) use declared::{Declared, Extension};
pub(crate) use key::{Key, Role};
pub(crate) use kind::Kind;
pub(crate) use one_of::OneOf;
pub(crate) use problem::Problem;
pub(crate) use raw::{Raw, RawEntry, Span};
pub(crate) use settings::Settings;
pub(crate) use value::{Value, ValueTable};
pub(crate) use view::View;
