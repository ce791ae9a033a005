//! What each battle is given, by the scenario and by a war's overrides.

use crate::games::clash::rules::facts::Names;
use crate::games::clash::rules::modifier::{CHOICE_OF_FIELD, Holder, Modifier, REPUTATION};
use crate::games::clash::rules::roster::Roster;
use crate::games::clash::rules::situation::{Layers, Situation};
use crate::games::logic::BitSet;
use crate::metric::{BySide, Side};
use crate::setting::{Problem, View};
use crate::text::path::Path;
use crate::text::words::Word;

#[derive(Default)]
pub(super) struct Stages {
    pub(super) stages: Vec<BySide<Situation>>,
    /// The stage of each battle.
    pub(super) battles: Vec<usize>,
    /// Those that each side can ever have.
    pub(super) modifiers: BySide<Vec<Modifier>>,
    /// For each battle, the path of the last table in force.
    pub(super) sources: Vec<Path>,
}

impl Stages {
    pub(super) fn read(
        scenario: &View,
        names: &Names,
        rosters: &BySide<Roster>,
        set_by_events: BySide<BitSet>,
    ) -> Result<Self, Problem> {
        let (rules, war) = (scenario.table("rules"), scenario.table("war"));
        let (from, only) = (war.table("from"), war.table("battle"));
        let count: u32 = if war.exists() { war.required("max_battles")? } else { 1 };
        let numbers: Vec<_> = (1..=count).map(|battle| battle.to_string()).collect();
        let (mut read, mut lasting) = (Self::default(), vec![*scenario]);
        // The stage of a battle with no table of its own, until a `war.from` changes it.
        let mut ordinary = None;
        for (index, number) in numbers.iter().enumerate() {
            let [from, only] = [&from, &only].map(|it| Some(it.table(number)).filter(View::exists));
            lasting.extend(from);
            ordinary = ordinary.filter(|_| from.is_none());
            let is_ordinary = index > 0 && from.is_none() && only.is_none();
            let tables: Vec<_> = lasting.iter().copied().chain(only).collect();
            let stage = ordinary.filter(|_| is_ordinary).unwrap_or(read.stages.len());
            read.sources.push(tables[tables.len() - 1].path());
            if stage == read.stages.len() {
                let situations = BySide::try_new(|side| {
                    let all: Vec<_> = tables.iter().map(|table| table.table(side.word())).collect();
                    add_one_offs(&mut read.modifiers[side], &all, stage, names)?;
                    let layers = Layers {
                        all: &all,
                        is_first_battle: index == 0,
                        from_this_battle: from.map(|_| all[lasting.len() - 1]),
                        for_this_battle: only.map(|_| all[lasting.len()]),
                    };
                    Ok(Situation::read(&layers, &rules, set_by_events[side]))
                })?;
                check_both_have_troops(&situations, &read.sources[index])?;
                read.stages.push(situations);
            }
            ordinary = if is_ordinary { Some(stage) } else { ordinary };
            read.battles.push(stage);
        }
        read.add_declared(&rules, names, rosters, set_by_events)?;
        Ok(read)
    }

    /// Puts the rules' modifiers that a side can ever have before its own.
    fn add_declared(
        &mut self,
        rules: &View,
        names: &Names,
        rosters: &BySide<Roster>,
        set_by_events: BySide<BitSet>,
    ) -> Result<(), Problem> {
        let (table, mut added) = (rules.table("modifiers"), BySide([0; 2]));
        for (flag, (key, row)) in table.entries().enumerate() {
            let holder = if **key == *REPUTATION { Holder::General } else { Holder::Flag(flag) };
            let changes_hands = **key == *CHOICE_OF_FIELD && rules.get("field_to_victor");
            let can_have = BySide::new(|side| match holder {
                Holder::General => rosters[side].generals.iter().any(|general| general.reputation),
                _ => {
                    changes_hands
                        || set_by_events[side].has(flag)
                        || self.stages.iter().any(|stage| stage[side].flags.has(flag))
                }
            });
            // Whatever the user wrote is checked, even if nobody has it.
            if row.exists() || can_have.0.contains(&true) {
                let modifier = Modifier::read(key, row.label(), holder, &[row], names)?;
                for side in Side::BOTH.into_iter().filter(|&side| can_have[side]) {
                    self.modifiers[side]
                        .insert(added[side], Modifier { changes_hands, ..modifier.clone() });
                    added[side] += 1;
                }
            }
        }
        Ok(())
    }
}

/// Adds the modifiers that a side's `layers` give it in one stage. Where an override changes one,
/// each version is a modifier of its own, and they stay together in the order.
fn add_one_offs(
    known: &mut Vec<Modifier>,
    layers: &[View],
    stage: usize,
    names: &Names,
) -> Result<(), Problem> {
    let tables: Vec<_> = layers.iter().map(|layer| layer.table("modifiers")).collect();
    for (key, _) in tables.iter().flat_map(View::entries) {
        let layers: Vec<_> = tables.iter().map(|table| table.table(key)).collect();
        let new =
            Modifier::read(key, key, Holder::Stages(BitSet::from_iter([stage])), &layers, names)?;
        let is_alike =
            |old: &&mut Modifier| **old == Modifier { holder: old.holder, ..new.clone() };
        match known.iter_mut().find(is_alike) {
            Some(Modifier { holder: Holder::Stages(stages), .. }) => stages.put(stage, true),
            _ => {
                let namesake = known.iter().rposition(|old| old.title.key == *key);
                known.insert(namesake.map_or(known.len(), |index| index + 1), new);
            }
        }
    }
    Ok(())
}

fn check_both_have_troops(situations: &BySide<Situation>, source: &Path) -> Result<(), Problem> {
    let has_troops = |side: Side| situations[side].troops.given.is_some();
    match Side::BOTH.into_iter().find(|&side| has_troops(side) && !has_troops(side.enemy())) {
        Some(side) => {
            Err(Problem::new(format!("the {} has no troops to compare with", side.enemy()))
                .at(source.join(side.word()).join("troops"))
                .help("give `troops` for both sides, or for neither if they are equal"))
        }
        None => Ok(()),
    }
}
