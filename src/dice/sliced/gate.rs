//! The logic gates that the machine has, and their truth tables.
//!
//! A truth table is one byte: a gate's answers for the eight ways that its three inputs can be.
//! Logic on the inputs' own tables gives the table of that logic:
//!
//! ```text
//! a            1111 0000
//! b            1100 1100
//! c            1010 1010
//! a & (b | c)  1110 0000
//! ```

use fearless_simd::{Simd, u64x8};

use super::slot::{Slot, WORDS};

/// The truth tables of the three inputs.
pub(super) const INPUTS: [u8; 3] = [0xf0, 0xcc, 0xaa];

/// A gate with its slots.
#[derive(Clone, Copy, Debug)]
pub(super) struct WiredGate {
    pub(super) gate: Gate,
    /// Only a pair sets the second. They may be among the inputs.
    pub(super) outs: [u32; 2],
    pub(super) inputs: [u32; 3],
}

macro_rules! gates {
    (|$a:ident, $b:ident, $c:ident| $($name:ident = $logic:expr,)*; $($pair:ident = $first:ident + $second:ident,)*) => {
        /// Each gives 0 when all its inputs are 0. A circuit keeps track of negation by itself.
        ///
        /// The last few are pairs: two gates on the same inputs, which are then read only once.
        #[derive(Clone, Copy, Debug)]
        pub(super) enum Gate {
            $($name,)*
            $($pair,)*
        }

        impl Gate {
            const SINGLE: &[Self] = &[$(Self::$name,)*];

            /// For a pair, its first gate's.
            const fn table(self, [$a, $b, $c]: [u8; 3]) -> u8 {
                match self {
                    $(Self::$name => $logic,)*
                    $(Self::$pair => Self::$first.table([$a, $b, $c]),)*
                }
            }

            /// The pair of this gate and `second`, whose inputs can be in any order.
            fn paired_with(self, second: Self) -> Option<Self> {
                match (self, second) {
                    $((Self::$first, Self::$second) => Some(Self::$pair),)*
                    _ => None,
                }
            }
        }

        impl WiredGate {
            #[inline(always)]
            #[allow(unused_variables, non_snake_case, reason = "each gate becomes a function")]
            pub(super) fn run<S: Simd>(&self, slots: &[Slot<S>]) {
                $(#[inline(always)]
                fn $name<S: Simd>([$a, $b, $c]: [u64x8<S>; 3]) -> u64x8<S> {
                    $logic
                })*
                let Self { gate, outs: [first, second], inputs: [a, b, c] } = self;
                let (a, b) = (&slots[*a as usize], &slots[*b as usize]);
                let (c, first) = (&slots[*c as usize], &slots[*first as usize]);
                match gate {
                    $(Gate::$name => for word in 0..WORDS {
                        first[word].set($name([a[word].get(), b[word].get(), c[word].get()]));
                    },)*
                    $(Gate::$pair => for (word, second) in slots[*second as usize].iter().enumerate() {
                        let inputs = [a[word].get(), b[word].get(), c[word].get()];
                        first[word].set($first(inputs));
                        second.set($second(inputs));
                    },)*
                }
            }
        }
    };
}

gates! {
    |a, b, c|
    Same = a,
    Both = a & b,
    OnlyFirst = a & !b,
    Either = a | b,
    Differ = a ^ b,
    AllThree = a & b & c,
    AllButLast = a & b & !c,
    FirstAlone = a & !(b | c),
    AnyOfThree = a | b | c,
    AndEither = a & (b | c),
    AndNotOnlyLast = a & (b | !c),
    AndNotBoth = a & !(b & c),
    EitherUnlessFirst = !a & (b | c),
    OrBoth = a | (b & c),
    OrOnlySecond = a | (b & !c),
    FlipIfBoth = a ^ (b & c),
    FlipIfOnlySecond = a ^ (b & !c),
    Odd = a ^ b ^ c,
    Majority = (a & b) | (c & (a ^ b)),
    MajorityAgainstLast = (a & b) | (!c & (a ^ b)),
    Choose = (a & b) | (!a & c),
    ChooseOpposite = (a & !b) | (!a & c),
    ;
    AddTwo = Both + Differ,
    AddTwoOpposites = Either + Differ,
    SubtractTwo = OnlyFirst + Differ,
    AddThree = Majority + Odd,
    SubtractThree = MajorityAgainstLast + Odd,
    Split = OnlyFirst + Both,
    SplitOpposite = OnlyFirst + Either,
}

impl WiredGate {
    /// Both gates as one, if they read the same slots and the machine has such a pair.
    #[inline]
    pub(super) fn followed_by(self, next: Self) -> Option<Self> {
        let pair = |first: Self, second: Self| {
            let outs = [first.outs[0], second.outs[0]];
            Some(Self { gate: first.gate.paired_with(second.gate)?, outs, ..first })
        };
        let is_alike = |_: &Self| {
            next.inputs.iter().all(|input| self.inputs.contains(input))
                && !next.inputs.contains(&self.outs[0])
                && next.outs[0] != self.outs[0]
        };
        pair(self, next).or_else(|| pair(next, self)).filter(is_alike)
    }
}

impl Gate {
    /// The gate that has a truth table, with the order in which it takes the inputs.
    pub(super) fn with_table(table: u8) -> Option<(Self, [u8; 3])> {
        static BY_TABLE: [Option<(Gate, [u8; 3])>; 256] = {
            let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
            let (mut by_table, mut index) = ([None; 256], 0);
            while index < Gate::SINGLE.len() * orders.len() {
                let (gate, order) = (Gate::SINGLE[index / 6], orders[index % 6]);
                let [a, b, c] = order;
                let table =
                    gate.table([INPUTS[a as usize], INPUTS[b as usize], INPUTS[c as usize]]);
                by_table[table as usize] = Some((gate, order));
                index += 1;
            }
            by_table
        };
        BY_TABLE[table as usize]
    }
}

/// Whether a truth table's answer ever turns on one of its inputs.
pub(super) fn depends_on(table: u8, input: usize) -> bool {
    (table ^ table << (4 >> input)) & INPUTS[input] != 0
}

/// The truth table of a gate whose inputs have these tables.
pub(super) fn compose(table: u8, [a, b, c]: [u8; 3]) -> u8 {
    let choose = |by: u8, if_set: u8, if_clear: u8| (by & if_set) | (!by & if_clear);
    let answer = |row: u8| (table >> row & 1).wrapping_neg();
    let by_c = |row| choose(c, answer(row + 1), answer(row));
    choose(a, choose(b, by_c(6), by_c(4)), choose(b, by_c(2), by_c(0)))
}
