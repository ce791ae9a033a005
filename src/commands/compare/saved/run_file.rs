//! What a comparison needs of a saved `run.json`.

use std::fmt::Display;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};

use crate::analysis::compare::add_choices;
use crate::games::Game;
use crate::scenario::GAMES;
use crate::setting::{Key, Kind, Problem, Settings, Value, ValueTable};
use crate::text::path::Path as KeyPath;
use crate::text::spelling::excerpt;

#[derive(Debug)]
pub(super) struct SavedRunFile {
    pub(super) version: String,
    pub(super) game: &'static dyn Game,
    pub(super) edition: Option<String>,
    pub(super) seed: u64,
    pub(super) cells: usize,
    pub(super) settings: ValueTable,
    pub(super) columns: Vec<String>,
    /// For each axis, each position along it, as its label under each of that axis's columns.
    axes: Vec<Vec<Vec<String>>>,
}

/// The one field that every format has.
#[derive(Deserialize)]
struct SavedVersion {
    format_version: u64,
}

#[derive(Deserialize)]
struct Version1 {
    version: String,
    system: String,
    edition: Option<String>,
    seed: u64,
    cells: usize,
    scenario: Map<String, Json>,
    columns: Vec<String>,
    grid: Vec<SavedAxis>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum SavedAxis {
    /// A named axis, or with no `name` the rows of a cases file.
    Labelled {
        name: Option<String>,
        names: Vec<String>,
        columns: Vec<SavedColumn>,
    },
    Swept(SavedColumn),
}

#[derive(Deserialize)]
struct SavedColumn {
    path: String,
    /// `null` keeps the scenario's own value.
    values: Vec<Option<Json>>,
}

impl SavedColumn {
    fn read(&self, keys: &Key) -> (KeyPath, Vec<Option<Value>>) {
        let path = KeyPath::parse(&self.path).unwrap_or_default();
        let read = |json: &Option<Json>| Some(value(json.as_ref()?, keys.at(&path)));
        let values = self.values.iter().map(read).collect();
        (path, values)
    }
}

impl SavedRunFile {
    pub(super) fn read(folder: &Path) -> Result<Self, Problem> {
        let path = folder.join("run.json");
        if !path.exists() {
            let cause = format!("{} is not a run's folder: it has no run.json", folder.display());
            return Err(
                Problem::new(cause).help("name one scenario's folder, such as output/siege")
            );
        }
        let SavedVersion { format_version } = parse(&path)?;
        if format_version != 1 {
            let cause = format!("{} has format version {format_version}", path.display());
            return Err(Problem::new(format!("{cause}, and this release reads version 1"))
                .help("upgrade warodds, or run the scenario again"));
        }
        let Version1 { version, system, edition, seed, cells, scenario, columns, grid } =
            parse(&path)?;
        let game = GAMES.into_iter().find(|game| game.system() == system);
        let game =
            game.ok_or_else(|| damaged(&path, format!("{} is no system", excerpt(&system))))?;
        let keys = game.keys();
        let mut settings = table(&scenario, Some(keys));
        if version != env!("CARGO_PKG_VERSION") {
            settings = with_defaults(&settings, keys);
        }
        let axes: Vec<_> = grid.iter().map(|axis| axis.labels(keys, &mut settings)).collect();
        let size =
            axes.iter().try_fold(1, |size: usize, positions| size.checked_mul(positions.len()));
        let run = Self { version, game, edition, seed, cells, settings, columns, axes };
        if size != Some(cells) || cells == 0 || run.labels(0).len() != run.columns.len() {
            return Err(damaged(&path, "its grid does not give its cells and columns"));
        }
        Ok(run)
    }

    /// A cell's value under each column. `metrics.csv` has these too, but a spreadsheet may have
    /// made `TRUE` of `true` there, or a date of `1-2`.
    pub(super) fn labels(&self, mut cell: usize) -> Vec<String> {
        let mut positions = Vec::new();
        for axis in self.axes.iter().rev() {
            positions.push(&axis[cell % axis.len()]);
            cell /= axis.len();
        }
        positions.into_iter().rev().flatten().cloned().collect()
    }
}

impl SavedAxis {
    /// The labels of each position. What a named axis sets goes into `settings`.
    fn labels(&self, keys: &Key, settings: &mut ValueTable) -> Vec<Vec<String>> {
        let text = |value: Option<&Value>| value.map(Value::to_string).unwrap_or_default();
        let (name, names, columns) = match self {
            Self::Labelled { name, names, columns } => {
                (name, names, columns.iter().map(|one| one.read(keys)))
            }
            Self::Swept(column) => {
                return column
                    .read(keys)
                    .1
                    .iter()
                    .map(|value| vec![text(value.as_ref())])
                    .collect();
            }
        };
        let mut positions: Vec<_> = names.iter().map(|name| vec![name.clone()]).collect();
        for (path, values) in columns {
            if let Some(name) = name {
                add_choices(settings, (name, names), (&path.to_string(), &values));
                continue;
            }
            // A case has the value in force: the scenario's, with its own laid over that.
            let (slot, own) = (KeyPath::of(&["value"]), settings.at(&path));
            for (position, labels) in positions.iter_mut().enumerate() {
                let mut in_force = ValueTable::default();
                let given = values.get(position).and_then(Option::as_ref);
                own.into_iter().chain(given).for_each(|value| in_force.set(&slot, value));
                labels.push(text(in_force.at(&slot)));
            }
        }
        positions
    }
}

/// Adds the defaults of keys that are newer than the run, so that those are not taken for changes.
fn with_defaults(saved: &ValueTable, keys: &Key) -> ValueTable {
    let mut settings = Settings::new(keys.clone().into());
    let is_known = |(path, _): &(KeyPath, Value)| {
        keys.at(path).is_some_and(|key| !key.for_lone_value().is_table())
    };
    let (known, users_own): (Vec<_>, Vec<_>) = saved.leaves().into_iter().partition(is_known);
    known.iter().for_each(|(path, value)| settings.set(path, value));
    let mut all = settings.resolved();
    for (path, value) in users_own {
        let mut outwards = std::iter::successors(path.parent(), KeyPath::parent);
        if outwards.all(|outer| all.at(&outer).is_none_or(|value| value.as_table().is_some())) {
            all.set(&path, &value);
        }
    }
    all
}

pub(super) fn unreadable(path: &Path, error: impl Display) -> Problem {
    Problem::new(format!("cannot read {}: {error}", path.display())).help(RENEW)
}

pub(super) fn damaged(path: &Path, cause: impl Display) -> Problem {
    Problem::new(format!("{} is damaged: {cause}", path.display())).help(RENEW)
}

const RENEW: &str = "restore the folder, or write it again with `warodds run`";

fn parse<T: DeserializeOwned>(path: &Path) -> Result<T, Problem> {
    let file = File::open(path).map_err(|error| unreadable(path, error))?;
    serde_json::from_reader(BufReader::new(file)).map_err(|error| damaged(path, error))
}

/// Values good for showing and comparing. They are not checked, since another release may have had
/// other keys and limits.
fn table(entries: &Map<String, Json>, key: Option<&Key>) -> ValueTable {
    let child = |name: &str| key.and_then(|key| key.child(name));
    entries.iter().map(|(name, json)| (name.as_str().into(), value(json, child(name)))).collect()
}

fn value(json: &Json, key: Option<&Key>) -> Value {
    let is_weighted = key.is_some_and(|key| matches!(key.kind, Kind::Weighted { .. }));
    let weight =
        |(number, weight): (&String, &Json)| Some((number.parse().ok()?, weight.as_f64()?));
    let known = match json {
        Json::Null => None,
        &Json::Bool(flag) => Some(Value::Flag(flag)),
        Json::Number(number) => {
            number.as_i64().map(Value::Whole).or(number.as_f64().map(Value::Number))
        }
        Json::String(text) => Some(Value::Text(text.as_str().into())),
        Json::Array(items) => items
            .iter()
            .map(|item| Some(item.as_str()?.into()))
            .collect::<Option<_>>()
            .map(Value::List),
        Json::Object(weights) if is_weighted => {
            weights.iter().map(weight).collect::<Option<_>>().map(Value::Weights)
        }
        Json::Object(entries) => Some(Value::Table(table(entries, key))),
    };
    known.unwrap_or_else(|| Value::Text(json.to_string().into()))
}
