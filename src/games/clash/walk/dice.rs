//! The dice that a question asks for, and what their faces come to.

use rand::{Rng, RngExt};

use super::{Ask, Position, Reply};
use crate::dice::{Chance, Die, Shade};
use crate::games::Face;
use crate::games::clash::rules::help::Help;
use crate::metric::Side;

/// So many dice of one kind.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dice {
    pub(crate) die: Die,
    pub(crate) count: u32,
}

impl Position<'_> {
    /// What `ask` has a side roll. Absent for what is chosen, or left to a plain chance.
    pub(crate) fn dice(&self, side: Side, ask: Ask) -> Option<Dice> {
        let (army, general) = (&self.plan.armies[side], self.general(side));
        let (die, count) = match ask {
            Ask::Link { entry } => match army.help[entry] {
                Help::Link { test, .. } => (test.skill.die(), test.skill.exponent),
                _ => return None,
            },
            Ask::Pool => {
                let links = self.in_battle[side].passed_links;
                (general.die, self.strength(side).pools[self.round(side) as usize] as u32 + links)
            }
            Ask::Units { kind } => {
                let units = self.plan.rules.units[kind];
                (units.die, units.dice * self.fit_units(side, kind))
            }
            Ask::Extra { dice, .. } => {
                (Die { open_ended: self.in_roll[side].pool.open_ended, ..general.die }, dice)
            }
            Ask::Rally { .. } => {
                (general.rally_die(), self.strength(side).rally[self.phase() as usize] as u32)
            }
            Ask::Bout { entry, part, .. } => self.fighter(side, entry).rolls()[part],
            Ask::DieOfFate { .. } => (Die { shade: Shade::Black, open_ended: false }, 1),
            Ask::Spend(_)
            | Ask::Coin
            | Ask::Fight { .. }
            | Ask::Save { .. }
            | Ask::Event { .. } => {
                return None;
            }
        };
        Some(Dice { die, count })
    }

    /// The chance of a yes, for what has no dice. A general spends by habit.
    pub(crate) fn chance(&self, side: Side, ask: Ask) -> Chance {
        match ask {
            Ask::Fight { fight, .. } => fight.chance,
            Ask::Save { npc } => self.saves(side, npc),
            Ask::Event { event } => self.plan.events()[event].chance,
            Ask::Spend(_) => Chance::new(self.spends_by_habit(side).into()),
            _ => Chance::new(0.5),
        }
    }

    /// Rolls for `ask`, and leaves the dice in `faces`.
    pub(crate) fn roll(
        &self,
        side: Side,
        ask: Ask,
        random: &mut impl Rng,
        faces: &mut Vec<Face>,
    ) -> Reply {
        faces.clear();
        let Some(Dice { die, count }) = self.dice(side, ask) else {
            let chance = self.chance(side, ask);
            let yes = chance.can_happen() && random.random_bool(chance.get());
            return Reply { yes, ..Reply::default() };
        };
        let mut left = count;
        while left > 0 {
            let pips = random.random_range(1..=6);
            faces.push(Face::of(die, pips, faces.last()));
            left -= u32::from(!die.explodes(pips));
        }
        self.read(ask, faces)
    }

    /// What the faces rolled for `ask` come to. Units' faces come unit by unit.
    pub(crate) fn read(&self, ask: Ask, faces: &[Face]) -> Reply {
        let mut answer =
            Reply { face: faces.first().map_or(0, |face| face.pips), ..Reply::default() };
        for face in faces {
            answer.showing.successes += u32::from(face.success);
            answer.showing.failures += u32::from(!face.success);
            answer.showing.sixes += u32::from(face.pips == 6);
        }
        if let Ask::Units { kind } = ask {
            let units = self.by_unit(kind, faces);
            answer.wounded = units.filter(|&(_, is_wounded)| is_wounded).count() as u32;
        }
        answer
    }

    /// Each unit's faces, and whether they wound it.
    pub(crate) fn by_unit<'f>(
        &self,
        kind: usize,
        faces: &'f [Face],
    ) -> impl Iterator<Item = (&'f [Face], bool)> {
        let (units, mut ended) = (self.plan.rules.units[kind], 0);
        let ends_a_unit = move |face: &Face| {
            let ends_a_die = !units.die.explodes(face.pips);
            ended += u32::from(ends_a_die);
            ends_a_die && ended.is_multiple_of(units.dice)
        };
        faces.split_inclusive(ends_a_unit).map(move |faces| {
            (faces, faces.iter().any(|face| units.is_wounded_by(face.pips, face.added)))
        })
    }
}
