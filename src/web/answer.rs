//! What each route answers. These run off the async thread, and may take a moment.

use serde::Deserialize;
use serde_json::{Value, json};

use super::budget;
use super::draft::Draft;
use super::refusal::{Message, Refusal, steps};
use crate::analysis::{self, Effect};
use crate::dice::sliced::InstructionSet;
use crate::metric::Side;
use crate::path::Path;
use crate::report::outlook::{self, Figure, Outlook};
use crate::report::percent::Points;
use crate::report::story;
use crate::scenario::{Axis, Cell, Scenario};
use crate::setting::{self, Raw};
use crate::words::Word;

/// The changes that are offered to each side.
const SUGGESTIONS: usize = 8;
/// About how many steps along the bonus dice it takes to say what changes are worth.
const DICE_TRIED: usize = 20;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    draft: Draft,
    /// For a roll. It is text, since JavaScript's numbers cannot hold every seed.
    seed: Option<String>,
}

impl Question {
    fn load(&self) -> Result<(Scenario, Cell), Refusal> {
        let scenario = self.draft.load()?;
        let cell = self.draft.cell(&scenario)?;
        Ok((scenario, cell))
    }
}

pub(super) fn odds(question: &Question, instruction_set: InstructionSet) -> Result<Value, Refusal> {
    let (scenario, cell) = question.load()?;
    // Once for the odds, and once for the risks given each side's win.
    let evaluator = budget::evaluator(&scenario, &cell, 3, instruction_set)?;
    let axis = |axis: &Axis| {
        let values = Value::from_iter((0..axis.len()).map(|place| axis.label(place)));
        json!({ "path": axis.path().map(steps), "label": scenario.axis_title(axis), "values": values })
    };
    Ok(json!({
        "name": scenario.name(),
        "axes": Value::from_iter(scenario.axes().iter().map(axis)),
        "warnings": Vec::from_iter(scenario.warnings().iter().map(Message::from)),
        "outlook": Outlook::of(&evaluator.odds_with_risks(cell)),
    }))
}

/// For each side, the changes to its own forces that raise its chance to win the most.
pub(super) fn impact(
    question: &Question,
    instruction_set: InstructionSet,
) -> Result<Value, Refusal> {
    let (scenario, cell) = question.load()?;
    let tries = 2 * (cell.game().modifiers(&cell.view()).len() + DICE_TRIED);
    let evaluator = budget::evaluator(&scenario, &cell, tries, instruction_set)?;
    let sheets = cell.battle.sheets();
    let advice = |side: Side| {
        let impact = analysis::impact(&cell, &cell.win_metrics()[side], &evaluator)?;
        let helps = |effect: &&Effect| {
            effect.modifier.side == side
                && effect.difference.is_real()
                && effect.difference.change > 0.0
        };
        let suggestion = |effect: &Effect| {
            json!({
                "label": effect.modifier.words,
                "gain": Points::from(effect.difference).to_string(),
                "odds": Figure::from(effect.odds),
            })
        };
        let best = impact.effects.iter().filter(helps).take(SUGGESTIONS).map(suggestion);
        Some(
            json!({ "side": side.word(), "name": sheets[side].name, "odds": Figure::from(impact.baseline), "suggestions": Value::from_iter(best) }),
        )
    };
    let sides = Value::from_iter(Side::BOTH.into_iter().filter_map(advice));
    Ok(json!({ "sides": sides, "method": outlook::method(&evaluator.odds(cell)) }))
}

pub(super) fn roll(question: &Question) -> Result<Value, Refusal> {
    let (scenario, cell) = question.load()?;
    let seed = match question.seed.as_deref().filter(|seed| !seed.trim().is_empty()) {
        Some(typed) => read_seed(&scenario, typed)?,
        None => story::fresh_seed(),
    };
    let mut told = story::to_json(&cell.battle.narrate(seed), seed);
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
