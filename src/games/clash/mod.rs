//! Clash of Kings: one opposed Strategy roll decides a battle.
//!
//! [`plan::Plan`] is a checked battle with no names in it. The simulator, the exact solver and the
//! narrator each play a plan in their own way, and share only the pure functions of the rules.

mod advice;
mod narrate;
mod rules;
mod simulate;
mod solve;

use std::sync::Arc;

use super::{
    Battle, Breakpoints, Counts, Doubt, Edit, Fingerprint, Game, Modifier, Sheet, Story, Suspicion,
};
use crate::dice::sliced::Batch;
use crate::metric::{BySide, Metric, Side};
use crate::setting::{Key, Problem, View};
use crate::text::path::Path;
use advice::{doubts, modifiers, suspicions};
use rules::army::{Army, Posture};
use rules::keys;
use rules::outcomes::Outcomes;
use rules::plan::Plan;
use rules::pool::PoolRules;

#[derive(Debug)]
pub(crate) struct ClashOfKings;

impl Game for ClashOfKings {
    fn system(&self) -> &'static str {
        "clash"
    }

    fn title(&self) -> &'static str {
        "Clash of Kings"
    }

    fn keys(&self) -> &'static Key {
        &keys::SCENARIO
    }

    fn even_fight(&self) -> &'static str {
        r#"system = "clash"
           attacker.general = { strategy = "B4", will = 4 }
           defender.general = { strategy = "B4", will = 4 }"#
    }

    fn check(&self, scenario: &View) -> Result<Arc<dyn Battle>, Problem> {
        Ok(Arc::new(Clash::check(scenario)?))
    }

    fn doubts(&self, scenario: &View) -> Vec<Doubt> {
        doubts::find(scenario)
    }

    fn modifiers(&self, scenario: &View) -> Vec<Modifier> {
        modifiers::find(scenario)
    }

    fn bonus_dice(&self, scenario: &View, side: Side, dice: u32) -> Option<Vec<Edit>> {
        modifiers::bonus_dice(scenario, side, dice)
    }
}

/// A plan, with the names and circumstances that explain it.
#[derive(Debug)]
struct Clash {
    plan: Plan,
    pool_rules: PoolRules,
    armies: BySide<Army>,
    /// How the armies stand in each of the plan's stages.
    postures: Vec<BySide<Posture>>,
}

impl Battle for Clash {
    fn metrics(&self) -> Vec<Metric> {
        Outcomes::new(&self.plan, ()).rows(self).into_iter().map(|(metric, ())| metric).collect()
    }

    fn is_war(&self) -> bool {
        self.plan.max_battles.is_some()
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.plan)
    }

    fn simulate(&self, batch: Batch, only_won_by: Option<Side>) -> Counts {
        simulate::simulate(self, batch, only_won_by)
    }

    fn check_solvable(&self) -> Result<(), Problem> {
        solve::check_solvable(&self.plan)
    }

    fn solving_steps(&self) -> f64 {
        solve::steps(&self.plan)
    }

    fn solve(&self) -> Vec<f64> {
        solve::solve(&self.plan).rows(self).into_iter().map(|(_, chance)| chance).collect()
    }

    fn solve_first_battle(&self) -> Vec<f64> {
        // Past this, solving would take longer than the simulation that it refines.
        if !self.is_war() || self.solving_steps() > 1e8 {
            return Vec::new();
        }
        let outcomes = Outcomes { war: None, ..solve::solve(&self.plan) };
        outcomes.rows(self).into_iter().map(|(_, chance)| chance).collect()
    }

    fn solve_fates(&self, winner: Side) -> Vec<(Metric, f64)> {
        let rows = solve::fates_given(&self.plan, winner).rows(self);
        rows.into_iter().filter(|(metric, _)| metric.is_fate()).collect()
    }

    fn sheets(&self) -> BySide<Sheet> {
        BySide::new(|side| self.sheet(side))
    }

    fn figures(&self) -> Vec<(&'static str, BySide<u32>)> {
        vec![
            ("pool", BySide::new(|side| self.plan.opening_pool(side))),
            ("steadfastness", BySide::new(|side| self.armies[side].steadfastness.total())),
        ]
    }

    fn narrate(&self, seed: u64) -> Story {
        narrate::narrate(self, seed)
    }

    fn suspicions(&self) -> Vec<Suspicion> {
        suspicions::find(self)
    }

    fn breakpoints(&self, path: &Path) -> Option<Breakpoints> {
        self.numbers_breakpoints(path)
    }
}
