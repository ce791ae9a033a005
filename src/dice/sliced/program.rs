//! Turns a circuit into steps for the machine: drops what is unused, and joins pairs of gates.

use super::assembler::Assembler;
use super::chances::BinaryDigits;
use super::circuit::{Circuit, Node, NodeKind, Tally, Wire};
use super::gate::{Gate, INPUTS, WiredGate, compose, depends_on};
use super::histogram::Histogram;
use super::slot::SlotRead;
use super::tray::Tray;

#[derive(Debug)]
pub(super) struct Program {
    pub(super) steps: Vec<Step>,
    /// Slot 0 stays empty.
    pub(super) slots: usize,
    pub(super) chances: Vec<BinaryDigits>,
    pub(super) trays: Vec<Tray>,
    pub(super) histograms: Vec<Histogram>,
    pub(super) tallies: usize,
    pub(super) overflows: Vec<Tally>,
    pub(super) by_metric: Vec<Tally>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Gate(WiredGate),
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
    Roll {
        tray: u32,
    },
    Admit {
        out: u32,
        free: SlotRead,
    },
    /// As [`NodeKind::Count`], with slot 0 for an input that it does not have.
    Count {
        inputs: [u32; 3],
        is_negated: bool,
        tally: Tally,
    },
    Histogram {
        histogram: u32,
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
        let Assembler { steps, trays, histograms, slots, .. } =
            Assembler::new(&nodes, &readers).assemble();
        Self {
            steps,
            slots: slots as usize,
            chances: circuit.chances.into_inner(),
            trays,
            histograms,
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
        !matches!(node.kind, NodeKind::Gate(_) | NodeKind::Carried | NodeKind::Take(..))
    };
    let mut readers: Vec<_> = nodes.iter().map(|node| u32::from(matters(node))).collect();
    // Only a carried value reads a later node. So one sweep from the end finds nearly all, and
    // `late` has the rest: those that turn out to be read once the sweep has passed them.
    let mut late = Vec::new();
    for swept in (0..nodes.len()).rev() {
        let mut next = (readers[swept] > 0).then_some(swept);
        while let Some(node) = next {
            for input in nodes[node].inputs {
                readers[input.node()] += 1;
                if input.node() > swept && readers[input.node()] == 1 {
                    late.push(input.node());
                }
            }
            next = late.pop();
        }
    }
    readers
}

/// Folds each gate that has only one reader into that reader, where the machine has a step for both.
fn join_gates(nodes: &mut [Node], readers: &mut [u32]) {
    for outer in 0..nodes.len() {
        if readers[outer] == 0 {
            continue;
        }
        for inner in nodes[outer].inputs {
            let inner = inner.node();
            if readers[inner] == 1
                && let NodeKind::Gate(table) = nodes[inner].kind
                && let Some(joined) = joined(nodes[outer], inner, table, nodes[inner].inputs)
            {
                (nodes[outer], readers[inner]) = (joined, 0);
            }
        }
    }
}

/// One node for `outer` and the gate that it reads, which is the node `inner`.
fn joined(outer: Node, inner: usize, table: u8, inputs: [Wire; 3]) -> Option<Node> {
    match outer.kind {
        NodeKind::Gate(outer_table) => {
            let (table, inputs) = composed((outer_table, outer.inputs), inner, (table, inputs))?;
            Gate::with_table(table).map(|_| Node { kind: NodeKind::Gate(table), inputs })
        }
        NodeKind::Count { tally, is_negated } => {
            let (gate, order) = Gate::with_table(table)?;
            let [a, b, c] = order.map(|input| inputs[input as usize]);
            let inputs = match gate {
                Gate::Both => [a, b, Wire::NONE],
                Gate::OnlyFirst => [a, Wire::NONE, b],
                Gate::AllButLast => [a, b, c],
                _ => return None,
            };
            Some(Node { kind: NodeKind::Count { tally, is_negated }, inputs })
        }
        _ => None,
    }
}

/// A truth table and its inputs.
type Logic = (u8, [Wire; 3]);

/// The logic of two gates, of which the first reads the second, if they have three inputs in all.
fn composed(outer: Logic, inner_node: usize, inner: Logic) -> Option<Logic> {
    let mut inputs = [Wire::NONE; 3];
    let mut table_of = |wire: Wire| {
        if wire == Wire::NONE {
            return Some(0);
        }
        let input = inputs.iter().position(|&known| known == wire || known == Wire::NONE)?;
        inputs[input] = wire;
        Some(INPUTS[input])
    };
    let [a, b, c] = inner.1;
    let inner_table = compose(inner.0, [table_of(a)?, table_of(b)?, table_of(c)?]);
    let mut tables = [inner_table; 3];
    for (table, wire) in tables.iter_mut().zip(outer.1) {
        if wire.node() != inner_node {
            *table = table_of(wire)?;
        }
    }
    let table = compose(outer.0, tables);
    let needed = |input| if depends_on(table, input) { inputs[input] } else { Wire::NONE };
    Some((table, [needed(0), needed(1), needed(2)]))
}
