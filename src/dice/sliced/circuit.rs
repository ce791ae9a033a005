//! The logic of a battle, written down in the order in which it runs.

use std::cell::{Cell, RefCell};

use super::chances::BinaryDigits;
use super::tray::Row;
use super::{Lanes, Rounding};
use crate::dice::Chance;

/// A circuit remembers about 2 to this power of its latest gates. To share an older one would save
/// a step, but keep a slot out of use for thousands.
const GATE_HASH_BITS: u32 = 11;

/// The result of a node, or the opposite of that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Wire(u32);

impl Wire {
    /// Node 0 is set in no lane.
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self(1);

    pub(super) fn of(node: usize) -> Self {
        Self((node as u32) << 1)
    }

    pub(super) fn node(self) -> usize {
        self.0 as usize >> 1
    }

    pub(super) fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    /// What turns its node's truth table into its own.
    pub(super) fn flips(self) -> u8 {
        u8::from(self.is_negated()).wrapping_neg()
    }

    pub(super) fn negated_if(self, condition: bool) -> Self {
        Self(self.0 ^ u32::from(condition))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) kind: NodeKind,
    /// Any that it does not need are [`Wire::NONE`].
    pub(super) inputs: [Wire; 3],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum NodeKind {
    Nothing,
    /// Logic on inputs that are not negated, by its truth table.
    Gate(u8),
    Coin,
    /// One of the circuit's chances, drawn in the lanes of its input.
    Happens(u32),
    /// One plane of the number that the next roll or histogram takes, from the lowest up.
    Plane,
    /// Rolls that many dice, with so many planes for successes, and gives the lanes that overflow. Its
    /// inputs are where a 3 succeeds, where a 2 does, and where a 6 adds a die.
    Roll(u8),
    /// One plane of a count of the roll that it follows.
    Take(Row, u8),
    /// The lanes of its input that get a new battle.
    Admit,
    /// Counts the lanes that are in its first input, and in its second if it has one, but not in
    /// its third. If negated, it counts all the others.
    Count {
        tally: Tally,
        is_negated: bool,
    },
    /// Counts the lanes of its input by that number, in the tallies from this one on.
    Histogram(Tally),
    /// Its first input in a loop's first round, and after that its second of the round before.
    Carried,
    /// A loop, which ends at this node.
    Begin(u32),
    /// Goes back to the loop's beginning if its input has any lane.
    End,
}

/// Names one of the counts that a circuit keeps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tally(pub(super) u32);

impl Tally {
    /// Stays at 0.
    pub(crate) const NEVER: Self = Self(0);
}

/// A value that each round of a loop hands to the next.
#[derive(Clone, Copy)]
pub(crate) struct Carried<T> {
    /// As this round began.
    pub(crate) now: T,
}

/// Collects the logic that is done with its [`Lanes`].
pub(crate) struct Circuit {
    pub(super) nodes: RefCell<Vec<Node>>,
    /// Where to look for a gate that is asked for again: nodes, by a hash of what they are.
    gates: Vec<Cell<u32>>,
    pub(super) chances: RefCell<Vec<BinaryDigits>>,
    pub(super) tallies: Cell<u32>,
    /// Each counts lanes in which a run of sixes outgrew its number.
    pub(super) overflows: RefCell<Vec<Tally>>,
    /// The bits that counts of open-ended successes get beyond their usual width.
    pub(super) extra_bits: u32,
    /// To be set before any wide number is made.
    pub(crate) rounding: Cell<Rounding>,
}

impl Circuit {
    pub(super) fn new(extra_bits: u32) -> Self {
        let mut nodes = Vec::with_capacity(2048);
        nodes.push(Node { kind: NodeKind::Nothing, inputs: [Wire::NONE; 3] });
        Self {
            nodes: RefCell::new(nodes),
            gates: vec![Cell::new(0); 1 << GATE_HASH_BITS],
            chances: RefCell::default(),
            tallies: Cell::new(1),
            overflows: RefCell::default(),
            extra_bits,
            rounding: Cell::default(),
        }
    }

    pub(super) fn add(&self, kind: NodeKind, inputs: [Wire; 3]) -> Lanes<'_> {
        let mut nodes = self.nodes.borrow_mut();
        nodes.push(Node { kind, inputs });
        Lanes { circuit: self, wire: Wire::of(nodes.len() - 1) }
    }

    /// Adds logic on some nodes, by its truth table, unless it finds that it has the same already.
    pub(super) fn add_gate(&self, table: u8, [a, b, c]: [usize; 3]) -> Wire {
        // A gate gives 0 when all its inputs are 0.
        let is_negated = table & 1 == 1;
        let table = if is_negated { !table } else { table };
        let inputs = [Wire::of(a), Wire::of(b), Wire::of(c)];
        let mix = |hash: u32, input: &Wire| (hash ^ input.0).wrapping_mul(0x9e37_79b9);
        let hash = inputs.iter().fold(u32::from(table) << 20, mix);
        let known = &self.gates[(hash >> (u32::BITS - GATE_HASH_BITS)) as usize];
        let (mut nodes, kind) = (self.nodes.borrow_mut(), NodeKind::Gate(table));
        let candidate = &nodes[known.get() as usize];
        if candidate.inputs != inputs || candidate.kind != kind {
            known.set(nodes.len() as u32);
            nodes.push(Node { kind, inputs });
        }
        Wire::of(known.get() as usize).negated_if(is_negated)
    }

    pub(super) fn add_with(&self, kind: NodeKind, input: Wire) -> Lanes<'_> {
        self.add(kind, [input, Wire::NONE, Wire::NONE])
    }

    /// The first of so many.
    pub(super) fn new_tallies(&self, count: u32) -> Tally {
        Tally(self.tallies.replace(self.tallies.get() + count))
    }

    pub(crate) fn none(&self) -> Lanes<'_> {
        self.all_if(false)
    }

    pub(crate) fn all(&self) -> Lanes<'_> {
        self.all_if(true)
    }

    pub(crate) fn all_if(&self, condition: bool) -> Lanes<'_> {
        Lanes { circuit: self, wire: Wire::NONE.negated_if(condition) }
    }

    /// The lanes that are in any of some sets.
    pub(crate) fn any_of<'c>(&'c self, sets: impl IntoIterator<Item = Lanes<'c>>) -> Lanes<'c> {
        sets.into_iter().fold(self.none(), |any, lanes| any | lanes)
    }

    /// A fresh, fair coin in every lane.
    pub(crate) fn coin(&self) -> Lanes<'_> {
        self.add_with(NodeKind::Coin, Wire::NONE)
    }

    /// Runs `round` once, and again for as long as it returns any lane. Gives its last result.
    /// A circuit has one loop at most.
    pub(super) fn repeat<'c, T>(&'c self, round: impl FnOnce() -> (Lanes<'c>, T)) -> T {
        let begin = self.add_with(NodeKind::Begin(0), Wire::NONE).wire.node();
        let (again, result) = round();
        let end = self.add_with(NodeKind::End, again.wire).wire.node();
        self.nodes.borrow_mut()[begin].kind = NodeKind::Begin(end as u32);
        result
    }

    /// Plays `round` until the batch has no battle left. It is given the lanes that start a new
    /// one, and returns those whose battle goes on.
    ///
    /// A lane starts its next battle at once, so none idles while a few finish. Every battle that
    /// starts is played to its end, which keeps the count fair.
    pub(crate) fn play<'c>(&'c self, round: impl FnOnce(Lanes<'c>) -> Lanes<'c>) {
        let first = self.add_with(NodeKind::Admit, Wire::ALL);
        self.repeat(|| {
            let fresh = first.carried();
            let going_on = round(fresh.now);
            let next = self.add_with(NodeKind::Admit, (!going_on).wire);
            fresh.becomes(next);
            (going_on | next, ())
        });
    }
}

impl<'c> Lanes<'c> {
    /// Those of these lanes in which something of the given chance happens.
    pub(crate) fn happens(self, chance: Chance) -> Self {
        if !chance.can_fail() {
            return self;
        }
        let digits = BinaryDigits::of(chance);
        let Some(few) = digits.if_few() else { return self.draw(digits) };
        // From the last digit to the first, as a random fraction is compared with the chance.
        let below = |below: Self, digit| match digit {
            true => self.circuit.coin() | below,
            false => self.circuit.coin() & below,
        };
        self & few.rev().fold(self.circuit.none(), below)
    }

    /// Exactly one in three of these lanes, at random.
    pub(super) fn third(self) -> Self {
        self.draw(BinaryDigits::THIRD)
    }

    fn draw(self, digits: BinaryDigits) -> Self {
        let mut chances = self.circuit.chances.borrow_mut();
        chances.push(digits);
        self.circuit.add_with(NodeKind::Happens(chances.len() as u32 - 1), self.wire)
    }

    /// Counts these lanes, each time that the circuit comes by.
    pub(crate) fn tally(self) -> Tally {
        if self.is_none() {
            return Tally::NEVER;
        }
        let tally = self.circuit.new_tallies(1);
        let kind = NodeKind::Count { tally, is_negated: self.wire.is_negated() };
        self.circuit.add_with(kind, Wire::of(self.wire.node()));
        tally
    }

    /// Starts a value of the loop. These lanes must have been made before that loop.
    pub(crate) fn carried(self) -> Carried<Self> {
        // It is kept as it starts, negated or not, since that is how a gate will mostly give it back.
        let kept = self.circuit.add_with(NodeKind::Carried, Wire::of(self.wire.node())).wire;
        let carried =
            Carried { now: Self { wire: kept.negated_if(self.wire.is_negated()), ..self } };
        carried.becomes(carried.now);
        carried
    }
}

impl<'c> Carried<Lanes<'c>> {
    /// Sets it for the next round.
    pub(crate) fn becomes(self, mut next: Lanes<'c>) {
        let Lanes { circuit, wire } = self.now;
        // Carried values are replaced one by one, so none may be read while that is done.
        if next.wire != wire && circuit.nodes.borrow()[next.wire.node()].kind == NodeKind::Carried {
            let copy = circuit
                .add_with(NodeKind::Gate(super::gate::INPUTS[0]), Wire::of(next.wire.node()));
            next.wire = copy.wire.negated_if(next.wire.is_negated());
        }
        circuit.nodes.borrow_mut()[wire.node()].inputs[1] = next.wire.negated_if(wire.is_negated());
    }
}
