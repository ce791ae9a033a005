//! The different battles that some unknowns come to, and the chance of each.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::layout;
use crate::games::{Battle, Fingerprint, Game};
use crate::metric::Metric;
use crate::scenario::place::check_entries;
use crate::scenario::unknown::{Unknown, check_combinations};
use crate::setting::{Problem, Settings, Value};
use crate::text::words::grouped;

const MAX_UNKNOWNS: usize = 32;
const MAX_CASES: usize = 1_000;

/// A *combination* is a value for each unknown. They are numbered as a grid's cells are.
#[derive(Debug)]
pub(crate) struct Cases {
    game: &'static dyn Game,
    /// Before anything is drawn.
    settings: Settings,
    pub(crate) unknowns: Vec<Arc<Unknown>>,
    pub(crate) all: Vec<Case>,
    /// For each combination, the index of its case.
    case_of: Vec<u16>,
    /// Those of any case.
    pub(super) metrics: Arc<[Metric]>,
    pub(super) print: Fingerprint,
}

/// One battle, for all the combinations that come to it.
#[derive(Debug)]
pub(crate) struct Case {
    pub(crate) chance: f64,
    pub(crate) battle: Arc<dyn Battle>,
    pub(crate) print: Arc<Fingerprint>,
    pub(crate) metrics: Arc<[Metric]>,
    /// Where each of its metrics stands among the mixture's.
    pub(crate) rows: Arc<[usize]>,
    /// The mixture's rows that it lacks and that are certain in it, such as no dragons wounded.
    pub(crate) certain_rows: Arc<[usize]>,
    /// The first of its combinations, as the index of each unknown's value.
    pub(crate) values: Vec<usize>,
}

/// The battle of some settings in which nothing is unknown.
pub(super) fn check(game: &dyn Game, settings: &Settings) -> Result<Arc<dyn Battle>, Problem> {
    check_entries(settings.keys(), settings.table(), None)?;
    game.check(&settings.view())
}

impl Cases {
    pub(super) fn new(
        game: &'static dyn Game,
        settings: &Settings,
        unknowns: Vec<Arc<Unknown>>,
    ) -> Result<Self, Problem> {
        let mut cases = Self {
            game,
            settings: settings.clone(),
            case_of: vec![0; count_combinations(&unknowns)?],
            unknowns,
            all: Vec::new(),
            metrics: [].into(),
            print: Fingerprint::default(),
        };
        cases.find_battles()?;
        for combination in 0..cases.combinations() {
            let chance = cases.chance_of(combination, None);
            cases.all[usize::from(cases.case_of[combination])].chance += chance;
        }
        cases.metrics = layout::unite(&mut cases.all);
        let parts = cases
            .all
            .iter()
            .map(|case| (case.chance.to_bits(), &case.print, &case.rows, &case.certain_rows));
        cases.print = Fingerprint::of(&("mixture", parts.collect::<Vec<_>>()));
        Ok(cases)
    }

    /// Goes along the longest unknown for each combination of the others, building a battle only
    /// where its game says that it may change.
    fn find_battles(&mut self) -> Result<(), Problem> {
        let longest = self.longest();
        let (stride, length) = (self.stride(longest), self.unknowns[longest].chances.len());
        let mut known = HashMap::new();
        for start in
            (0..self.combinations()).filter(|start| (start / stride).is_multiple_of(length))
        {
            let (mut value, mut changes) = (0, None);
            while value < length {
                let values = self.values_of(start + value * stride);
                let battle = check(self.game, &self.settings_at(&values))
                    .map_err(|problem| self.in_case(problem, &values))?;
                let unknown = &self.unknowns[longest];
                let changes = changes.get_or_insert_with(|| changes_along(unknown, &*battle));
                let alike = same_battle(unknown, value, changes.as_deref());
                let case = self.case_for(battle, values, &mut known)?;
                value = alike.end;
                alike.for_each(|value| self.case_of[start + value * stride] = case);
            }
        }
        Ok(())
    }

    /// The index of the case that a battle is, which is added if it is new.
    fn case_for(
        &mut self,
        battle: Arc<dyn Battle>,
        values: Vec<usize>,
        known: &mut HashMap<(Arc<Fingerprint>, Arc<[Metric]>), u16>,
    ) -> Result<u16, Problem> {
        // A fingerprint has no names in it, but the same battle with other NPCs is another case.
        let (print, metrics) = (Arc::new(battle.fingerprint()), Arc::from(battle.metrics()));
        let next = self.all.len() as u16;
        let case = *known.entry((print.clone(), Arc::clone(&metrics))).or_insert(next);
        if case < next {
            return Ok(case);
        }
        if self.all.len() == MAX_CASES {
            let most = grouped(MAX_CASES as u64);
            let cause =
                format!("the unknowns come to more different battles than the limit of {most}");
            return Err(at_unknown(Problem::new(cause), &self.unknowns[self.longest()])
                .help("give fewer values, such as \"4000, 6000 or 9000\" for a range"));
        }
        if self.all.first().is_some_and(|first| first.battle.is_war() != battle.is_war()) {
            let problem = Problem::new("it is unknown whether this is a war or one battle");
            return Err(
                problem.help("give [war] outside the unknowns, if need be with max_battles = 1")
            );
        }
        let (rows, certain_rows) = Default::default();
        self.all.push(Case { chance: 0.0, battle, print, metrics, rows, certain_rows, values });
        Ok(case)
    }

    fn in_case(&self, mut problem: Problem, values: &[usize]) -> Problem {
        problem.cause = format!("{} (with {})", problem.cause, self.describe(values));
        problem
    }

    fn longest(&self) -> usize {
        let lengths = self.unknowns.iter().map(|unknown| unknown.chances.len());
        lengths.enumerate().max_by_key(|&(_, length)| length).map_or(0, |(index, _)| index)
    }

    pub(super) fn combinations(&self) -> usize {
        self.case_of.len()
    }

    fn stride(&self, unknown: usize) -> usize {
        self.unknowns[unknown + 1..].iter().map(|later| later.chances.len()).product()
    }

    /// Each unknown's index and that of its value, from the last unknown to the first.
    fn digits(&self, combination: usize) -> impl Iterator<Item = (usize, usize)> {
        self.unknowns.iter().enumerate().rev().scan(combination, |left, (index, unknown)| {
            let value = *left % unknown.chances.len();
            *left /= unknown.chances.len();
            Some((index, value))
        })
    }

    fn values_of(&self, combination: usize) -> Vec<usize> {
        let mut values: Vec<_> = self.digits(combination).map(|(_, value)| value).collect();
        values.reverse();
        values
    }

    /// The chance of a combination, given its value of the `known` unknown, if any.
    fn chance_of(&self, combination: usize, known: Option<usize>) -> f64 {
        let drawn = self.digits(combination).filter(|&(unknown, _)| Some(unknown) != known);
        drawn.map(|(unknown, value)| self.unknowns[unknown].chances[value]).product()
    }

    /// The first of those that are likeliest.
    pub(crate) fn likeliest(&self) -> &Case {
        let likelier = |a: &&Case, b: &&Case| b.chance.total_cmp(&a.chance);
        self.all.iter().min_by(likelier).expect("every unknown has a value")
    }

    /// For each value of an unknown, the index and chance of each case once that value is known.
    pub(crate) fn given_each_value(&self, unknown: usize) -> Vec<Vec<(usize, f64)>> {
        let (stride, length) = (self.stride(unknown), self.unknowns[unknown].chances.len());
        let mut by_value = vec![std::collections::BTreeMap::new(); length];
        for (combination, &case) in self.case_of.iter().enumerate() {
            *by_value[combination / stride % length].entry(usize::from(case)).or_default() +=
                self.chance_of(combination, Some(unknown));
        }
        by_value.into_iter().map(Vec::from_iter).collect()
    }

    /// For each unknown, the runs of its values with which the case at `index` can come about.
    pub(crate) fn values_in(&self, index: usize) -> Vec<Vec<Range<usize>>> {
        let mut occurs: Vec<_> =
            self.unknowns.iter().map(|it| vec![false; it.chances.len()]).collect();
        for combination in
            (0..self.combinations()).filter(|&it| usize::from(self.case_of[it]) == index)
        {
            self.digits(combination).for_each(|(unknown, value)| occurs[unknown][value] = true);
        }
        let runs = |occurs: Vec<bool>| {
            let values: Vec<_> = (0..occurs.len()).filter(|&value| occurs[value]).collect();
            values.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len()).collect()
        };
        occurs.into_iter().map(runs).collect()
    }

    /// The values with each unknown at the given index.
    pub(crate) fn settings_at(&self, values: &[usize]) -> Settings {
        let mut settings = self.settings.clone();
        for (unknown, &value) in self.unknowns.iter().zip(values) {
            unknown.axis.apply(value, &mut settings);
        }
        settings
    }

    /// The mean of something over all the combinations, if each has it.
    pub(crate) fn mean_of(&self, number: impl Fn(&Settings) -> Option<f64>) -> Option<f64> {
        let weighted = |combination| {
            let settings = self.settings_at(&self.values_of(combination));
            Some(number(&settings)? * self.chance_of(combination, None))
        };
        (0..self.combinations()).map(weighted).sum()
    }

    /// The very battle of a combination, whose sheet may differ from its case's.
    pub(super) fn battle_at(&self, values: &[usize]) -> Arc<dyn Battle> {
        check(self.game, &self.settings_at(values)).expect("it is the same battle as a checked one")
    }

    /// A combination as a file would give it: `defender.dragons = 3, Garrison = Thin`.
    pub(crate) fn describe(&self, values: &[usize]) -> String {
        let part = |(unknown, &value): (&Arc<Unknown>, _)| {
            format!("{} = {}", unknown.axis.heading(), unknown.axis.label(value))
        };
        self.unknowns.iter().zip(values).map(part).collect::<Vec<_>>().join(", ")
    }

    /// Each value of a combination, such as "Defender's dragons: 3".
    pub(super) fn in_words(&self, values: &[usize]) -> impl Iterator<Item = String> {
        self.unknowns.iter().zip(values).map(|(unknown, &value)| {
            format!("{}: {}", unknown.axis.title(self.settings.keys()), unknown.axis.label(value))
        })
    }
}

fn count_combinations(unknowns: &[Arc<Unknown>]) -> Result<usize, Problem> {
    if let Some(extra) = unknowns.get(MAX_UNKNOWNS) {
        let cause = format!("more unknowns than the limit of {MAX_UNKNOWNS}");
        return Err(at_unknown(Problem::new(cause), extra).help("give some of them one value"));
    }
    unknowns.iter().try_fold(1, |count: usize, unknown| {
        let count = count.saturating_mul(unknown.chances.len());
        check_combinations(count as u128).map(|()| count).map_err(|it| at_unknown(it, unknown))
    })
}

fn at_unknown(problem: Problem, unknown: &Unknown) -> Problem {
    Problem { path: unknown.axis.columns.first().map(|column| column.path.clone()), ..problem }
}

/// Every number at which a battle changes along an unknown, if its game can tell.
fn changes_along(unknown: &Unknown, battle: &dyn Battle) -> Option<Vec<f64>> {
    /// Building this many battles takes no longer than asking where they change.
    const FEW: usize = 8;
    /// With more, a war changes at nearly every value.
    const MOST_WAYS: usize = 300;
    let path = unknown.axis.path().filter(|_| unknown.chances.len() > FEW)?;
    let found = battle.breakpoints(path, MOST_WAYS)?;
    (found.is_complete && found.assumed.is_empty()).then_some(found.values)
}

/// The run of an unknown's values, from `start`, that none of the `changes` parts.
fn same_battle(unknown: &Unknown, start: usize, changes: Option<&[f64]>) -> Range<usize> {
    let values = unknown.axis.columns.iter().take(1).flat_map(|column| &column.values[start..]);
    let numbers = values.map_while(|value| match value {
        Some(Value::Whole(number)) => Some(*number as f64),
        _ => None,
    });
    let run = changes.zip(numbers.clone().next()).map(|(changes, first)| {
        let end = changes.iter().copied().filter(|&it| it > first).fold(f64::INFINITY, f64::min);
        numbers.take_while(|number| (first..end).contains(number)).count()
    });
    start..start + run.unwrap_or(1)
}
