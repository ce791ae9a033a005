//! Random legal scenarios, written from the keys that a game declares, so that none can be missed.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::dice::{Ability, Shade};
use crate::games::Extent;
use crate::games::condition::{Fact, Measure, Operator};
use crate::scenario::{Cell, Loader, Scenario};
use crate::setting::{Key, Kind, Role, Value};
use crate::text::path::{Name, Path};

/// Where a random scenario starts: with rules of its own, so that it has their keys too.
const CLASH: &str = "system = 'clash'
rules.modifiers = { ambush = {}, hunger = {} }
rules.fortification.ditch = {}
rules.units.elephants = {}
attacker = { npcs = ['N1', 'N2'], general = { strategy = 1, will = 1 } }
defender = { npcs = ['N1', 'N2'], general = { strategy = 1, will = 1 } }";
const BANNERS: &str = "system = 'banners'
rules.modifiers = { zeal = {}, ambush = {} }
attacker = { region = 'Vale', banners = 1 }
defender = { region = 'Moor', banners = 1 }";

/// Keys that mean nothing without each other, and so are given more often.
const COMPANIONS: [&str; 7] =
    ["troops", "npcs", "name", "perception", "fight_chance", "travel", "players"];
const NPCS: [&str; 11] = ["N1", "N2", "N3", "N4", "N5", "N6", "N7", "N8", "N9", "N10", "N11"];
const CHANCES: [f64; 8] = [0.0, 0.01, 0.25, 0.3, 0.5, 0.7, 0.999, 1.0];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sort {
    Battle,
    War,
    Banners,
}

pub(crate) struct Writer {
    random: Xoshiro256PlusPlus,
    sort: Sort,
    /// Few enough dice to follow every way in which they can fall.
    is_small: bool,
    /// The chance that a key is given.
    density: f64,
    facts: Vec<Fact<()>>,
    values: Vec<(Path, Value)>,
}

impl Writer {
    pub(crate) fn new(sort: Sort, seed: u64) -> Self {
        let (random, facts, values) = (Xoshiro256PlusPlus::seed_from_u64(seed), vec![], vec![]);
        Self { random, sort, is_small: false, density: 0.0, facts, values }
    }

    pub(crate) fn small(self) -> Self {
        Self { is_small: true, ..self }
    }

    /// The first scenario that is solved to an `extent` within so many `steps`.
    pub(crate) fn solvable(mut self, extent: Extent, steps: f64) -> Scenario {
        let can_be_solved =
            |it: &Scenario| it.cell(0).battle.solve(extent, None, &mut { steps }).is_some();
        std::iter::repeat_with(|| self.scenario()).find(can_be_solved).unwrap()
    }

    pub(crate) fn scenario(&mut self) -> Scenario {
        let base = self.base();
        let cell = base.cell(0);
        self.facts = cell.game().facts(&cell.view());
        (self.density, self.values) = (self.pick(&[0.15, 0.3, 0.5]), Vec::new());
        self.fill(cell.keys(), &Path::default());
        let text = base.to_toml(self.without_faults(&cell).settings());
        Loader::new().parse("random", &text).unwrap_or_else(|error| panic!("{error}\n{text}"))
    }

    fn base(&self) -> Scenario {
        let text = if self.sort == Sort::Banners { BANNERS } else { CLASH };
        Loader::new().parse("random", text).unwrap()
    }

    /// Takes away whatever the game refuses, or else the table that it is missing from.
    fn without_faults(&mut self, base: &Cell) -> Cell {
        loop {
            let values = &self.values;
            match base.changed(|all| values.iter().for_each(|(path, value)| all.set(path, value))) {
                Ok(cell) => return cell,
                Err(problem) => {
                    let mut outward = std::iter::successors(problem.path, Path::parent);
                    let fault = outward
                        .find(|at| values.iter().any(|(path, _)| path.is_within(at)))
                        .unwrap();
                    self.values.retain(|(path, _)| !path.is_within(&fault));
                }
            }
        }
    }

    fn fill(&mut self, table: &Key, path: &Path) {
        let names: &[&str] = match table.kind {
            Kind::Numbered { .. } => &["1", "2", "3"],
            _ if self.is_small => &["N1", "X"],
            _ => &["N1", "N2", "X", "Y"],
        };
        let entries = table
            .entry()
            .into_iter()
            .flat_map(|entry| names.iter().map(move |&it| (it.into(), entry)));
        for (name, key) in table.keys().iter().map(|key| (key.name.clone(), key)).chain(entries) {
            let path = path.join(name);
            if !self.gives(key, &path) {
                continue;
            }
            if key.is_table() {
                self.fill(key, &path);
            } else {
                let value = self.value(key, &path);
                self.values.push((key.same_as.clone().unwrap_or(path), value));
            }
        }
    }

    fn gives(&mut self, key: &Key, path: &Path) -> bool {
        let chance = match (&*key.name, path.steps().len()) {
            ("war", 1) => f64::from(self.sort == Sort::War),
            ("so_far", 1) => 0.2,
            (_, 1) if key.role == Role::Caption => 0.0,
            (_, 1) | ("general" | "modifiers" | "tiers" | "events", 2) => 1.0,
            _ if key.required => 1.0,
            (name, 2 | 3) if COMPANIONS.contains(&name) => 0.85,
            (name, 4) if COMPANIONS[4..].contains(&name) => 0.85,
            ("loses_war", _) => 0.1,
            ("own" | "enemy", _) => 0.7,
            _ if key.is_table() => 0.2 + self.density,
            _ => self.density,
        };
        self.random.random_bool(chance)
    }

    fn value(&mut self, key: &Key, path: &Path) -> Value {
        match &key.kind {
            Kind::Flag => Value::Flag(self.random.random_ratio(2, 3)),
            &Kind::Whole { min, max } => Value::Whole(self.whole(key, min..=max)),
            &Kind::Count { max } => Value::Whole(self.whole(key, 0..=max)),
            &Kind::Number { min, max } => {
                let usual =
                    [-0.5, -0.3, 0.1, 0.25, 0.5, 0.7, 1.0, 2.5].map(|it: f64| it.clamp(min, max));
                Value::Number(self.pick(&usual))
            }
            Kind::WordOrChance(words) if self.random.random() => Value::Text(self.pick(words)),
            Kind::Chance | Kind::WordOrChance(_) => Value::Number(self.pick(&CHANCES)),
            Kind::Word(words) => {
                // Of a long list, the first are the usual ones.
                let among = self.pick(&[words.len(), words.len().min(5)]);
                Value::Text(self.pick(&words[..among]))
            }
            Kind::Words(words) => {
                Value::List(words.iter().filter(|_| self.random.random()).cloned().collect())
            }
            Kind::RepeatedWords { words, .. } => {
                Value::List((0..self.pick(&[1, 1, 2, 3])).map(|_| self.pick(words)).collect())
            }
            Kind::Text => Value::Text(self.text(key, path)),
            Kind::Texts => {
                let texts: BTreeSet<_> =
                    (0..self.pick(&[1, 1, 2])).map(|_| self.text(key, path)).collect();
                Value::List(texts.into_iter().collect())
            }
            Kind::Names => {
                let count = if self.is_small {
                    self.pick(&[0, 1, 2, 3])
                } else {
                    self.pick(&[0, 1, 2, 3, 5, 11])
                };
                Value::List(NPCS[..count].iter().map(|&name| name.into()).collect())
            }
            Kind::Ability if !key.other_words.is_empty() && self.random.random_ratio(1, 6) => {
                Value::Text(self.pick(key.other_words).1.into())
            }
            Kind::Ability => Value::Ability(Ability {
                shade: self.pick(&[Shade::Black, Shade::Black, Shade::Grey, Shade::White]),
                exponent: self.random.random_range(1..=if self.is_small { 3 } else { 8 }),
            }),
            &Kind::Weighted { min, max } => {
                let numbers = min.max(-8)..=max.min(9);
                let sure = self.random.random_range(numbers.clone());
                let weights = numbers.filter_map(|number| {
                    let weight =
                        if number == sure { 1.0 } else { self.pick(&[0.0, 0.1, 1.0, 3.0]) };
                    (number == sure || self.random.random_ratio(1, 6)).then_some((number, weight))
                });
                Value::Weights(weights.collect())
            }
            Kind::Table(_) | Kind::Entries(_) | Kind::Numbered { .. } => {
                unreachable!("tables are filled")
            }
        }
    }

    /// Near the default, where most play is, unless a key calls for more.
    fn whole(&mut self, key: &Key, limits: RangeInclusive<i64>) -> i64 {
        let default = key.default.as_ref().and_then(Value::as_number).map_or(0, |it| it as i64);
        let (least, most) = match &*key.name {
            "troops" => return self.pick(&[1000, 1500, 2000, 5000]),
            "max_battles" if self.is_small => (1, 4),
            "max_battles" => return self.pick(&[1, 2, 3, 5, 20]),
            "damage_bonus" => (-4, 8),
            "at_most" => (0, 3),
            "steadfastness" | "at" if *limits.start() >= 0 => (0, 12),
            _ => (default - 3, default + if self.is_small { 2 } else { 3 }),
        };
        self.random.random_range(least.max(*limits.start())..=most.min(*limits.end()))
    }

    fn text(&mut self, key: &Key, path: &Path) -> Name {
        let is_attacker = *path.steps()[0] == *"attacker";
        match &*key.name {
            "needs" | "unless" => self.condition().into(),
            "per" => self.fact(|measure| !measure.is_troops()).0.into(),
            "group" => self.pick(&["cover", "cover", "morale"]).into(),
            "region" => if is_attacker { "Vale" } else { "Moor" }.into(),
            "other_regions" => if is_attacker { "Fen" } else { "Heath" }.into(),
            "travel" => self.pick(&["Vale", "Vale", "Moor", "Moor", "Fen", "Heath"]).into(),
            _ => self.pick(&NPCS[..3]).into(),
        }
    }

    fn condition(&mut self) -> String {
        let (fact, measure) = match self.random.random() {
            true => self.fact(|measure| measure != Measure::YesOrNo),
            false => self.fact(|_| true),
        };
        let other = match measure {
            _ if self.random.random_ratio(1, 3) => {
                let is_alike = |other: Measure| {
                    other == measure || !(other.is_troops() || measure.is_troops())
                };
                format!("{}{}", self.pick(&["", "", "1.5 * ", "0.5 * "]), self.fact(is_alike).0)
            }
            Measure::Troops => self.pick(&["750", "1500"]).into(),
            Measure::ShareOfTroops => self.pick(&["50%", "75%", "1"]).into(),
            Measure::Tier => self.pick(&["superficial", "light"]).into(),
            _ if measure == Measure::YesOrNo || self.random.random() => return fact,
            _ => self.pick(&["0", "1", "2", "2.5"]).into(),
        };
        format!("{fact} {} {other}", self.pick(&Operator::ALL).sign())
    }

    fn fact(&mut self, suits: impl Fn(Measure) -> bool) -> (String, Measure) {
        let facts: Vec<_> = self.facts.iter().filter(|fact| suits(fact.measure)).cloned().collect();
        let (fact, whose) = (self.pick(&facts), self.pick(&["own.", "enemy."]));
        (
            format!(
                "{}{}",
                if fact.measure == Measure::SharedCount { "" } else { whose },
                fact.word()
            ),
            fact.measure,
        )
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(&mut self.random).unwrap().clone()
    }
}

/// The names of a key's table and of itself, with `*` for a name of the user's own.
fn kind_of_path(root: &Key, path: &Path) -> String {
    let step = |at: &Path| match at.parent().and_then(|table| root.at(&table)).and_then(Key::entry)
    {
        Some(_) => "*".into(),
        None => at.steps().last().map_or(String::new(), |name| name.to_string()),
    };
    format!("{}.{}", path.parent().map_or(String::new(), |table| step(&table)), step(path))
}

fn declared_paths(table: &Key, path: &Path) -> Vec<Path> {
    let entry = table.entry().map(|entry| ("1".into(), entry));
    let keys = table.keys().iter().map(|key| (key.name.clone(), key)).chain(entry);
    let paths = |(name, key): (Name, &Key)| match key.is_table() {
        true => declared_paths(key, &path.join(name)),
        false if key.role == Role::Caption => Vec::new(),
        false => vec![key.same_as.clone().unwrap_or_else(|| path.join(name))],
    };
    keys.flat_map(paths).collect()
}

#[test]
fn random_scenarios_use_every_key_between_them() {
    for sort in [Sort::War, Sort::Banners] {
        let mut writer = Writer::new(sort, 0);
        let cell = writer.base().cell(0);
        let kind = |path: &Path| kind_of_path(cell.keys(), path);
        let mut unused: BTreeSet<_> =
            declared_paths(cell.keys(), &Path::default()).iter().map(kind).collect();
        assert!(unused.len() > 30);
        for _ in 0..200 {
            for (path, _) in writer.scenario().settings().leaves() {
                unused.remove(&kind(&path));
            }
        }
        assert!(unused.is_empty(), "no scenario has {unused:?}");
    }
}
