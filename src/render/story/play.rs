//! Where a battle played with the table's dice stands, for people and for programs.

use serde_json::{Value, json};

use crate::games::{Chances, Entry, Playthrough};
use crate::metric::{BySide, Estimate, Metric, Side};
use crate::render::outlook::json::chance;
use crate::render::percent::Percent;

/// Field names are a promise: `docs/reference.md` lists them.
pub(crate) fn to_json(playthrough: &dyn Playthrough, chances: &Chances, seed: u64) -> Value {
    let mut whole = super::to_json(&playthrough.story(), seed);
    whole["record"] = json!(Entry::joined(playthrough.record()));
    whole["casualties"] = json!(playthrough.casualties());
    whole["next"] = json!(playthrough.question());
    if let Some([spend, keep]) = chances.spend_or_keep {
        whole["next"]["win"] = json!({ "spend": spend.probability(), "keep": keep.probability() });
        whole["next"]["win_margin"] = json!({ "spend": spend.margin(), "keep": keep.margin() });
    }
    let battles = chances.metrics.iter().find_map(|row| row.overall.battles());
    whole["method"] = json!(if battles.is_some() { "simulated" } else { "exact" });
    whole["battles"] = json!(battles);
    let metrics = chances.metrics.iter();
    whole["metrics"] = metrics
        .map(|row| {
            (row.metric.to_string(), chance(&row.metric, row.overall, |winner| row.given[winner]))
        })
        .collect();
    whole
}

/// The win odds from here, a sentence each for the battle, the war and a choice.
pub(crate) fn odds_in_words(chances: &Chances, names: &BySide<String>) -> Vec<String> {
    let contest = |title: &str, wins: BySide<Estimate>| {
        let [attacker, defender] =
            Side::BOTH.map(|side| format!("{} {}", names[side], Percent::from(wins[side])));
        format!("To win {title}: {attacker}, {defender}.")
    };
    let Some(battle) = chances.battle else { return Vec::new() };
    let war = BySide::try_new(|side| chances.of(&Metric::WarWin(side)).ok_or(())).ok();
    let mut lines = vec![contest("this battle", battle)];
    lines.extend(war.map(|wins| contest("the war", wins)));
    if let Some([spend, keep]) = chances.spend_or_keep.map(|both| both.map(Percent::from)) {
        let what = if war.is_some() { "the war" } else { "the battle" };
        lines.push(format!("Spend: {spend} to win {what}. Keep: {keep}."));
    }
    lines
}
