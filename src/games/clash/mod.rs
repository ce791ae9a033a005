//! Clash of Kings: one opposed Strategy roll decides a battle.
//!
//! [`Plan`] is a checked battle with no names in it. The simulator, the exact solver and the walk
//! each play a plan in their own way, and share only the pure functions of the rules.

mod advice;
mod narrate;
mod play;
mod rules;
mod simulate;
mod solve;
mod walk;

use std::sync::Arc;

use super::{
    Battle, Book, Breakpoints, Describe, Doubt, Edit, Entry, Evaluate, Examine, Extent,
    Fingerprint, Game, Narrate, Sheet, Story, Suspicion, WhatIf, take_steps,
};
use crate::dice::sliced::Simulator;
use crate::metric::{BySide, Metric, Side};
use crate::setting::{Key, Problem, View};
use crate::text::path::Path;
use advice::{doubts, suspicions, what_ifs};
use play::ClashBook;
use rules::keys;
use rules::losses::Losses;
use rules::outcomes::Outcomes;
use rules::plan::Plan;
use rules::pool::PoolRules;
use rules::roster::Roster;
use rules::situation::Situation;
use walk::Position;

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

    fn hard_to_solve(&self) -> &'static str {
        "too many linked tests, units, refights and Artha together"
    }

    fn check(&self, scenario: &View) -> Result<Arc<dyn Battle>, Problem> {
        Ok(Arc::new(Clash::check(scenario)?))
    }

    fn doubts(&self, scenario: &View) -> Vec<Doubt> {
        Clash::check(scenario).map(|clash| doubts::find(&clash, scenario)).unwrap_or_default()
    }

    fn what_ifs(&self, scenario: &View) -> Vec<WhatIf> {
        Clash::check(scenario).map(|clash| what_ifs::find(&clash, scenario)).unwrap_or_default()
    }

    fn bonus_dice(&self, scenario: &View, side: Side, dice: u32) -> Option<Vec<Edit>> {
        what_ifs::bonus_dice(scenario, side, dice)
    }
}

/// A plan, with the names and circumstances that explain it.
#[derive(Debug)]
struct Clash {
    plan: Plan,
    pool_rules: PoolRules,
    losses: Losses,
    rosters: BySide<Roster>,
    /// For each of the plan's stages.
    situations: Vec<BySide<Situation>>,
}

impl Clash {
    fn start(&self) -> Position<'_> {
        Position::new(&self.plan, &mut |_, _| {})
    }
}

impl Battle for Clash {}

impl Evaluate for Clash {
    fn metrics(&self) -> Vec<Metric> {
        Outcomes::new(&self.plan, ()).rows(self).into_iter().map(|(metric, ())| metric).collect()
    }

    fn is_war(&self) -> bool {
        self.plan.war.is_some()
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.plan)
    }

    fn simulator(&self, given: Option<&Metric>) -> Simulator<'_> {
        simulate::simulator(self, given.and_then(Metric::winner))
    }

    fn solving_steps(&self) -> f64 {
        solve::steps(&self.start())
    }

    fn solve(
        &self,
        extent: Extent,
        given: Option<&Metric>,
        steps_left: &mut f64,
    ) -> Option<Vec<f64>> {
        if extent == Extent::War && self.is_war() {
            return None;
        }
        take_steps(self.solving_steps(), steps_left)?;
        let Some(winner) = given.and_then(Metric::winner) else {
            return Some(
                solve::solve(&self.start()).rows(self).into_iter().map(|row| row.1).collect(),
            );
        };
        let (outcomes, given) = solve::solve_with_fates(&self.start());
        let mut given =
            given[winner].clone().unwrap_or_else(|| Outcomes::of_battle(&self.plan, 0.0));
        given.sides[winner].win = 1.0;
        Some(given.rows(self).into_iter().map(|row| row.1 * outcomes.sides[winner].win).collect())
    }
}

impl Describe for Clash {
    fn sheets(&self) -> BySide<Sheet> {
        BySide::new(|side| self.sheet(side))
    }

    fn own_sheet(&self, side: Side) -> Sheet {
        self.players_sheet(side)
    }

    fn figures(&self) -> Vec<(&'static str, BySide<u32>)> {
        let setting = self.plan.first_setting();
        vec![
            ("pool", BySide::new(|side| self.plan.opening_pool(side))),
            ("steadfastness", BySide::new(|side| self.muster(setting, side).steadfastness())),
        ]
    }
}

impl Narrate for Clash {
    fn narrate(&self, seed: u64) -> Story {
        let mut book = ClashBook::new(self, seed);
        // Only the end refuses `roll`.
        while book.enter(&Entry::Roll).is_ok() {}
        book.story()
    }

    fn book(&self, seed: u64) -> Result<Box<dyn Book + '_>, Problem> {
        Ok(Box::new(ClashBook::new(self, seed)))
    }
}

impl Examine for Clash {
    fn suspicions(&self) -> Vec<Suspicion> {
        suspicions::find(self)
    }

    fn breakpoints(&self, path: &Path) -> Option<Breakpoints> {
        self.numbers_breakpoints(path)
    }
}
