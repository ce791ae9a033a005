//! Everything that troops are compared with, and the shares of them that a war can leave.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use super::advance::TENTHS;
use super::facts::Meaning;
use super::plan::Plan;
use crate::dice::sliced::Rounding;
use crate::games::condition::{Condition, Facts, Operator, Term};
use crate::games::logic::{Plain, log};
use crate::metric::{BySide, Side};

/// With more ways than this for a war to leave its armies, some come too close to be rounded much.
const MOST_TO_ROUND: usize = 5_000;

/// The logarithms of both sides' troops, which are all that a condition on troops can ask.
#[derive(Clone, Copy)]
pub(crate) struct Armies {
    pub(crate) given: BySide<i64>,
    pub(crate) share: BySide<i64>,
}

impl Armies {
    pub(crate) fn in_the_field(self) -> BySide<i64> {
        BySide::new(|side| self.given[side] + self.share[side])
    }
}

impl Facts<Plain> for Armies {
    type Meaning = Meaning;

    fn logic(&self) -> Plain {
        Plain
    }

    fn count(&self, _: Side, _: &Meaning) -> i32 {
        unreachable!("troops are compared only with troops or a number")
    }

    fn log(&self, side: Side, meaning: &Meaning) -> i64 {
        if *meaning == Meaning::Troops { self.in_the_field()[side] } else { self.share[side] }
    }
}

impl Plan {
    /// Whether a war's losses and events can change how any comparison of troops comes out.
    pub(crate) fn compares_troops_afresh(&self) -> bool {
        let with_a_number = |(_, [left, right], _): (_, [&Term<Meaning>; 2], _)| {
            left.asked().is_none() || right.asked().is_none()
        };
        // No battle follows a Mortal defeat.
        let shifts_the_balance =
            self.troops_kept[..5].iter().any(|[loser, winner]| loser != winner);
        self.war.is_some()
            && (shifts_the_balance
                || self.events_change_troops()
                || (self.has_losses() && self.troops_compared().any(with_a_number)))
    }

    /// How every comparison of counts of troops comes out. As one side's rise, each answer changes
    /// at most once.
    pub(crate) fn comparisons(&self, armies: Armies) -> Vec<bool> {
        let conditions = self.troops_compared().flat_map(|(own, [left, right], operator)| {
            let operators = match operator {
                Operator::Equal => vec![Operator::AtLeast, Operator::AtMost],
                operator => vec![operator],
            };
            operators.into_iter().map(move |operator| {
                (own, Condition::Compares(left.clone(), operator, right.clone()))
            })
        });
        let conditions = conditions.map(|(own, condition)| condition.holds(&armies, own));
        let rows = self.forces.numbers.rows(Plain, armies.in_the_field());
        rows.0.into_iter().flatten().chain(conditions).collect()
    }

    /// The terms and the operator of each condition on `troops`, with the side that is its `own`.
    fn troops_compared(&self) -> impl Iterator<Item = (Side, [&Term<Meaning>; 2], Operator)> {
        self.conditions().filter_map(|(own, condition)| {
            let Condition::Compares(left, operator, right) = condition else { return None };
            let is_on_troops = condition.asked().any(|asked| asked.fact.meaning == Meaning::Troops);
            is_on_troops.then_some((own, [left, right], *operator))
        })
    }

    /// The shares that the armies may have left at any point of a war, with some that never come
    /// about. `None` if there are more than `most`.
    pub(crate) fn shares_left(&self, most: usize) -> Option<Vec<BySide<i64>>> {
        let defeats = |tiers: &[[i64; 2]]| -> Vec<_> {
            tiers.iter().flat_map(|&[loser, winner]| [[loser, winner], [winner, loser]]).collect()
        };
        let events = self.events().iter().flat_map(|event| {
            event.sides().map(|own| vec![Side::BOTH.map(|side| event.change(own, side).troops)])
        });
        // After each battle come one of the defeats or none, and then each event or not.
        let (survived, mortal) = self.troops_kept.split_at(5);
        let mut each_battle: Vec<_> = [defeats(survived)].into_iter().chain(events).collect();
        each_battle.iter_mut().for_each(|changes| changes.retain(|&by| by != [0; 2]));
        let mortal = defeats(mortal);
        let mut steps = self.forces.battles.iter().flat_map(|_| &each_battle).chain([&mortal]);

        let mut shares = vec![self.start.share];
        let mut known: HashSet<_, FixedState> = shares.iter().copied().collect();
        let is_all = steps.all(|changes| {
            let changed = |share: &BySide<i64>| {
                let [attacker, defender] = share.0;
                changes.iter().map(move |by| BySide([attacker + by[0], defender + by[1]]))
            };
            let new = shares.iter().flat_map(changed).filter(|&share| known.insert(share));
            shares.extend(new.collect::<Vec<_>>());
            shares.len() <= most
        });
        is_all.then_some(shares)
    }

    /// The coarsest logarithms with which every comparison in a war comes out as it does exactly.
    pub(crate) fn rounding(&self) -> Rounding {
        if self.war.is_none() || !self.has_losses() {
            return Rounding::default();
        }
        let stages = self.forces.stages.iter();
        let given: HashSet<_, FixedState> =
            stages.map(|it| BySide::new(|side| it[side].troops.log)).collect();
        let Some(shares) = self.shares_left(MOST_TO_ROUND / given.len()) else {
            return Rounding::default();
        };
        let armies = given
            .iter()
            .flat_map(|&given| shares.iter().map(move |&share| Armies { given, share }));
        let gaps = armies.flat_map(|armies| self.leads(armies)).map(|it| it.abs() - log::SLACK);
        let gap = gaps.filter(|&gap| gap > 0).min().unwrap_or(0);
        // A comparison sums, for each side, its troops, a factor, its first share and each change.
        let changes = |side| {
            let events = self.events().iter().flat_map(|event| event.changes_to(side));
            1 + events.filter(|change| change.troops != 0).count()
        };
        let terms = Side::BOTH.map(|side| 3 + self.forces.battles.len() * changes(side));
        Rounding::keeping_apart(gap, (1 + terms[0] + terms[1]) as i64)
    }

    /// How far the troops are past each thing that any rule or metric compares them with.
    fn leads(&self, armies: Armies) -> impl Iterator<Item = i64> {
        let [attacker, defender] = armies.in_the_field().0;
        let rows = self.forces.numbers.ratios.map(|ratio| (attacker - defender).abs() - ratio);
        let tenths = armies.share.0.into_iter().flat_map(|share| TENTHS.map(|it| share - it));
        let conditions = self.conditions();
        let conditions = conditions.filter_map(move |(own, it)| it.troops_lead(&armies, own));
        rows.into_iter().chain(tenths).chain(conditions)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::sliced::{Batch, Circuit, InstructionSet, Lanes, Simulator};
    use crate::engine::tests::random::{Sort, Writer};
    use crate::games::clash::Clash;
    use crate::games::clash::rules::advance::Ending;
    use crate::games::clash::rules::standing::Standing;
    use crate::games::logic::Logic;

    /// Every answer about troops, all through wars whose defeats and events are left to coins.
    fn answers<'c>(on: &'c Circuit, plan: &Plan) -> Vec<Lanes<'c>> {
        let (mut state, mut answers) = (plan.start.lifted(on), Vec::new());
        let mut ask = |standing: Standing<&'c Circuit>| {
            answers.extend(standing.numbers().0.into_iter().flatten());
            answers.extend(plan.conditions().map(|(own, it)| it.holds(&standing, own)));
            answers
                .extend(Side::BOTH.iter().flat_map(|&it| standing.state.has_tenths_left(on, it)));
        };
        for battles_left in (0..plan.forces.battles.len()).rev() {
            ask(Standing::before_battle(on, plan, &state));
            let result = on.sum((0..4).map(|bit| on.coin().times(1 << bit)));
            let tier = |side: Side, tier: usize| {
                let is_survived = tier < 5 || battles_left == 0;
                result.equals((6 * side as usize + tier) as i32).only_if(is_survived)
            };
            let ending = Ending {
                tiers: BySide::new(|side| std::array::from_fn(|it| tier(side, it))),
                scattered: BySide([on.truth(false); 2]),
                wounded: state.resting,
                fate: state.fate,
                rerolls: state.rerolls,
            };
            state.advance(on, plan, &ending, |is_due, _| is_due & on.coin());
            ask(Standing::after_battle(on, plan, &state));
        }
        answers
    }

    #[test]
    fn rounding_changes_no_answer() {
        let mut rounded = 0;
        for seed in 0..400 {
            let scenario = Writer::new(Sort::War, seed).scenario();
            let plan = Clash::check(&scenario.cell(0).view()).unwrap().plan;
            let instruction_set = InstructionSet::best();
            let counts = |rounding| {
                let simulator = Simulator::new(|circuit| {
                    circuit.rounding.set(rounding);
                    answers(circuit, &plan).into_iter().map(Lanes::tally).collect()
                });
                simulator.run(Batch { seed, number: 0, battles: 4096, instruction_set }).by_metric
            };
            let text = || scenario.to_toml(scenario.settings());
            assert!(counts(plan.rounding()) == counts(Rounding::default()), "{}", text());
            rounded += usize::from(plan.rounding() != Rounding::default());
        }
        assert!(rounded > 100, "only {rounded} wars were rounded");
    }
}
