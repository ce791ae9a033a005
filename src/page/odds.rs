//! The odds of the cell in view, and one roll of it.

use serde::Serialize;

use super::api::Request;
use super::budget::{Work, too_much};
use super::message::Refusal;
use super::players::DisplayedSide;
use super::unknowns;
use crate::games::{Entry, Scene, Story};
use crate::metric::Metric;
use crate::render::outlook::layout::Block;
use crate::render::outlook::{Contest, Outlook, Reading, Spread, TimelineRow};
use crate::render::story;
use crate::scenario::Cell;
use crate::setting::{Problem, Raw, Value};

/// A story repeats its names on every line.
const MAX_NAME: usize = 200;
const MAX_DICE_TOLD: usize = 50_000;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct OddsAnswer {
    name: String,
    outlook: ShownOdds,
    /// Whether anything is unknown. Its blocks then begin with what hangs on that.
    is_unsure: bool,
}

/// As much of an outlook as the page draws.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ShownOdds {
    headline: String,
    /// In a war, its first battle.
    battle: Contest,
    war: Option<ShownWar>,
    /// What belongs to neither side.
    blocks: Vec<Block>,
    /// The attacker's, then the defender's.
    sides: [DisplayedSide; 2],
    readings: Vec<ShownReading>,
    /// How the odds were found, in a sentence.
    method: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ShownWar {
    result: Contest,
    timeline: Vec<TimelineRow>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ShownReading {
    label: String,
    value: String,
    notable: bool,
}

impl From<Outlook> for ShownOdds {
    fn from(
        Outlook { headline, battle, war, blocks, sides, readings, method, .. }: Outlook,
    ) -> Self {
        let reading =
            |Reading { label, value, notable, .. }| ShownReading { label, value, notable };
        Self {
            headline,
            battle,
            war: war.map(|war| ShownWar { result: war.result, timeline: war.timeline }),
            blocks,
            sides: sides.map(|it| DisplayedSide {
                side: it.side,
                name: it.name,
                blocks: it.blocks,
            }),
            readings: readings.into_iter().map(reading).collect(),
            method,
        }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Roll {
    /// The scenario's name.
    name: String,
    seed: String,
    scenes: Vec<Scene>,
    verdict: String,
    /// The metrics that came true.
    happened: Vec<String>,
    casualties: Vec<String>,
    /// The dice, for `survivors`. Absent if the game carries none on.
    entries: Option<Vec<String>>,
    /// What each unknown was.
    drawn: Vec<String>,
}

pub(super) fn odds(request: &Request, work: &Work) -> Result<OddsAnswer, Refusal> {
    let (scenario, cell) = request.draft.load(work)?;
    let is_unsure = cell.battle.cases().is_some();
    // Once for the odds, once for the risks given each side's win, and once case by case.
    let outlook = work.evaluate(&scenario, (&cell, 3 + usize::from(is_unsure)), |evaluator| {
        let outlook = Outlook::of(&evaluator.odds_with_risks(cell.clone()));
        outlook.with_spread(Spread::of(&scenario, &cell, evaluator).as_ref())
    })?;
    Ok(OddsAnswer { name: scenario.name(), outlook: outlook.into(), is_unsure })
}

pub(super) fn roll(request: &Request, work: &Work) -> Result<Roll, Refusal> {
    let (scenario, cell) = request.draft.load(work)?;
    let seed = seed(request, &cell)?;
    check_names(&cell)?;
    let (known, drawn) = unknowns::drawn(&cell, seed)?;
    let (story, casualties, entries) = match known.battle.playthrough(seed) {
        Ok(mut playthrough) => {
            // Only the end refuses `roll`.
            while playthrough.enter(&Entry::Roll).is_ok() {}
            let entries = playthrough.record().iter().map(Entry::to_string).collect();
            let mut story = playthrough.story();
            if !drawn.is_empty() {
                // Its first scene says what was drawn.
                story.scenes.splice(0..0, cell.battle.narrate(seed).scenes.into_iter().take(1));
            }
            (story, playthrough.casualties(), Some(entries))
        }
        Err(_) => {
            let story = cell.battle.narrate(seed);
            let fates = players_fates(&known, &story);
            (story, fates, None)
        }
    };
    check_length(&story)?;
    Ok(Roll {
        name: scenario.name(),
        seed: seed.to_string(),
        happened: story.happened.iter().map(ToString::to_string).collect(),
        scenes: story.scenes,
        verdict: story.verdict,
        casualties,
        entries,
        drawn,
    })
}

fn players_fates(cell: &Cell, story: &Story) -> Vec<String> {
    let sheets = cell.battle.sheets();
    let sentence = |metric: &Metric| match metric {
        Metric::Player(side, name, fate) => {
            Some(format!("{name} ({}) is {fate}.", sheets[*side].name))
        }
        _ => None,
    };
    story.happened.iter().filter_map(sentence).collect()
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
