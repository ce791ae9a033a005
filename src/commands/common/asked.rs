//! The answers of `impact`, `solve` and `review`, as documents and charts.

use crate::engine::Evaluator;
use crate::games::Edit;
use crate::metric::{Difference, Estimate};
use crate::render::method;
use crate::render::percent::{Percent, Points};
use crate::render::table::{Column, TableCell};
use crate::scenario::Scenario;

/// The most bars in a chart of changes, which keeps it to a page.
pub(crate) const MOST_BARS: usize = 30;

/// Whom a question was put to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Asked<'a> {
    pub(crate) scenario: &'a Scenario,
    pub(crate) evaluator: &'a Evaluator,
}

impl Asked<'_> {
    /// How the odds were found, in a sentence.
    pub(crate) fn method(self) -> String {
        method::sentence(self.scenario, self.evaluator.engine_used())
    }
}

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

pub(crate) fn listed(edits: &[Edit]) -> String {
    edits.iter().map(Edit::to_string).collect::<Vec<_>>().join("; ")
}
