//! What each route answers. These run off the async thread, and may take a moment.

use serde::Deserialize;
use serde_json::{Value, json};

use super::budget;
use super::draft::Draft;
use super::refusal::{Message, Refusal, steps};
use crate::dice::sliced::InstructionSet;
use crate::render::outlook::Outlook;
use crate::render::story;
use crate::scenario::{Axis, Cell, Scenario};
use crate::setting::{self, Raw};
use crate::text::path::Path;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    draft: Draft,
    /// For a roll. It is text, since JavaScript's numbers cannot hold every seed.
    seed: Option<String>,
}

impl Question {
    pub(super) fn load(&self) -> Result<(Scenario, Cell), Refusal> {
        let scenario = self.draft.load()?;
        let cell = self.draft.cell(&scenario)?;
        Ok((scenario, cell))
    }
}

pub(super) fn odds(question: &Question, instruction_set: InstructionSet) -> Result<Value, Refusal> {
    let (scenario, cell) = question.load()?;
    // Once for the odds, and once for the risks given each side's win.
    let odds =
        budget::evaluate(budget::LIVE, &scenario, (&cell, 3), instruction_set, |evaluator| {
            evaluator.odds_with_risks(cell.clone())
        })?;
    Ok(json!({
        "name": scenario.name(),
        "axes": Value::from_iter(scenario.axes().iter().map(|axis| picker(&scenario, axis))),
        "warnings": Vec::from_iter(scenario.warnings().iter().map(Message::from)),
        "outlook": Outlook::of(&odds),
    }))
}

fn picker(scenario: &Scenario, axis: &Axis) -> Value {
    let label = |place| match &axis.columns[0].values[place] {
        Some(setting::Value::List(names)) if names.is_empty() => "none".into(),
        Some(setting::Value::List(names)) => names.join(", "),
        _ => axis.label(place),
    };
    let values = Value::from_iter((0..axis.len()).map(label));
    json!({ "path": axis.path().map(steps), "label": scenario.axis_title(axis), "values": values })
}

pub(super) fn roll(question: &Question) -> Result<Value, Refusal> {
    let (scenario, cell) = question.load()?;
    let seed = match question.seed.as_deref().filter(|seed| !seed.trim().is_empty()) {
        Some(typed) => read_seed(&scenario, typed)?,
        None => story::fresh_seed(),
    };
    let mut told = story::to_json(&budget::narrate(&cell, seed)?, seed);
    told["seed"] = seed.to_string().into();
    Ok(told)
}

/// A roll's seed is read as the scenario's own is.
fn read_seed(scenario: &Scenario, typed: &str) -> Result<u64, Refusal> {
    let key = scenario.game().keys().at(&Path::of(&["seed"])).expect("every game has a seed");
    match key.kind.read(&Raw::Text(typed.into()))? {
        setting::Value::Whole(seed) => Ok(seed.unsigned_abs()),
        _ => unreachable!("a seed is a whole number"),
    }
}

pub(super) fn pin(question: &Question) -> Result<Value, Refusal> {
    let (_, cell) = question.load()?;
    Ok(json!({ "draft": question.draft.pinned(&cell) }))
}

pub(super) fn save(question: &Question) -> Result<Value, Refusal> {
    Ok(json!({ "text": question.draft.to_toml(&question.draft.load()?) }))
}

pub(super) fn open(file: &[u8]) -> Result<Value, Refusal> {
    let scenario = budget::loader(file.len()).parse("", file).map_err(Refusal::in_file)?;
    Ok(json!({ "draft": Draft::of(&scenario, "", str::from_utf8(file).unwrap_or("")) }))
}
