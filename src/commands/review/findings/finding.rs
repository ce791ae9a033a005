//! What a review finds, and how the sightings in many cells become one finding each.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::metric::{Difference, Estimate, Metric};
use crate::text::path::Path;
use crate::text::words::words;

words! {
    /// The kinds of finding, in the order in which they are reported.
    Fault {
        Reading = "reading",
        Impossible = "impossible",
        Rare = "rare",
        Cliff = "cliff",
        SaferDefeat = "safer_defeat",
        Harmful = "harmful",
        Idle = "idle",
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) fault: Fault,
    /// The matter in a few words.
    pub(crate) subject: String,
    /// The key that changes it.
    pub(crate) key: Path,
    /// In the cell where it shows most.
    pub(crate) figures: Figures,
    /// For a reading, the most that it moves either side's win odds, up or down, in any cell.
    pub(crate) wins: Option<Difference>,
    /// How many of the reviewed cells it holds in.
    pub(crate) cells: usize,
}

/// One chance in one cell, and what some change makes of it.
#[derive(Clone, Debug)]
pub(crate) struct Figures {
    /// The cell's number in the grid.
    pub(crate) cell: usize,
    /// Absent if the chance is none of the metrics.
    pub(crate) metric: Option<Metric>,
    pub(crate) before: Estimate,
    pub(crate) after: Option<(Estimate, Difference)>,
}

impl Figures {
    pub(crate) fn difference(&self) -> Difference {
        self.after.map_or(Difference::NONE, |(_, difference)| difference)
    }

    /// Takes on `other` if it shows a larger change or, where there is none, a larger chance.
    pub(super) fn keep_larger(&mut self, other: &Self) -> bool {
        let is_larger = match self.after {
            Some(_) => other.difference().rank() > self.difference().rank(),
            None => other.before.probability() > self.before.probability(),
        };
        if is_larger {
            *self = other.clone();
        }
        is_larger
    }
}

impl Finding {
    pub(super) fn new(fault: Fault, subject: String, key: Path, figures: Figures) -> Self {
        Self { fault, subject, key, figures, wins: None, cells: 1 }
    }
}

/// What tells one finding from another of its kind, whichever cell it is seen in.
pub(super) type Topic = (Fault, String);

/// What one cell has to say on one topic.
#[derive(Debug)]
pub(super) enum Sighting {
    /// Enough for a finding.
    Proof(Finding),
    /// A finding, unless some cell clears it.
    Hint(Finding),
    Clearance,
}

/// Joins the sightings of all cells, given in the grid's order, and ranks what they come to.
pub(super) fn gather(sightings: impl Iterator<Item = (Topic, Sighting)>) -> Vec<Finding> {
    let mut topics: BTreeMap<Topic, Vec<(usize, Sighting)>> = BTreeMap::new();
    for (order, (topic, sighting)) in sightings.enumerate() {
        topics.entry(topic).or_default().push((order, sighting));
    }
    let mut findings: Vec<_> = topics.into_values().filter_map(join).collect();
    findings.sort_by_key(|(order, finding)| {
        (finding.fault, Reverse(finding.figures.difference().rank()), *order)
    });
    findings.into_iter().map(|(_, finding)| finding).collect()
}

fn join(sightings: Vec<(usize, Sighting)>) -> Option<(usize, Finding)> {
    let is_cleared = sightings.iter().any(|(_, seen)| matches!(seen, Sighting::Clearance));
    let mut standing = sightings.into_iter().filter_map(|(order, sighting)| match sighting {
        Sighting::Proof(finding) => Some((order, finding)),
        Sighting::Hint(finding) if !is_cleared => Some((order, finding)),
        Sighting::Hint(_) | Sighting::Clearance => None,
    });
    let (order, mut joined) = standing.next()?;
    let mut last_cell = joined.figures.cell;
    for (_, next) in standing {
        joined.cells += usize::from(next.figures.cell != last_cell);
        last_cell = next.figures.cell;
        joined.wins = joined.wins.into_iter().chain(next.wins).max_by_key(|wins| wins.rank());
        if joined.figures.keep_larger(&next.figures) {
            (joined.fault, joined.subject, joined.key) = (next.fault, next.subject, next.key);
        }
    }
    Some((order, joined))
}
