//! The odds of the cell in view, and one roll of it.

use serde::Serialize;

use super::api::Request;
use super::budget::{Work, too_much};
use super::inspect::{Picker, pickers};
use super::message::{Message, Refusal};
use crate::games::{Scene, Story};
use crate::render::outlook::Outlook;
use crate::render::story;
use crate::scenario::Cell;
use crate::setting::{Problem, Raw, Value};

/// A story repeats its names on every line.
const MAX_NAME: usize = 200;
const MAX_DICE_TOLD: usize = 50_000;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Forecast {
    name: String,
    axes: Vec<Picker>,
    warnings: Vec<Message>,
    outlook: Outlook,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Roll {
    seed: String,
    scenes: Vec<Scene>,
    verdict: String,
    /// The metrics that came true.
    happened: Vec<String>,
}

pub(super) fn odds(request: &Request, work: &Work) -> Result<Forecast, Refusal> {
    let (scenario, cell) = request.draft.load(work)?;
    // Once for the odds, and once for the risks given each side's win.
    let odds = work.evaluate(&scenario, (&cell, 3), |it| it.odds_with_risks(cell.clone()))?;
    let warning = |warning| Message::for_form(warning, cell.keys());
    Ok(Forecast {
        name: scenario.name(),
        axes: pickers(&scenario),
        warnings: scenario.warnings().iter().map(warning).collect(),
        outlook: Outlook::of(&odds),
    })
}

pub(super) fn roll(request: &Request, work: &Work) -> Result<Roll, Refusal> {
    let (_, cell) = request.draft.load(work)?;
    let seed = seed(request, &cell)?;
    check_names(&cell)?;
    let story = cell.battle.narrate(seed);
    check_length(&story)?;
    let happened = story.happened.iter().map(ToString::to_string).collect();
    Ok(Roll { seed: seed.to_string(), scenes: story.scenes, verdict: story.verdict, happened })
}

/// The question's seed, which is read as a scenario's own is, or else a new one.
pub(super) fn seed(request: &Request, cell: &Cell) -> Result<u64, Problem> {
    let Some(typed) = request.seed.as_deref().filter(|seed| !seed.trim().is_empty()) else {
        return Ok(story::fresh_seed());
    };
    let key = cell.keys().child("seed").expect("every game has a seed");
    match key.read(&Raw::Text(typed.into()))? {
        Value::Whole(seed) => Ok(seed.unsigned_abs()),
        _ => unreachable!("a seed is a whole number"),
    }
}

pub(super) fn check_length(story: &Story) -> Result<(), Problem> {
    let beats = story.scenes.iter().flat_map(|scene| &scene.beats);
    match beats.map(|beat| beat.dice.len()).sum() {
        ..=MAX_DICE_TOLD => Ok(()),
        _ => Err(too_much()),
    }
}

/// Refuses a cell whose story would be too long to send and show.
pub(super) fn check_names(cell: &Cell) -> Result<(), Problem> {
    for (path, value) in cell.settings().leaves() {
        let texts = match &value {
            Value::Text(text) => std::slice::from_ref(text),
            Value::List(texts) => texts,
            _ => &[],
        };
        if texts.iter().chain(path.steps()).any(|text| text.chars().count() > MAX_NAME) {
            let cause = format!("a roll on the page takes no name of more than {MAX_NAME} letters");
            return Err(Problem::new(cause).at(path).help("shorten it"));
        }
    }
    Ok(())
}
