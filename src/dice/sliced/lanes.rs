//! One yes-or-no fact about each of 512 battles.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use fearless_simd::{prelude::*, u32x8, u64x8};

/// A set of lanes, each of which holds one battle. There are 512 on every processor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lanes<S: Simd>(pub(super) u64x8<S>);

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub(crate) fn none(simd: S) -> Self {
        Self::all_if(simd, false)
    }

    #[inline(always)]
    pub(crate) fn all(simd: S) -> Self {
        Self::all_if(simd, true)
    }

    #[inline(always)]
    pub(crate) fn all_if(simd: S, condition: bool) -> Self {
        Self(u64x8::splat(simd, u64::from(condition).wrapping_neg()))
    }

    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        let (low, high) = self.0.split();
        let either: u32x8<S> = (low | high).bitcast();
        !either.simd_eq(0).all_true()
    }

    /// `inside` in these lanes and `outside` in the rest.
    #[inline(always)]
    pub(crate) fn choose(self, inside: Self, outside: Self) -> Self {
        outside ^ (self & (inside ^ outside))
    }

    /// As many of these lanes as `waiting` allows, which goes down by that many.
    #[inline(always)]
    pub(crate) fn admit(self, waiting: &mut u32) -> Self {
        let free = self.0.count_ones().reduce_sum() as u32;
        if free <= *waiting {
            *waiting -= free;
            return self;
        }
        Self(u64x8::simd_from(self.0.simd, first_bits(self.0.to_array(), std::mem::take(waiting))))
    }

    #[inline(always)]
    pub(crate) fn contains(self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }
}

#[cold]
fn first_bits(mut words: [u64; 8], mut wanted: u32) -> [u64; 8] {
    for word in &mut words {
        while word.count_ones() > wanted {
            *word &= *word - 1;
        }
        wanted -= word.count_ones();
    }
    words
}

impl<S: Simd> Not for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! set_operator {
    ($operator:ident::$method:ident, $assigning:ident::$assign:ident) => {
        impl<S: Simd> $operator for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<S: Simd> $assigning for Lanes<S> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}
set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign);
set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);
