//! The few counts of troops at which the numbers table changes its row.

use crate::games::clash::Clash;
use crate::games::clash::rules::keys::MAX_TROOPS;
use crate::games::clash::rules::numbers::{Balance, Numbers};
use crate::games::clash::rules::pool::PoolRules;
use crate::games::{Breakpoints, Edit};
use crate::metric::{BySide, Side};
use crate::setting::Value;
use crate::text::path::Path;
use crate::text::words::Word;

/// What an army is given when a scenario leaves both equal and one must be told from the other.
pub(crate) const NOMINAL_TROOPS: u32 = 1_000;

impl PoolRules {
    /// How `own` troops stand against `enemy`, as if they were the attacker's.
    pub(crate) fn against(&self, own: u32, enemy: u32) -> Balance {
        self.balance(BySide([own, enemy]))
    }

    /// The fewest troops for each [`Balance`] against `enemy`, in rising order from 1.
    pub(crate) fn thresholds(&self, enemy: u32) -> Vec<u32> {
        // A balance never comes back once it is left, so halving finds where it ends.
        let next = |&start: &u32| {
            let (mut same, mut other) = (start, MAX_TROOPS + 1);
            while other - same > 1 {
                let middle = same.midpoint(other);
                let holds = self.against(middle, enemy) == self.against(start, enemy);
                *(if holds { &mut same } else { &mut other }) = middle;
            }
            (other <= MAX_TROOPS).then_some(other)
        };
        std::iter::successors(Some(1), next).collect()
    }
}

impl Clash {
    /// For troops and for the ratio above double. Each battle of a war adds its own. Where losses
    /// move the numbers there are too many to list.
    pub(crate) fn numbers_breakpoints(&self, path: &Path) -> Option<Breakpoints> {
        if self.plan.attrition().is_some() {
            return None;
        }
        let troops = |side: Side| {
            self.situations.iter().map(move |stage| stage[side].troops.unwrap_or(NOMINAL_TROOPS))
        };
        match path.steps() {
            [.., side, key] if **key == *"troops" => {
                let enemies = troops(Side::from_word(side)?.enemy());
                let values = enemies.flat_map(|enemy| self.pool_rules.thresholds(enemy));
                let unset = Side::BOTH
                    .into_iter()
                    .filter(|&side| self.situations[0][side].troops.is_none());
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

/// The key that sets the dice which `side` would get for `own` troops, if they are the larger army.
pub(crate) fn numbers_rule(clash: &Clash, side: Side, own: u32, enemy: u32) -> Option<Path> {
    let row = clash.pool_rules.against(own, enemy).row(Side::Attacker)?;
    let dice = clash.pool_rules.numbers(row, &clash.situations[0][side.enemy()]);
    let name = match row {
        _ if dice.dice < dice.worth => "behind_walls",
        Numbers::More => "more",
        Numbers::Double => "double",
        Numbers::OverDouble => "over_double",
    };
    Some(Path::of(&["rules", "numbers", name]))
}

pub(crate) fn set_troops(side: Side, troops: u32) -> Edit {
    Edit { path: Path::of(&[side.word(), "troops"]), value: Some(Value::Whole(troops.into())) }
}
