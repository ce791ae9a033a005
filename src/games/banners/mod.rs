//! Banner conflicts: the side with more victory points wins, and the odds come from what is unknown.
//!
//! As in a clash, the simulator, the solver and the narrator each play a nameless [`plan::Plan`].

mod advice;
mod narrate;
mod rules;
mod simulate;
mod solve;

use std::sync::{Arc, OnceLock};

use super::condition::Fact;
use super::{
    Battle, Describe, Evaluate, Examine, Extent, Fingerprint, Game, Lint, Narrate, Playthrough,
    Sheet, Story, Suspicion, WhatIf, take_steps,
};
use crate::dice::Chance;
use crate::dice::sliced::Simulator;
use crate::metric::{BySide, Metric, Side};
use crate::setting::{Key, Problem, Settings, View};
use crate::text::path::Name;
use advice::{lints, misspellings, suspicions, what_ifs};
use rules::keys;
use rules::outcomes::Outcomes;
use rules::plan::{Plan, Weighted};
use rules::scores::Scores;

#[derive(Debug)]
pub(crate) struct Banners;

impl Game for Banners {
    fn system(&self) -> &'static str {
        "banners"
    }

    fn title(&self) -> &'static str {
        "Banner conflict"
    }

    fn keys(&self) -> &'static Key {
        &keys::SCENARIO
    }

    fn even_fight(&self) -> &'static str {
        r#"system = "banners"
           attacker = { banners = 2, region = "Westmarch" }
           defender = { banners = 2, region = "Eastmarch" }"#
    }

    fn hard_to_solve(&self) -> &'static str {
        "too many players for this many counts of banners"
    }

    fn check(&self, scenario: &View) -> Result<Arc<dyn Battle>, Problem> {
        Ok(Arc::new(Conflict::check(scenario)?))
    }

    fn misspellings(&self, cells: &mut dyn Iterator<Item = Settings>) -> Vec<Problem> {
        misspellings::find(cells)
    }

    fn facts(&self, scenario: &View) -> Vec<Fact<()>> {
        rules::modifiers::vocabulary(scenario).listed()
    }

    fn what_ifs(&self, scenario: &View) -> Vec<WhatIf> {
        what_ifs::find(scenario)
    }
}

/// A plan, with its names.
#[derive(Debug)]
struct Conflict {
    plan: Plan,
    names: BySide<String>,
    players: BySide<Vec<Name>>,
    /// The parts of the plan's banners.
    own_banners: BySide<Weighted<u32>>,
    allies: BySide<Vec<Ally>>,
    /// Worked out on first use, since merely checking a cell does not need it.
    scores: OnceLock<Scores>,
}

/// A house that may come.
#[derive(Debug)]
struct Ally {
    name: Name,
    banners: u32,
    chance: Chance,
}

impl Conflict {
    fn scores(&self) -> &Scores {
        self.scores.get_or_init(|| Scores::new(&self.plan))
    }
}

impl Battle for Conflict {}

impl Evaluate for Conflict {
    fn metrics(&self) -> Vec<Metric> {
        Outcomes::new(self, ()).rows(self).into_iter().map(|(metric, ())| metric).collect()
    }

    fn is_war(&self) -> bool {
        false
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.plan)
    }

    fn simulator(&self, given: Option<&Metric>) -> Simulator<'_> {
        simulate::simulator(self, given.and_then(Metric::winner))
    }

    fn solving_steps(&self) -> f64 {
        solve::steps(&self.plan)
    }

    fn solve(&self, _: Extent, given: Option<&Metric>, steps_left: &mut f64) -> Option<Vec<f64>> {
        take_steps(self.solving_steps(), steps_left)?;
        let outcomes = match given.and_then(Metric::winner) {
            Some(winner) => solve::fates_in_wins(self, winner),
            None => solve::solve(self),
        };
        Some(outcomes.rows(self).into_iter().map(|(_, chance)| chance).collect())
    }
}

impl Describe for Conflict {
    fn sheets(&self) -> BySide<Sheet> {
        BySide::new(|side| self.sheet(side))
    }

    fn own_sheet(&self, side: Side) -> Sheet {
        self.players_sheet(side)
    }

    fn figures(&self) -> Vec<(&'static str, BySide<u32>)> {
        Vec::new()
    }
}

impl Narrate for Conflict {
    fn narrate(&self, seed: u64) -> Story {
        narrate::narrate(self, seed)
    }

    fn playthrough(&self, _seed: u64) -> Result<Box<dyn Playthrough + '_>, Problem> {
        Err(Problem::new("a banner conflict has no dice to enter")
            .help("`warodds roll` settles what is left to chance"))
    }
}

impl Examine for Conflict {
    fn lints(&self, scenario: &View) -> Vec<Lint> {
        lints::find(scenario)
    }

    fn suspicions(&self) -> Vec<Suspicion> {
        suspicions::find(self)
    }
}
