//! A place for each of a conflict's metrics, and the order in which they are reported.

use crate::games::banners::Conflict;
use crate::metric::{BySide, Fate, Metric};
use crate::text::words::Word;

/// One `T` for each metric: a tally in the simulator, a chance in the solver.
pub(crate) struct Outcomes<T> {
    pub(crate) sides: BySide<SideOutcomes<T>>,
    pub(crate) draw: T,
    /// For each margin that can occur.
    pub(crate) margins: Vec<T>,
}

pub(crate) struct SideOutcomes<T> {
    pub(crate) win: T,
    /// For each score that can occur.
    pub(crate) vp: Vec<T>,
    pub(crate) deaths: Vec<T>,
    /// For each player, by [`Fate`].
    pub(crate) players: Vec<[T; 3]>,
}

impl<T: Copy> Outcomes<T> {
    pub(crate) fn new(conflict: &Conflict, zero: T) -> Self {
        let scores = conflict.scores();
        let sides = BySide::new(|side| SideOutcomes {
            win: zero,
            vp: vec![zero; scores.vp[side].len()],
            deaths: vec![zero; conflict.players[side].len() + 1],
            players: vec![[zero; 3]; conflict.players[side].len()],
        });
        Self { sides, draw: zero, margins: vec![zero; scores.margins.len()] }
    }

    pub(crate) fn rows(&self, conflict: &Conflict) -> Vec<(Metric, T)> {
        let scores = conflict.scores();
        let mut rows: Vec<_> =
            self.sides.iter().map(|(side, own)| (Metric::Win(side), own.win)).collect();
        rows.push((Metric::Draw, self.draw));
        rows.extend(
            scores.margins.iter().zip(&self.margins).map(|(&n, &value)| (Metric::Margin(n), value)),
        );
        for (side, own) in self.sides.iter() {
            rows.extend(
                scores.vp[side]
                    .iter()
                    .zip(&own.vp)
                    .map(|(&n, &value)| (Metric::Vp(side, n), value)),
            );
            rows.extend(
                (0..).zip(&own.deaths).map(|(n, &value)| (Metric::PlayerDeaths(side, n), value)),
            );
            for (name, &fates) in conflict.players[side].iter().zip(&own.players) {
                rows.extend(
                    Fate::ALL
                        .iter()
                        .map(|&fate| Metric::Player(side, name.clone(), fate))
                        .zip(fates),
                );
            }
        }
        rows
    }
}
