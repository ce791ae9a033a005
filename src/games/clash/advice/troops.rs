//! The few counts of troops at which the numbers table, or a condition, changes its answer.

use std::collections::BTreeSet;

use crate::games::clash::Clash;
use crate::games::clash::rules::keys::MAX_TROOPS;
use crate::games::clash::rules::numbers::Row;
use crate::games::clash::rules::plan::Plan;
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
/// With more ways than this for losses to leave the armies, nearly every count is another war.
const MOST_SHARES: usize = 300;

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
    /// each share of the troops that losses and events can leave.
    pub(crate) fn troops_breakpoints(&self, path: &Path) -> Option<Breakpoints> {
        let (plan, mut assumed) = (&self.plan, Vec::new());
        let side = match path.steps() {
            [first, .., key] if **key == *"troops" && **first != *"rules" => {
                Some(Side::from_word(&path.steps()[path.steps().len() - 2])?)
            }
            [.., key] if **key == *"over_double_above" => None,
            _ => return None,
        };
        let (shares, is_complete) = match plan.compares_troops_afresh() {
            true => plan.shares_left(MOST_SHARES),
            false => (vec![plan.start.share], true),
        };
        let given = plan.forces.stages.iter();
        let given = given.map(|it| Side::BOTH.map(|side| it[side].troops.given));
        let given: BTreeSet<_> =
            given.map(|it| it.map(|it| it.unwrap_or(NOMINAL_TROOPS))).collect();
        let meetings =
            shares.into_iter().flat_map(|share| given.iter().map(move |&it| (BySide(it), share)));
        let Some(side) = side else {
            let ratios = meetings.flat_map(|(given, share)| {
                let [attacker, defender] =
                    Side::BOTH.map(|side| f64::from(given[side]) * log::amount(share[side]));
                [attacker / defender, defender / attacker]
            });
            return Some(Breakpoints { values: ratios.collect(), is_complete, assumed });
        };
        let unset =
            Side::BOTH.into_iter().filter(|&it| plan.situation(1, it).troops.given.is_none());
        assumed.extend(unset.map(|side| set_troops(side, NOMINAL_TROOPS)));
        assumed.retain(|edit| edit.path != *path);
        let counts = meetings.flat_map(|(given, share)| {
            thresholds(|own| plan.comparisons(armies(side, own, given[side.enemy()], share)))
        });
        Some(Breakpoints { values: counts.map(f64::from).collect(), is_complete, assumed })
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
