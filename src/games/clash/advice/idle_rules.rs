//! Rules that a scenario sets, and that nothing in its battle calls on.

use crate::games::Doubt;
use crate::games::clash::Clash;
use crate::games::clash::rules::general::CharacterSheet;
use crate::games::clash::rules::numbers::Numbers;
use crate::games::clash::rules::plan::Round;
use crate::games::clash::rules::pool::Muster;
use crate::metric::{Side, Tier};
use crate::setting::View;
use crate::text::words::Word;

pub(super) const ONLY_IN_A_WAR: &str =
    "this counts only in a [war], and for the survivors of `play`";

pub(super) fn find(clash: &Clash, rules: &View) -> Vec<Doubt> {
    let (plan, mut doubts) = (&clash.plan, Vec::new());
    let musters: Vec<_> = plan
        .settings()
        .flat_map(|setting| Side::BOTH.map(|side| clash.muster(setting, side)))
        .collect();
    let any = |test: &dyn Fn(Muster) -> bool| musters.iter().any(|&muster| test(muster));
    let any_general = |test: fn(&CharacterSheet) -> bool| any(&|muster| test(muster.general()));
    let units =
        || plan.armies.0.iter().flat_map(|army| &army.units).filter(|units| units.count > 0);
    let has_npcs = plan.armies.0.iter().any(|army| army.npcs > 0);
    // The first of `keys` that is set is enough to say of a table that it is idle.
    let mut idle = |table: &View, keys: &[&str], matters: bool, because: &str| {
        doubts.extend(
            keys.iter().filter(|_| !matters).find_map(|key| Doubt::if_set(table, key, because)),
        );
    };

    for (key, works) in rules.table("fortification").entries() {
        let is_held = any(&|muster| {
            muster.situation().fortification.as_ref().is_some_and(|held| held.key == *key)
        });
        idle(&works, &["dice", "caps_numbers"], is_held, "neither side holds this fortification");
    }
    for (key, modifier) in rules.table("modifiers").entries() {
        let rounds = || {
            Round::ALL.into_iter().filter(|round| !round.is_refight() || plan.rules.refights > 0)
        };
        let is_had = any(&|muster| {
            rounds().flat_map(|round| muster.modifiers(round)).any(|had| had.key == *key)
        });
        let because = "neither side has this modifier";
        match modifier.key("dice").same_as {
            Some(_) if modifier.changes("dice") => {
                idle(&rules.table("dice"), &[key], is_had, because)
            }
            _ => idle(
                &modifier,
                &["dice", "steadfastness", "lasts", "needs", "unless"],
                is_had,
                because,
            ),
        }
    }
    for (key, kind) in rules.table("units").entries() {
        let is_had = Side::BOTH.into_iter().any(|side| clash.has_units(side, key));
        idle(
            &kind,
            &["dice", "shade", "open_ended", "can_be_wounded"],
            is_had,
            "neither side has any of these",
        );
    }

    let (numbers, row) =
        (rules.table("numbers"), |muster: Muster| muster.numbers().map(|(row, _)| row));
    for (key, wanted) in
        [("more", Numbers::More), ("double", Numbers::Double), ("over_double", Numbers::OverDouble)]
    {
        idle(
            &numbers,
            &[key],
            any(&|muster| row(muster) == Some(wanted)),
            "neither side has such numbers",
        );
    }
    let is_double = any(&|muster| row(muster).is_some_and(|row| row != Numbers::More));
    idle(&numbers, &["over_double_above"], is_double, "neither side has double the other's troops");
    let is_capped =
        any(&|muster| row(muster).is_some() && muster.enemy().situation().caps_numbers());
    idle(&numbers, &["behind_walls"], is_capped, "no larger army faces unbreached walls");

    let added_dice_wound = units().any(|units| units.die.open_ended && units.can_be_wounded);
    let mixes_shades = any_general(|general| {
        general.strategy.is_some_and(|strategy| strategy.shade != general.will.shade)
    });
    let can_be_lost =
        plan.armies.0.iter().any(|army| army.generals.iter().all(|general| general.npc.is_some()));
    let hits_the_floor = plan.war.is_some()
        || Side::BOTH.into_iter().any(|side| {
            plan.strengths(plan.first_setting())[side]
                .pools
                .iter()
                .any(|pool| pool.skill <= plan.armies[side].wound_dice as i32)
        });
    idle(
        rules,
        &["breach"],
        any(&|muster| muster.situation().breached),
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
    doubts
}
