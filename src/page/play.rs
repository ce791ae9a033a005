//! A battle played with the table's own dice. Each request replays all its entries.

use serde::Serialize;

use super::api::Request;
use super::budget::Work;
use super::draft::Draft;
use super::merge::keep_edits;
use super::message::Refusal;
use super::odds::{check_length, check_names, seed};
use super::unknowns::drawn;
use crate::games::{Entry, Playthrough, Question, Scene};
use crate::metric::Metric;
use crate::render::outlook::{Contest, Figure};
use crate::scenario::Cell;
use crate::setting::Problem;

const STEPS_FOR_AN_ENTRY: u64 = 50_000;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Played {
    /// With what each `roll` came to in its place.
    entries: Vec<String>,
    scenes: Vec<Scene>,
    /// Empty until all is over.
    verdict: String,
    casualties: Vec<String>,
    next: Option<Question>,
    /// The attacker's name, then the defender's.
    sides: [String; 2],
    is_war: bool,
    /// The number of the battle under way, or else of the last.
    battle_number: u32,
    /// How a battle ended, until something is entered for the next.
    battle_ended: Option<String>,
    /// Who wins in the end, from here.
    odds: Contest,
    /// In a war, each side's chance in the battle under way.
    battle: Option<[Figure; 2]>,
    spend_or_keep: Option<[Figure; 2]>,
    /// Whether the survivors are known, and can fight again.
    can_carry_on: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct CarriedOn {
    draft: Draft,
    /// What a GM should know of it.
    notes: Vec<String>,
    /// What is left out of it, for the user to agree to.
    dropped: Vec<String>,
}

pub(super) fn play(request: &Request, work: &Work) -> Result<Played, Refusal> {
    let (scenario, cell) = request.draft.load(work)?;
    let playthrough = replay(request, &cell, work, |_| Ok(()))?;
    let (story, chances) = (playthrough.story(), playthrough.chances(scenario.seed()));
    check_length(&story)?;
    let is_war = cell.battle.is_war();
    Ok(Played {
        entries: playthrough.record().iter().map(Entry::to_string).collect(),
        scenes: story.scenes,
        verdict: story.verdict,
        casualties: playthrough.casualties(),
        next: playthrough.question(),
        sides: cell.battle.sheets().0.map(|sheet| sheet.name),
        is_war,
        battle_number: playthrough.battle_number(),
        battle_ended: playthrough.battle_just_ended().map(String::from),
        odds: Contest::in_the_end(&|metric: &Metric| chances.of(metric)),
        battle: chances.battle.filter(|_| is_war).map(|wins| wins.0.map(Figure::from)),
        spend_or_keep: chances.spend_or_keep.map(|both| both.map(Figure::from)),
        can_carry_on: scenario.survivors(&cell, &*playthrough).is_ok(),
    })
}

pub(super) fn survivors(request: &Request, work: &Work) -> Result<CarriedOn, Refusal> {
    let (scenario, cell) = request.draft.load(work)?;
    // A rolled battle drew its unknowns from its seed.
    let cell = if request.seed.is_some() { drawn(&cell, seed(request, &cell)?)?.0 } else { cell };
    let survivors = scenario.survivors(&cell, &*replay(request, &cell, work, |_| Ok(()))?)?;
    let mut draft = Draft::read(cell.game(), &request.draft.file, &survivors.toml)?;
    let studies = "The variations and the targets, which were about this battle";
    let mut dropped = Vec::from_iter(survivors.drops_studies.then(|| studies.into()));
    if let Some(edited) = &request.edited {
        dropped.extend(keep_edits(&request.draft, edited, &mut draft, work)?);
    }
    Ok(CarriedOn { draft, notes: survivors.notes, dropped })
}

/// Enters the request's entries, and shows the playthrough to `after_each`.
pub(super) fn replay<'a>(
    request: &Request,
    cell: &'a Cell,
    work: &Work,
    mut after_each: impl FnMut(&dyn Playthrough) -> Result<(), Problem>,
) -> Result<Box<dyn Playthrough + 'a>, Problem> {
    check_names(cell)?;
    if let [unknown, ..] = cell.battle.unknowns() {
        let cause = format!("“{}” is still unsure", unknown.axis.title(cell.keys()));
        return Err(Problem::new(cause).help("say what it really is, and then play"));
    }
    work.spend(request.entries.len() as u64 * STEPS_FOR_AN_ENTRY)?;
    let mut playthrough = cell.battle.playthrough(seed(request, cell)?)?;
    for entry in &request.entries {
        playthrough.enter(&Entry::parse(entry)?)?;
        after_each(&*playthrough)?;
    }
    Ok(playthrough)
}
