//! Gives each result of a circuit a slot, for only as long as it is needed, and lays out the steps.

use super::circuit::{Node, NodeKind, Wire};
use super::gate::Gate;
use super::program::{SlotRead, Step, WiredGate};
use super::tray::{Row, Widths};

/// The loop, by the places of its nodes. Both are 0 if there is none.
#[derive(Default)]
struct Loop {
    begin: usize,
    end: usize,
    carried: Vec<usize>,
    /// Results that it needs until it ends: its carried values, and those from before it.
    holds: Vec<usize>,
}

pub(super) struct Assembler<'a> {
    nodes: &'a [Node],
    readers: &'a [u32],
    the_loop: Loop,
    /// For each node, the last one that needs its slot.
    needed_until: Vec<usize>,
    /// For each node, the one whose slot it takes. That is itself, unless it is a carried value's
    /// next and can be written straight over it.
    home: Vec<usize>,
    slot_of: Vec<u32>,
    free: Vec<u32>,
    pub(super) slots: u32,
    pub(super) steps: Vec<Step>,
    pub(super) gates: Vec<WiredGate>,
    pub(super) rolls: Vec<Widths>,
    /// The first step of the loop, where a run of gates must begin anew.
    loop_start: usize,
}

impl<'a> Assembler<'a> {
    pub(super) fn new(nodes: &'a [Node], readers: &'a [u32]) -> Self {
        let mut assembler = Self {
            nodes,
            readers,
            the_loop: Loop::default(),
            needed_until: (0..nodes.len()).collect(),
            home: (0..nodes.len()).collect(),
            slot_of: vec![0; nodes.len()],
            free: Vec::new(),
            slots: 1,
            steps: Vec::with_capacity(nodes.len() / 2),
            gates: Vec::with_capacity(nodes.len()),
            rolls: Vec::new(),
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
        for (place, Node { kind, inputs }) in self.kept() {
            match kind {
                NodeKind::Begin(end) => {
                    assert_eq!(self.the_loop.end, 0, "a circuit has one loop at most");
                    (self.the_loop.begin, self.the_loop.end) = (place, end as usize);
                }
                NodeKind::Carried => {
                    assert!(inputs[0].node() < self.the_loop.begin, "it starts before the loop");
                    self.the_loop.carried.push(place);
                    self.note_read(inputs[0], place);
                }
                NodeKind::End => {
                    for carried in self.the_loop.carried.clone() {
                        let next = self.nodes[carried].inputs[1];
                        self.note_read(next, place);
                        self.the_loop.holds.extend([carried, next.node()]);
                    }
                    self.note_read(inputs[0], place);
                }
                _ => inputs.into_iter().for_each(|input| self.note_read(input, place)),
            }
        }
    }

    /// What was made before the loop and is read inside it must last through all its rounds.
    fn note_read(&mut self, input: Wire, mut reader: usize) {
        let (node, Loop { begin, end, holds, .. }) = (input.node(), &mut self.the_loop);
        if node == 0 {
            return;
        }
        if node < *begin && reader <= *end {
            holds.push(node);
            reader = *end;
        }
        self.needed_until[node] = self.needed_until[node].max(reader);
    }

    fn carry_in_place(&mut self) {
        for &carried in &self.the_loop.carried {
            let next = self.nodes[carried].inputs[1];
            let (made, until) = (next.node(), &mut self.needed_until);
            let is_plain_gate =
                matches!(self.nodes[made].kind, NodeKind::Gate(_)) && !next.is_negated();
            if is_plain_gate && self.home[made] == made && until[carried] <= made {
                (self.home[made], until[carried]) = (carried, until[made]);
            }
            until[carried] = until[carried].max(self.the_loop.end);
        }
    }

    pub(super) fn assemble(mut self) -> Self {
        let the_loop = std::mem::take(&mut self.the_loop);
        for (place, node) in self.kept() {
            match node.kind {
                NodeKind::Nothing | NodeKind::Carried => {}
                NodeKind::Begin(_) => {
                    for &carried in &the_loop.carried {
                        let (from, out) =
                            (self.input(self.nodes[carried].inputs[0]), self.take_slot(carried));
                        self.steps.push(Step::Copy { out, from });
                    }
                    self.loop_start = self.steps.len();
                }
                NodeKind::End => self.end_loop(&the_loop, node.inputs[0]),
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
            NodeKind::Give(row, plane) => {
                // What is given first begins a roll.
                self.rolls.extend((kind == NodeKind::Give(Row::Kind, 0)).then(Widths::default));
                self.widen(row, plane + 1);
                Step::Give { row, plane, from: read[0] }
            }
            NodeKind::Roll(planes) => {
                self.widen(Row::Successes, planes);
                Step::Roll { out: self.take_slot(place), roll: self.rolls.len() as u32 - 1 }
            }
            NodeKind::Take(row, plane) => {
                self.widen(row, plane + 1);
                Step::Take { out: self.take_slot(place), row, plane }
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

    /// Has the latest roll keep at least so many planes of a row.
    fn widen(&mut self, row: Row, planes: u8) {
        let width = &mut self.rolls.last_mut().expect("dice are given first")[row as usize];
        *width = planes.max(*width);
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
    fn end_loop(&mut self, around: &Loop, again: Wire) {
        let copies: Vec<_> = (around.carried.iter())
            .map(|&carried| (self.slot_of[carried], self.input(self.nodes[carried].inputs[1])))
            .filter(|&(out, from)| from.slot != out || from.is_negated)
            .map(|(out, from)| Step::Copy { out, from })
            .collect();
        self.steps
            .push(Step::LeaveUnless { again: self.input(again), skip: copies.len() as u32 + 1 });
        self.steps.extend(copies);
        self.steps.push(Step::GoTo { step: self.loop_start as u32 });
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
