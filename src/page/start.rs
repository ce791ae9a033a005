//! What the page needs before its first question: the forms, the examples and a scenario to show.

use serde_json::{Value, json};

use super::draft::Draft;
use super::{budget, form};
use crate::games::Game;
use crate::scenario::{Diagnostic, GAMES, Loader, Scenario};

macro_rules! examples {
    ($($stem:literal,)+) => {
        [$(($stem, include_str!(concat!("../../scenarios/", $stem, ".toml"))),)+]
    };
}

const EXAMPLES: &[(&str, &str)] = &examples![
    "even-field",
    "walls-and-numbers",
    "dragons",
    "council",
    "damage-readings",
    "war",
    "banners-to-take-a-region",
    "infiltration",
    "surprise-attack",
];

/// The scenario that the page shows unless its address holds another.
#[derive(Debug)]
pub(crate) struct Opening(Draft);

impl Opening {
    /// `file` is the stem of the scenario's file and `text` its content, or both are empty.
    ///
    /// # Errors
    ///
    /// If its grid is too large for the page.
    pub(crate) fn new(scenario: &Scenario, file: &str, text: &str) -> Result<Self, Diagnostic> {
        let draft = Draft::of(scenario, file, text);
        draft.load().map(|_| Self(draft))
    }

    pub(super) fn to_json(&self) -> Value {
        let game = |game: &dyn Game| {
            let even = Loader::new().parse("", game.even_fight()).expect("an even fight is legal");
            json!({
                "system": game.system(),
                "title": game.title(),
                "form": form::field(game.keys()),
                "even_fight": Draft::of(&even, "", ""),
            })
        };
        let example = |&(stem, text): &(&str, &str)| {
            let scenario =
                budget::loader(text.len()).parse(stem, text).expect("the examples are legal");
            json!({ "name": scenario.name(), "draft": Draft::of(&scenario, stem, text) })
        };
        json!({
            "games": GAMES.map(game),
            "examples": Value::from_iter(EXAMPLES.iter().map(example)),
            "opening": self.0,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_offers_every_shipped_scenario_that_stands_alone() {
        for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios")).unwrap() {
            let file = file.unwrap().path();
            let text = std::fs::read_to_string(&file).unwrap_or_default();
            let is_offered = EXAMPLES.iter().any(|&(_, offered)| offered == text);
            assert!(
                is_offered || Loader::new().parse("", &text).is_err(),
                "{file:?} is not in EXAMPLES"
            );
        }
    }

    #[test]
    fn a_scenario_comes_through_the_page_unchanged() {
        for (stem, text) in EXAMPLES {
            let before = Loader::new().parse(stem, text).unwrap();
            let after = Draft::of(&before, stem, text).load().unwrap();
            let last =
                |scenario: &Scenario| scenario.cell(scenario.cell_count() - 1).battle.fingerprint();
            assert_eq!(last(&after), last(&before), "{stem}");
            assert_eq!(after.to_toml(&Default::default()), before.to_toml(&Default::default()));
        }
    }
}
