//! One yes-or-no fact about each battle in play.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::circuit::{Circuit, NodeKind, Wire};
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

    /// Does `logic` on truth tables, and adds a gate unless the answer is one that is at hand.
    #[inline]
    fn gate(self, b: Self, c: Self, logic: impl Fn(u8, u8, u8) -> u8) -> Self {
        let wires = [self.wire, b.wire, c.wire];
        let table_of = |wire: Wire| {
            let first = wires.iter().position(|other| other.node() == wire.node()).unwrap_or(0);
            let table = if wire.node() == 0 { 0 } else { INPUTS[first] };
            table ^ u8::from(wire.is_negated()).wrapping_neg()
        };
        let table = logic(table_of(wires[0]), table_of(wires[1]), table_of(wires[2]));
        Self { wire: self.circuit.wire_with_table(table, wires), ..self }
    }
}

impl Circuit {
    fn wire_with_table(&self, table: u8, inputs: [Wire; 3]) -> Wire {
        let is_negated = table & 1 == 1;
        let table = if is_negated { !table } else { table };
        let plain = |input: usize| match depends_on(table, input) {
            true => Wire::of(inputs[input].node()),
            false => Wire::NONE,
        };
        let wire = match INPUTS.iter().position(|&input| input == table) {
            Some(input) => plain(input),
            None if table == 0 => Wire::NONE,
            None => self.add(NodeKind::Gate(table), [plain(0), plain(1), plain(2)]).wire,
        };
        wire.negated_if(is_negated)
    }
}

impl Not for Lanes<'_> {
    type Output = Self;

    fn not(self) -> Self {
        Self { wire: self.wire.negated_if(true), ..self }
    }
}

macro_rules! set_operator {
    ($operator:ident::$method:ident, $assigning:ident::$assign:ident) => {
        impl $operator for Lanes<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.gate(other, self.circuit.none(), |a, b, _| a.$method(b))
            }
        }

        impl $assigning for Lanes<'_> {
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}
set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign);
set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);
