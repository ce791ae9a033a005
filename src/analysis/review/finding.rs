//! What a review finds, and how the evidence of many cells becomes one finding on each topic.

use std::collections::BTreeMap;

use crate::games::Edit;
use crate::metric::{Difference, Estimate, Metric};
use crate::text::path::Path;
use crate::text::words::words;

words! {
    /// `docs/balancing.md` defines each.
    FindingKind {
        Lopsided = "lopsided",
        Refought = "refought",
        DeadlyVictory = "deadly_victory",
        SaferDefeat = "safer_defeat",
        Impossible = "impossible",
        Rare = "rare",
        Cliff = "cliff",
        Harmful = "harmful",
        Idle = "idle",
        Snowball = "snowball",
        NoComeback = "no_comeback",
        Undecided = "undecided",
        Reading = "reading",
    }
}

#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub(super) kind: FindingKind,
    /// The topic of the probe that found it, which is the same in every cell.
    pub(super) topic: String,
    /// The matter in a few words.
    pub(super) subject: String,
    /// The key that changes it.
    pub(super) key: Path,
    /// In the cell where it shows most.
    pub(super) figures: FindingFigures,
    /// For a reading, the most that it moves either side's win odds, up or down, in any cell.
    pub(super) wins: Option<Difference>,
    /// How many of the reviewed cells it holds in.
    pub(super) cells: usize,
    /// How much it matters, from 0 to 1: its [`Self::size`], times the share of cells it holds in.
    pub(super) weight: f64,
    pub(super) remedy: Option<Remedy>,
}

/// A change to try.
#[derive(Clone, Debug)]
pub(super) struct Remedy {
    pub(super) edit: Edit,
    /// Whether the finding is gone from its cell after the change, or only smaller.
    pub(super) clears: bool,
}

/// One chance in one cell, and another to set against it.
#[derive(Clone, Debug)]
pub(super) struct FindingFigures {
    /// The cell's number in the grid.
    pub(super) cell: usize,
    /// Absent if the chance is none of the metrics.
    pub(super) metric: Option<Metric>,
    pub(super) before: Estimate,
    pub(super) after: Option<(Estimate, Difference)>,
}

impl FindingFigures {
    pub(super) fn difference(&self) -> Difference {
        self.after.map_or(Difference::NONE, |(_, difference)| difference)
    }

    /// Whether it shows a larger change or, where there is none, a larger chance.
    pub(super) fn exceeds(&self, other: &Self) -> bool {
        match self.after {
            Some(_) => self.difference().rank() > other.difference().rank(),
            None => self.before.probability() > other.before.probability(),
        }
    }

    /// The earlier, of two that are as large.
    pub(super) fn larger(self, other: Self) -> Self {
        if other.exceeds(&self) { other } else { self }
    }
}

impl Finding {
    /// About how far it puts the odds from where they should be, where it shows most. A rule that
    /// does nothing moves no odds, so it gets a small fixed size.
    pub(super) fn size(&self) -> f64 {
        let change = self.figures.difference().change.abs();
        match self.kind {
            FindingKind::Refought => self.figures.before.probability() - 0.5,
            FindingKind::Undecided => self.figures.before.probability() - 0.25,
            FindingKind::Impossible | FindingKind::NoComeback => 0.1,
            FindingKind::Rare => 0.05,
            FindingKind::Idle => 0.02,
            // Only an army of just that size, or one defeat of the six, meets these.
            FindingKind::Cliff | FindingKind::SaferDefeat => change / 3.0,
            _ => change,
        }
    }

    /// What it shares with the same finding in another cell, where a rare outcome may be impossible.
    pub(super) fn identity(&self) -> Identity {
        let is_absent = self.kind == FindingKind::Impossible;
        (if is_absent { FindingKind::Rare } else { self.kind }, self.topic.clone())
    }
}

pub(super) type Identity = (FindingKind, String);

/// What one cell has to say on one topic.
#[derive(Debug)]
pub(super) enum Evidence {
    /// Enough for a finding.
    Proves(Finding),
    /// A finding, unless some cell refutes it.
    Suggests(Finding),
    Refutes(Identity),
}

/// Joins the evidence of all cells, given in the grid's order. Findings keep the order in which
/// their topics first came up.
pub(super) fn gather(evidence: impl Iterator<Item = Evidence>) -> Vec<Finding> {
    let mut topics: BTreeMap<Identity, (usize, Vec<Evidence>)> = BTreeMap::new();
    for (order, piece) in evidence.enumerate() {
        let identity = match &piece {
            Evidence::Proves(finding) | Evidence::Suggests(finding) => finding.identity(),
            Evidence::Refutes(identity) => identity.clone(),
        };
        topics.entry(identity).or_insert((order, Vec::new())).1.push(piece);
    }
    let mut topics: Vec<_> = topics.into_values().collect();
    topics.sort_by_key(|&(order, _)| order);
    topics.into_iter().filter_map(|(_, evidence)| join(evidence)).collect()
}

fn join(evidence: Vec<Evidence>) -> Option<Finding> {
    let is_refuted = evidence.iter().any(|piece| matches!(piece, Evidence::Refutes(_)));
    let mut standing = evidence.into_iter().filter_map(|piece| match piece {
        Evidence::Proves(finding) => Some(finding),
        Evidence::Suggests(finding) if !is_refuted => Some(finding),
        Evidence::Suggests(_) | Evidence::Refutes(_) => None,
    });
    let mut joined = standing.next()?;
    let mut last_cell = joined.figures.cell;
    for next in standing {
        let cells = joined.cells + usize::from(next.figures.cell != last_cell);
        last_cell = next.figures.cell;
        let wins = joined.wins.into_iter().chain(next.wins).max_by_key(|wins| wins.rank());
        let larger = if next.figures.exceeds(&joined.figures) { next } else { joined };
        joined = Finding { cells, wins, ..larger };
    }
    Some(joined)
}
