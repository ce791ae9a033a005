//! What an outlook shows, in what order and under what titles.
//!
//! The terminal, the report and the page each know how to draw the three kinds of [`Block`], and
//! nothing of tiers, units or Artha.

use std::iter::once;

use serde::Serialize;

use super::side::{Character, DefeatOdds, Risk};
use super::{Contest, Figure, Outlook, Share, SideOutlook, WarOdds};
use crate::games::{Breakdown, Line};
use crate::metric::Side;
use crate::render::table::{Column, Table, TableCell};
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

    /// For people only.
    pub(super) fn to_table(&self) -> Table {
        let figure = |figure: &Option<Figure>| figure.as_ref().map_or(TableCell::Empty, Into::into);
        let (headings, rows): (_, Vec<Vec<TableCell>>) = match self {
            Self::Breakdown(Breakdown { lines, .. }) => {
                let row = |line: &Line| vec![line.label.clone().into(), line.amount.clone().into()];
                (vec![""], lines.iter().map(row).collect())
            }
            Self::Chances { headings, groups, .. } => {
                let rows = groups.iter().flat_map(|group| {
                    group.rows.iter().map(|row| {
                        let label = group.title.iter().chain([&row.label]).cloned();
                        let label = label.collect::<Vec<_>>().join(" – ");
                        once(label.into()).chain(row.figures.iter().map(figure)).collect()
                    })
                });
                (headings.clone(), rows.collect())
            }
            Self::Distribution { outcomes, .. } => {
                let row = |Outcome { share, .. }: &Outcome| {
                    vec![share.label.clone().into(), (&share.chance).into()]
                };
                (vec!["chance"], outcomes.iter().map(row).collect())
            }
        };
        let headings = once(self.title().into()).chain(headings.into_iter().map(heading));
        let mut table = Table::new("", "", headings.map(|text: String| Column::shown_only(text)));
        rows.into_iter().for_each(|row| table.push(row));
        table
    }
}

/// What belongs to neither side of a war, if there is one.
pub(super) fn war(outlook: &Outlook) -> Vec<Block> {
    let lengths = |war: &WarOdds| distribution("Battles in the war", neutral(&war.lengths));
    outlook.war.iter().filter_map(lengths).collect()
}

/// What belongs to neither side of a battle: in a war, the first.
pub(super) fn battle(outlook: &Outlook) -> Vec<Block> {
    let margins = outlook.margins.iter().map(|margin| Outcome {
        share: margin.share.clone(),
        side: (margin.lead != 0).then(|| Side::BOTH[usize::from(margin.lead < 0)].word()),
    });
    let refights = if outlook.war.is_some() { "Refights in battle 1" } else { "Refights" };
    let blocks = [
        outlook.war.as_ref().and_then(|_| first_battle(outlook)),
        distribution("Attacker's VP margin", margins.collect()),
        distribution(refights, neutral(&outlook.refights)),
    ];
    blocks.into_iter().flatten().collect()
}

pub(super) fn first_battle(outlook: &Outlook) -> Option<Block> {
    distribution("First battle", results(&outlook.battle))
}

/// What one side stands to lose by a war's end.
pub(super) fn side_in_war(side: &SideOutlook) -> Vec<Block> {
    let blocks = [
        fates("War's end", &side.characters),
        deaths("Deaths by war's end", side),
        distribution("Troops left", neutral(&side.troops_left)),
    ];
    blocks.into_iter().flatten().collect()
}

/// One side's strength, and then what it stands to lose in the battle: in a war, the first.
pub(super) fn side_in_battle(side: &SideOutlook, is_war: bool) -> Vec<Block> {
    let mut blocks: Vec<_> = side.breakdowns.iter().cloned().map(Block::Breakdown).collect();
    let defeats = [&side.tiers, &side.rally].map(|ways| defeats(ways));
    let title = if is_war { "Battle 1" } else { "Defeat" };
    blocks.extend(chances(title, vec!["overall", "or worse", "if lost"], defeats.into()));
    let risks = match is_war {
        true => [None, fates("Bouts, battle 1", &side.fighters), None],
        false => [
            fates("Risks", &side.characters),
            fates("Fighters", &side.fighters),
            deaths("Deaths", side),
        ],
    };
    blocks.extend(risks.into_iter().flatten());
    let when = if is_war { " in battle 1" } else { "" };
    for (what, shares) in &side.costs {
        blocks.extend(distribution(&format!("{what}{when}"), neutral(shares)));
    }
    blocks
}

fn fates(title: &str, characters: &[Character]) -> Option<Block> {
    let mut all = characters.iter().flat_map(|character| &character.risks);
    let mut headings = vec!["overall"];
    // A run has no risks given a win or a loss, which would take it three times as long.
    if all.clone().any(|risk| risk.if_won.is_some() || risk.if_lost.is_some()) {
        headings.extend(["if won", "if lost"]);
        headings.extend(all.any(|risk| risk.if_undecided.is_some()).then_some("undecided"));
    }
    let groups = risks(characters, headings.len());
    chances(title, headings, groups)
}

/// With one character, it would only repeat that character's risk.
fn deaths(title: &str, side: &SideOutlook) -> Option<Block> {
    distribution(title, neutral(&side.deaths)).filter(|_| side.characters.len() > 1)
}

pub(super) fn distribution(title: &str, outcomes: Vec<Outcome>) -> Option<Block> {
    (!outcomes.is_empty()).then(|| Block::Distribution { title: title.into(), outcomes })
}

pub(super) fn neutral(shares: &[Share]) -> Vec<Outcome> {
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
