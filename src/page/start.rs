//! Where a draft comes from: an even fight, an example or a file.

use serde::Serialize;

use super::budget::{LIVE, Work};
use super::draft::Draft;
use super::form::{Field, Form};
use super::message::Refusal;
use crate::dice::sliced::InstructionSet;
use crate::games::Game;
use crate::scenario::{Diagnostic, GAMES, Loader, Scenario};
use crate::setting::ValueTable;

macro_rules! examples {
    ($($stem:literal,)+) => {
        [$(($stem, include_str!(concat!("../../scenarios/", $stem, ".toml"))),)+]
    };
}

/// Each example's stem and text.
pub(super) const EXAMPLES: &[(&str, &str)] = &examples![
    "even-field",
    "the-ford",
    "walls-and-numbers",
    "dragons",
    "council",
    "damage-readings",
    "war",
    "scouting",
    "banners-to-take-a-region",
    "infiltration",
    "surprise-attack",
];

/// What the page needs before its first question.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Start {
    games: Vec<GameOnOffer>,
    examples: Vec<Example>,
    /// What the page shows unless its address holds another.
    opening: Draft,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GameOnOffer {
    system: &'static str,
    title: &'static str,
    /// For a scenario that declares no rules of its own.
    form: Field,
    even_fight: Draft,
    has_dice: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Example {
    name: String,
    draft: Draft,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Opened {
    draft: Draft,
}

impl Start {
    /// Opens on an even fight.
    pub(super) fn new() -> Self {
        let game = |game: &dyn Game| GameOnOffer {
            system: game.system(),
            title: game.title(),
            form: Form { game, keys: game.keys(), values: &ValueTable::default() }.describe(),
            even_fight: even_fight(game).expect("an even fight is legal"),
            has_dice: game.keys().child("war").is_some(),
        };
        let games = Vec::from(GAMES.map(game));
        let examples = EXAMPLES.iter().map(|(stem, text)| Example::read(stem, text)).collect();
        Self { opening: games[0].even_fight.clone(), games, examples }
    }

    /// Opens on a scenario, whose file has this stem, if it has one.
    ///
    /// # Errors
    ///
    /// If it is too large for the page.
    pub(crate) fn with(scenario: &Scenario, file: &str) -> Result<Self, Diagnostic> {
        let work = Work::new(LIVE, InstructionSet::best());
        let text = if file.is_empty() { &whole(scenario) } else { scenario.own_text() };
        let own = Draft::read(scenario.game(), file, text)?;
        let mut opening = own.clone();
        // Other files and `--set` may have given it more than its own text says.
        if !own.scenario(&work).is_ok_and(|alone| whole(&alone) == whole(scenario)) {
            let Draft { values, kept, .. } = Draft::read(scenario.game(), file, &whole(scenario))?;
            opening = Draft { values, kept, ..own };
            opening.scenario(&work)?;
        }
        Ok(Self { opening, ..Self::new() })
    }
}

/// A scenario as one file that stands alone.
fn whole(scenario: &Scenario) -> String {
    scenario.to_toml(scenario.settings())
}

fn even_fight(game: &dyn Game) -> Result<Draft, Diagnostic> {
    Ok(Draft::read(game, "", &whole(&Loader::new().parse("", game.even_fight())?))?)
}

impl Example {
    /// It is not loaded, since checking every example's grid would hold up the first odds.
    fn read(stem: &str, text: &str) -> Self {
        let is_its_game =
            |game: &&dyn Game| text.contains(&format!("system = \"{}\"", game.system()));
        let draft = GAMES.into_iter().find(is_its_game).map(|game| Draft::read(game, stem, text));
        let draft = draft.and_then(Result::ok).expect("the examples are legal");
        let name = draft.values.get("name").and_then(|name| name.as_str()).unwrap_or(stem).into();
        Self { name, draft }
    }
}

pub(super) fn open(file: &[u8], work: &Work) -> Result<Opened, Refusal> {
    let scenario = work.load("", file).map_err(Refusal::in_file)?;
    Ok(Opened { draft: Draft::read(scenario.game(), "", scenario.own_text())? })
}
