//! What the lists of a condition offer, so that nothing has to be remembered.

use serde::Serialize;

use crate::games::condition::{Asked, Fact, Measure};
use crate::metric::Tier;
use crate::text::words::{Word, capitalized, heading};

/// Something that can stand on one side of a comparison.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ConditionTerm {
    /// As a scenario spells it.
    value: String,
    label: String,
    group: &'static str,
    /// Only terms of one kind are offered for comparing with each other.
    #[cfg_attr(test, ts(type = r#""yes_or_no" | "count" | "tier" | "troops" | "share""#))]
    kind: &'static str,
    /// Whether it is a tier's name, and no fact.
    is_fixed: bool,
    /// What follows it in a new condition.
    start: String,
}

/// Each fact about each side, and the names of the tiers if there is any use for them.
pub(super) fn terms(facts: &[Fact<()>]) -> Vec<ConditionTerm> {
    let is_shared = |fact: &&Fact<()>| fact.measure == Measure::SharedCount;
    let sided = facts.iter().filter(|fact| !is_shared(fact));
    let of_sides = [(false, "This side"), (true, "The enemy")]
        .into_iter()
        .flat_map(|(of_enemy, group)| sided.clone().map(move |fact| term(fact, of_enemy, group)));
    let shared = facts.iter().filter(is_shared).map(|fact| term(fact, false, "The war"));
    let has_tiers = facts.iter().any(|fact| fact.measure == Measure::Tier);
    let tiers = Tier::WORDS.iter().filter(|_| has_tiers).map(|&tier| ConditionTerm {
        value: tier.into(),
        label: heading(tier),
        group: "Tiers",
        kind: "tier",
        is_fixed: true,
        start: String::new(),
    });
    of_sides.chain(shared).chain(tiers).collect()
}

fn term(fact: &Fact<()>, of_enemy: bool, group: &'static str) -> ConditionTerm {
    let asked = Asked { of_enemy, fact: fact.clone() };
    let (kind, start) = match fact.measure {
        Measure::YesOrNo => ("yes_or_no", String::new()),
        Measure::Count | Measure::SharedCount => ("count", ">= 1".into()),
        Measure::Tier => ("tier", format!(">= {}", Tier::Midi.word())),
        Measure::Troops => {
            ("troops", format!("> {}", Asked { of_enemy: !of_enemy, fact: fact.clone() }))
        }
        Measure::ShareOfTroops => ("share", "<= 50%".into()),
    };
    let words =
        if fact.measure == Measure::YesOrNo { asked.as_a_clause() } else { asked.as_a_noun() };
    let (value, label) = (asked.to_string(), capitalized(&words));
    ConditionTerm { value, label, group, kind, is_fixed: false, start }
}
