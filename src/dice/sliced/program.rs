//! Turns a circuit into steps for the machine: drops what is unused, joins pairs of gates, and
//! gives each result a slot.

use super::chances::BinaryDigits;
use super::circuit::{Circuit, Node, NodeKind, Tally, Wire};
use super::gate::{Gate, INPUTS, compose};

#[derive(Debug)]
pub(super) struct Program {
    pub(super) steps: Vec<Step>,
    pub(super) gates: Vec<WiredGate>,
    /// Slot 0 stays empty.
    pub(super) slots: usize,
    pub(super) chances: Vec<BinaryDigits>,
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
    fn followed_by(self, next: Self) -> Option<Self> {
        let pair = |first: Self, second: Self| {
            let outs = [first.outs[0], second.outs[0]];
            Some(Self { gate: first.gate.paired_with(second.gate)?, outs, ..first })
        };
        let is_alike = next.inputs.iter().all(|input| self.inputs.contains(input))
            && !next.inputs.contains(&self.outs[0]);
        pair(self, next).or_else(|| pair(next, self)).filter(|_| is_alike)
    }
}

#[derive(Clone, Copy, Debug)]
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
        let Assembler { steps, gates, slots, .. } = Assembler::new(&nodes, &readers).assemble();
        Self {
            steps,
            gates,
            slots: slots as usize,
            chances: circuit.chances.into_inner(),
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
        !matches!(node.kind, NodeKind::Gate(_) | NodeKind::Carried | NodeKind::LookUp(_))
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

/// A loop, by the places of its nodes.
#[derive(Default)]
struct Loop {
    begin: usize,
    end: usize,
    carried: Vec<usize>,
    /// Results that it needs until it ends: its carried values, and those from before it.
    holds: Vec<usize>,
}

struct Assembler<'a> {
    nodes: &'a [Node],
    readers: &'a [u32],
    /// In the order in which they begin.
    loops: Vec<Loop>,
    /// For each node, the last one that needs its slot.
    needed_until: Vec<usize>,
    /// For each node, the one whose slot it takes. That is itself, unless it is a carried value's
    /// next and can be written straight over it.
    home: Vec<usize>,
    slot_of: Vec<u32>,
    free: Vec<u32>,
    slots: u32,
    steps: Vec<Step>,
    gates: Vec<WiredGate>,
    /// The first step of the latest loop, where a run of gates must begin anew.
    loop_start: usize,
}

impl<'a> Assembler<'a> {
    fn new(nodes: &'a [Node], readers: &'a [u32]) -> Self {
        let mut assembler = Self {
            nodes,
            readers,
            loops: Vec::new(),
            needed_until: (0..nodes.len()).collect(),
            home: (0..nodes.len()).collect(),
            slot_of: vec![0; nodes.len()],
            free: Vec::new(),
            slots: 1,
            steps: Vec::with_capacity(nodes.len() / 2),
            gates: Vec::with_capacity(nodes.len()),
            loop_start: 0,
        };
        assembler.find_last_readers();
        assembler.carry_in_place();
        assembler
    }

    fn kept(&self) -> impl Iterator<Item = (usize, Node)> + use<'a> {
        let readers = self.readers;
        self.nodes.iter().copied().enumerate().filter(move |&(place, _)| readers[place] > 0)
    }

    fn find_last_readers(&mut self) {
        let mut open: Vec<usize> = Vec::new();
        for (place, Node { kind, inputs }) in self.kept() {
            match (kind, open.last().copied()) {
                (NodeKind::Begin(end), _) => {
                    open.push(self.loops.len());
                    self.loops.push(Loop { begin: place, end: end as usize, ..Loop::default() });
                }
                (NodeKind::Carried, Some(innermost)) => {
                    assert!(
                        inputs[0].node() < self.loops[innermost].begin,
                        "it starts before its loop"
                    );
                    self.loops[innermost].carried.push(place);
                    self.note_read(inputs[0], place, &open);
                }
                (NodeKind::End, Some(innermost)) => {
                    for carried in self.loops[innermost].carried.clone() {
                        let next = self.nodes[carried].inputs[1];
                        self.note_read(next, place, &open);
                        self.loops[innermost].holds.extend([carried, next.node()]);
                    }
                    self.note_read(inputs[0], place, &open);
                    open.pop();
                }
                _ => inputs.into_iter().for_each(|input| self.note_read(input, place, &open)),
            }
        }
    }

    /// What was made before a loop and is read inside it must last through all its rounds.
    fn note_read(&mut self, input: Wire, mut reader: usize, open: &[usize]) {
        let node = input.node();
        if node == 0 {
            return;
        }
        if let Some(&around) = open.iter().find(|&&around| self.loops[around].begin > node) {
            self.loops[around].holds.push(node);
            reader = self.loops[around].end;
        }
        self.needed_until[node] = self.needed_until[node].max(reader);
    }

    fn carry_in_place(&mut self) {
        for Loop { end, carried, .. } in &self.loops {
            for &carried in carried {
                let next = self.nodes[carried].inputs[1];
                let (made, until) = (next.node(), &mut self.needed_until);
                let is_plain_gate =
                    matches!(self.nodes[made].kind, NodeKind::Gate(_)) && !next.is_negated();
                if is_plain_gate && self.home[made] == made && until[carried] <= made {
                    (self.home[made], until[carried]) = (carried, until[made]);
                }
                until[carried] = until[carried].max(*end);
            }
        }
    }

    fn assemble(mut self) -> Self {
        let (mut unopened, mut open) = (std::mem::take(&mut self.loops).into_iter(), Vec::new());
        for (place, node) in self.kept() {
            match node.kind {
                NodeKind::Nothing | NodeKind::Carried => {}
                NodeKind::Begin(_) => {
                    let around = unopened.next().expect("every beginning made a loop");
                    for &carried in &around.carried {
                        let (from, out) =
                            (self.input(self.nodes[carried].inputs[0]), self.take_slot(carried));
                        self.steps.push(Step::Copy { out, from });
                    }
                    self.loop_start = self.steps.len();
                    open.push((around, self.loop_start));
                }
                NodeKind::End => {
                    let (around, first_step) = open.pop().expect("loops end where they began");
                    self.end_loop(&around, first_step, node.inputs[0]);
                }
                _ => self.add_step(place, node),
            }
        }
        self
    }

    fn add_step(&mut self, place: usize, Node { kind, inputs }: Node) {
        let read = inputs.map(|input| self.input(input));
        inputs.into_iter().for_each(|input| self.release(input.node(), place));
        let step = match kind {
            NodeKind::Gate(table) => {
                let (gate, order) =
                    Gate::with_table(table).expect("circuits have only the machine's gates");
                let inputs = order.map(|input| read[input as usize].slot);
                let outs = [self.take_slot(place), 0];
                self.add_gate(WiredGate { gate, outs, inputs });
                return self.release(place, place);
            }
            NodeKind::Coin => Step::Coin { out: self.take_slot(place) },
            NodeKind::Happens(chance) => {
                Step::Happens { out: self.take_slot(place), among: read[0], chance }
            }
            NodeKind::Admit => Step::Admit { out: self.take_slot(place), free: read[0] },
            NodeKind::LookUp(fact) => Step::LookUp { out: self.take_slot(place), fact },
            NodeKind::Count(tally) => Step::Count { lanes: read[0], tally },
            NodeKind::Record(event) => Step::Record { lanes: read[0], event },
            NodeKind::Nothing | NodeKind::Carried | NodeKind::Begin(_) | NodeKind::End => return,
        };
        self.steps.push(step);
        self.release(place, place);
    }

    fn add_gate(&mut self, gate: WiredGate) {
        let count = self.gates.len() as u32;
        match (self.steps[self.loop_start..].last_mut(), self.gates.last_mut()) {
            (Some(Step::Gates { end, .. }), Some(last)) => match last.followed_by(gate) {
                Some(pair) => return *last = pair,
                None => *end += 1,
            },
            _ => self.steps.push(Step::Gates { start: count, end: count + 1 }),
        }
        self.gates.push(gate);
    }

    /// Carried values change only if there is another round, so all results outlast the loop.
    fn end_loop(&mut self, around: &Loop, first_step: usize, again: Wire) {
        let copies: Vec<_> = (around.carried.iter())
            .map(|&carried| (self.slot_of[carried], self.input(self.nodes[carried].inputs[1])))
            .filter(|&(out, from)| from.slot != out || from.is_negated)
            .map(|(out, from)| Step::Copy { out, from })
            .collect();
        self.steps
            .push(Step::LeaveUnless { again: self.input(again), skip: copies.len() as u32 + 1 });
        self.steps.extend(copies);
        self.steps.push(Step::GoTo { step: first_step as u32 });
        for &node in around.holds.iter().chain([&again.node()]) {
            self.release(node, around.end);
        }
    }

    fn input(&self, wire: Wire) -> SlotRead {
        SlotRead { slot: self.slot_of[self.home[wire.node()]], is_negated: wire.is_negated() }
    }

    /// The slot that was freed last is the likeliest to be in the cache.
    fn take_slot(&mut self, node: usize) -> u32 {
        if self.home[node] == node {
            self.slot_of[node] = self.free.pop().unwrap_or(self.slots);
            self.slots = self.slots.max(self.slot_of[node] + 1);
        }
        self.slot_of[self.home[node]]
    }

    /// Frees a node's slot, if nothing after `reader` needs it.
    fn release(&mut self, node: usize, reader: usize) {
        let home = self.home[node];
        if self.needed_until[home] == reader && self.slot_of[home] != 0 {
            self.needed_until[home] = usize::MAX;
            self.free.push(self.slot_of[home]);
        }
    }
}
