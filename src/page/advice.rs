//! What would help each side most.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::answer::Question;
use super::budget;
use super::refusal::Refusal;
use crate::dice::sliced::InstructionSet;
use crate::engine::Evaluator;
use crate::engine::effects::{Effect, impact};
use crate::metric::Side;
use crate::render::method;
use crate::render::outlook::Figure;
use crate::render::percent::Points;
use crate::text::words::Word;

/// The changes that are offered to each side.
const SUGGESTIONS: usize = 10;
/// About how many steps along the bonus dice an impact takes, besides its modifiers.
const DICE_TRIED: usize = 20;

/// For each side, the changes to either army that raise its chance to win the most.
pub(super) fn advise(
    question: &Question,
    instruction_set: InstructionSet,
) -> Result<Value, Refusal> {
    let (scenario, cell) = question.load()?;
    let tries = 2 * (cell.game().modifiers(&cell.view()).len() + DICE_TRIED);
    let sheets = cell.battle.sheets();
    let counsel = |side: Side, evaluator: &Evaluator| {
        let impact = impact(&cell, &cell.win_metrics()[side], evaluator)?;
        Some(json!({
            "side": side.word(),
            "name": sheets[side].name,
            "odds": Figure::from(impact.baseline),
            "suggestions": suggestions(side, &impact.effects),
        }))
    };
    let answer = |evaluator: &Evaluator| {
        let sides =
            Value::from_iter(Side::BOTH.into_iter().filter_map(|side| counsel(side, evaluator)));
        json!({ "sides": sides, "method": method::of_odds(&evaluator.odds(cell.clone())) })
    };
    Ok(budget::evaluate(budget::ON_REQUEST, &scenario, (&cell, tries), instruction_set, answer)?)
}

/// Only the best change to each value, or the seven fortifications would crowd out all else.
fn suggestions(side: Side, effects: &[Effect]) -> Value {
    let mut changed = HashSet::new();
    let suggestion = |Effect { modifier, odds, difference, .. }: &Effect| {
        let whose = if modifier.side == side { "" } else { "the enemy " };
        json!({
            "label": format!("{whose}{}", modifier.words),
            "gain": Points::from(*difference).to_string(),
            "odds": Figure::from(*odds),
        })
    };
    effects
        .iter()
        .filter(|effect| effect.difference.is_real() && effect.difference.change > 0.0)
        .filter(|effect| changed.insert(effect.modifier.edits.first().map(|edit| &edit.path)))
        .take(SUGGESTIONS)
        .map(suggestion)
        .collect()
}
