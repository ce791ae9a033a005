//! Clash of Kings: one opposed Strategy roll decides a battle.
//!
//! [`Plan`] is a checked battle or war. The simulator, the exact solver and the walk each roll its
//! dice in their own way, and share the `rules` for all else.

mod advice;
mod narrate;
mod play;
mod rules;
mod simulate;
mod solve;
mod walk;

use std::sync::{Arc, OnceLock};

use super::condition::Fact;
use super::logic::Plain;
use super::{
    Battle, Breakpoints, Describe, Edit, Entry, Evaluate, Examine, Extent, Fingerprint, Game, Lint,
    Narrate, Playthrough, Sheet, Spending, Story, Suspicion, WhatIf, take_steps,
};
use crate::dice::sliced::Simulator;
use crate::metric::{BySide, Metric, Side};
use crate::setting::{Key, Problem, View};
use crate::text::path::{Name, Path};
use advice::{lints, spending, suspicions, what_ifs};
use play::ClashPlaythrough;
use rules::facts::Names;
use rules::keys;
use rules::muster::Reckoning;
use rules::outcomes::Outcomes;
use rules::plan::{Plan, Round};
use rules::roster::Roster;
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

    fn facts(&self, scenario: &View) -> Vec<Fact<()>> {
        Names::new(scenario).vocabulary().listed()
    }

    fn what_ifs(&self, scenario: &View) -> Vec<WhatIf> {
        Clash::check(scenario).map(|clash| what_ifs::find(&clash, scenario)).unwrap_or_default()
    }

    fn spending(&self, scenario: &View, side: Side) -> Option<Spending> {
        spending::find(&Clash::check(scenario).ok()?.plan, scenario, side)
    }

    fn bonus_dice(&self, scenario: &View, side: Side, dice: u32) -> Option<Vec<Edit>> {
        what_ifs::bonus_dice(scenario, side, dice)
    }
}

/// A plan, with the names that explain it.
#[derive(Debug)]
struct Clash {
    plan: Plan,
    rosters: BySide<Roster>,
    /// The keys of the rules' modifiers, fortifications and kinds of unit, in order.
    modifier_keys: Vec<Name>,
    fortifications: Vec<Name>,
    unit_kinds: Vec<Name>,
    solving_steps: OnceLock<f64>,
}

impl Clash {
    fn start(&self) -> Position<'_> {
        Position::new(&self.plan, self.plan.start, &mut |_, _| {})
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
        self.plan.fingerprint()
    }

    fn simulator(&self, given: Option<&Metric>) -> Simulator<'_> {
        simulate::simulator(self, given)
    }

    fn solving_steps(&self) -> f64 {
        *self.solving_steps.get_or_init(|| solve::steps(&self.start()))
    }

    fn solve(
        &self,
        extent: Extent,
        given: Option<&Metric>,
        steps_left: &mut f64,
    ) -> Option<Vec<f64>> {
        take_steps(self.solving_steps(), steps_left)?;
        let outcomes = solve::solve(&self.start(), extent, given, steps_left)?;
        Some(outcomes.rows(self).into_iter().map(|(_, chance)| chance).collect())
    }
}

impl Describe for Clash {
    fn sheets(&self) -> BySide<Sheet> {
        BySide::new(|side| self.lineup(&self.plan.start, side).sheet())
    }

    fn own_sheet(&self, side: Side) -> Sheet {
        self.lineup(&self.plan.start, side).own_sheet()
    }

    fn figures(&self) -> Vec<(&'static str, BySide<u32>)> {
        let (muster, reckoning) =
            (self.plan.first_muster(), Reckoning::new(Plain, &self.plan, &self.plan.start));
        vec![
            (
                "pool",
                BySide::new(|side| muster.strengths[side].pools[Round::First as usize] as u32),
            ),
            ("steadfastness", BySide::new(|side| reckoning.steadfastness(side) as u32)),
        ]
    }
}

impl Narrate for Clash {
    fn narrate(&self, seed: u64) -> Story {
        let mut playthrough = ClashPlaythrough::new(self, seed);
        // Only the end refuses `roll`.
        while playthrough.enter(&Entry::Roll).is_ok() {}
        playthrough.story()
    }

    fn playthrough(&self, seed: u64) -> Result<Box<dyn Playthrough + '_>, Problem> {
        Ok(Box::new(ClashPlaythrough::new(self, seed)))
    }
}

impl Examine for Clash {
    fn lints(&self, scenario: &View) -> Vec<Lint> {
        lints::find(self, scenario)
    }

    fn suspicions(&self) -> Vec<Suspicion> {
        suspicions::find(self)
    }

    fn breakpoints(&self, path: &Path, most_ways: usize) -> Option<Breakpoints> {
        self.troops_breakpoints(path, most_ways)
    }
}
