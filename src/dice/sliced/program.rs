//! Turns a circuit into steps for the machine: drops what is unused, and joins pairs of gates.

use super::assembler::Assembler;
use super::chances::BinaryDigits;
use super::circuit::{Circuit, Node, NodeKind, Tally, Wire};
use super::gate::{Gate, INPUTS, compose};
use super::tray::{Row, Widths};

#[derive(Debug)]
pub(super) struct Program {
    pub(super) steps: Vec<Step>,
    pub(super) gates: Vec<WiredGate>,
    /// Slot 0 stays empty.
    pub(super) slots: usize,
    pub(super) chances: Vec<BinaryDigits>,
    pub(super) rolls: Vec<Widths>,
    pub(super) tallies: usize,
    pub(super) overflows: Vec<Tally>,
    pub(super) by_metric: Vec<Tally>,
}

/// A slot to read, or its opposite.
#[derive(Clone, Copy, Debug)]
pub(super) struct SlotRead {
    pub(super) slot: u32,
    pub(super) is_negated: bool,
}

/// A gate with its slots.
#[derive(Clone, Copy, Debug)]
pub(super) struct WiredGate {
    pub(super) gate: Gate,
    pub(super) outs: [u32; 2],
    pub(super) inputs: [u32; 3],
}

impl WiredGate {
    /// Both gates as one, if they read the same slots and the machine has such a pair.
    pub(super) fn followed_by(self, next: Self) -> Option<Self> {
        let pair = |first: Self, second: Self| {
            let outs = [first.outs[0], second.outs[0]];
            Some(Self { gate: first.gate.paired_with(second.gate)?, outs, ..first })
        };
        let is_alike = next.inputs.iter().all(|input| self.inputs.contains(input))
            && !next.inputs.contains(&self.outs[0]);
        pair(self, next).or_else(|| pair(next, self)).filter(|_| is_alike)
    }
}

/// With a tag of its own, which is quicker to read than one packed among the fields.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(super) enum Step {
    /// A run of the program's gates, by their places.
    Gates {
        start: u32,
        end: u32,
    },
    Copy {
        out: u32,
        from: SlotRead,
    },
    Coin {
        out: u32,
    },
    Happens {
        out: u32,
        among: SlotRead,
        chance: u32,
    },
    Give {
        row: Row,
        plane: u8,
        from: SlotRead,
    },
    Roll {
        out: u32,
        roll: u32,
    },
    Take {
        out: u32,
        row: Row,
        plane: u8,
    },
    Admit {
        out: u32,
        free: SlotRead,
    },
    Count {
        lanes: SlotRead,
        tally: Tally,
    },
    Record {
        lanes: SlotRead,
        event: u32,
    },
    LookUp {
        out: u32,
        fact: u32,
    },
    /// Skips some steps if there is no lane in `again`.
    LeaveUnless {
        again: SlotRead,
        skip: u32,
    },
    GoTo {
        step: u32,
    },
}

impl Program {
    pub(super) fn new(circuit: Circuit, by_metric: Vec<Tally>) -> Self {
        let mut nodes = circuit.nodes.into_inner();
        let mut readers = count_readers(&nodes);
        join_gates(&mut nodes, &mut readers);
        let Assembler { steps, gates, rolls, slots, .. } =
            Assembler::new(&nodes, &readers).assemble();
        Self {
            steps,
            gates,
            slots: slots as usize,
            chances: circuit.chances.into_inner(),
            rolls,
            tallies: circuit.tallies.get() as usize,
            overflows: circuit.overflows.into_inner(),
            by_metric,
        }
    }
}

/// How often each node is read by those that matter. One that is never read is dropped.
///
/// Random draws all matter, read or not. A batch that is played again with wider numbers must get
/// the same dice, though some of them may have made no difference the first time.
fn count_readers(nodes: &[Node]) -> Vec<u32> {
    let matters = |node: &Node| {
        !matches!(
            node.kind,
            NodeKind::Gate(_) | NodeKind::Carried | NodeKind::LookUp(_) | NodeKind::Take(..)
        )
    };
    let mut readers: Vec<_> = nodes.iter().map(|node| u32::from(matters(node))).collect();
    let mut unvisited: Vec<_> = (0..nodes.len()).filter(|&node| readers[node] > 0).collect();
    while let Some(node) = unvisited.pop() {
        for input in nodes[node].inputs.map(Wire::node) {
            readers[input] += 1;
            if readers[input] == 1 {
                unvisited.push(input);
            }
        }
    }
    readers
}

/// Folds each gate that only one other reads into that one, where the machine has a gate for both.
fn join_gates(nodes: &mut [Node], readers: &mut [u32]) {
    for outer in 0..nodes.len() {
        if readers[outer] == 0 || !matches!(nodes[outer].kind, NodeKind::Gate(_)) {
            continue;
        }
        for inner in nodes[outer].inputs.map(Wire::node) {
            if readers[inner] == 1
                && let Some(joined) = joined(nodes[outer], inner, nodes[inner])
            {
                (nodes[outer], readers[inner]) = (joined, 0);
            }
        }
    }
}

fn joined(outer: Node, place: usize, inner: Node) -> Option<Node> {
    let (NodeKind::Gate(outer_table), NodeKind::Gate(inner_table)) = (outer.kind, inner.kind)
    else {
        return None;
    };
    let mut inputs = [Wire::NONE; 3];
    let mut table_of = |wire: Wire| {
        if wire == Wire::NONE {
            return Some(0);
        }
        let input = inputs.iter().position(|&known| known == wire || known == Wire::NONE)?;
        inputs[input] = wire;
        Some(INPUTS[input])
    };
    let [a, b, c] = inner.inputs;
    let inner_table = compose(inner_table, [table_of(a)?, table_of(b)?, table_of(c)?]);
    let [a, b, c] = outer
        .inputs
        .map(|wire| if wire.node() == place { Some(inner_table) } else { table_of(wire) });
    let table = compose(outer_table, [a?, b?, c?]);
    Gate::with_table(table).map(|_| Node { kind: NodeKind::Gate(table), inputs })
}
