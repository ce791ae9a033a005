//! One yes-or-no fact about each battle in play.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::circuit::{Circuit, Wire};
use super::gate::{INPUTS, depends_on};

/// A set of lanes, each of which holds one battle. Logic on sets adds gates to their circuit.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<'c> {
    pub(crate) circuit: &'c Circuit,
    pub(super) wire: Wire,
}

impl<'c> Lanes<'c> {
    /// Whether it is known to be empty before any die is rolled.
    pub(super) fn is_none(self) -> bool {
        self.wire == Wire::NONE
    }

    /// These lanes if `condition` holds, and otherwise none.
    pub(crate) fn only_if(self, condition: bool) -> Self {
        if condition { self } else { self.circuit.none() }
    }

    /// `inside` in these lanes and `outside` in the rest.
    pub(crate) fn choose(self, inside: Self, outside: Self) -> Self {
        self.gate(inside, outside, |a, b, c| (a & b) | (!a & c))
    }

    /// The lanes that are in one or all of three sets: the low bit of their sum.
    pub(super) fn odd(self, b: Self, c: Self) -> Self {
        self.gate(b, c, |a, b, c| a ^ b ^ c)
    }

    /// The lanes that are in at least two of three sets: the high bit of their sum.
    pub(super) fn majority(self, b: Self, c: Self) -> Self {
        self.gate(b, c, |a, b, c| (a & b) | (c & (a | b)))
    }

    /// The lanes that are in both. Most logic is this, so it has a short cut past [`Self::gate`].
    #[inline]
    fn both(self, other: Self) -> Self {
        let (low, high) = (self.wire.min(other.wire), self.wire.max(other.wire));
        let wire = if low == Wire::NONE || low == high.negated_if(true) {
            Wire::NONE
        } else if low == Wire::ALL || low == high {
            high
        } else {
            let table = (INPUTS[0] ^ high.flips()) & (INPUTS[1] ^ low.flips());
            self.circuit.add_gate(table, [high.node(), low.node(), 0])
        };
        Self { wire, ..self }
    }

    /// Does `logic` on truth tables, and adds a gate unless the answer is one that is at hand.
    #[inline]
    fn gate(self, b: Self, c: Self, logic: impl Fn(u8, u8, u8) -> u8) -> Self {
        let wires = [self.wire, b.wire, c.wire];
        // In order, so that a gate looks the same however it was asked for.
        let [a, b, c] = [self.wire.node(), b.wire.node(), c.wire.node()];
        let (last, first) = (a.min(b).min(c), a.max(b).max(c));
        let nodes = [first, a ^ b ^ c ^ first ^ last, last];
        let table_of = |wire: Wire| {
            let table = match wire.node() {
                0 => 0,
                node if node == nodes[0] => INPUTS[0],
                node if node == nodes[1] => INPUTS[1],
                _ => INPUTS[2],
            };
            table ^ wire.flips()
        };
        let table = logic(table_of(wires[0]), table_of(wires[1]), table_of(wires[2]));
        let needed = |input: usize| if depends_on(table, input) { nodes[input] } else { 0 };
        let wire = match [needed(0), needed(1), needed(2)] {
            [node, 0, 0] | [0, node, 0] | [0, 0, node] => Wire::of(node).negated_if(table & 1 == 1),
            nodes => self.circuit.add_gate(table, nodes),
        };
        Self { wire, ..self }
    }
}

impl Not for Lanes<'_> {
    type Output = Self;

    fn not(self) -> Self {
        Self { wire: self.wire.negated_if(true), ..self }
    }
}

macro_rules! set_operator {
    ($operator:ident::$method:ident, $assigning:ident::$assign:ident, $logic:expr) => {
        impl $operator for Lanes<'_> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let logic: fn(Self, Self) -> Self = $logic;
                logic(self, other)
            }
        }

        impl $assigning for Lanes<'_> {
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}
set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a.both(b));
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| !(!a).both(!b));
set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a.odd(b, a.circuit.none()));
