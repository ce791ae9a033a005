//! What an outlook shows, in what order and under what titles.
//!
//! The terminal, the report and the page each know how to draw the three kinds of [`Block`], and
//! nothing of tiers, units or Artha.

use serde::Serialize;

use super::prospects::{Character, DefeatOdds, Risk};
use super::{Contest, Figure, Outlook, Prospects, Share};
use crate::games::Breakdown;
use crate::metric::Side;
use crate::text::words::{Word, heading};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Block {
    /// A sum with its working, such as a pool.
    Breakdown(Breakdown),
    /// Chances under `headings`, one for each of a row's figures.
    Chances { title: String, headings: Vec<&'static str>, groups: Vec<RowGroup> },
    /// Outcomes that exclude each other, such as the numbers of dragons wounded.
    Distribution { title: String, outcomes: Vec<Outcome> },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RowGroup {
    /// Whom the rows are about, if not the whole side.
    pub(crate) title: Option<String>,
    pub(crate) rows: Vec<ChanceRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ChanceRow {
    pub(crate) label: String,
    /// `None` where the heading does not apply. A row that never happens may have just the first.
    pub(crate) figures: Vec<Option<Figure>>,
    /// The length of a bar beside it, from 0 to 1.
    pub(crate) bar: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Outcome {
    #[serde(flatten)]
    pub(crate) share: Share,
    /// `attacker` or `defender`, if it is that side's win.
    pub(crate) side: Option<&'static str>,
}

impl Block {
    pub(crate) fn title(&self) -> &str {
        match self {
            Self::Breakdown(breakdown) => breakdown.title,
            Self::Chances { title, .. } | Self::Distribution { title, .. } => title,
        }
    }
}

/// What belongs to neither side, after who wins in the end.
pub(super) fn overview(outlook: &Outlook) -> Vec<Block> {
    let mut blocks = Vec::new();
    if let Some(war) = &outlook.war {
        blocks.extend(distribution("Battles in the war", neutral(&war.lengths)));
        blocks.extend(distribution("First battle", results(&outlook.battle)));
    }
    let margins = outlook.margins.iter().map(|margin| Outcome {
        share: margin.share.clone(),
        side: (margin.lead != 0).then(|| Side::BOTH[usize::from(margin.lead < 0)].word()),
    });
    blocks.extend(distribution("Attacker's VP margin", margins.collect()));
    let title = if outlook.war.is_some() { "Refights in battle 1" } else { "Refights" };
    blocks.extend(distribution(title, neutral(&outlook.refights)));
    blocks
}

/// One side's strength, and then what it stands to lose.
pub(super) fn side(side: &Prospects, is_war: bool) -> Vec<Block> {
    let (first, last) = if is_war { (" in battle 1", " by war's end") } else { ("", "") };
    let mut blocks: Vec<_> = side.breakdowns.iter().cloned().map(Block::Breakdown).collect();
    let defeats = [&side.tiers, &side.rally].map(|ways| defeats(ways));
    let title = if is_war { "Battle 1" } else { "Defeat" };
    blocks.extend(chances(title, vec!["overall", "or worse", "if lost"], defeats.into()));
    let titles = if is_war { ["War's end", "Bouts, battle 1"] } else { ["Risks", "Fighters"] };
    for (title, characters) in titles.into_iter().zip([&side.characters, &side.fighters]) {
        let mut all = characters.iter().flat_map(|character| &character.risks);
        let mut headings = vec!["overall"];
        // A run has no risks given a win or a loss, which would take it three times as long.
        if all.clone().any(|risk| risk.if_won.is_some() || risk.if_lost.is_some()) {
            headings.extend(["if won", "if lost"]);
            headings.extend(all.any(|risk| risk.if_undecided.is_some()).then_some("undecided"));
        }
        let groups = risks(characters, headings.len());
        blocks.extend(chances(title, headings, groups));
    }
    // With one character, it would only repeat that character's risk.
    if side.characters.len() > 1 {
        blocks.extend(distribution(&format!("Deaths{last}"), neutral(&side.deaths)));
    }
    for (what, shares) in &side.costs {
        blocks.extend(distribution(&format!("{what}{first}"), neutral(shares)));
    }
    blocks
}

fn distribution(title: &str, outcomes: Vec<Outcome>) -> Option<Block> {
    (!outcomes.is_empty()).then(|| Block::Distribution { title: title.into(), outcomes })
}

fn neutral(shares: &[Share]) -> Vec<Outcome> {
    shares.iter().map(|share| Outcome { share: share.clone(), side: None }).collect()
}

fn results(contest: &Contest) -> Vec<Outcome> {
    let win = |(side, chance): (Side, &Figure)| Outcome {
        share: Share { label: heading(side.word()), chance: chance.clone() },
        side: Some(side.word()),
    };
    let wins = Side::BOTH.into_iter().zip([&contest.attacker, &contest.defender]).map(win);
    let draw = contest.possible_neither().map(|draw| Outcome { share: draw.clone(), side: None });
    wins.chain(draw).collect()
}

fn chances(title: &str, headings: Vec<&'static str>, mut groups: Vec<RowGroup>) -> Option<Block> {
    groups.retain(|group| !group.rows.is_empty());
    (!groups.is_empty()).then(|| Block::Chances { title: title.into(), headings, groups })
}

/// Neighbours that never happen share a row.
fn defeats(ways: &[DefeatOdds]) -> RowGroup {
    let never = |way: &DefeatOdds| way.overall.probability == 0.0;
    let row = |run: &[DefeatOdds]| {
        let DefeatOdds { label, overall, or_worse, if_lost } = run[0].clone();
        let label = match run {
            [_, .., last] => format!("{label} to {}", last.label),
            _ => label,
        };
        if never(&run[0]) {
            return ChanceRow { label, figures: vec![Some(overall)], bar: None };
        }
        let bar = Some(if_lost.probability);
        ChanceRow { label, figures: vec![Some(overall), or_worse, Some(if_lost)], bar }
    };
    RowGroup { title: None, rows: ways.chunk_by(|a, b| never(a) && never(b)).map(row).collect() }
}

/// Neighbours whose risks read the same share their rows.
fn risks(characters: &[Character], columns: usize) -> Vec<RowGroup> {
    let row = |risk: &Risk| ChanceRow {
        label: risk.fate.into(),
        figures: [
            Some(&risk.overall),
            risk.if_won.as_ref(),
            risk.if_lost.as_ref(),
            risk.if_undecided.as_ref(),
        ]
        .into_iter()
        .take(columns)
        .map(Option::<&Figure>::cloned)
        .collect(),
        bar: None,
    };
    let rows = |character: &Character| character.risks.iter().map(row).collect::<Vec<_>>();
    let group = |alike: &[Character]| {
        let names: Vec<_> = alike.iter().map(|character| character.name.as_str()).collect();
        let each = if alike.len() > 1 { " (each)" } else { "" };
        RowGroup { title: Some(names.join(", ") + each), rows: rows(&alike[0]) }
    };
    characters.chunk_by(|a, b| rows(a) == rows(b)).map(group).collect()
}
