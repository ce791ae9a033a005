//! Rules that a scenario sets, and that nothing in its battle calls on.

use crate::games::Lint;
use crate::games::clash::Clash;
use crate::games::clash::rules::effect::Effect;
use crate::games::clash::rules::general::CharacterSheet;
use crate::games::clash::rules::modifier::Holder;
use crate::games::clash::rules::muster::Reckoning;
use crate::games::clash::rules::numbers::Row;
use crate::games::clash::rules::situation::BREACHED;
use crate::games::logic::{Bounds, Logic, Maybe};
use crate::metric::{Side, Tier};
use crate::setting::View;
use crate::text::words::Word;

pub(super) const ONLY_IN_A_WAR: &str =
    "this counts only in a [war], and for the survivors of `play`";

/// `battles` bounds each of a war's.
pub(super) fn find(clash: &Clash, rules: &View, battles: &[Reckoning<Bounds>]) -> Vec<Lint> {
    let (plan, mut lints) = (&clash.plan, Vec::new());
    let any = |test: &dyn Fn(&Reckoning<Bounds>, Side) -> Maybe| {
        battles.iter().any(|battle| Side::BOTH.into_iter().any(|side| test(battle, side).most))
    };
    let any_general = |test: fn(&CharacterSheet) -> bool| {
        clash.rosters.0.iter().flat_map(|roster| &roster.generals).any(test)
    };
    let has_units =
        |kind| any(&|battle, side| Bounds.at_least(battle.standing.units(side, kind), 1));
    let has_npcs = plan.armies.0.iter().any(|army| army.npcs > 0);
    // The first of `keys` that is set is enough to say of a table that it is idle.
    let mut idle = |table: &View, keys: &[&str], matters: bool, because: &str| {
        lints.extend(
            keys.iter().filter(|_| !matters).find_map(|key| Lint::if_set(table, key, because)),
        );
    };

    for (index, (_, works)) in rules.table("fortification").entries().enumerate() {
        let is_held =
            any(&|battle, side| battle.standing.holds(side, |works| works.index == index));
        idle(&works, &["dice", "caps_numbers"], is_held, "neither side holds this fortification");
    }
    for (key, row) in
        rules.table("modifiers").entries().filter(|(_, row)| row.exists() || row.changes("dice"))
    {
        let declared = plan.modifiers().filter(|(_, it)| !matches!(it.holder, Holder::Stages(_)));
        let is_had =
            declared.filter(|(_, modifier)| modifier.title.key == *key).any(|(own, modifier)| {
                (modifier.changes_hands && plan.rules.refights > 0)
                    || battles.iter().any(|battle| battle.standing.has(own, modifier).most)
            });
        let because = "neither side has this modifier";
        match row.key("dice").same_as {
            Some(_) if row.changes("dice") => idle(&rules.table("dice"), &[key], is_had, because),
            _ => idle(
                &row,
                &[Effect::WORDS, &["saves", "lasts", "needs", "unless"]].concat(),
                is_had,
                because,
            ),
        }
    }
    for (kind, (_, row)) in rules.table("units").entries().enumerate() {
        let keys = ["dice", "shade", "open_ended", "can_be_wounded"];
        idle(&row, &keys, has_units(kind), "neither side has any of these");
    }

    let numbers = rules.table("numbers");
    let reaches = |battle: &Reckoning<Bounds>, side: Side, row: usize| {
        battle.standing.numbers()[side].get(row).copied().unwrap_or(Bounds.truth(false))
    };
    for (row, key) in Row::WORDS.iter().enumerate() {
        let is_had =
            any(&|battle, side| reaches(battle, side, row) & !reaches(battle, side, row + 1));
        idle(&numbers, &[key], is_had, "neither side has such numbers");
    }
    let is_double = any(&|battle, side| reaches(battle, side, Row::Double as usize));
    idle(&numbers, &["over_double_above"], is_double, "neither side has double the other's troops");
    let is_capped = any(&|battle, side| {
        reaches(battle, side, Row::More as usize)
            & battle.standing.holds_unbreached(side.enemy(), |works| works.caps_numbers)
    });
    idle(&numbers, &["behind_walls"], is_capped, "no larger army faces unbreached walls");

    let mut kinds = plan.rules.units.iter().enumerate();
    let added_dice_wound =
        kinds.any(|(kind, it)| it.die.open_ended && it.can_be_wounded && has_units(kind));
    let mixes_shades = any_general(|general| {
        general.strategy.is_some_and(|strategy| strategy.shade != general.will.shade)
    });
    let can_be_lost =
        plan.armies.0.iter().any(|army| army.generals.iter().all(|general| general.npc.is_some()));
    let hits_the_floor = any(&|battle, side| !Bounds.at_least(battle.skill(side), 1));
    idle(
        rules,
        &["breach"],
        any(&|battle, side| battle.standing.flag(side, BREACHED)),
        "no fortification is breached",
    );
    idle(
        rules,
        &["dragon_wound"],
        added_dice_wound,
        "neither side has open-ended units that can be wounded",
    );
    idle(
        rules,
        &["wises"],
        any_general(|general| general.wises.len() > 1),
        "no general has more than one wise",
    );
    idle(rules, &["shades"], mixes_shades, "no general's Strategy and Will differ in shade");
    idle(rules, &["floor"], hits_the_floor, "no general's Strategy falls below one die");
    idle(rules, &["field_to_victor"], plan.rules.refights > 0, "there are no refights");
    idle(
        rules,
        &["leaderless"],
        plan.war.is_some() && can_be_lost,
        "no army can lose all its generals in a war",
    );
    idle(rules, &["fate_dies_on", "fate_applies_to"], has_npcs, "neither side has NPCs");
    for (&tier, (_, table)) in Tier::ALL.iter().zip(rules.table("tiers").entries()) {
        idle(&table, &["fate"], has_npcs, "neither side has NPCs");
        let carried =
            &["wound_dice", "troop_loss", "winner_loss"][usize::from(tier == Tier::Mortal)..];
        idle(&table, carried, plan.war.is_some(), ONLY_IN_A_WAR);
    }
    lints
}
