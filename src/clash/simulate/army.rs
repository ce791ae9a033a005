//! Steps 1 and 2 for one side: links, the pool and the dragons.

use std::iter::repeat_n;
use std::ops::RangeInclusive;

use fearless_simd::Simd;

use super::aftermath::Npcs;
use crate::clash::help::Help;
use crate::clash::plan::{Host, Plan};
use crate::clash::rules::DRAGON;
use crate::dice::sliced::{Counter, Lanes, Roller};
use crate::metric::{Side, Tier};
use crate::words::Word;

pub(super) struct Army<'a, S: Simd> {
    simd: S,
    plan: &'a Plan,
    host: &'a Host,
    side: Side,
    pub(super) successes: Counter<S>,
    pub(super) has_field: Lanes<S>,
    pub(super) refights_left: Counter<S>,
    /// Dragons wounded in this battle.
    pub(super) wounded_dragons: Counter<S>,
    /// Wound dice from this war's earlier battles.
    pub(super) wound_dice: Counter<S>,
    /// Dragons that came to this battle.
    dragons: Counter<S>,
    /// For each link, where it earned a die and where it costs a success.
    links: Vec<(Lanes<S>, Lanes<S>)>,
    /// The fewest and most dice that a footing gives, over all stages and wounds.
    footing: RangeInclusive<u32>,
    /// The lanes that have each die that not all do.
    extra_dice: Vec<Lanes<S>>,
    scratch: [Counter<S>; 2],
}

impl<'a, S: Simd> Army<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, plan: &'a Plan, side: Side) -> Self {
        let host = &plan.hosts[side];
        let worst_wound = Tier::ALL.iter().map(|&tier| plan.rules.tier(tier).wound_dice).max();
        let most_wounds = worst_wound.unwrap_or(0) * (plan.max_battles.unwrap_or(1) - 1);
        let dice = |wounds| plan.stages.iter().map(move |stage| stage.footings[side].dice(wounds));
        Self {
            simd,
            plan,
            host,
            side,
            successes: Counter::new(simd, 0),
            has_field: Lanes::none(simd),
            refights_left: Counter::new(simd, plan.rules.refights),
            wounded_dragons: Counter::new(simd, host.dragons),
            wound_dice: Counter::new(simd, most_wounds),
            dragons: Counter::new(simd, host.dragons),
            links: vec![(Lanes::none(simd), Lanes::none(simd)); host.links().count()],
            footing: dice(most_wounds).min().unwrap_or(0)..=dice(0).max().unwrap_or(0),
            extra_dice: Vec::new(),
            scratch: [Counter::new(simd, 0), Counter::new(simd, 0)],
        }
    }

    /// Refights and Choice of Field start afresh in each battle.
    #[inline(always)]
    pub(super) fn take_the_field(&mut self, opening: Lanes<S>, stages: &[Lanes<S>]) {
        self.refights_left.set(opening, self.plan.rules.refights);
        self.has_field &= !opening;
        for (stage, &lanes) in self.plan.stages.iter().zip(stages) {
            if stage.footings[self.side].choice_of_field {
                self.has_field |= opening & lanes;
            }
        }
    }

    /// A dragon wounded in one battle of a war misses the next.
    #[inline(always)]
    pub(super) fn ready_dragons(&mut self, opening: Lanes<S>, marching_on: Lanes<S>) {
        self.dragons.set(opening, self.host.dragons);
        if self.plan.max_battles.is_some() {
            let resting = &mut self.scratch[0];
            resting.assign(&self.wounded_dragons);
            resting.set(!marching_on, 0);
            self.dragons.subtract(resting);
        }
        self.wounded_dragons.set(opening, 0);
    }

    /// Links are rolled once a battle, and stand through its refights.
    #[inline(always)]
    pub(super) fn roll_links(&mut self, dice: &mut Roller<S>, opening: Lanes<S>, npcs: &Npcs<S>) {
        let successes = &mut self.scratch[0];
        for ((link, giver), (passed, failed)) in self.host.links().zip(&mut self.links) {
            dice.roll(link.skill.die(), link.skill.exponent, &[], successes);
            let given = match giver {
                Some(npc) => !npcs.gone(npc),
                None => Lanes::all(self.simd),
            };
            *passed = opening.choose(given & successes.at_least(link.ob + 1), *passed);
            *failed = opening.choose(given & !successes.at_least(link.ob), *failed);
        }
    }

    /// Sets `successes` to those of the pool and the dragons, less the failed links.
    #[inline(always)]
    pub(super) fn roll(&mut self, dice: &mut Roller<S>, stages: &[Lanes<S>], npcs: &Npcs<S>) {
        self.extra_dice.clear();
        let sure_dice = self.gather_footing(stages) + self.gather_help(npcs);
        self.extra_dice.extend(repeat_n(self.has_field, self.plan.rules.field_dice as usize));
        dice.roll(self.host.die(), sure_dice, &self.extra_dice, &mut self.successes);
        if self.host.dragons > 0 {
            let fit = &mut self.scratch[0];
            fit.assign(&self.dragons);
            fit.subtract(&self.wounded_dragons);
            let any_roll = self.plan.rules.wounds_dragon(1, true);
            let (successes, wounded) = (&mut self.successes, &mut self.wounded_dragons);
            dice.roll_watching_for_ones(DRAGON.shade, fit, any_roll, successes, wounded);
        }
        if !self.links.is_empty() {
            let mut has_successes = self.successes.nonzero();
            for &(_, failed) in &self.links {
                has_successes = self.successes.decrement(failed & has_successes);
            }
        }
    }

    /// Returns the footing's dice that every lane has, and adds the rest to `extra_dice`.
    #[inline(always)]
    fn gather_footing(&mut self, stages: &[Lanes<S>]) -> u32 {
        let (fewest, most) = (*self.footing.start(), *self.footing.end());
        if fewest < most {
            let [pool, beyond_wounds] = &mut self.scratch;
            pool.clear(most);
            beyond_wounds.clear(most);
            for (stage, &lanes) in self.plan.stages.iter().zip(stages) {
                let footing = stage.footings[self.side];
                let floor = footing.dice(u32::MAX);
                pool.set(lanes, footing.dice(0) - floor);
                beyond_wounds.set(lanes, floor);
            }
            pool.subtract(&self.wound_dice);
            pool.add(beyond_wounds, 1);
            for dice in fewest + 1..=most {
                self.extra_dice.push(pool.at_least(dice));
            }
        }
        fewest
    }

    /// Returns the helping dice that every lane has, and adds the rest to `extra_dice`.
    #[inline(always)]
    fn gather_help(&mut self, npcs: &Npcs<S>) -> u32 {
        for &(passed, _) in &self.links {
            self.extra_dice.push(passed);
        }
        let in_war = self.plan.max_battles.is_some();
        let (mut sure_dice, mut fighters) = (0, npcs.fallen.iter());
        for help in &self.host.help {
            let lost = match *help {
                Help::Dice { npc: Some(npc), .. } if in_war => Some(npcs.gone(npc)),
                Help::Fighter(_) if in_war => fighters.next().copied(),
                _ => None,
            };
            match lost {
                Some(lost) => self.extra_dice.extend(repeat_n(!lost, help.helping_dice() as usize)),
                None => sure_dice += help.helping_dice(),
            }
        }
        sure_dice
    }
}
