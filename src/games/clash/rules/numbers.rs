//! The numbers table: which army is the larger, and by how much.

use crate::games::logic::{Logic, Plain, log};
use crate::metric::{BySide, Side};
use crate::setting::View;
use crate::text::words::{Word, words};

words! {
    /// A row of the numbers table.
    Row {
        More = "more",
        Double = "double",
        OverDouble = "over_double",
    }
}

/// Whether each side reaches each [`Row`]. One that reaches a row reaches those before it.
pub(crate) type Rows<L> = BySide<[<L as Logic>::Bool; 3]>;

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct NumbersTable {
    /// For each [`Row`].
    pub(crate) dice: [i32; 3],
    /// The most dice against an unbreached fortification that caps them.
    pub(crate) behind_walls: i32,
    /// The logarithm of the ratio of troops at which each row begins.
    pub(super) ratios: [i64; 3],
}

impl NumbersTable {
    pub(crate) fn read(numbers: &View) -> Self {
        Self {
            dice: std::array::from_fn(|row| numbers.get(Row::WORDS[row])),
            behind_walls: numbers.get("behind_walls"),
            ratios: [1.0, 2.0, numbers.get("over_double_above")].map(log::of),
        }
    }

    pub(crate) fn rows<L: Logic>(&self, on: L, troops: BySide<L::Log>) -> Rows<L> {
        let ratio = troops[Side::Attacker] + -troops[Side::Defender];
        let [even, double, over_double] = self.ratios;
        BySide([[ratio, -ratio], [-ratio, ratio]].map(|[own, enemys]| {
            let exceeds = |limit: i64| !on.log_at_least(enemys, -limit);
            [exceeds(even), on.log_at_least(own, double), exceeds(over_double)]
        }))
    }

    /// Each side's row, if it is the larger.
    pub(crate) fn row(&self, troops: BySide<i64>) -> BySide<Option<Row>> {
        let highest =
            |reached: [bool; 3]| reached.iter().rposition(|&is| is).map(|row| Row::ALL[row]);
        BySide(self.rows(Plain, troops).0.map(highest))
    }

    /// The dice of a side that has `reached` these rows, where the enemy's walls may cap them.
    pub(crate) fn dice<L: Logic>(
        &self,
        on: L,
        reached: [L::Bool; 3],
        is_capped: L::Bool,
    ) -> L::Int {
        let [more, double, over_double] = reached;
        let rows = [more & !double, double & !over_double, over_double];
        let cases = rows.into_iter().zip(self.dice).flat_map(|(is_row, dice)| {
            [(is_row & !is_capped, dice), (is_row & is_capped, dice.min(self.behind_walls))]
        });
        on.select(cases.chain([(!more, 0)]).map(|(holds, dice)| (holds, on.number(dice))))
    }
}
