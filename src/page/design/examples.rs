//! Files to start a book from.

use serde::Serialize;

use super::book::{BookFile, Library};
use crate::page::message::Refusal;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct ExampleBook {
    name: &'static str,
    files: Vec<BookFile>,
}

macro_rules! example {
    ($name:literal: $($folder:literal $file:literal),+) => {
        ExampleBook {
            name: $name,
            files: vec![$(
                BookFile::new($file, include_str!(concat!("../../../scenarios/", $folder, $file)))
            ),+],
        }
    };
}

/// Those that the GM's view lacks: they take several files, or are only for a designer.
pub(super) fn list(_: &Library) -> Result<Vec<ExampleBook>, Refusal> {
    Ok(vec![
        example!("Three battles and a war, with targets":
            "book/" "defeats.toml", "book/" "fairness.toml", "book/" "lives.toml",
            "book/" "wars.toml"),
        example!("A second edition of the rules": "editions/" "second.toml"),
        example!("House rules, and two battles under them": "house-rules/" "ambush.toml",
            "house-rules/" "long-siege.toml", "house-rules/" "our-table.toml"),
        example!("A cookbook of rules, and a war under them": "house-rules/" "cookbook.toml",
            "house-rules/" "winter-war.toml"),
        example!("Secret orders": "" "secret-orders.toml"),
    ])
}
