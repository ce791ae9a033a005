//! The two spans that results can cover, and the metrics of each.

use crate::metric::{Fate, Metric, Side};
use crate::text::path::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    /// The only battle, or the first of a war.
    Battle,
    War,
}

impl Scope {
    pub(super) fn win(self, side: Side) -> Metric {
        match self {
            Self::Battle => Metric::Win(side),
            Self::War => Metric::WarWin(side),
        }
    }

    /// The attacker's win, the defender's, and neither.
    pub(super) fn outcomes(self) -> [Metric; 3] {
        let neither = match self {
            Self::Battle => Metric::Draw,
            Self::War => Metric::WarUndecided,
        };
        [self.win(Side::Attacker), self.win(Side::Defender), neither]
    }

    /// What people call it when neither side wins.
    pub(super) fn neither(self) -> &'static str {
        if self == Self::War { "Undecided" } else { "Draw" }
    }

    /// How many of `side`'s named characters die, if `metric` is such a count.
    pub(super) fn deaths(self, side: Side, metric: &Metric) -> Option<u32> {
        match (self, metric) {
            (Self::Battle, &(Metric::NpcDeaths(own, n) | Metric::PlayerDeaths(own, n)))
            | (Self::War, &Metric::WarNpcDeaths(own, n)) => (own == side).then_some(n),
            _ => None,
        }
    }

    /// Who ends how, if `metric` is one character's fate.
    pub(super) fn fate(self, metric: &Metric) -> Option<(Side, &Name, Fate)> {
        match (self, metric) {
            (Self::Battle, Metric::Npc(side, name, fate) | Metric::Player(side, name, fate))
            | (Self::War, Metric::WarNpc(side, name, fate)) => Some((*side, name, *fate)),
            _ => None,
        }
    }
}
