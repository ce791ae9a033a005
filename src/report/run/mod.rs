//! The files that a run leaves for one scenario.

mod json;
mod record;
mod rows;
mod summary_row;
mod tables;

use std::io;

pub(crate) use record::Record;

use super::folder::Staging;
use crate::engine::Odds;
use tables::Tables;

/// Stages every file, reading `results` once and keeping little of them.
pub(crate) fn write(
    record: &Record<'_>,
    results: impl Iterator<Item = Odds>,
    folder: &Staging,
) -> io::Result<()> {
    let mut tables = Tables::create(record, folder)?;
    json::write(record, folder)?;
    for odds in results {
        tables.add(&odds)?;
    }
    tables.finish()
}
