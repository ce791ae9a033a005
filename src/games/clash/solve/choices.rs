//! Which stops a course is listed at, given what its general would and would not spend.
//!
//! **Level scores.** Under a draw or a coin, a roll ends as soon as the scores are level, so two
//! courses that share an earlier score never get further. Those pairs are taken out by inclusion and
//! exclusion: all pairs, less those that share a given score, plus those that share a given two.
//!
//! **Refusals.** A general may spend only while the enemy's score is under some limit: by habit, or
//! because a reroll is hopeless past it. If the enemy's final score is under all of a course's
//! limits, so were its earlier ones. If not, the course was followed only if the enemy was then at
//! an earlier score that was. Those pairs are listed apart, by the enemy's earlier scores.

use super::stops::{Earlier, FAR, Stop, Term};
use crate::metric::Side;

#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Choices {
    /// The least lead that puts this side behind, and the least that puts its enemy behind.
    pub(super) lead: i32,
    pub(super) enemys_lead: i32,
    /// The habit of spending only so far behind.
    pub(super) within: Option<u32>,
    pub(super) keeps_hopeless: bool,
    /// Whether level scores can cut short what both sides would go on to spend.
    pub(super) stops_level: bool,
    /// How many of the enemy's earlier scores its choices turn on, and the other way round. A reroll
    /// that gets ahead was not hopeless, so for that the latest is enough.
    pub(super) sees: usize,
    pub(super) shows: usize,
    /// Absent unless it sees any.
    pub(super) enemy: Option<Opponent>,
}

/// The scores that the other side can have, each as a count from 0.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Opponent {
    pub(super) scores: u32,
    /// Before it spends anything.
    pub(super) first_scores: u32,
    /// How many times it can spend in one roll.
    pub(super) steps: u32,
}

/// How a side came to its final scores.
#[derive(Clone, Copy)]
pub(super) struct History {
    pub(super) earlier: Earlier,
    /// The most that it could score, if a reroll could be hopeless.
    pub(super) ceiling: Option<u32>,
    /// Whether nothing more can be spent.
    pub(super) is_last: bool,
    /// The highest of its final scores.
    pub(super) highest: u32,
}

impl Choices {
    /// Whether anything turns on the first of two earlier scores.
    pub(super) fn needs_both_earlier(&self) -> bool {
        self.stops_level || self.within.is_some() || self.shows == 2
    }

    /// Gives `list` each stop of one of `side`'s courses.
    pub(super) fn stops(&self, side: Side, history: History, mut list: impl FnMut(Stop)) {
        let History { earlier, is_last, .. } = history;
        let hopeless = history.ceiling.map_or(FAR, |ceiling| ceiling as i32 + self.lead);
        let too_far = self.within.map_or(FAR, |gap| gap as i32 + 1);
        // The enemy's scores and leads with which it stops: it cannot, need not or will not go on.
        let reasons = [
            (if is_last { 0 } else { hopeless }, FAR, (-FAR, FAR)),
            (0, if is_last { 0 } else { FAR }, (-FAR, self.lead)),
            (0, if is_last || too_far == FAR { 0 } else { hopeless }, (too_far, FAR)),
        ];
        let limit = |had: u32| (had as i32 + too_far).min(hopeless).min(FAR);
        let behind_from = earlier[0].map_or(0, |had| had as i32 + self.lead);
        let mut list_against = |seen: Earlier, from: i32, until: i32| {
            let shown = [earlier[0], earlier[1].filter(|_| self.shows == 2)];
            // Under a hopeless reroll alone, only the loser can have been past a limit.
            let can_be_seen = self.shows > 0
                && shown[0].is_some()
                && (seen[0].is_none() || self.sees.max(self.shows) == 2);
            for shown in [[None; 2]].into_iter().chain(can_be_seen.then_some(shown)) {
                let seen = if side == Side::Attacker { [shown, seen] } else { [seen, shown] };
                for shared in choices_among(if self.stops_level { earlier } else { [None; 2] }) {
                    for (start, end, lead) in reasons {
                        let enemy = (start.max(from).max(behind_from), end.min(until));
                        if enemy.0 < enemy.1 {
                            list(Stop { term: Term { shared, seen }, enemy, lead });
                        }
                    }
                }
            }
        };
        let lowest_limit = earlier.into_iter().flatten().map(limit).min().unwrap_or(FAR);
        list_against([None; 2], 0, lowest_limit);
        for seen in self.enemys_earlier(history).filter(|_| lowest_limit < FAR) {
            // It spent against the first of the enemy's scores that was ahead: perhaps the final one.
            let until = |had: u32| {
                let is_ahead = |&score: &u32| score as i32 >= had as i32 + self.lead;
                match seen.into_iter().rev().flatten().find(is_ahead) {
                    Some(then) if (then as i32) < limit(had) => FAR,
                    Some(_) => 0,
                    None => limit(had),
                }
            };
            list_against(
                seen,
                lowest_limit,
                earlier.into_iter().flatten().map(until).fold(FAR, i32::min),
            );
        }
    }

    /// All the earlier scores from which the enemy could have gone on against this course.
    fn enemys_earlier(&self, history: History) -> impl Iterator<Item = Earlier> {
        let Opponent { scores, first_scores, steps } =
            self.enemy.filter(|_| history.earlier[0].is_some()).unwrap_or(Opponent::NONE);
        let behind = (history.highest as i32 + 1 - self.enemys_lead).max(0) as u32;
        let sees_both = self.sees == 2 && steps == 2;
        (0..behind.min(if steps == 2 { scores } else { first_scores })).flat_map(move |latest| {
            let alone = (!sees_both || latest < first_scores).then_some(None);
            let firsts = 0..if sees_both { first_scores.min(latest + 1) } else { 0 };
            alone.into_iter().chain(firsts.map(Some)).map(move |first| [Some(latest), first])
        })
    }
}

impl Opponent {
    const NONE: Self = Self { scores: 0, first_scores: 0, steps: 0 };
}

/// Each choice of none, one or both of a course's earlier scores.
fn choices_among([latest, first]: Earlier) -> impl Iterator<Item = Earlier> {
    let first = first.filter(|_| first != latest);
    let both = first.map(|_| [latest, first]);
    let one = [latest, first].map(|score| score.map(|_| [score, None]));
    [Some([None; 2]), one[0], one[1], both].into_iter().flatten()
}
