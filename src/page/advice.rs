//! What would help each side most.

use serde::Serialize;

use super::api::Request;
use super::budget::Work;
use super::edit::Change;
use super::message::Refusal;
use crate::analysis::impact::{SpendingPlan, helpful};
use crate::engine::Evaluator;
use crate::engine::effects::{Effect, Impact, impact};
use crate::metric::Side;
use crate::render::method;
use crate::render::outlook::Figure;
use crate::render::percent::Points;
use crate::setting::Key;
use crate::text::words::Word;

/// About how many steps along the bonus dice an impact takes, besides its modifiers.
const DICE_TRIED: usize = 20;
const MOST_PLANS: usize = 5;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Advice {
    sides: Vec<SideAdvice>,
    method: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SideAdvice {
    side: &'static str,
    name: String,
    /// Its chance to win as things stand.
    odds: Figure,
    /// When to spend in a war, the best first. The one in force has no changes.
    plans: Vec<Suggestion>,
    suggestions: Vec<Suggestion>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Suggestion {
    label: String,
    gain: String,
    odds: Figure,
    is_within_reach: bool,
    changes: Vec<Change>,
}

/// For each side, the changes to either army that raise its chance to win the most.
pub(super) fn advise(request: &Request, work: &Work) -> Result<Advice, Refusal> {
    let (scenario, cell) = request.draft.load(work)?;
    let plans: usize = Side::BOTH.map(|side| SpendingPlan::tries(&cell, side)).iter().sum();
    let tries = cell.game().what_ifs(&cell.view()).len() + 2 * DICE_TRIED + plans;
    let sheets = cell.battle.sheets();
    let advice = |evaluator: &Evaluator| {
        let for_side = |side: Side| {
            let impact = impact(&cell, &cell.win_metrics()[side], evaluator)?;
            Some(SideAdvice {
                side: side.word(),
                name: sheets[side].name.clone(),
                odds: impact.baseline.into(),
                plans: spending(&SpendingPlan::ranked(&cell, side, evaluator), cell.keys()),
                suggestions: suggestions(side, &impact, cell.keys()),
            })
        };
        let sides = Side::BOTH.into_iter().filter_map(for_side).collect();
        Advice { sides, method: method::of_odds(&evaluator.odds(cell.clone())) }
    };
    Ok(work.evaluate(&scenario, (&cell, tries), advice)?)
}

fn spending(plans: &[SpendingPlan], keys: &Key) -> Vec<Suggestion> {
    let suggestion = |SpendingPlan { words, edits, wins, gain, .. }: &SpendingPlan| Suggestion {
        label: words.clone(),
        gain: if edits.is_empty() {
            "as it stands".into()
        } else {
            Points::from(*gain).to_string()
        },
        odds: Figure::from(*wins),
        is_within_reach: true,
        changes: Change::all(edits, keys),
    };
    SpendingPlan::shortlist(plans, MOST_PLANS).map(suggestion).collect()
}

fn suggestions(side: Side, impact: &Impact, keys: &Key) -> Vec<Suggestion> {
    let has_draws = impact.has_draws();
    let suggestion = |Effect { what_if, odds, difference, defeats, .. }: &Effect| {
        let whose = if what_if.side == side { "" } else { "the enemy " };
        let defeats = defeats.filter(|_| has_draws);
        let defeats = defeats.map(|(_, defeats)| format!(", defeats {}", Points::from(defeats)));
        Suggestion {
            label: format!("{whose}{}", what_if.words),
            gain: Points::from(*difference).to_string() + &defeats.unwrap_or_default(),
            odds: Figure::from(*odds),
            is_within_reach: what_if.is_within_reach,
            changes: Change::all(&what_if.edits, keys),
        }
    };
    helpful(impact).into_iter().map(suggestion).collect()
}
