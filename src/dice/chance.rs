//! A probability given as an input.

use std::hash::{Hash, Hasher};

/// A probability from 0 to 1 that can be part of a hashed battle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Chance(f64);

impl Chance {
    pub(crate) const NEVER: Self = Self(0.0);

    pub(crate) fn new(probability: f64) -> Self {
        debug_assert!((0.0..=1.0).contains(&probability));
        Self(probability)
    }

    pub(crate) fn get(self) -> f64 {
        self.0
    }

    /// The chance that it does not happen.
    pub(crate) fn against(self) -> f64 {
        1.0 - self.0
    }

    /// The chance of this or of `other`, which is independent of it.
    #[must_use]
    pub(crate) fn or(self, other: Self) -> Self {
        match other.can_fail() {
            true => Self((self.0 + self.against() * other.0).min(1.0)),
            false => other,
        }
    }

    pub(crate) fn can_happen(self) -> bool {
        self.0 > 0.0
    }

    pub(crate) fn can_fail(self) -> bool {
        self.0 < 1.0
    }
}

impl Hash for Chance {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}
