//! Chances and changes as columns, each with its noise for programs.

use super::{Column, TableCell};
use crate::metric::{Difference, Estimate};
use crate::render::percent::{Percent, Points};

/// The columns for [`odds_cells`]: `key`, which people see, and the ends of its 95% interval.
pub(crate) fn odds_columns(key: &str, heading: &str) -> [Column; 3] {
    let bound = |end| Column::data_only(format!("{key}_{end}"));
    [Column::new(key, heading), bound("low"), bound("high")]
}

pub(crate) fn odds_cells(odds: Option<Estimate>) -> [TableCell; 3] {
    odds.map_or([const { TableCell::Empty }; 3], |odds| {
        let (low, high) = odds.interval();
        [Percent::from(odds).into(), TableCell::in_full(low), TableCell::in_full(high)]
    })
}

/// The columns for [`change_cells`]: `key`, which people see, and how far noise could reach.
pub(crate) fn change_columns(key: &str, heading: &str) -> [Column; 2] {
    [Column::new(key, heading), Column::data_only(format!("{key}_margin"))]
}

pub(crate) fn change_cells(difference: Option<Difference>) -> [TableCell; 2] {
    difference.map_or([const { TableCell::Empty }; 2], |difference| {
        [Points::from(difference).into(), TableCell::in_full(difference.margin.unwrap_or(0.0))]
    })
}
