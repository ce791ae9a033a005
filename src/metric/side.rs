//! The two sides of a battle.

use std::ops::{Index, IndexMut};

use crate::text::words::words;

words! {
    Side {
        Attacker = "attacker",
        Defender = "defender",
    }
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    pub(crate) fn enemy(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }
}

impl serde::Serialize for Side {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

/// One value for each side, the attacker's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct BySide<T>(pub(crate) [T; 2]);

impl<T> BySide<T> {
    pub(crate) fn new(value: impl FnMut(Side) -> T) -> Self {
        Self(Side::BOTH.map(value))
    }

    pub(crate) fn try_new<E>(mut value: impl FnMut(Side) -> Result<T, E>) -> Result<Self, E> {
        Ok(Self([value(Side::Attacker)?, value(Side::Defender)?]))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Side, &T)> {
        Side::BOTH.into_iter().zip(&self.0)
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
