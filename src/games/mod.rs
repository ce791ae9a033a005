//! What a set of rules gives the rest of the program.
//!
//! Everything from the scenario loader on reaches a game through [`Game`] and the [`Battle`] that it
//! makes, so another game is one more folder and one line in `scenario::GAMES`.

pub(crate) mod banners;
pub(crate) mod clash;
pub(crate) mod condition;
mod logic;
mod modifier;
mod modifier_keys;
mod play;
mod sheet;
mod story;
mod suspicion;
mod tie;
mod what_if;

use std::fmt::Debug;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use crate::dice::sliced::Simulator;
use crate::metric::{BySide, Metric, Scope, Side};
use crate::setting::{Key, Kind, Problem, Role, Settings, Value, View};
use crate::text::path::Path;
use condition::Fact;
pub(crate) use play::{Chances, Entry, MetricOdds, Playthrough, Question, Takes};
pub(crate) use sheet::{Breakdown, Line, Sheet};
pub(crate) use story::{Face, Narrator, Scene, Story};
pub(crate) use suspicion::{Breakpoints, Suspicion, Test};
pub(crate) use tie::Tie;
pub(crate) use what_if::{Edit, Shift, Spending, WhatIf};

/// The most battles that one cell may simulate.
pub(crate) const MAX_BATTLES: u64 = 10_000_000_000_000;

/// A set of rules.
pub(crate) trait Game: Debug + Send + Sync {
    /// The value of `system` that chooses it.
    fn system(&self) -> &'static str;

    fn title(&self) -> &'static str;

    /// The keys that all of its scenarios have, as one table. A scenario may declare more.
    fn keys(&self) -> &'static Key;

    /// A scenario of equal forces, for a user who has no file to start from.
    fn even_fight(&self) -> &'static str;

    /// What a battle has too much of, when its exact odds are out of reach.
    fn hard_to_solve(&self) -> &'static str;

    /// Checks one cell's values against each other, once, so that nothing later has to.
    fn check(&self, scenario: &View) -> Result<Arc<dyn Battle>, Problem>;

    /// The names that look misspelt in some cells of one scenario. Each is looked at only once.
    fn misspellings(&self, _cells: &mut dyn Iterator<Item = Settings>) -> Vec<Problem> {
        Vec::new()
    }

    /// All that the conditions of a scenario can ask about, even if it does not pass its check.
    fn facts(&self, scenario: &View) -> Vec<Fact<()>>;

    /// What each side of a checked cell could gain or lose, one thing at a time.
    fn what_ifs(&self, scenario: &View) -> Vec<WhatIf>;

    /// When a side spends what it holds through a war. `None` if it has no such choice to make.
    fn spending(&self, _scenario: &View, _side: Side) -> Option<Spending> {
        None
    }

    /// What gives a side this many more dice, unless the game has none or that passes a limit.
    fn bonus_dice(&self, _scenario: &View, _side: Side, _dice: u32) -> Option<Vec<Edit>> {
        None
    }
}

/// One checked cell: a battle, or a war of several. Each part of it serves one kind of caller.
pub(crate) trait Battle:
    Evaluate + Describe + Narrate + Examine + Debug + Send + Sync
{
}

/// For the engine, which gets the odds.
pub(crate) trait Evaluate {
    /// Every metric that it defines, in the order of all results.
    fn metrics(&self) -> Vec<Metric>;

    fn is_war(&self) -> bool;

    /// Equal for two cells of a game only if they have the same results, whatever their names.
    fn fingerprint(&self) -> Fingerprint;

    /// What plays its batches. For `given`, see [`Self::solve`]: the same seed plays the same
    /// battles whatever is given.
    fn simulator(&self, given: Option<&Metric>) -> Simulator<'_>;

    /// Roughly the multiplications that solving the battle takes: for a war, its first.
    fn solving_steps(&self) -> f64;

    /// The exact chance of each metric in order, those of `extent` at least. It takes its work from
    /// `steps_left`, and gives `None` if that would run out.
    ///
    /// With `given`, a chance is that of the metric and `given` together, and only some rows are
    /// filled in. For a battle's win, those are the win itself and the characters' fates. For a
    /// war's result, they are the rows that [`Metric::can_be_given`] accepts; an undecided war goes
    /// with the same rows as a decided one.
    fn solve(
        &self,
        extent: Extent,
        given: Option<&Metric>,
        steps_left: &mut f64,
    ) -> Option<Vec<f64>>;
}

/// Which of a battle's metrics an answer must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Extent {
    /// The first three: each side's win, and the draw.
    Wins,
    /// All that are about the battle: for a war, its first.
    Battle,
    /// Only a war's first three: each side's win of it, and its being undecided.
    WarWins,
    War,
}

impl Extent {
    /// The least that a metric needs.
    pub(crate) fn of(metric: &Metric) -> Self {
        match (metric, metric.scope()) {
            (Metric::Win(_) | Metric::Draw, _) => Self::Wins,
            (_, Scope::Battle) => Self::Battle,
            (Metric::WarWin(_) | Metric::WarUndecided | Metric::WarDecided, _) => Self::WarWins,
            (_, Scope::War) => Self::War,
        }
    }
}

/// For reports, which show what the odds come from.
pub(crate) trait Describe {
    /// Each side's strength, line by line. For a war, in its first battle.
    fn sheets(&self) -> BySide<Sheet>;

    /// A side's sheet for its own players. Only its amounts may depend on the enemy: no line's
    /// presence, label or note does.
    fn own_sheet(&self, side: Side) -> Sheet;

    /// The numbers that sum up each side, such as `pool`. Far cheaper than sheets.
    fn figures(&self) -> Vec<(&'static str, BySide<u32>)>;
}

/// For `roll` and `play`.
pub(crate) trait Narrate {
    /// Plays it once, die by die.
    fn narrate(&self, seed: u64) -> Story;

    /// Begins playing it with the table's own dice. `seed` is for those that the table leaves
    /// to it. Refused if the game has no dice.
    fn playthrough(&self, seed: u64) -> Result<Box<dyn Playthrough + '_>, Problem>;
}

/// For warnings, and for `review` and `solve`, which try other values.
pub(crate) trait Examine {
    /// What is legal but probably not meant, in the `scenario` that it was made from.
    fn lints(&self, scenario: &View) -> Vec<Lint>;

    /// What a review of its rules should measure, beyond readings and modifiers.
    fn suspicions(&self) -> Vec<Suspicion>;

    /// Where it changes along a path, if that has too many values to try and few that matter.
    /// It follows up to `most_ways` for a war to go, each of which adds some.
    fn breakpoints(&self, _path: &Path, _most_ways: usize) -> Option<Breakpoints> {
        None
    }
}

/// Something legal in a scenario that deserves a word.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Lint {
    /// A value that has no effect: a warning if that is so in every cell.
    NoEffect(Problem),
    /// A warning if any cell has it.
    LikelyMistake(Problem),
}

impl Lint {
    /// Notes that `name` does nothing `because`, if the scenario bothers to set it.
    pub(crate) fn if_set(table: &View, name: &str, because: &str) -> Option<Self> {
        table
            .changes(name)
            .then(|| Self::NoEffect(table.problem(name, format!("no effect: {because}"))))
    }
}

/// All the bytes that a value hashes, kept whole so that equal prints mean equal values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint(Vec<u8>);

impl Fingerprint {
    pub(crate) fn of(value: &impl Hash) -> Self {
        let mut print = Self(Vec::with_capacity(512));
        value.hash(&mut print);
        print
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }
}

impl Hasher for Fingerprint {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// A short digest, which two prints may share.
    fn finish(&self) -> u64 {
        foldhash::quality::FixedState::default().hash_one(&self.0)
    }
}

/// Takes `steps` from `steps_left`, unless there are too few.
pub(crate) fn take_steps(steps: f64, steps_left: &mut f64) -> Option<()> {
    (steps <= *steps_left).then(|| *steps_left -= steps)
}

/// A game's own keys, after those that every scenario has.
pub(crate) fn scenario_keys(own: Vec<Key>) -> Key {
    let common = [
        caption().help("The title of reports and charts. By default, the file's stem."),
        Key::whole("battles", "battles", 1, MAX_BATTLES as i64)
            .default(Value::Whole(1_000_000))
            .help("Battles (or wars) to simulate for each grid cell."),
        Key::whole("seed", "seed", 0, i64::MAX)
            .default(Value::Whole(1))
            .help("The same seed gives the same results."),
    ];
    Key::table("", "", common.map(|key| key.role(Role::Caption)).into_iter().chain(own).collect())
}

/// A `name` key that only labels something.
pub(crate) fn caption() -> Key {
    Key::new("name", "name", Kind::Text).role(Role::Caption)
}
