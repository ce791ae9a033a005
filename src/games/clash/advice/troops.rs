//! The few counts of troops at which the numbers table, or a condition, changes its answer.

use std::collections::BTreeSet;

use crate::games::clash::Clash;
use crate::games::clash::rules::keys::MAX_TROOPS;
use crate::games::clash::rules::numbers::Row;
use crate::games::clash::rules::plan::Plan;
use crate::games::clash::rules::situation::Situation;
use crate::games::clash::rules::standing::Standing;
use crate::games::clash::rules::troops::Armies;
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
        let enemy = self.troops(side.enemy());
        self.forces.numbers.row(armies(side, troops, enemy, self.start.share).in_the_field())
    }

    /// The fewest troops for each of those answers, in rising order from 1.
    pub(super) fn row_thresholds(&self, side: Side) -> Vec<u32> {
        thresholds(|troops| self.rows_with(side, troops))
    }

    /// Where an answer changes for armies with a `share` of what they are `given`: along the troops
    /// of `side`, or else along the ratio above double.
    fn turning_points(
        &self,
        side: Option<Side>,
        given: BySide<u32>,
        share: BySide<i64>,
    ) -> Vec<f64> {
        let Some(side) = side else {
            let [attacker, defender] =
                Side::BOTH.map(|side| f64::from(given[side]) * log::amount(share[side]));
            return vec![attacker / defender, defender / attacker];
        };
        let answers = |own| self.comparisons(armies(side, own, given[side.enemy()], share));
        thresholds(answers).into_iter().map(f64::from).collect()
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
    /// For troops and for the ratio above double. Each battle of a war adds its own, and so does
    /// each way that losses and events can leave the armies, if there are no more than `most_ways`.
    pub(crate) fn troops_breakpoints(&self, path: &Path, most_ways: usize) -> Option<Breakpoints> {
        let plan = &self.plan;
        let side = match path.steps() {
            [first, .., key] if **key == *"troops" && **first != *"rules" => {
                Some(Side::from_word(&path.steps()[path.steps().len() - 2])?)
            }
            [.., key] if **key == *"over_double_above" => None,
            _ => return None,
        };
        let shares = match plan.compares_troops_afresh() {
            true => plan.shares_left(most_ways),
            false => Some(vec![plan.start.share]),
        };
        let is_complete = shares.is_some();
        let given = |stage: &BySide<Situation>| {
            BySide::new(|side| stage[side].troops.given.unwrap_or(NOMINAL_TROOPS))
        };
        let given: BTreeSet<_> = plan.forces.stages.iter().map(given).collect();
        let mut values = Vec::new();
        for share in shares.unwrap_or_else(|| vec![plan.start.share]) {
            values.extend(given.iter().flat_map(|&given| plan.turning_points(side, given, share)));
        }
        if !is_complete {
            let nearby = values.iter().flat_map(|value| NEARBY.map(|times| value * times));
            values.extend(nearby.collect::<Vec<_>>());
        }
        let is_unset = |&it: &Side| side.is_some() && plan.situation(1, it).troops.given.is_none();
        let unset = Side::BOTH.into_iter().filter(is_unset);
        let assumed = unset.map(|side| set_troops(side, NOMINAL_TROOPS));
        let assumed = assumed.filter(|edit| edit.path != *path).collect();
        Some(Breakpoints { values, is_complete, assumed })
    }
}

fn armies(side: Side, own: u32, enemy: u32, share: BySide<i64>) -> Armies {
    let given = BySide::new(|each| log::of(if each == side { own } else { enemy }.into()));
    Armies { given, share }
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
