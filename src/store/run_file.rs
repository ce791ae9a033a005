//! What a comparison needs of a saved `run.json`.

use std::fmt::Display;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};

use crate::games::Game;
use crate::scenario::GAMES;
use crate::setting::{Key, Kind, Problem, Table, Value};
use crate::text::spelling::excerpt;

#[derive(Debug)]
pub(crate) struct RunFile {
    pub(crate) version: String,
    pub(crate) game: &'static dyn Game,
    pub(crate) seed: u64,
    pub(crate) cells: usize,
    pub(crate) settings: Table,
    pub(crate) columns: Vec<String>,
}

/// The one field that every format has.
#[derive(Deserialize)]
struct Format {
    format_version: u64,
}

#[derive(Deserialize)]
struct Version1 {
    version: String,
    system: String,
    seed: u64,
    cells: usize,
    scenario: Map<String, Json>,
    columns: Vec<String>,
}

impl RunFile {
    pub(crate) fn read(folder: &Path) -> Result<Self, Problem> {
        let path = folder.join("run.json");
        if !path.exists() {
            let cause = format!("{} is not a run's folder: it has no run.json", folder.display());
            return Err(
                Problem::new(cause).help("name one scenario's folder, such as output/siege")
            );
        }
        let Format { format_version } = parse(&path)?;
        if format_version != 1 {
            let cause = format!("{} has format version {format_version}", path.display());
            return Err(Problem::new(format!("{cause}, and this release reads version 1"))
                .help("upgrade warodds, or run the scenario again"));
        }
        let Version1 { version, system, seed, cells, scenario, columns } = parse(&path)?;
        let game = GAMES.into_iter().find(|game| game.system() == system);
        let game =
            game.ok_or_else(|| damaged(&path, format!("{} is no system", excerpt(&system))))?;
        let settings = table(&scenario, Some(game.keys()));
        Ok(Self { version, game, seed, cells, settings, columns })
    }
}

pub(crate) fn open(path: &Path) -> Result<File, Problem> {
    File::open(path).map_err(|error| {
        Problem::new(format!("cannot read {}: {error}", path.display())).help(RENEW)
    })
}

pub(crate) fn damaged(path: &Path, cause: impl Display) -> Problem {
    Problem::new(format!("{} is damaged: {cause}", path.display())).help(RENEW)
}

const RENEW: &str = "restore the folder, or write it again with `warodds run`";

fn parse<T: DeserializeOwned>(path: &Path) -> Result<T, Problem> {
    serde_json::from_reader(BufReader::new(open(path)?)).map_err(|error| damaged(path, error))
}

/// Values good for showing and comparing. They are not checked, since another release may have had
/// other keys and limits.
fn table(entries: &Map<String, Json>, key: Option<&Key>) -> Table {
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
