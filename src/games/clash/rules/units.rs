//! Dragons, and any other kind of unit that rolls its own dice beside the pool.

use crate::dice::Die;
use crate::setting::View;

/// The built-in kind, which every army has a metric for even if it has none.
pub(crate) const DRAGONS: &str = "dragons";

/// Dragons, and the four that rules may declare.
pub(crate) const KINDS: usize = 5;
/// Of one kind, on one side.
pub(crate) const MAX_UNITS: i32 = 16;

/// A count for each kind of unit, in the order of the rules.
pub(crate) type ByKind<T = u32> = [T; KINDS];

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct UnitKind {
    /// For each unit.
    pub(crate) dice: u32,
    pub(crate) die: Die,
    pub(crate) can_be_wounded: bool,
    /// Whether a 1 wounds on the dice that its sixes add, as it does on a first face.
    pub(crate) added_dice_wound: bool,
}

impl UnitKind {
    pub(crate) fn read(kind: &View, added_dice_wound: bool) -> Self {
        Self {
            dice: kind.get("dice"),
            die: Die { shade: kind.get("shade"), open_ended: kind.get("open_ended") },
            can_be_wounded: kind.get("can_be_wounded"),
            added_dice_wound,
        }
    }

    /// Whether a face wounds the unit: a first face, or one that a 6 `added`.
    pub(crate) fn is_wounded_by(self, face: u32, added: bool) -> bool {
        self.can_be_wounded && face == 1 && (!added || self.added_dice_wound)
    }
}
