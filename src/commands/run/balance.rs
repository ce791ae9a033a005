//! Whom a cell favours. The report's sentences and its filter both ask here, so they agree.

use crate::metric::{Estimate, Side};

/// A fight is about even if the two chances to win are nearer than this.
const EVEN: f64 = 0.05;
pub(super) const EVEN_IN_WORDS: &str =
    "About even means that the chances to win are within 5 points.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Balance {
    Even,
    Favours(Side),
    /// A draw, or an undecided war, is likelier than either side's win.
    Stalemate,
}

impl Balance {
    pub(super) const ALL: [Self; 4] =
        [Self::Even, Self::Favours(Side::Attacker), Self::Favours(Side::Defender), Self::Stalemate];

    /// From the attacker's chance to win, the defender's, and that of neither.
    pub(super) fn of(result: [Estimate; 3]) -> Self {
        let [attacker, defender, neither] = result.map(Estimate::probability);
        match attacker - defender {
            _ if neither > attacker.max(defender) => Self::Stalemate,
            lead if lead.abs() < EVEN => Self::Even,
            0.0.. => Self::Favours(Side::Attacker),
            _ => Self::Favours(Side::Defender),
        }
    }

    /// Its place in [`Self::ALL`].
    pub(super) fn index(self) -> usize {
        match self {
            Self::Even => 0,
            Self::Favours(side) => 1 + side as usize,
            Self::Stalemate => 3,
        }
    }

    /// What follows "The fight".
    pub(super) fn in_words(self, is_war: bool) -> String {
        match self {
            Self::Even => "is about even".into(),
            Self::Favours(side) => format!("favours the {side}"),
            Self::Stalemate if is_war => "is most likely undecided".into(),
            Self::Stalemate => "is most likely a draw".into(),
        }
    }
}
