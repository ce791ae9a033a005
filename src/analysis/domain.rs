//! The values that one path of a cell may take: all of them for a search, or a few for a glance.

use std::collections::BTreeSet;

use crate::dice::Ability;
use crate::games::Edit;
use crate::scenario::Cell;
use crate::setting::{Key, Kind, Problem, Role, Value};
use crate::text::path::{Name, Path};
use crate::text::spelling::{excerpt, same_name};

/// The steps into which a search cuts one unit of a fraction.
pub(crate) const MILLION: i64 = 1_000_000;
/// The even parts into which a range is first cut, if it is too long to try every value.
const PARTS: i64 = 100;
/// The longest range of which every value is tried.
const SHORT: i64 = 10_000;
/// The whole numbers that a glance takes in on each side of the present one.
const REACH: i64 = 5;
/// The most values at steps in the odds that it takes in.
const MOST_TO_SHOW: usize = 30;
/// The quarters of the present number that it takes in, where a step of one would show nothing.
const QUARTERS: [i64; 9] = [1, 2, 3, 4, 5, 6, 8, 12, 16];

/// One cell, and what one of its paths can be set to.
#[derive(Debug)]
pub(crate) struct Domain {
    cell: Cell,
    path: Path,
    pub(super) range: Option<ValueRange>,
    /// The values that have no order.
    pub(super) choices: Vec<Value>,
    /// What had to be settled before the path could be varied.
    pub(super) assumed: Vec<Edit>,
}

/// Ordered values, each at a whole-numbered *tick*.
#[derive(Debug)]
pub(super) struct ValueRange {
    unit: Unit,
    /// The ticks to try first, in rising order, both ends among them.
    pub(super) ticks: Vec<i64>,
    /// Whether the odds slope between those ticks. Otherwise they hold from one to the next.
    pub(super) is_smooth: bool,
}

#[derive(Debug)]
enum Unit {
    Whole,
    Millionth,
    Exponent(Ability),
    /// A count of NPCs, the first of whom keep these names.
    Npcs(Vec<Name>),
}

impl Domain {
    pub(crate) fn new(cell: &Cell, path: &Path, key: &Key) -> Result<Self, Problem> {
        check_entries_exist(cell, path)?;
        let words = |words: &[Name]| words.iter().cloned().map(Value::Text).collect();
        let ticks = |number: f64| (number * MILLION as f64) as i64;
        let chances = Some((Unit::Millionth, 0, MILLION));
        let (span, choices) = match (&key.kind, cell.get(path)) {
            _ if key.role == Role::Caption => return Err(cannot_vary(path, "it changes no odds")),
            (&(Kind::Whole { min, max } | Kind::Weighted { min, max }), _) => {
                (Some((Unit::Whole, min, max)), Vec::new())
            }
            (&Kind::Number { min, max }, _) => {
                (Some((Unit::Millionth, ticks(min), ticks(max))), Vec::new())
            }
            (&Kind::Count { max }, _) => (Some((Unit::Whole, 0, max)), Vec::new()),
            (Kind::Chance, _) => (chances, Vec::new()),
            (Kind::WordOrChance(known), _) => (chances, words(known)),
            (Kind::Ability, Some(Value::Ability(ability))) => {
                (Some((Unit::Exponent(ability), 1, Ability::MAX_EXPONENT.into())), Vec::new())
            }
            (Kind::Names, held) => {
                let names =
                    if let Some(Value::List(names)) = held { names.to_vec() } else { vec![] };
                (Some((Unit::Npcs(names), 0, Key::MAX_ENTRIES as i64)), Vec::new())
            }
            (Kind::Flag, _) => (None, vec![Value::Flag(false), Value::Flag(true)]),
            (Kind::Word(known), _) => (None, words(known)),
            (Kind::Words(known), _) => (None, subsets(known)),
            (kind, _) => return Err(cannot_vary(path, &format!("it takes {}", kind.expected()))),
        };
        let (breakpoints, assumed) = match cell.battle.breakpoints(path) {
            Some(it) => (Some((it.values, it.is_complete)), it.assumed),
            None => (None, Vec::new()),
        };
        let range = span.map(|(unit, min, max)| ValueRange::new(unit, min, max, breakpoints));
        Ok(Self { cell: cell.clone(), path: path.clone(), range, choices, assumed })
    }

    /// How many values a search tries at the least.
    pub(super) fn len(&self) -> usize {
        self.choices.len() + self.range.as_ref().map_or(0, |range| range.ticks.len())
    }

    /// A dozen values or so, which show at a glance how the odds go around the present one.
    pub(crate) fn glance(&self) -> Vec<Value> {
        let now = self.cell.get(&self.path).as_ref().and_then(Value::as_number);
        let along = self.range.iter().flat_map(|range| {
            range.glance(now.map(|now| now as i64)).into_iter().map(|tick| range.setting(tick))
        });
        self.choices.iter().cloned().chain(along).collect()
    }

    /// What gives the path this value.
    pub(crate) fn edits(&self, value: &Value) -> Vec<Edit> {
        let own = Edit { path: self.path.clone(), value: Some(value.clone()) };
        self.assumed.iter().cloned().chain([own]).collect()
    }

    /// The cell with `value` at the path, if that is legal.
    pub(crate) fn with(&self, value: &Value) -> Result<Cell, Problem> {
        self.cell.edited(&self.edits(value))
    }
}

impl ValueRange {
    fn new(unit: Unit, min: i64, max: i64, breakpoints: Option<(Vec<f64>, bool)>) -> Self {
        let in_a_unit = if matches!(unit, Unit::Millionth) { MILLION as f64 } else { 1.0 };
        let is_smooth = !matches!(breakpoints, Some((_, true))) && max - min > SHORT;
        let ticks: BTreeSet<i64> = match breakpoints {
            Some((values, _)) => (values.into_iter())
                .map(|value| (value * in_a_unit).ceil() as i64)
                .flat_map(|tick| [tick - 1, tick])
                .filter(|tick| (min..=max).contains(tick))
                .chain([min, max])
                .collect(),
            None if is_smooth => (0..=PARTS).map(|part| min + (max - min) * part / PARTS).collect(),
            None => (min..=max).collect(),
        };
        Self { unit, ticks: ticks.into_iter().collect(), is_smooth }
    }

    fn glance(&self, now: Option<i64>) -> BTreeSet<i64> {
        let (min, max) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        let mut ticks: BTreeSet<_> = match self.unit {
            Unit::Exponent(_) => (min..=max).collect(),
            Unit::Millionth => {
                let to_hundredths = |tick: i64| (tick as f64 / 1e4).round() as i64 * 10_000;
                (0..=10).map(|tenth| to_hundredths(min + (max - min) * tenth / 10)).collect()
            }
            _ if self.is_smooth || (max - min > SHORT && self.ticks.len() > MOST_TO_SHOW) => {
                let now = now.unwrap_or(max.isqrt());
                QUARTERS.into_iter().map(|quarters| now * quarters / 4).collect()
            }
            // Both sides of each step in the odds.
            _ if max - min > SHORT => self
                .ticks
                .iter()
                .copied()
                .filter(|tick| ![min, max].contains(tick))
                .chain(now)
                .collect(),
            _ => {
                let first = (now.unwrap_or(0) - REACH).min(max - 2 * REACH).max(min);
                (first..=first + 2 * REACH).collect()
            }
        };
        ticks.retain(|tick| (min..=max).contains(tick));
        ticks
    }

    /// The value at a tick as people think of it, which for NPCs is their count.
    pub(super) fn value(&self, tick: i64) -> Value {
        match self.unit {
            Unit::Whole | Unit::Npcs(_) => Value::Whole(tick),
            Unit::Millionth => Value::Number(tick as f64 / MILLION as f64),
            Unit::Exponent(ability) => Value::Ability(Ability { exponent: tick as u32, ..ability }),
        }
    }

    /// The value at a tick as the scenario holds it. NPCs keep their names, which help may use.
    pub(super) fn setting(&self, tick: i64) -> Value {
        let Unit::Npcs(names) = &self.unit else { return self.value(tick) };
        let numbered = (names.len() + 1..).map(|number| Name::from(number.to_string()));
        let unused = numbered.filter(|new| !names.iter().any(|name| same_name(name, new)));
        Value::List(names.iter().cloned().chain(unused).take(tick as usize).collect())
    }
}

fn cannot_vary(path: &Path, because: &str) -> Problem {
    Problem::new(format!("cannot be varied: {because}"))
        .at(path.clone())
        .help("vary a number, an ability, a chance, a flag or a word, such as attacker.dragons")
}

/// Setting a value would quietly make a new entry of a misspelt one, or a war of a battle.
fn check_entries_exist(cell: &Cell, path: &Path) -> Result<(), Problem> {
    let is_missing = |entry: &Path| {
        let is_named = entry.parent().and_then(|table| cell.keys().at(&table));
        let is_named = is_named.is_some_and(|table| matches!(table.kind, Kind::Entries(_)));
        let keys = cell.keys().at(entry).map(Key::keys).unwrap_or_default();
        let is_optional = !entry.steps().is_empty() && keys.iter().any(|key| key.required);
        (is_named || is_optional) && cell.settings().at(entry).is_none()
    };
    let Some(entry) = std::iter::successors(path.parent(), Path::parent).find(is_missing) else {
        return Ok(());
    };
    Err(Problem::new(format!("the scenario has no {}", excerpt(&entry.to_string())))
        .help("spell the key as the file does, or add it to the file first"))
}

/// Every list of some of `words`, the shortest first.
fn subsets(words: &[Name]) -> Vec<Value> {
    let mut masks: Vec<u32> = (0..1 << words.len()).collect();
    masks.sort_by_key(|mask| mask.count_ones());
    let list = |mask: u32| {
        let chosen = words.iter().enumerate().filter(|(index, _)| mask >> index & 1 == 1);
        Value::List(chosen.map(|(_, word)| word.clone()).collect())
    };
    masks.into_iter().map(list).collect()
}
