//! What a game knows of its own rules' weak spots, for a review to measure.

use super::Edit;
use crate::metric::{Metric, Side};
use crate::text::path::Path;

/// Something in the rules that may be a fault.
#[derive(Clone, Debug)]
pub(crate) struct Suspicion {
    /// The matter in a few words.
    pub(crate) subject: String,
    /// The key that changes it.
    pub(crate) key: Path,
    pub(crate) test: Test,
}

/// What would bear a [`Suspicion`] out.
#[derive(Clone, Debug)]
pub(crate) enum Test {
    /// The rules provide for these events, which exclude each other, yet none may ever happen.
    Occurs(Vec<Metric>),
    /// The battle may nearly always be begun again, which is this event.
    Usual(Metric),
    /// Two sides that have only what the attacker has under the key `kept` may not have equal odds,
    /// once the scenario's tables that are `dropped` are gone.
    Mirror { kept: &'static str, dropped: &'static [&'static str] },
    /// One of these deaths may be likelier in its side's victory than in its defeat.
    VictoryKills(Vec<Metric>),
    /// The least step in a side's strength may move its odds.
    Step { side: Side, below: Vec<Edit>, above: Vec<Edit> },
    /// A worse defeat is the safer, as the rules alone show: an NPC's chance to die after each.
    Safer { lesser: f64, worse: f64 },
    /// Winning a war's first battle may go far toward winning its second.
    Snowball,
    /// A side that can win a war may have no hope once it has lost the first battle.
    Comeback(Side),
    /// Most wars may be won by nobody.
    Undecided,
    /// Something between a war's `battles` may never happen. The `fatal` edits have it end the war
    /// undecided, and the `absent` ones rule it out. With either, the war may outlast `battles`.
    Happens { fatal: Vec<Edit>, absent: Vec<Edit>, battles: u32 },
}

/// The few values of a path at which a battle changes.
#[derive(Clone, Debug)]
pub(crate) struct Breakpoints {
    /// In any order.
    pub(crate) values: Vec<f64>,
    /// Whether the battle is the same from each of them to just short of the next.
    pub(crate) is_complete: bool,
    /// What must be set as well, for the path to have a meaning.
    pub(crate) assumed: Vec<Edit>,
}
