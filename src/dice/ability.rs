//! Shades, abilities and the dice that they roll.

use std::fmt;

/// How easily a die succeeds, the darkest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Shade {
    Black,
    Grey,
    White,
}

impl Shade {
    /// The lowest face that is a success.
    pub(crate) fn succeeds_on(self) -> u32 {
        match self {
            Self::Black => 4,
            Self::Grey => 3,
            Self::White => 2,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Black => "black",
            Self::Grey => "grey",
            Self::White => "white",
        }
    }
}

/// A shade and a number of dice, written as in `B5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ability {
    pub(crate) shade: Shade,
    pub(crate) exponent: u32,
}

impl Ability {
    pub(crate) const MAX_EXPONENT: u32 = 16;

    pub(crate) fn black(exponent: u32) -> Self {
        Self { shade: Shade::Black, exponent }
    }

    /// The die that a plain test of this ability rolls.
    pub(crate) fn die(self) -> Die {
        Die { shade: self.shade, open_ended: false }
    }
}

impl fmt::Display for Ability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.shade.name()[..1].to_uppercase(), self.exponent)
    }
}

/// One kind of d6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Die {
    pub(crate) shade: Shade,
    /// Whether a 6 adds one more such die, without limit.
    pub(crate) open_ended: bool,
}

impl Die {
    pub(crate) fn succeeds(self, face: u32) -> bool {
        face >= self.shade.succeeds_on()
    }

    pub(crate) fn explodes(self, face: u32) -> bool {
        self.open_ended && face == 6
    }
}
