//! A cell's battle or, where something is unknown, the weighted set of those that it may be.
//!
//! No game knows of this: each is handed one case at a time.

mod cases;
mod layout;

use std::ops::Deref;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Unknown;
use crate::games::{Battle, Breakpoints, Fingerprint, Game, Narrator, Playthrough, Story};
use crate::metric::Metric;
use crate::setting::{Problem, Settings};
use crate::text::escape::set_option;
use crate::text::path::Path;
pub(crate) use cases::{Case, Cases};

/// It answers for the whole set where it has a method of its own. What else is asked of it, such as
/// a side's sheet, is answered by its likeliest battle.
#[derive(Clone, Debug)]
pub(crate) struct Mixture {
    likeliest: Arc<dyn Battle>,
    cases: Option<Arc<Cases>>,
}

impl Deref for Mixture {
    type Target = dyn Battle;

    fn deref(&self) -> &Self::Target {
        &*self.likeliest
    }
}

impl From<Arc<dyn Battle>> for Mixture {
    fn from(battle: Arc<dyn Battle>) -> Self {
        Self { likeliest: battle, cases: None }
    }
}

impl Mixture {
    /// Checks every battle that `settings` can come to.
    pub(super) fn new(
        game: &'static dyn Game,
        settings: &Settings,
        unknowns: Vec<Arc<Unknown>>,
    ) -> Result<Self, Problem> {
        if unknowns.is_empty() {
            return cases::check(game, settings).map(Self::from);
        }
        let cases = Cases::new(game, settings, unknowns)?;
        Ok(Self { likeliest: cases.likeliest().battle.clone(), cases: Some(cases.into()) })
    }

    /// `None` if nothing is unknown.
    pub(crate) fn cases(&self) -> Option<&Cases> {
        self.cases.as_deref()
    }

    /// Its cases, if they are more than one battle.
    pub(crate) fn several(&self) -> Option<&Cases> {
        self.cases().filter(|cases| cases.all.len() > 1)
    }

    pub(crate) fn unknowns(&self) -> &[Arc<Unknown>] {
        self.cases().map_or(&[], |cases| &cases.unknowns)
    }

    /// Each different battle that it may be.
    pub(crate) fn battles(&self) -> impl Iterator<Item = &dyn Battle> {
        let cases = self.cases().into_iter().flat_map(|cases| &cases.all);
        let sure = self.cases.is_none().then_some(&self.likeliest);
        cases.map(|case| &case.battle).chain(sure).map(|battle| &**battle)
    }

    /// The metrics of any of its battles.
    pub(crate) fn metrics(&self) -> Vec<Metric> {
        self.several().map_or_else(|| self.likeliest.metrics(), |cases| cases.metrics.to_vec())
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        self.several().map_or_else(|| self.likeliest.fingerprint(), |cases| cases.print.clone())
    }

    pub(crate) fn solving_steps(&self) -> f64 {
        self.battles().map(|battle| battle.solving_steps()).sum()
    }

    /// Where any of its battles changes. Unknowns that were merged into one battle may part again
    /// along `path`, so then there is no telling.
    pub(crate) fn breakpoints(&self, path: &Path) -> Option<Breakpoints> {
        /// A search tries about a dozen values for each.
        const MOST_WAYS: usize = 16;
        if self.cases().is_some_and(|cases| cases.combinations() > cases.all.len()) {
            return None;
        }
        let mut each = self.battles().map(|battle| battle.breakpoints(path, MOST_WAYS));
        let first = each.next()??;
        each.try_fold(first, |mut all, more| {
            let more = more?;
            all.values.extend(more.values);
            all.is_complete &= more.is_complete;
            Some(all)
        })
    }

    /// Each unknown, with the index of the value that [`Self::narrate`] draws for it.
    pub(crate) fn drawn(&self, seed: u64) -> Vec<(&Unknown, usize)> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        // The battle's own dice start from the same seed, so these are taken from far beyond them.
        random.jump();
        let draw = |chances: &[f64], mut left: f64| {
            let passed = chances[..chances.len() - 1].iter().take_while(|&chance| {
                left -= chance;
                left >= 0.0
            });
            passed.count()
        };
        let unknowns = self.unknowns().iter();
        unknowns.map(|unknown| (&**unknown, draw(&unknown.chances, random.random()))).collect()
    }

    /// Draws the unknowns, says what they were, and plays that battle die by die.
    pub(crate) fn narrate(&self, seed: u64) -> Story {
        let Some(cases) = self.cases() else { return self.likeliest.narrate(seed) };
        let values: Vec<_> = self.drawn(seed).iter().map(|&(_, value)| value).collect();
        let mut story = cases.battle_at(&values).narrate(seed);
        let mut narrator = Narrator::new(seed);
        narrator.scene("What was unknown");
        cases.in_words(&values).for_each(|line| narrator.say(line));
        story.scenes.splice(0..0, narrator.finish(String::new()).scenes);
        story
    }

    /// A real battle hangs on the table's dice, so no unknown is ever chosen for the user.
    pub(crate) fn playthrough(&self, seed: u64) -> Result<Box<dyn Playthrough + '_>, Problem> {
        let playthrough = self.likeliest.playthrough(seed)?;
        let pin = |unknown: &Arc<Unknown>| {
            set_option(&format!("{}={}", unknown.axis.heading(), unknown.axis.label(0)))
        };
        match &self.unknowns().iter().map(pin).collect::<Vec<_>>()[..] {
            [] => Ok(playthrough),
            pins => Err(Problem::new("this battle has unknowns, and must be known to be played")
                .help(format!("pin each to its true value, as in {}", pins.join(" ")))),
        }
    }
}
