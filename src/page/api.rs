//! Every question about a draft, with the type of its answer.

use serde::{Deserialize, Serialize};

use super::budget::{LIVE, ON_REQUEST, Work};
use super::draft::Draft;
use super::message::Refusal;
use super::{advice, chart, edit, expectations, inspect, odds, play, players};

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(super) struct Request {
    pub(super) draft: Draft,
    /// For `roll`, `play`, and the `survivors` of a roll. It is text, since JavaScript's numbers cannot hold every seed.
    pub(super) seed: Option<String>,
    /// For `play`, `players` and `survivors`: all that has been entered.
    #[serde(default)]
    pub(super) entries: Vec<String>,
    /// For `players`: whose view it is, `attacker` or `defender`.
    pub(super) side: Option<String>,
    /// For `survivors`: the draft as it is now, if it has been edited since play began.
    pub(super) edited: Option<Draft>,
    /// For `edit`.
    pub(super) edit: Option<edit::DraftEdit>,
    /// For `chart`: the control that varies.
    #[serde(default)]
    pub(super) path: Vec<String>,
}

pub(super) struct Route {
    pub(super) name: &'static str,
    /// The most work that an answer may take.
    pub(super) steps: u64,
    /// It gives JSON.
    pub(super) answer: fn(&Request, &Work) -> Result<String, Refusal>,
}

macro_rules! routes {
    ($($name:ident: $steps:expr, $function:path => $answer:ty;)+) => {
        pub(super) const ROUTES: &[Route] = &[$(Route {
            name: stringify!($name),
            steps: $steps,
            answer: |request, work| $function(request, work).map(|it: $answer| to_json(&it)),
        }),+];

        /// What each route answers.
        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[expect(dead_code, reason = "it is only a type, for the page's scripts")]
        pub(super) struct Answers { $($name: $answer),+ }
    };
}

routes! {
    inspect: LIVE, inspect::inspect => inspect::Inspection;
    odds: LIVE, odds::odds => odds::OddsAnswer;
    roll: LIVE, odds::roll => odds::Roll;
    play: LIVE, play::play => play::Played;
    players: LIVE, players::players => players::Display;
    survivors: LIVE, play::survivors => play::CarriedOn;
    impact: ON_REQUEST, advice::advise => advice::Advice;
    chart: ON_REQUEST, chart::chart => chart::Charted;
    expectations: ON_REQUEST, expectations::judge => expectations::JudgedExpectations;
    edit: LIVE, edit::edit => edit::Edited;
    save: LIVE, edit::save => edit::Saved;
}

pub(super) fn to_json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("an answer has only text for keys")
}
