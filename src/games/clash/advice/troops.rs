//! The few counts of troops at which the numbers table changes its row.

use crate::games::clash::Clash;
use crate::games::clash::rules::keys::MAX_TROOPS;
use crate::games::clash::rules::pool::{Numbers, PoolRules};
use crate::games::{Breakpoints, Edit};
use crate::metric::Side;
use crate::setting::Value;
use crate::text::path::Path;
use crate::text::words::Word;

/// What an army is given when a scenario leaves both equal and one must be told from the other.
pub(crate) const NOMINAL_TROOPS: u32 = 1_000;

impl PoolRules {
    /// The row of an army of `own` troops, and the row of its enemy.
    pub(crate) fn rows(&self, own: u32, enemy: u32) -> [Option<Numbers>; 2] {
        [self.numbers(own, enemy), self.numbers(enemy, own)]
    }

    /// The fewest troops for each pair of [`Self::rows`] against `enemy`, in rising order from 1.
    pub(crate) fn thresholds(&self, enemy: u32) -> Vec<u32> {
        // A pair of rows never comes back once it is left, so halving finds where it ends.
        let next = |&start: &u32| {
            let (mut same, mut other) = (start, MAX_TROOPS + 1);
            while other - same > 1 {
                let middle = same.midpoint(other);
                let holds = self.rows(middle, enemy) == self.rows(start, enemy);
                *(if holds { &mut same } else { &mut other }) = middle;
            }
            (other <= MAX_TROOPS).then_some(other)
        };
        std::iter::successors(Some(1), next).collect()
    }
}

impl Clash {
    /// For troops and for the ratio above double. Each battle of a war adds its own.
    pub(crate) fn numbers_breakpoints(&self, path: &Path) -> Option<Breakpoints> {
        let troops = |side: Side| {
            self.postures.iter().map(move |stage| stage[side].troops.unwrap_or(NOMINAL_TROOPS))
        };
        match path.steps() {
            [.., side, key] if **key == *"troops" => {
                let enemies = troops(Side::from_word(side)?.enemy());
                let values = enemies.flat_map(|enemy| self.pool_rules.thresholds(enemy));
                let unset =
                    Side::BOTH.into_iter().filter(|&side| self.postures[0][side].troops.is_none());
                let assumed = unset.map(|side| set_troops(side, NOMINAL_TROOPS));
                Some(Breakpoints {
                    values: values.map(f64::from).collect(),
                    assumed: assumed.filter(|edit| edit.path != *path).collect(),
                })
            }
            [.., key] if **key == *"over_double_above" => {
                let armies = Side::BOTH.map(|side| troops(side).zip(troops(side.enemy())));
                let ratio = |(own, enemy)| f64::from(own) / f64::from(enemy);
                let values = armies.into_iter().flatten().map(ratio).collect();
                Some(Breakpoints { values, assumed: Vec::new() })
            }
            _ => None,
        }
    }
}

pub(crate) fn set_troops(side: Side, troops: u32) -> Edit {
    Edit { path: Path::of(&[side.word(), "troops"]), value: Some(Value::Whole(troops.into())) }
}
