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

use super::machine::{Slot, WORDS};

/// The truth tables of the three inputs.
pub(super) const INPUTS: [u8; 3] = [0xf0, 0xcc, 0xaa];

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
            pub(super) fn paired_with(self, second: Self) -> Option<Self> {
                match (self, second) {
                    $((Self::$first, Self::$second) => Some(Self::$pair),)*
                    _ => None,
                }
            }

            /// Sets the slots `outs` from three others, which may be among them. Only a pair sets
            /// the second.
            #[inline(always)]
            #[allow(unused_variables, non_snake_case, reason = "each gate becomes a function")]
            pub(super) fn run<S: Simd>(self, slots: &mut [Slot<S>], outs: [usize; 2], [a, b, c]: [usize; 3]) {
                $(#[inline(always)]
                fn $name<S: Simd>([$a, $b, $c]: [u64x8<S>; 3]) -> u64x8<S> {
                    $logic
                })*
                match self {
                    $(Self::$name => for word in 0..WORDS {
                        slots[outs[0]][word] = $name([slots[a][word], slots[b][word], slots[c][word]]);
                    },)*
                    $(Self::$pair => for word in 0..WORDS {
                        let inputs = [slots[a][word], slots[b][word], slots[c][word]];
                        slots[outs[0]][word] = $first(inputs);
                        slots[outs[1]][word] = $second(inputs);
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
    Majority = (a & b) | (c & (a | b)),
    MajorityAgainstLast = (a & b) | (!c & (a | b)),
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

impl Gate {
    /// The gate that has a truth table, with the order in which it takes the inputs.
    pub(super) fn with_table(table: u8) -> Option<(Self, [u8; 3])> {
        static BY_TABLE: [Option<(Gate, [u8; 3])>; 256] = {
            let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
            let (mut by_table, mut place) = ([None; 256], 0);
            while place < Gate::SINGLE.len() * orders.len() {
                let (gate, order) = (Gate::SINGLE[place / 6], orders[place % 6]);
                let [a, b, c] = order;
                let table =
                    gate.table([INPUTS[a as usize], INPUTS[b as usize], INPUTS[c as usize]]);
                by_table[table as usize] = Some((gate, order));
                place += 1;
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
