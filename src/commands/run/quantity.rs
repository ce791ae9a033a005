//! The figures that sum up a cell, and the metrics that they are made of.

use crate::engine::Odds;
use crate::metric::{Estimate, Fate, Metric, Scope, Side};
use crate::text::path::Name;
use crate::text::words::{Word, heading};

/// The attacker's win, the defender's, and neither.
pub(super) fn outcomes(scope: Scope) -> [Metric; 3] {
    let neither = if scope == Scope::War { Metric::WarUndecided } else { Metric::Draw };
    [scope.win(Side::Attacker), scope.win(Side::Defender), neither]
}

/// The chance of each of the [`outcomes`]. Where a case is no war, its one battle stands for it.
pub(super) fn result(odds: &Odds, scope: Scope) -> [Estimate; 3] {
    let scope = if odds.cell.battle.is_war() { scope } else { Scope::Battle };
    outcomes(scope).map(|metric| odds.estimate(&metric).expect("every battle has a result"))
}

/// What people call it when neither side wins.
pub(super) fn neither(scope: Scope) -> &'static str {
    if scope == Scope::War { "Undecided" } else { "Draw" }
}

/// How many of `side`'s named characters die, if `metric` is such a count.
pub(super) fn deaths(scope: Scope, side: Side, metric: &Metric) -> Option<u32> {
    match (scope, metric) {
        (Scope::Battle, &(Metric::NpcDeaths(own, n) | Metric::PlayerDeaths(own, n)))
        | (Scope::War, &Metric::WarNpcDeaths(own, n)) => (own == side).then_some(n),
        _ => None,
    }
}

/// Who ends how, if `metric` is one character's fate.
pub(super) fn fate(scope: Scope, metric: &Metric) -> Option<(Side, &Name, Fate)> {
    match (scope, metric) {
        (Scope::Battle, Metric::Npc(side, name, fate) | Metric::Player(side, name, fate))
        | (Scope::War, Metric::WarNpc(side, name, fate)) => Some((*side, name, *fate)),
        _ => None,
    }
}

/// An average over all of a cell's battles or wars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mean {
    Deaths(Scope, Side),
    Captures(Scope, Side),
    Vp(Side),
    WarLength,
}

impl Mean {
    /// `None` if the cell has no such thing.
    pub(super) fn of(self, odds: &Odds) -> Option<f64> {
        let term =
            |(metric, chance): (_, Estimate)| Some(self.worth(metric)? * chance.probability());
        odds.rows().filter_map(term).reduce(|sum, term| sum + term)
    }

    pub(super) fn label(self) -> String {
        let (side, what) = match self {
            Self::Deaths(_, side) => (side, "deaths"),
            Self::Captures(_, side) => (side, "captured"),
            Self::Vp(side) => (side, "VP"),
            Self::WarLength => return "Mean battles fought".into(),
        };
        format!("{}'s mean {what}", heading(side.word()))
    }

    /// What it counts when the event `metric` happens.
    fn worth(self, metric: &Metric) -> Option<f64> {
        match (self, metric) {
            (Self::Deaths(scope, side), _) => deaths(scope, side, metric).map(f64::from),
            (Self::Captures(scope, side), _) => fate(scope, metric)
                .filter(|&(own, _, fate)| own == side && fate == Fate::Captured)
                .map(|_| 1.0),
            (Self::Vp(side), &Metric::Vp(own, vp)) if own == side => Some(vp.into()),
            (Self::WarLength, &Metric::WarLength(battles)) => Some(battles.into()),
            _ => None,
        }
    }
}
