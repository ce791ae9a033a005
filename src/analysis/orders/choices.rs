//! A grid as two lists of orders: which side chooses along each axis.

use crate::metric::{BySide, Side};
use crate::scenario::{Axis, AxisColumn, Diagnostic, Scenario};
use crate::setting::Problem;
use crate::text::path::Path;
use crate::text::words::{Word, grouped};

/// The most orders for a side.
const MAX_ORDERS: usize = 500;

/// An order is a position on each of its side's axes. They are numbered as cells are, the first axis
/// varying slowest.
#[derive(Debug)]
pub(super) struct Choices {
    /// For each axis, the side that chooses along it, if either does, and its length.
    axes: Vec<(Option<Side>, usize)>,
}

impl Choices {
    pub(super) fn of(scenario: &Scenario) -> Result<Self, Diagnostic> {
        let mut axes = Vec::new();
        for axis in scenario.axes() {
            let side = chooser(axis);
            if side.is_none() && axis.len() > 1 {
                return Err(neither_sides(scenario, axis));
            }
            axes.push((side, axis.len()));
        }
        if scenario.cell_count() == 1 {
            let problem = Problem::new("neither side has a choice of orders").help(
                "give each side an axis of its own, such as \"attacker.banners\" = [2, 4, 6] in [grid]",
            );
            return Err(scenario.report(problem));
        }
        let choices = Self { axes };
        if let Some(side) = Side::BOTH.into_iter().find(|&side| choices.count(side) > MAX_ORDERS) {
            let count = grouped(choices.count(side) as u64);
            let cause = format!("the {side} has {count} orders, past the limit of {MAX_ORDERS}");
            let problem = Problem::new(cause).help("use fewer values, or pin an axis with --set");
            return Err(scenario.report(problem));
        }
        Ok(choices)
    }

    pub(super) fn count(&self, side: Side) -> usize {
        self.axes_of(side).map(|axis| self.axes[axis].1).product()
    }

    /// The numbers of the axes along which `side` chooses.
    pub(super) fn axes_of(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.axes.len()).filter(move |&axis| self.axes[axis].0 == Some(side))
    }

    /// An order's position along an axis; `None` if that is the enemy's.
    pub(super) fn position(&self, side: Side, order: usize, axis: usize) -> Option<usize> {
        let (chooser, length) = self.axes[axis];
        let later = self.axes_of(side).filter(|&other| other > axis);
        let stride: usize = later.map(|other| self.axes[other].1).product();
        (chooser != Some(side.enemy())).then_some(order / stride % length)
    }

    /// The cell in which each side gives one order.
    pub(super) fn cell(&self, orders: BySide<usize>) -> usize {
        self.axes.iter().enumerate().fold(0, |cell, (axis, &(_, length))| {
            let position =
                orders.iter().find_map(|(side, &order)| self.position(side, order, axis));
            cell * length + position.unwrap_or(0)
        })
    }
}

/// The side that all of an axis's values belong to.
fn chooser(axis: &Axis) -> Option<Side> {
    // A table may be named only on the way to a side's value.
    let sets_a_value = |column: &&AxisColumn| {
        column
            .values
            .iter()
            .flatten()
            .any(|value| value.as_table().is_none_or(|table| !table.is_empty()))
    };
    let mut sides = axis.columns.iter().filter(sets_a_value).map(|column| owner(&column.path));
    let first = sides.next()??;
    sides.all(|side| side == Some(first)).then_some(first)
}

/// The first side that a path goes through, as `war.battle.2.attacker.dragons` does. The rules
/// are nobody's.
fn owner(path: &Path) -> Option<Side> {
    let steps = path.steps().split_last()?.1;
    let is_a_rule = path.is_within(&Path::of(&["rules"]));
    steps.iter().find_map(|step| Side::from_word(step)).filter(|_| !is_a_rule)
}

fn neither_sides(scenario: &Scenario, axis: &Axis) -> Diagnostic {
    let (name, first) = (axis.heading(), axis.label(0));
    let mut problem = Problem::new(format!("the axis {name} is not the choice of one side")).help(
        format!("pin it, as with --set \"{name}={first}\", or let it set one side's values alone"),
    );
    problem.path = axis.columns.first().map(|column| column.path.clone());
    scenario.report(problem)
}
