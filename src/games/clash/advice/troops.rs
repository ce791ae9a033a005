//! The few counts of troops at which the numbers table, or a condition, changes its answer.

use crate::games::clash::Clash;
use crate::games::clash::rules::keys::MAX_TROOPS;
use crate::games::clash::rules::numbers::Row;
use crate::games::clash::rules::plan::Plan;
use crate::games::clash::rules::standing::Standing;
use crate::games::logic::{Plain, log};
use crate::games::{Breakpoints, Edit};
use crate::metric::{BySide, Side};
use crate::setting::Value;
use crate::text::path::Path;
use crate::text::words::Word;

/// What an army is given when a scenario leaves both equal and one must be told from the other.
const NOMINAL_TROOPS: u32 = 1_000;
/// Where losses move the armies past a threshold, the odds can change at these multiples of it too.
const NEARBY: [f64; 12] = [0.25, 0.35, 0.5, 0.6, 0.7, 0.85, 1.15, 1.4, 1.7, 2.0, 2.8, 4.0];

impl Plan {
    /// As given for the first battle.
    pub(super) fn troops(&self, side: Side) -> u32 {
        self.situation(1, side).troops.given.unwrap_or(NOMINAL_TROOPS)
    }

    /// Each side's row of the numbers table in the first battle, if `side` had these troops.
    pub(super) fn rows_with(&self, side: Side, troops: u32) -> BySide<Option<Row>> {
        let given = logs(side, troops, self.troops(side.enemy()));
        self.forces.numbers.row(BySide::new(|side| given[side] + self.start.share[side]))
    }

    /// The fewest troops for each of those answers, in rising order from 1.
    pub(super) fn row_thresholds(&self, side: Side) -> Vec<u32> {
        thresholds(|troops| self.rows_with(side, troops))
    }

    /// The key that sets the dice which `side` would get for these troops, if they are the more.
    pub(super) fn numbers_rule(&self, side: Side, troops: u32) -> Option<Path> {
        let (table, row) = (&self.forces.numbers, self.rows_with(side, troops)[side]?);
        let standing = Standing::before_battle(Plain, self, &self.start);
        let is_capped = standing.holds_unbreached(side.enemy(), |works| works.caps_numbers)
            && table.behind_walls < table.dice[row as usize];
        Some(Path::of(&["rules", "numbers", if is_capped { "behind_walls" } else { row.word() }]))
    }
}

impl Clash {
    /// For troops and for the ratio above double. Each battle of a war adds its own.
    pub(crate) fn troops_breakpoints(&self, path: &Path) -> Option<Breakpoints> {
        let (plan, mut assumed) = (&self.plan, Vec::new());
        let troops = |side: Side| {
            plan.forces.stages.iter().map(move |it| it[side].troops.given.unwrap_or(NOMINAL_TROOPS))
        };
        let mut values: Vec<f64> = match path.steps() {
            [first, .., key] if **key == *"troops" && **first != *"rules" => {
                let side = Side::from_word(&path.steps()[path.steps().len() - 2])?;
                let unset = Side::BOTH
                    .into_iter()
                    .filter(|&it| plan.situation(1, it).troops.given.is_none());
                assumed.extend(unset.map(|side| set_troops(side, NOMINAL_TROOPS)));
                assumed.retain(|edit| edit.path != *path);
                let against = |enemy| thresholds(|own| plan.comparisons(logs(side, own, enemy)));
                troops(side.enemy()).flat_map(against).map(f64::from).collect()
            }
            [.., key] if **key == *"over_double_above" => {
                let left = |side| {
                    troops(side).map(move |it| f64::from(it) * log::amount(plan.start.share[side]))
                };
                let ratios =
                    |side: Side| left(side).zip(left(side.enemy())).map(|(own, enemy)| own / enemy);
                Side::BOTH.into_iter().flat_map(ratios).collect()
            }
            _ => return None,
        };
        let is_complete = !plan.compares_troops_afresh();
        if !is_complete {
            let nearby = values.iter().flat_map(|value| NEARBY.map(|times| value * times));
            values.extend(nearby.collect::<Vec<_>>());
        }
        Some(Breakpoints { values, is_complete, assumed })
    }
}

fn logs(side: Side, own: u32, enemy: u32) -> BySide<i64> {
    BySide::new(|each| log::of(if each == side { own } else { enemy }.into()))
}

/// The fewest troops for each `answer`, in rising order from 1.
fn thresholds<T: PartialEq>(answer: impl Fn(u32) -> T) -> Vec<u32> {
    // An answer never comes back once it is left, so halving finds where it ends.
    let next = |&start: &u32| {
        let (mut same, mut other, first) = (start, MAX_TROOPS + 1, answer(start));
        while other - same > 1 {
            let middle = same.midpoint(other);
            *(if answer(middle) == first { &mut same } else { &mut other }) = middle;
        }
        (other <= MAX_TROOPS).then_some(other)
    };
    std::iter::successors(Some(1), next).collect()
}

pub(super) fn set_troops(side: Side, troops: u32) -> Edit {
    Edit { path: Path::of(&[side.word(), "troops"]), value: Some(Value::Whole(troops.into())) }
}
