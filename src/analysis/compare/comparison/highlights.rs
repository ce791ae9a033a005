//! The moves that people are shown first: who wins, how badly the loser fares, and who dies.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Move;
use crate::metric::Metric;

/// A move this small rounds to nothing in a report.
const SLIGHT: f64 = 5e-5;

/// What a metric is about, from what a designer most wants to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Topic {
    Wins,
    Tiers,
    Deaths,
    Details,
}

impl Topic {
    pub(crate) const MAIN: [Self; 3] = [Self::Wins, Self::Tiers, Self::Deaths];

    fn of(metric: &Metric) -> Self {
        match metric {
            Metric::Win(_) | Metric::Draw | Metric::WarWin(_) | Metric::WarUndecided => Self::Wins,
            Metric::Tier(..) => Self::Tiers,
            Metric::NpcDeaths(..) | Metric::WarNpcDeaths(..) | Metric::PlayerDeaths(..) => {
                Self::Deaths
            }
            _ if metric.is_fate() => Self::Deaths,
            _ => Self::Details,
        }
    }
}

/// The largest moves of each metric, enough to fill a list of some length.
#[derive(Debug)]
pub(crate) struct Highlights {
    length: usize,
    by_metric: BTreeMap<Metric, Vec<Move>>,
}

impl Highlights {
    pub(crate) fn new(length: usize) -> Self {
        Self { length, by_metric: BTreeMap::new() }
    }

    pub(crate) fn add(&mut self, moved: &Move) {
        let order = |moved: &Move| Reverse((moved.is_beyond_tolerance, moved.difference.rank()));
        let largest = self.by_metric.entry(moved.metric.clone()).or_default();
        let index = largest.partition_point(|known| order(known) <= order(moved));
        if index < self.length {
            largest.insert(index, moved.clone());
            largest.truncate(self.length);
        }
    }

    /// The largest move on one topic.
    pub(crate) fn largest(&self, topic: Topic) -> Option<&Move> {
        let on_topic = self.by_metric.iter().filter(|(metric, _)| Topic::of(metric) == topic);
        on_topic.flat_map(|(_, moves)| moves).min_by_key(|moved| Reverse(moved.difference.rank()))
    }

    /// A list of at most `length`, by topic and then by size. Metrics take turns at its places, so that the cells of
    /// one cannot crowd out the rest. Whatever breaks a tolerance gets a place first.
    pub(crate) fn list(&self, length: usize) -> Vec<&Move> {
        let mut list: Vec<_> =
            self.by_metric.values().flat_map(|largest| largest.iter().enumerate()).collect();
        list.sort_by_key(|&(turn, moved)| {
            let topic = Topic::of(&moved.metric);
            let is_slight = moved.difference.change.abs() < SLIGHT;
            let needless = (!moved.is_beyond_tolerance, is_slight, topic == Topic::Details);
            (needless, turn, topic, Reverse(moved.difference.rank()))
        });
        let mut list: Vec<_> = list.into_iter().take(length).map(|(_, moved)| moved).collect();
        list.sort_by_key(|moved| (Topic::of(&moved.metric), Reverse(moved.difference.rank())));
        list
    }
}
