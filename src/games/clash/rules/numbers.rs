//! Which army is the larger, and by how much.

use crate::metric::{BySide, Side};

/// A row of the numbers table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Numbers {
    More,
    Double,
    OverDouble,
}

/// The larger army and its row of the numbers table, or `None` between equals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Balance(pub(crate) Option<(Side, Numbers)>);

impl Balance {
    pub(crate) const ALL: [Self; 7] = [
        Self(None),
        Self(Some((Side::Attacker, Numbers::More))),
        Self(Some((Side::Attacker, Numbers::Double))),
        Self(Some((Side::Attacker, Numbers::OverDouble))),
        Self(Some((Side::Defender, Numbers::More))),
        Self(Some((Side::Defender, Numbers::Double))),
        Self(Some((Side::Defender, Numbers::OverDouble))),
    ];

    /// Compares armies of any exact measure. `times` multiplies one by a whole number.
    pub(crate) fn of<T: Ord>(
        troops: &BySide<T>,
        over_double_above: Fraction,
        times: impl Fn(&T, u128) -> T,
    ) -> Self {
        let larger = Side::BOTH.into_iter().find(|&side| troops[side] > troops[side.enemy()]);
        Self(larger.map(|side| {
            let (own, enemy) = (&troops[side], &troops[side.enemy()]);
            if times(own, over_double_above.parts) > times(enemy, over_double_above.count) {
                (side, Numbers::OverDouble)
            } else if *own >= times(enemy, 2) {
                (side, Numbers::Double)
            } else {
                (side, Numbers::More)
            }
        }))
    }

    /// Its place in [`Self::ALL`].
    pub(crate) fn index(self) -> usize {
        self.0.map_or(0, |(side, row)| 1 + 3 * side as usize + row as usize)
    }

    /// The row that `side` has, if it is the larger.
    pub(crate) fn row(self, side: Side) -> Option<Numbers> {
        self.0.filter(|&(larger, _)| larger == side).map(|(_, row)| row)
    }
}

/// `count` out of `parts`, exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fraction {
    pub(crate) count: u128,
    pub(crate) parts: u128,
}

impl Fraction {
    /// What the user meant by a number from 0 to 20: the simplest fraction that reads as it, such
    /// as 7/10 for 0.7, which a float can only come near.
    pub(crate) fn meant_by(number: f64) -> Self {
        const ONE: u128 = 1 << 90;
        // Euclid's algorithm gives the continued fraction, whose steps come ever nearer.
        let (mut dividend, mut divisor) = ((number * ONE as f64).ceil() as u128, ONE);
        let (mut before, mut near) = (Self { count: 0, parts: 1 }, Self { count: 1, parts: 0 });
        while divisor > 0 && near.count as f64 / near.parts as f64 != number {
            let whole = dividend / divisor;
            (dividend, divisor) = (divisor, dividend % divisor);
            let (count, parts) =
                (whole * near.count + before.count, whole * near.parts + before.parts);
            (before, near) = (near, Self { count, parts });
        }
        near
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_means_its_simplest_fraction() {
        for (number, count, parts) in [
            (0.0, 0, 1),
            (0.7, 7, 10),
            (2.3, 23, 10),
            (2.0 / 3.0, 2, 3),
            (0.123_457, 123_457, 1_000_000),
        ] {
            assert_eq!(Fraction::meant_by(number), Fraction { count, parts });
        }
    }
}
