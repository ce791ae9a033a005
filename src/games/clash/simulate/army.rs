//! Steps 1 and 2 for one side: links, the pool and the dragons.

use std::iter::repeat_n;

use fearless_simd::Simd;

use super::aftermath::Npcs;
use crate::dice::sliced::{Counter, Lanes, Roller};
use crate::games::clash::rules::defeat::DRAGON;
use crate::games::clash::rules::help::{Help, Link};
use crate::games::clash::rules::plan::{Host, Plan};
use crate::metric::{Side, Tier};
use crate::text::words::Word;

pub(super) struct Army<'a, S: Simd, const POOL: usize, const FEW: usize> {
    simd: S,
    plan: &'a Plan,
    host: &'a Host,
    side: Side,
    pub(super) has_field: Lanes<S>,
    pub(super) refights_left: Counter<S, FEW>,
    /// Dragons wounded in this battle.
    pub(super) wounded_dragons: Counter<S, FEW>,
    /// Wound dice from this war's earlier battles, up to the most that a counter holds.
    pub(super) wound_dice: Counter<S, POOL>,
    fit_dragons: Counter<S, FEW>,
    links: Vec<LinkedTest<S>>,
    /// Helping dice that a war can take away.
    helpers: Vec<(u32, Helper)>,
    /// The fewest and most dice that a footing gives, over all stages and wounds.
    footing: (u32, u32),
    /// The dice that every lane rolls.
    sure_dice: u32,
    /// The lanes that have each of the other dice.
    extra_dice: Vec<Lanes<S>>,
}

struct LinkedTest<S: Simd> {
    test: Link,
    giver: Option<usize>,
    passed: Lanes<S>,
    failed: Lanes<S>,
}

#[derive(Clone, Copy)]
enum Helper {
    Npc(usize),
    Fighter(usize),
}

impl<'a, S: Simd, const POOL: usize, const FEW: usize> Army<'a, S, POOL, FEW> {
    pub(super) fn new(simd: S, plan: &'a Plan, side: Side) -> Self {
        let (host, none) = (&plan.hosts[side], Lanes::none(simd));
        let worst_wound = Tier::ALL.iter().map(|&tier| plan.rules.tier(tier).wound_dice).max();
        let most_wounds = worst_wound.unwrap_or(0) * (plan.max_battles.unwrap_or(1) - 1);
        let dice = |wounds| plan.stages.iter().map(move |stage| stage.footings[side].dice(wounds));
        let footing = (dice(most_wounds).min().unwrap_or(0), dice(0).max().unwrap_or(0));
        let npcs = host.help.iter().filter_map(|help| match *help {
            Help::Dice { dice, npc } => Some((dice, Helper::Npc(npc?))),
            _ => None,
        });
        let fighters = host
            .fighters()
            .enumerate()
            .map(|(place, fighter)| (fighter.dice, Helper::Fighter(place)));
        let helpers: Vec<_> = npcs.chain(fighters).filter(|_| plan.max_battles.is_some()).collect();
        Self {
            simd,
            plan,
            host,
            side,
            has_field: none,
            refights_left: Counter::new(simd, 0),
            wounded_dragons: Counter::new(simd, 0),
            wound_dice: Counter::new(simd, 0),
            fit_dragons: Counter::new(simd, 0),
            links: host
                .links()
                .map(|(test, giver)| LinkedTest { test, giver, passed: none, failed: none })
                .collect(),
            sure_dice: footing.0 + host.helping_dice()
                - helpers.iter().map(|(dice, _)| dice).sum::<u32>(),
            helpers,
            footing,
            extra_dice: Vec::new(),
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
        if self.host.dragons > 0 {
            let mut resting = self.wounded_dragons;
            resting.set(!marching_on, 0);
            self.fit_dragons.set(opening, self.host.dragons);
            self.fit_dragons = self.fit_dragons.minus(resting);
            self.wounded_dragons.set(opening, 0);
        }
    }

    /// Links are rolled once a battle, and stand through its refights.
    #[inline(always)]
    pub(super) fn roll_links(&mut self, dice: &mut Roller<S>, opening: Lanes<S>, npcs: &Npcs<S>) {
        for LinkedTest { test, giver, passed, failed } in &mut self.links {
            let successes = dice.roll::<FEW>(test.skill.die(), test.skill.exponent, &[]);
            let given = match *giver {
                Some(npc) => !npcs.gone(npc),
                None => Lanes::all(self.simd),
            };
            *passed = opening.choose(given & successes.at_least(test.ob + 1), *passed);
            *failed = opening.choose(given & !successes.at_least(test.ob), *failed);
        }
    }

    /// The successes of the pool and the dragons, less the failed links.
    #[inline(always)]
    pub(super) fn roll(
        &mut self,
        dice: &mut Roller<S>,
        stages: &[Lanes<S>],
        npcs: &Npcs<S>,
    ) -> Counter<S, POOL> {
        self.gather_extra_dice(stages, npcs);
        let mut successes = dice.roll(self.host.die(), self.sure_dice, &self.extra_dice);
        if self.host.dragons > 0 {
            let any_roll = self.plan.rules.wounds_dragon(1, true);
            let wounded = dice.roll_watching_for_ones(
                DRAGON.shade,
                self.fit_dragons,
                any_roll,
                &mut successes,
            );
            self.fit_dragons = self.fit_dragons.minus(wounded);
            self.wounded_dragons = self.wounded_dragons.plus(wounded);
        }
        for link in &self.links {
            successes.decrement(link.failed & successes.nonzero());
        }
        successes
    }

    #[inline(always)]
    fn gather_extra_dice(&mut self, stages: &[Lanes<S>], npcs: &Npcs<S>) {
        self.extra_dice.clear();
        self.extra_dice.extend(repeat_n(self.has_field, self.plan.rules.field_dice as usize));
        for link in &self.links {
            self.extra_dice.push(link.passed);
        }
        for &(dice, helper) in &self.helpers {
            let lost = match helper {
                Helper::Npc(npc) => npcs.gone(npc),
                Helper::Fighter(fighter) => npcs.fallen[fighter],
            };
            self.extra_dice.extend(repeat_n(!lost, dice as usize));
        }
        let (fewest, most) = self.footing;
        if fewest < most {
            let footing = self.footing_dice(stages);
            for dice in fewest..most {
                self.extra_dice.push(footing.at_least(dice + 1));
            }
        }
    }

    /// Each lane's dice from its stage's footing, after its wounds.
    #[inline(always)]
    fn footing_dice(&self, stages: &[Lanes<S>]) -> Counter<S, POOL> {
        let [mut woundable, mut lasting] = [Counter::new(self.simd, 0); 2];
        for (stage, &lanes) in self.plan.stages.iter().zip(stages) {
            let footing = stage.footings[self.side];
            woundable.set(lanes, footing.dice(0) - footing.dice(u32::MAX));
            lasting.set(lanes, footing.dice(u32::MAX));
        }
        woundable.minus(self.wound_dice).plus(lasting)
    }
}
