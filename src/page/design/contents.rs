//! What a book holds, and what can be chosen from in the battle in view.

use serde::Serialize;

use super::book::{Entry, Library, stem};
use super::controls::{self, Knob};
use super::metrics::{self, MetricChoice};
use crate::page::draft::Draft;
use crate::page::inspect::{Picker, pickers};
use crate::page::message::{Message, Refusal};
use crate::scenario::Axis;
use crate::setting::Value;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct Contents {
    files: Vec<Listed>,
    /// The files of the battle in view and of the edition in force; empty for none.
    battle: String,
    edition: String,
    /// Whether that edition is for another game than that battle's.
    is_edition_idle: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Listed {
    file: String,
    title: String,
    is_battle: bool,
    /// The title of its game.
    game: Option<&'static str>,
    extends: Option<String>,
    /// Why it cannot be read.
    fault: Option<Message>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct BattleLists {
    file: String,
    title: String,
    axes: Vec<Picker>,
    /// The same axes, as a target's `where` names them.
    filters: Vec<AxisFilter>,
    /// Of the cell in view.
    places: Vec<usize>,
    controls: Vec<Knob>,
    /// The first says who wins in the end.
    metrics: Vec<MetricChoice>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct AxisFilter {
    path: String,
    values: Vec<String>,
}

pub(super) fn list(library: &Library) -> Result<Contents, Refusal> {
    let listed = |entry: &Entry| Listed {
        file: entry.file.clone(),
        title: entry.title().into(),
        is_battle: entry.is_battle(),
        game: entry.game().map(|game| game.title()),
        extends: library.lineage(entry).nth(1).map(|parent| parent.file.clone()),
        fault: entry.outline.as_ref().err().or(entry.unwritten.as_ref()).map(Message::in_book),
    };
    let (battle, edition) = (library.book.battle.clone(), library.book.edition.clone());
    let is_idle = |battle: &Entry| library.edition_for(battle.game()).is_none();
    Ok(Contents {
        files: library.entries.iter().map(listed).collect(),
        is_edition_idle: !edition.is_empty() && library.battle().is_ok_and(is_idle),
        battle,
        edition,
    })
}

pub(super) fn battle(library: &Library) -> Result<BattleLists, Refusal> {
    let scenario = library.subject_in_view()?.scenario;
    let cell = library.cell(&scenario);
    let filter = |axis: &Axis| {
        let value = |index: usize| match axis.path() {
            Some(_) => axis.columns[0].values[index].iter().map(Value::to_string).collect(),
            None => axis.label(index),
        };
        AxisFilter { path: axis.heading(), values: (0..axis.len()).map(value).collect() }
    };
    Ok(BattleLists {
        file: library.book.battle.clone(),
        title: scenario.name(),
        axes: pickers(&scenario),
        filters: scenario.axes().iter().map(filter).collect(),
        controls: controls::all(&scenario, &cell),
        metrics: metrics::all(&scenario, &cell),
        places: cell.indices,
    })
}

/// The battle in view under the edition in force, as one draft for the GM's view.
pub(super) fn draft(library: &Library) -> Result<Draft, Refusal> {
    let (battle, scenario) = (library.battle()?, library.subject_in_view()?.scenario);
    let whole = scenario.to_toml(scenario.settings());
    let draft = Draft::read(scenario.game(), stem(&battle.file), &whole)?;
    Ok(Draft { places: library.cell(&scenario).indices, ..draft })
}
