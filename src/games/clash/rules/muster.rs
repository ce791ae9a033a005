//! Step 2: what each army has going for it as a battle begins. No refight changes it.

use std::fmt;

use super::effect::Effect;
use super::help::Help;
use super::keys::{Breach, Floor};
use super::modifier::{Holder, Modifier};
use super::plan::{Phase, Plan, Round};
use super::situation::BREACHED;
use super::standing::Standing;
use super::state::WarState;
use super::units::ByKind;
use crate::dice::Chance;
use crate::games::logic::{BitSet, Logic, Plain};
use crate::games::modifier;
use crate::metric::{BySide, Side, Tier};
use crate::text::words::Word;

/// All that an engine needs of a war's state to fight its next battle.
#[derive(Clone)]
pub(crate) struct Muster<L: Logic> {
    pub(crate) strengths: BySide<Strength<L>>,
    /// The help whose givers are there.
    pub(crate) helping: BySide<L::Set>,
    pub(crate) fortunes: BySide<Vec<Fortune<L>>>,
}

/// All of a side's that bears on how the rolls end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Strength<L: Logic> {
    /// The index of the one in command among its generals.
    pub(crate) commander: L::Int,
    /// For each [`Round`], with its helping dice and without those of links.
    pub(crate) pools: [L::Int; 3],
    /// The linked tests that it makes, by their indices among the help.
    pub(crate) links: L::Set,
    /// Those that are not resting.
    pub(crate) units: ByKind<L::Int>,
    /// For each [`Phase`]: what is added to its successes and to its damage, and its rally's dice.
    pub(crate) successes: [L::Int; 2],
    pub(crate) damage: [L::Int; 2],
    pub(crate) rally: [L::Int; 2],
    /// The least damage that gives it each tier or a worse one.
    pub(crate) tiers: [L::Int; 6],
    pub(crate) fate: L::Int,
    pub(crate) rerolls: L::Int,
    /// A [`Habit`](super::artha::Habit), by its number.
    pub(crate) habit: L::Int,
}

/// What one modifier does for the lives of some of a side's NPCs, each time that it counts.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Fortune<L: Logic> {
    npcs: BitSet,
    die_of_fate: i32,
    pub(crate) saves: Chance,
    pub(crate) times: L::Int,
}

/// A muster with its working, which a sheet shows.
pub(crate) struct Reckoning<'a, L: Logic> {
    pub(crate) standing: Standing<'a, L>,
    /// How many times each of a side's modifiers counts.
    pub(crate) times: BySide<Vec<L::Int>>,
    /// Each side's dice from the numbers table.
    pub(crate) numbers: BySide<L::Int>,
}

impl fmt::Debug for Muster<Plain> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (&self.strengths, &self.helping, &self.fortunes).fmt(f)
    }
}

impl<L: Logic> Muster<L> {
    pub(crate) fn new(on: L, plan: &Plan, state: &WarState<L>) -> Self {
        let reckoning = Reckoning::new(on, plan, state);
        let helping = BySide::new(|side| {
            let mut helping = on.set(BitSet::default());
            for entry in 0..plan.armies[side].help.len() {
                on.put(&mut helping, entry, state.still_helps(on, plan, side, entry));
            }
            helping
        });
        Self {
            strengths: BySide::new(|side| reckoning.strength(side, &helping[side])),
            helping,
            fortunes: BySide::new(|side| reckoning.fortunes(side)),
        }
    }

    /// What bears on one NPC's life.
    pub(crate) fn fortunes_of(&self, side: Side, npc: usize) -> impl Iterator<Item = &Fortune<L>> {
        self.fortunes[side].iter().filter(move |fortune| fortune.npcs.has(npc))
    }

    /// What modifiers add to one NPC's Die of Fate.
    pub(crate) fn die_of_fate(&self, on: L, side: Side, npc: usize) -> L::Int {
        let added = |it: &Fortune<L>| on.look_up(it.times, |times| times * it.die_of_fate);
        on.sum(self.fortunes_of(side, npc).map(added))
    }
}

impl<'a, L: Logic> Reckoning<'a, L> {
    pub(crate) fn new(on: L, plan: &'a Plan, state: &'a WarState<L>) -> Self {
        let standing = Standing::before_battle(on, plan, state);
        let times = BySide::new(|own| {
            let modifiers = plan.forces.modifiers[own].iter();
            let held = modifiers.map(|modifier| (&modifier.trigger, standing.has(own, modifier)));
            modifier::count(&standing, own, held)
        });
        let rows = standing.numbers();
        let numbers = BySide::new(|side| {
            let is_capped = standing.holds_unbreached(side.enemy(), |works| works.caps_numbers);
            plan.forces.numbers.dice(on, rows[side], is_capped)
        });
        Self { standing, times, numbers }
    }

    /// Each modifier that reaches `side`, with its owner and the times that it counts.
    pub(crate) fn reaching(
        &self,
        side: Side,
    ) -> impl Iterator<Item = (Side, &'a Modifier, L::Int)> {
        let all = &self.standing.plan.forces.modifiers;
        let both = [side, side.enemy()].into_iter().flat_map(move |own| {
            all[own]
                .iter()
                .zip(&self.times[own])
                .map(move |(modifier, &times)| (own, modifier, times))
        });
        both.filter(move |(own, modifier, _)| modifier.trigger.reaches(*own, side))
    }

    /// The times that a modifier's dice count for `side` in a round, if they otherwise count `times`.
    pub(crate) fn dice_times(
        &self,
        side: Side,
        modifier: &Modifier,
        times: L::Int,
        round: Round,
    ) -> L::Int {
        let is_won = self.standing.on.truth(round == Round::AfterWin);
        match modifier.changes_hands && round != Round::First {
            true => modifier.trigger.times(&self.standing, side, is_won),
            false => times,
        }
    }

    /// What all the modifiers add to a side in a round.
    pub(crate) fn effect(&self, side: Side, effect: Effect, round: Round) -> L::Int {
        let on = self.standing.on;
        on.sum(self.reaching(side).filter_map(|(_, modifier, mut times)| {
            let each = Some(modifier.adds(effect, round.phase())).filter(|&each| each != 0)?;
            if effect == Effect::Dice {
                times = self.dice_times(side, modifier, times, round);
            }
            Some(on.look_up(times, |times| times * each))
        }))
    }

    /// What is spent before a battle's first roll: the dice of the doubling, and of Persona.
    pub(crate) fn spent_in_advance(&self, side: Side) -> [L::Int; 2] {
        let (standing, on) = (&self.standing, self.standing.on);
        let exponent = standing.plan.forces.commands[side][0].exponent;
        [
            standing.by_situation(side, |situation| if situation.doubled { exponent } else { 0 }),
            standing.by_situation(side, |situation| situation.persona),
        ]
        .map(|dice| on.choose(standing.is_under_first_general(side), dice, on.number(0)))
    }

    /// Strategy with its bonus dice and all wounds, before any doubling.
    pub(crate) fn skill(&self, side: Side) -> L::Int {
        let standing = &self.standing;
        standing.by_commander(side, |general| general.exponent - general.wound_dice)
            + standing.by_situation(side, |situation| situation.bonus_dice)
            + -standing.state.wound_dice[side]
    }

    pub(crate) fn fortification(&self, side: Side) -> L::Int {
        let (standing, on) = (&self.standing, self.standing.on);
        let dice =
            standing.by_situation(side, |it| it.fortification.as_ref().map_or(0, |it| it.dice));
        let removes_dice = on.truth(standing.plan.forces.breach == Breach::RemovesDice);
        on.choose(removes_dice & standing.flag(side, BREACHED), on.number(0), dice)
    }

    /// The pool before help in each [`Round`].
    pub(crate) fn pools(&self, side: Side) -> [L::Int; 3] {
        let (standing, on) = (&self.standing, self.standing.on);
        let floored = |skill| match standing.plan.forces.floor {
            Floor::Skill => on.no_less_than(skill, 1),
            Floor::Pool => skill,
        };
        let (skill, [doubling, persona]) = (self.skill(side), self.spent_in_advance(side));
        let forks = standing.by_commander(side, |general| general.fork_dice);
        let steady = self.numbers[side] + self.fortification(side) + forks;
        let later = floored(skill) + steady;
        let first = match (on.range(doubling), on.range(persona)) {
            (doubling, persona) if *doubling.end() == 0 && *persona.end() == 0 => later,
            _ => floored(skill + doubling) + steady + persona,
        };
        Round::ALL.map(|round| {
            let base = if round == Round::First { first } else { later };
            on.no_less_than(base + self.effect(side, Effect::Dice, round), 1)
        })
    }

    pub(crate) fn steadfastness(&self, side: Side) -> L::Int {
        let base = self.standing.by_commander(side, |general| general.steadfastness);
        self.standing
            .on
            .no_less_than(base + self.effect(side, Effect::Steadfastness, Round::First), 1)
    }

    fn strength(&self, side: Side, helping: &L::Set) -> Strength<L> {
        let (standing, Standing { on, plan, state, .. }) = (&self.standing, &self.standing);
        let (on, help) = (*on, plan.armies[side].help.iter().enumerate());
        let mut links = on.set(BitSet::default());
        for (entry, _) in plan.armies[side].links() {
            on.put(&mut links, entry, on.has(helping, entry));
        }
        let dice = |(entry, help): (_, &Help)| on.when(on.has(helping, entry), help.helping_dice());
        let helping_dice = on.sum(help.map(dice));
        let by_phase = |effect| {
            let rounds: [Round; Phase::ALL.len()] = [Round::First, Round::AfterLoss];
            rounds.map(|round| self.effect(side, effect, round))
        };
        let rally = standing.by_commander(side, |general| general.exponent - general.wound_dice);
        let steadfastness = self.steadfastness(side);
        let start = |tier| on.look_up(steadfastness, |it| plan.forces.track.at(it).start(tier));
        let fit =
            |kind| on.no_less_than(standing.units(side, kind) + -state.resting[side][kind], 0);
        Strength {
            commander: state.commander[side],
            pools: self.pools(side).map(|pool| pool + helping_dice),
            links,
            units: std::array::from_fn(|kind| match kind < plan.rules.units.len() {
                true => fit(kind),
                false => on.number(0),
            }),
            successes: by_phase(Effect::Successes),
            damage: by_phase(Effect::Damage).map(|it| it + on.number(plan.rules.damage_bonus)),
            rally: by_phase(Effect::RallyDice).map(|added| on.no_less_than(rally + added, 1)),
            tiers: std::array::from_fn(|tier| start(Tier::ALL[tier])),
            fate: state.fate[side],
            rerolls: state.rerolls[side],
            habit: on.choose(
                standing.is_under_first_general(side),
                standing.by_situation(side, |situation| situation.habit.0),
                standing.by_commander(side, |general| general.habit.0),
            ),
        }
    }

    fn fortunes(&self, side: Side) -> Vec<Fortune<L>> {
        let (on, count) = (self.standing.on, self.standing.plan.armies[side].npcs);
        let counts = |(_, modifier, times): &(_, &Modifier, L::Int)| {
            count > 0 && modifier.touches_fates() && *on.range(*times).end() > 0
        };
        let fortune = |(_, modifier, times): (_, &Modifier, _)| Fortune {
            npcs: modifier.npcs.map_or_else(|| (0..count).collect(), |npcs| npcs[side]),
            die_of_fate: modifier.effects[Effect::DieOfFate as usize],
            saves: modifier.saves,
            times,
        };
        self.reaching(side).filter(counts).map(fortune).collect()
    }
}

impl<L: Logic> Standing<'_, L> {
    /// Whether a side has one of its modifiers, whether or not that counts.
    pub(crate) fn has(&self, side: Side, modifier: &Modifier) -> L::Bool {
        let on = self.on;
        match modifier.holder {
            Holder::Flag(flag) => self.flag(side, flag),
            Holder::General => on.at_least(self.by_commander(side, |it| it.reputation.into()), 1),
            Holder::Stages(stages) => {
                let cases = self.stages.iter();
                let cases = cases.map(|&(is, stage)| (is, on.number(stages.has(stage).into())));
                on.at_least(on.select(cases), 1)
            }
        }
    }
}
