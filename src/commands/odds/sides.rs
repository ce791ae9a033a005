//! The columns of a table of odds that say who fights, and with what.

use std::ops::RangeInclusive;

use crate::metric::{BySide, Metric, Side};
use crate::scenario::{Axis, Cell, Scenario};
use crate::text::path::Path;
use crate::text::words::{Word, heading};

/// Each column's heading, and its text for one cell.
pub(super) fn columns(scenario: &Scenario, cell: &Cell) -> Vec<(String, String)> {
    let cases = scenario.axes().iter().find(|axis| axis.is_cases());
    let names =
        Side::BOTH.into_iter().filter(|&side| cases.is_some_and(|cases| names(cases, side)));
    let name = |side: Side| (heading(side.word()), cell.battle.sheets()[side].name.clone());
    let scores = || cases.and_then(|_| Some(("VP".into(), scores(cell)?)));
    let strengths = pools(cell).or_else(scores).map(|(title, BySide([attacker, defender]))| {
        (title, format!("{} v {}", span(&attacker), span(&defender)))
    });
    names.map(name).chain(strengths).collect()
}

fn names(cases: &Axis, side: Side) -> bool {
    cases.columns.iter().any(|column| column.path == Path::of(&[side.word(), "name"]))
}

/// What the game calls a side's strength, and what that can be.
fn pools(cell: &Cell) -> Option<(String, BySide<RangeInclusive<i64>>)> {
    let each: Vec<_> =
        cell.battle.battles().filter_map(|it| it.figures().first().copied()).collect();
    let pools =
        BySide::try_new(|side| ends(each.iter().map(|(_, pool)| pool[side].into())).ok_or(()));
    Some((heading(each.first()?.0) + "s", pools.ok()?))
}

/// The victory points that each side can score, if the game has them.
fn scores(cell: &Cell) -> Option<BySide<RangeInclusive<i64>>> {
    let metrics = cell.battle.metrics();
    let of = |side| {
        let own =
            metrics.iter().filter(move |row| matches!(row, Metric::Vp(own, _) if *own == side));
        ends(own.filter_map(Metric::count)).ok_or(())
    };
    BySide::try_new(of).ok()
}

fn ends(numbers: impl Iterator<Item = i64> + Clone) -> Option<RangeInclusive<i64>> {
    Some(numbers.clone().min()?..=numbers.max()?)
}

fn span(range: &RangeInclusive<i64>) -> String {
    match (range.start(), range.end()) {
        (low, high) if low == high => low.to_string(),
        (low, high) => format!("{low} to {high}"),
    }
}
