//! The facts that a clash's conditions can ask about: their names, and their values.

use std::cell::OnceCell;

use super::general::Skill;
use super::modifier::REPUTATION;
use super::roster::npc_named;
use super::situation::BREACHED;
use super::standing::Standing;
use crate::games::condition::{Fact, Facts, Measure, Vocabulary};
use crate::games::logic::Logic;
use crate::metric::{BySide, Side, Tier};
use crate::setting::View;
use crate::text::path::Name;
use crate::text::spelling::same_word;
use crate::text::words::{Word, heading};

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) enum Meaning {
    Fortified,
    Outnumbered,
    /// A breach, or a modifier that is switched on, whether or not its own conditions hold.
    Flag(usize),
    Reputation,
    /// It holds the fortification at this index among the rules', breached or not.
    Holds(usize),
    /// Its count of a kind of unit, the resting included.
    Units(usize),
    Troops,
    TroopsLeft,
    WoundDice,
    Wins,
    WonLast,
    LostLast,
    LastTier,
    NpcsLost,
    /// Each side's NPC of some name, if it has one.
    Npc(BySide<Option<usize>>),
    Strategy,
    Will,
    Skill(Skill),
    Battle,
    Fought,
}

/// The facts that every scenario has, each with its name and its words.
const FIXED: [(Meaning, Measure, &str, &str); 15] = [
    (Meaning::Fortified, Measure::YesOrNo, "fortified", "is fortified"),
    (Meaning::Outnumbered, Measure::YesOrNo, "outnumbered", "is outnumbered"),
    (Meaning::Flag(BREACHED), Measure::YesOrNo, "breached", "is breached"),
    (Meaning::Troops, Measure::Troops, "troops", "troops"),
    (Meaning::TroopsLeft, Measure::ShareOfTroops, "troops_left", "share of troops left"),
    (Meaning::WoundDice, Measure::Count, "wound_dice", "wound dice"),
    (Meaning::Wins, Measure::Count, "wins", "wins"),
    (Meaning::WonLast, Measure::YesOrNo, "won_last", "won the last battle"),
    (Meaning::LostLast, Measure::YesOrNo, "lost_last", "lost the last battle"),
    (Meaning::LastTier, Measure::Tier, "last_tier", "defeat in the last battle"),
    (Meaning::NpcsLost, Measure::Count, "npcs_lost", "lost NPCs"),
    (Meaning::Strategy, Measure::Count, "strategy", "Strategy"),
    (Meaning::Will, Measure::Count, "will", "Will"),
    (Meaning::Battle, Measure::SharedCount, "battle", "the battle's number"),
    (Meaning::Fought, Measure::SharedCount, "fought", "the count of battles fought"),
];

impl<L: Logic> Facts<L> for Standing<'_, L> {
    type Meaning = Meaning;

    fn logic(&self) -> L {
        self.on
    }

    fn count(&self, side: Side, &meaning: &Meaning) -> L::Int {
        let (on, state, before) = (self.on, self.state, &self.plan.forces.before);
        let one_if = |holds| on.when(holds, 1);
        match meaning {
            Meaning::Fortified => one_if(self.holds_unbreached(side, |_| true)),
            Meaning::Outnumbered => one_if(self.numbers()[side.enemy()][0]),
            Meaning::Flag(flag) => one_if(self.flag(side, flag)),
            Meaning::Reputation => self.by_commander(side, |general| general.reputation.into()),
            Meaning::Holds(index) => one_if(self.holds(side, |works| works.index == index)),
            Meaning::Units(kind) => self.units(side, kind),
            Meaning::WoundDice => state.wound_dice[side],
            Meaning::Wins => state.wins[side] + on.number(before.wins[side]),
            Meaning::WonLast => on.clamp(state.last_tier[side.enemy()], 0, 1),
            Meaning::LostLast => on.clamp(state.last_tier[side], 0, 1),
            Meaning::LastTier => state.last_tier[side],
            Meaning::NpcsLost => {
                let npcs = 0..self.plan.armies[side].npcs;
                on.sum(npcs.map(|npc| one_if(state.is_gone(on, side, npc))))
                    + on.number(before.npcs_lost[side])
            }
            Meaning::Npc(npc) => {
                npc[side].map_or(on.number(0), |npc| one_if(!state.is_gone(on, side, npc)))
            }
            Meaning::Strategy => self.by_commander(side, |general| general.strategy),
            Meaning::Will => self.by_commander(side, |general| general.will),
            Meaning::Skill(skill) => {
                self.by_commander(side, |general| general.skills.has(skill as usize).into())
            }
            Meaning::Battle => self.battle + on.number(before.fought),
            Meaning::Fought => state.fought + on.number(before.fought),
            Meaning::Troops | Meaning::TroopsLeft => unreachable!("troops are logarithms"),
        }
    }

    fn log(&self, side: Side, meaning: &Meaning) -> L::Log {
        if *meaning == Meaning::Troops { self.troops(side) } else { self.state.share[side] }
    }
}

/// What a scenario's rules may name.
pub(crate) struct Names<'a> {
    rules: View<'a>,
    pub(crate) npcs: BySide<Vec<Name>>,
    /// Made only if some rule has a condition.
    vocabulary: OnceCell<Vocabulary<Meaning>>,
}

impl<'a> Names<'a> {
    pub(crate) fn new(scenario: &'a View) -> Self {
        let npcs = BySide::new(|side| scenario.table(side.word()).get("npcs"));
        Self { rules: scenario.table("rules"), npcs, vocabulary: OnceCell::new() }
    }

    pub(crate) fn vocabulary(&self) -> &Vocabulary<Meaning> {
        self.vocabulary.get_or_init(|| {
            let declared = self.declared();
            // A rule of the user's own hides a fact of the same name.
            let fixed = FIXED.into_iter().filter(|&(_, measure, name, _)| {
                measure == Measure::SharedCount
                    || !declared.iter().any(|fact| same_word(name, &fact.name))
            });
            let mut facts: Vec<_> = fixed
                .map(|(meaning, measure, name, words)| Fact::new(meaning, measure, name, words))
                .collect();
            facts.extend(declared);
            facts.extend(Skill::ALL.iter().map(|&skill| {
                let words = format!("is led by a general with {}", heading(skill.word()));
                let fact = Fact::new(Meaning::Skill(skill), Measure::YesOrNo, skill.word(), &words);
                Fact { family: Some("skill"), ..fact }
            }));
            facts.extend(self.npcs.0.iter().flatten().map(|name| {
                let meaning = Meaning::Npc(BySide::new(|side| npc_named(name, &self.npcs[side])));
                Fact { meaning, ..stranger(name) }
            }));
            Vocabulary { facts, tiers: Tier::WORDS, stranger: Some(("npc", stranger)) }
        })
    }

    /// A fact for each modifier, fortification and kind of unit.
    fn declared(&self) -> Vec<Fact<Meaning>> {
        let mut facts = Vec::new();
        let mut add = |table, measure, verb: &str, meaning: fn(usize) -> Meaning| {
            for (index, (key, _)) in self.rules.table(table).entries().enumerate() {
                let meaning =
                    if **key == *REPUTATION { Meaning::Reputation } else { meaning(index) };
                facts.push(Fact::new(
                    meaning,
                    measure,
                    key,
                    &format!("{verb}{}", key.replace('_', " ")),
                ));
            }
        };
        add("modifiers", Measure::YesOrNo, "has ", Meaning::Flag);
        add("fortification", Measure::YesOrNo, "holds the ", Meaning::Holds);
        add("units", Measure::Count, "", Meaning::Units);
        facts
    }
}

/// The fact of an NPC whom neither side has. A rules file, or a war's survivors, may name one.
fn stranger(name: &Name) -> Fact<Meaning> {
    let fact =
        Fact::new(Meaning::Npc(BySide::default()), Measure::YesOrNo, name, &format!("has {name}"));
    Fact { family: Some("npc"), ..fact }
}
