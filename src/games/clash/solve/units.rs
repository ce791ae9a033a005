//! What an army's units add to a roll, and how many of them it wounds.

use crate::dice::exact::{add_scaled, sum_within};
use crate::games::clash::rules::units::{ByKind, UnitKind};

/// Chances by how many are wounded, then by successes.
type ByWounds = Vec<Vec<f64>>;

/// For each kind of unit, what each number of them rolls.
pub(super) struct UnitRolls {
    kinds: Vec<Vec<ByWounds>>,
    length: usize,
}

impl UnitRolls {
    /// For up to so many of each kind.
    pub(super) fn new(kinds: &[Option<(UnitKind, u32)>], length: usize) -> Self {
        let each_number = |units: &Option<(UnitKind, u32)>| {
            let mut rolls = vec![vec![vec![1.0]]];
            if let Some((units, count)) = *units {
                let one = one_unit(units, length);
                for fit in 0..count as usize {
                    rolls.push(together(&rolls[fit], &one, length, |first, second| first + second));
                }
            }
            rolls
        };
        Self { kinds: kinds.iter().map(each_number).collect(), length }
    }

    /// The successes of the `fit` units, for each number of each kind that they may wound.
    pub(super) fn roll(&self, fit: ByKind) -> Vec<(ByKind, Vec<f64>)> {
        let mut rolls = vec![(ByKind::default(), vec![1.0])];
        for (kind, by_fit) in self.kinds.iter().enumerate().filter(|&(kind, _)| fit[kind] > 0) {
            for (mut wounded, so_far) in std::mem::take(&mut rolls) {
                for (count, successes) in (0..).zip(&by_fit[fit[kind] as usize]) {
                    wounded[kind] = count;
                    rolls.push((wounded, sum_within(&so_far, successes, self.length)));
                }
            }
        }
        rolls
    }
}

fn one_unit(units: UnitKind, length: usize) -> ByWounds {
    let (die, followed) = (units.die, if units.die.open_ended { length } else { 1 });
    let mut one_die = vec![vec![0.0; followed + 1]; 1 + usize::from(units.can_be_wounded)];
    let mut each_face = 1.0;
    for sixes in 0..followed {
        each_face /= 6.0;
        for face in (1..=6).filter(|&face| !die.explodes(face)) {
            let wounds = units.is_wounded_by(face, sixes > 0);
            one_die[usize::from(wounds)][sixes + usize::from(die.succeeds(face))] += each_face;
        }
    }
    // Any of its dice wounds a unit, but only once.
    (1..units.dice).fold(one_die.clone(), |unit, _| together(&unit, &one_die, length, usize::max))
}

/// Two rolls as one: their successes add, and `wounds` combines their wounds.
fn together(
    first: &ByWounds,
    second: &ByWounds,
    length: usize,
    wounds: fn(usize, usize) -> usize,
) -> ByWounds {
    let longest = (first[0].len() + second[0].len() - 1).min(length);
    let mut both = vec![vec![0.0; longest]; wounds(first.len() - 1, second.len() - 1) + 1];
    for (first_wounds, first) in first.iter().enumerate() {
        for (second_wounds, second) in second.iter().enumerate() {
            add_scaled(
                &mut both[wounds(first_wounds, second_wounds)],
                &sum_within(second, first, length),
                1.0,
            );
        }
    }
    both
}
