//! The simulator: 512 battles at a time, each with its own dice.
//!
//! One pass of the loop is one opposed roll in every lane. A lane that must refight, or go on to
//! its war's next battle, keeps its state; any other starts a new battle at once, so no lane idles
//! while a few finish. Every battle that starts is played to its end, which keeps the count fair.
//!
//! It is compiled twice. `POOL` is the bits of a count of successes, and `FEW` those of a count of
//! dragons, refights or one skill's dice. Both versions roll the same dice and give the same counts.

mod aftermath;
mod army;
mod roll;
mod war;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::Clash;
use super::rules::outcomes::Outcomes;
use super::rules::plan::Plan;
use crate::dice::sliced::{Batch, Counter, Lanes, Roller, Tally, most, with_simd};
use crate::games::Counts;
use crate::metric::{BySide, Side};
use aftermath::Npcs;
use army::Army;
use war::War;

const NARROW_POOL: usize = 5;
const NARROW_FEW: usize = 3;
/// Holds 1,023 successes. The largest pool would need over 800 sixes to pass that, a chance below
/// 2^-1200, and the generator has only 2^256 states.
const WIDE_POOL: usize = 10;
const WIDE_FEW: usize = 6;

pub(super) fn simulate(clash: &Clash, batch: Batch, only_won_by: Option<Side>) -> Counts {
    // Explosions have no limit, so a batch that outgrows the narrow counters is played again.
    let narrow = || play::<NARROW_POOL, NARROW_FEW>(clash, batch, only_won_by);
    is_narrow(&clash.plan)
        .then(narrow)
        .flatten()
        .or_else(|| play::<WIDE_POOL, WIDE_FEW>(clash, batch, only_won_by))
        .expect("no roll outgrows the wide counters")
}

/// Whether everything but a very rare run of sixes fits the narrow counters.
fn is_narrow(plan: &Plan) -> bool {
    let fits = |side: Side| {
        let host = &plan.hosts[side];
        let pool = plan
            .stages
            .iter()
            .map(|stage| plan.largest_pool(side, stage.footings[side]))
            .max()
            .unwrap_or(0);
        let exploding = host.dragons + if host.open_ended { pool } else { 0 };
        let spare_room = if exploding > 0 { 8 + exploding / 2 } else { 0 }
            + plan.rules.damage_bonus.max(0) as u32;
        let links = host.links().map(|(link, _)| link.skill.exponent);
        let bouts = host
            .fighters()
            .flat_map(|fighter| [fighter.own, fighter.foe])
            .map(|stance| stance.attack.max(stance.defence));
        let mut few = [host.strategy.exponent, host.dragons, 2 * plan.rules.refights]
            .into_iter()
            .chain(links)
            .chain(bouts);
        pool + host.dragons + spare_room <= most(NARROW_POOL)
            && few.all(|count| count <= most(NARROW_FEW))
    };
    Side::BOTH.into_iter().all(fits)
}

/// `None` if a count of successes overflowed.
fn play<const POOL: usize, const FEW: usize>(
    clash: &Clash,
    batch: Batch,
    only_won_by: Option<Side>,
) -> Option<Counts> {
    with_simd!(batch.instruction_set, simd => {
        let mut field = Field::<_, POOL, FEW>::new(simd, &clash.plan, batch);
        Field::play(simd, &mut field, batch.battles, only_won_by);
        let by_metric = field.outcomes.rows(clash).into_iter().map(|(_, tally)| tally.total()).collect();
        (!field.dice.overflowed()).then(|| Counts { by_metric, random_words: field.dice.words_drawn() })
    })
}

/// All that 512 battles in progress need.
struct Field<'a, S: Simd, const POOL: usize, const FEW: usize> {
    simd: S,
    plan: &'a Plan,
    dice: Roller<S>,
    armies: BySide<Army<'a, S, POOL, FEW>>,
    npcs: BySide<Npcs<S>>,
    /// The lanes that are in each of the plan's stages.
    stages: Vec<Lanes<S>>,
    refights: Counter<S, FEW>,
    outcomes: Outcomes<Tally<S>>,
}

/// How a roll ended in each lane. Tiers and rallies are by the side that lost.
struct Verdict<S: Simd, const POOL: usize> {
    won: BySide<Lanes<S>>,
    /// The damage, before `damage_bonus`.
    blow: Counter<S, POOL>,
    tiers: BySide<[Lanes<S>; 6]>,
    rallied: BySide<Lanes<S>>,
}

impl<'a, S: Simd, const POOL: usize, const FEW: usize> Field<'a, S, POOL, FEW> {
    fn new(simd: S, plan: &'a Plan, batch: Batch) -> Self {
        Self {
            simd,
            plan,
            dice: Roller::new(simd, batch),
            armies: BySide::new(|side| Army::new(simd, plan, side)),
            npcs: BySide::new(|side| Npcs::new(simd, plan, side)),
            stages: vec![Lanes::all(simd); plan.stages.len()],
            refights: Counter::new(simd, 0),
            outcomes: Outcomes::new(plan, Tally::new(simd)),
        }
    }

    #[simd]
    fn play(simd: S, field: &mut Self, mut waiting: u32, only_won_by: Option<Side>) {
        let mut war = War::new(simd, field.plan, only_won_by);
        let [mut refighting, mut marching_on, mut first_battle] = [Lanes::none(simd); 3];
        loop {
            let fresh = (!(refighting | marching_on)).admit(&mut waiting);
            let opening = fresh | marching_on;
            let fighting = opening | refighting;
            if !fighting.any() {
                return;
            }
            first_battle = fresh | (first_battle & refighting);
            if let Some(war) = &mut war {
                war.begin(field, fresh);
            }
            field.muster(opening, marching_on);
            let verdict = field.roll(fighting);
            refighting = field.refight(&verdict);
            let over = fighting & !refighting;
            let counted = match only_won_by {
                Some(winner) => first_battle & over & verdict.won[winner],
                None => first_battle & over,
            };
            field.aftermath(&verdict, over, counted);
            field.count(&verdict, fresh, counted);
            if let Some(war) = &mut war {
                marching_on = war.go_on(field, &verdict, over);
            }
            for npcs in &mut field.npcs.0 {
                npcs.forget(over & !marching_on);
            }
        }
    }

    /// Step 1, in the lanes where a battle is `opening`.
    #[inline(always)]
    fn muster(&mut self, opening: Lanes<S>, marching_on: Lanes<S>) {
        self.refights.set(opening, 0);
        for (army, npcs) in self.armies.0.iter_mut().zip(&self.npcs.0) {
            army.take_the_field(opening, &self.stages);
            army.ready_dragons(opening, marching_on);
            army.roll_links(&mut self.dice, opening, npcs);
        }
    }

    /// Tallies the first rolls, and the first battles that are `over`.
    #[inline(always)]
    fn count(&mut self, verdict: &Verdict<S, POOL>, first_roll: Lanes<S>, over: Lanes<S>) {
        let BySide([attacker_won, defender_won]) = verdict.won;
        self.outcomes.draw.count(over & !(attacker_won | defender_won));
        Tally::count_values(&mut self.outcomes.refights, &self.refights, over);
        for side in Side::BOTH {
            let own = &mut self.outcomes.sides[side];
            own.first_roll_win.count(first_roll & verdict.won[side]);
            own.win.count(over & verdict.won[side]);
            for (tally, &tier) in own.tiers.iter_mut().zip(&verdict.tiers[side]) {
                tally.count(over & tier);
            }
            own.rallied.count(over & verdict.rallied[side]);
            own.scattered.count(over & verdict.scattered(side));
            Tally::count_values(&mut own.dragons_wounded, &self.armies[side].wounded_dragons, over);
            self.npcs[side].count(&mut own.npcs, over);
        }
    }
}

impl<S: Simd, const POOL: usize> Verdict<S, POOL> {
    #[inline(always)]
    fn scattered(&self, side: Side) -> Lanes<S> {
        self.won[side.enemy()] & !self.rallied[side]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::sliced::InstructionSet;
    use crate::games::clash::rules::keys::SCENARIO;
    use crate::setting::{Table, Value, View};
    use crate::text::path::Path;

    /// Both widths' counts for open-ended B7 generals, the attacker with this many bonus dice.
    fn both_widths(bonus_dice: i64) -> [Option<Vec<u64>>; 2] {
        let mut settings = Table::default();
        for side in ["attacker", "defender"] {
            settings.set(&Path::of(&[side, "general", "strategy"]), &Value::Whole(7));
            settings.set(&Path::of(&[side, "general", "will"]), &Value::Whole(4));
            settings.set(&Path::of(&[side, "general", "open_ended"]), &Value::Flag(true));
            settings.set(&Path::of(&[side, "dragons"]), &Value::Whole(3));
            settings.set(&Path::of(&[side, "npcs"]), &Value::Whole(3));
        }
        settings.set(&Path::of(&["attacker", "bonus_dice"]), &Value::Whole(bonus_dice));
        let clash = Clash::check(&View::new(&SCENARIO, &settings)).unwrap();
        let batch =
            Batch { seed: 1, number: 0, battles: 20_000, instruction_set: InstructionSet::best() };
        [play::<NARROW_POOL, NARROW_FEW>, play::<WIDE_POOL, WIDE_FEW>]
            .map(|play| play(&clash, batch, None).map(|counts| counts.by_metric))
    }

    #[test]
    fn both_widths_give_the_same_counts() {
        let [narrow, wide] = both_widths(0);
        assert!(narrow.is_some() && narrow == wide);
    }

    #[test]
    fn explosions_that_outgrow_a_counter_are_noticed() {
        // 29 open-ended dice and 3 dragons pass 31 successes about once in 250 rolls.
        let [narrow, wide] = both_widths(20);
        assert!(narrow.is_none() && wide.is_some());
    }
}
