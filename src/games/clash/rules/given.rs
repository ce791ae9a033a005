//! The result of a war that other chances can be given.

use crate::metric::{BySide, Metric, Side};

/// Which wars are counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Given {
    /// Those that these sides win, and the undecided ones or not.
    End { won: BySide<bool>, undecided: bool },
    /// Those in which this battle is fought, and is won by this side or drawn.
    Battle(u32, Option<Side>),
    /// Those that last this many battles or more.
    Length(u32),
}

impl Given {
    const ANY: Self = Self::Length(0);

    /// A result that is not a war's leaves every war in.
    pub(crate) fn of(result: Option<&Metric>) -> Self {
        let end = |won, undecided| Self::End { won: BySide(won), undecided };
        match result {
            Some(&Metric::WarWin(winner)) => end(Side::BOTH.map(|side| side == winner), false),
            Some(Metric::WarDecided) => end([true; 2], false),
            Some(Metric::WarUndecided) => end([false; 2], true),
            Some(&Metric::WarBattleWin(battle, winner)) => Self::Battle(battle, Some(winner)),
            Some(&Metric::WarBattleDraw(battle)) => Self::Battle(battle, None),
            Some(Metric::OrMore(least)) if let Metric::WarLength(least) = **least => {
                Self::Length(least)
            }
            _ => Self::ANY,
        }
    }

    /// Whether a war can still be counted after a battle that ends so.
    pub(crate) fn allows_battle(self, battle: u32, winner: Option<Side>) -> bool {
        !matches!(self, Self::Battle(number, wanted) if number == battle && wanted != winner)
    }

    /// Whether a war that ends so is counted, if its battles were all allowed.
    pub(crate) fn allows_end(self, length: u32, winner: Option<Side>) -> bool {
        match self {
            Self::End { won, undecided } => winner.map_or(undecided, |side| won[side]),
            Self::Battle(least, _) | Self::Length(least) => length >= least,
        }
    }
}
