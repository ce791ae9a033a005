//! Mustering and carrying over, rule by rule, on a war between two generals of Strategy 4.

use super::advance::{Cost, Ending, Verdict};
use super::muster::{Muster, Strength};
use super::plan::Plan;
use super::standing::Standing;
use super::state::WarState;
use crate::games::clash::Clash;
use crate::games::logic::{Plain, log};
use crate::metric::Side::{Attacker, Defender};
use crate::metric::{BySide, Side, Tier};
use crate::scenario::Loader;

struct War {
    plan: Plan,
    state: WarState<Plain>,
}

impl War {
    fn new(more: &str) -> Self {
        let text = format!(
            "system = 'clash'\nwar.max_battles = 9\n{more}\n\
             attacker.general.strategy = 4\nattacker.general.will = 4\n\
             defender.general.strategy = 4\ndefender.general.will = 4"
        );
        let scenario = Loader::new().parse("war", text).unwrap_or_else(|error| panic!("{error}"));
        let plan = Clash::check(&scenario.cell(0).view()).unwrap().plan;
        Self { state: plan.start, plan }
    }

    fn muster(&self) -> Muster<Plain> {
        Muster::new(Plain, &self.plan, &self.state)
    }

    fn strength(&self, side: Side) -> Strength<Plain> {
        self.muster().strengths[side]
    }

    fn pools(&self) -> [i32; 2] {
        Side::BOTH.map(|side| self.strength(side).pools[0])
    }

    /// A Light defeat, after which every event that is due happens.
    fn end_battle(&mut self, loser: Side, rallied: bool) -> Verdict<Plain> {
        let (defeat, costs) = (Some((loser, Tier::Light)), BySide([Cost::default(); 2]));
        let ending = Ending::new(&self.muster().strengths, defeat, rallied, costs);
        self.state.advance(Plain, &self.plan, &ending, |is_due, _| is_due)
    }

    /// The attacker's first pool in this battle, and after each of these defeats.
    fn pools_through<const N: usize>(mut self, losers: [Side; N]) -> Vec<i32> {
        let first = self.pools()[0];
        let after = |loser| {
            self.end_battle(loser, true);
            self.pools()[0]
        };
        [first].into_iter().chain(losers.map(after)).collect()
    }
}

#[test]
fn a_modifier_affects_its_side_the_enemy_or_both() {
    let pools = |who| {
        War::new(&format!("attacker.modifiers.Mud = {{ dice = -1, affects = '{who}' }}")).pools()
    };
    assert_eq!(["own", "enemy", "both"].map(pools), [[3, 4], [4, 3], [3, 3]]);
}

#[test]
fn lasts_limits_only_the_effects_of_a_roll() {
    let war = War::new(
        "attacker.npcs = 1
         attacker.modifiers.Reserve = { lasts = 'refights', dice = 1, successes = 2, damage = 3, rally_dice = -9, die_of_fate = 1 }",
    );
    let Strength { pools, successes, damage, rally, .. } = war.strength(Attacker);
    // A refight's winner has Choice of Field too.
    assert_eq!((pools, successes, damage, rally), ([4, 7, 5], [0, 2], [0, 3], [4, 1]));
    assert_eq!(war.muster().die_of_fate(Plain, Attacker, 0), 1);
}

#[test]
fn a_bodyguard_covers_only_those_named() {
    let war = War::new(
        "attacker.npcs = ['Ida', 'Tam']\nattacker.modifiers.Guard = { die_of_fate = 2, npcs = ['tam'] }",
    );
    assert_eq!([0, 1].map(|npc| war.muster().die_of_fate(Plain, Attacker, npc)), [0, 2]);
}

#[test]
fn a_modifier_counts_once_for_each_up_to_its_limit() {
    let war = War::new("attacker.modifiers.Hunger = { dice = -1, per = 'fought', at_most = 2 }");
    assert_eq!(war.pools_through([Attacker, Defender, Attacker]), [4, 3, 2, 2]);
}

#[test]
fn conditions_see_the_war_so_far() {
    let pools = |condition| {
        War::new(&format!("attacker.modifiers.X = {{ dice = 1, needs = ['{condition}'] }}"))
            .pools_through([Defender, Attacker, Defender])
    };
    assert_eq!(pools("own.won_last"), [4, 5, 4, 5]);
    assert_eq!(pools("own.wins > enemy.wins"), [4, 5, 4, 5]);
    assert_eq!(pools("own.last_tier = light"), [4, 4, 5, 4]);
    assert_eq!(pools("2 >= battle"), [5, 5, 4, 4]);
}

#[test]
fn a_rule_of_the_users_own_hides_a_fact_and_a_change() {
    let war = War::new(
        "rules.modifiers = { wins = 0, loses_war = 1 }
         rules.events.x = { for = 'attacker', needs = ['own.wins'], own.loses_war = true }
         attacker.wins = true",
    );
    assert_eq!(war.pools_through([Attacker]), [4, 5]);
}

#[test]
fn every_events_condition_is_judged_before_any_applies() {
    let war = War::new(
        "rules.events.first = { own.home_territory = true }
         rules.events.second = { needs = ['own.home_territory'], own.wound_dice = 1 }",
    );
    assert_eq!(war.pools_through([Defender, Defender]), [4, 6, 5]);
}

#[test]
fn changes_to_troops_multiply_and_those_to_wounds_are_summed() {
    let mut war = War::new(
        "rules.events.a.own = { troops = '-50%', wound_dice = -3 }
         rules.events.b.enemy = { troops = '+20%', wound_dice = 1 }
         attacker.wound_dice = 3",
    );
    war.end_battle(Defender, true);
    assert_eq!(war.state.share.0.map(log::amount), [0.6; 2]);
    assert_eq!(war.state.wound_dice.0, [1, 0]);
}

#[test]
fn only_the_change_in_units_that_took_effect_is_carried() {
    let mut war = War::new(
        "rules.events.plague = { needs = ['battle = 1'], own.dragons = -3 }
         attacker.dragons = 1\nwar.from.3.attacker.dragons = 4",
    );
    let counts = [(); 2].map(|()| {
        war.end_battle(Defender, true);
        Standing::before_battle(Plain, &war.plan, &war.state).units(Attacker, 0)
    });
    assert_eq!(counts, [0, 3]);
}

#[test]
fn a_flag_that_an_event_sets_holds_until_a_later_override() {
    let war = War::new(
        "rules.events.advance = { needs = ['battle = 1'], own.home_territory = true }
         war.from.1.attacker.home_territory = false
         war.battle.3.attacker.home_territory = false
         war.from.5.attacker.home_territory = false",
    );
    assert_eq!(war.pools_through([Defender; 5]), [4, 6, 4, 6, 4, 4]);
}

#[test]
fn a_war_that_both_sides_give_up_is_undecided_unless_one_is_scattered_first() {
    let end = |rallied| {
        let verdict =
            War::new("rules.events.peace.own.loses_war = true").end_battle(Defender, rallied);
        (verdict.is_over, verdict.winner())
    };
    assert_eq!([true, false].map(end), [(true, None), (true, Some(Attacker))]);
}

#[test]
fn artha_in_an_override_counts_in_each_battle_that_it_covers() {
    let war = War::new(
        "attacker.general.persona = 1
         war.from.3.attacker.general.persona = 2
         war.battle.4.attacker.general.doubled = true",
    );
    assert_eq!(war.pools_through([Defender; 4]), [5, 4, 6, 10, 6]);
}
