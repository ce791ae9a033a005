//! Gives each result of a circuit a slot, for only as long as it is needed, and lays out the steps.

use super::circuit::{Node, NodeKind, Tally, Wire};
use super::gate::{Gate, WiredGate};
use super::histogram::Histogram;
use super::program::Step;
use super::slot::SlotRead;
use super::tray::{LOW_PLANES, Row, Tray};

/// For [`Life::until`]: its slot is not to be freed, or has been already.
const KEPT: u32 = u32::MAX;

/// The loop, by the indices of its nodes. Both are 0 if there is none.
#[derive(Default)]
struct Loop {
    begin: usize,
    end: usize,
    carried: Vec<usize>,
}

/// Where a node's result is kept, and for how long.
#[derive(Clone, Copy)]
struct Life {
    /// The last node that needs its slot.
    until: u32,
    /// 0 if it has none.
    slot: u32,
    /// The carried value whose next it is, if it can be written straight over that. Otherwise 0.
    replaces: u32,
}

pub(super) struct Assembler<'a> {
    nodes: &'a [Node],
    readers: &'a [u32],
    the_loop: Loop,
    /// For each node.
    lives: Vec<Life>,
    free: Vec<u32>,
    pub(super) slots: u32,
    pub(super) steps: Vec<Step>,
    pub(super) trays: Vec<Tray>,
    pub(super) histograms: Vec<Histogram>,
    /// The first step of the loop, which must not be paired with the one before.
    loop_start: usize,
}

impl<'a> Assembler<'a> {
    pub(super) fn new(nodes: &'a [Node], readers: &'a [u32]) -> Self {
        let mut assembler = Self {
            nodes,
            readers,
            the_loop: Loop::default(),
            lives: (0..nodes.len() as u32)
                .map(|until| Life { until, slot: 0, replaces: 0 })
                .collect(),
            free: Vec::new(),
            slots: 1,
            steps: Vec::with_capacity(nodes.len()),
            trays: Vec::new(),
            histograms: Vec::new(),
            loop_start: 0,
        };
        assembler.find_last_readers();
        assembler.carry_in_place();
        assembler
    }

    fn kept(&self) -> impl Iterator<Item = (usize, Node)> + use<'a> {
        let readers = self.readers;
        self.nodes.iter().copied().enumerate().filter(move |&(index, _)| readers[index] > 0)
    }

    fn find_last_readers(&mut self) {
        for (index, Node { kind, inputs }) in self.kept() {
            match kind {
                NodeKind::Begin(end) => {
                    assert_eq!(self.the_loop.end, 0, "a circuit has one loop at most");
                    (self.the_loop.begin, self.the_loop.end) = (index, end as usize);
                }
                NodeKind::Carried => {
                    assert!(inputs[0].node() < self.the_loop.begin, "it starts before the loop");
                    self.the_loop.carried.push(index);
                    self.note_read(inputs[0], index);
                }
                NodeKind::End => {
                    for carried in self.the_loop.carried.clone() {
                        let next = self.nodes[carried].inputs[1];
                        self.note_read(next, index);
                    }
                    self.note_read(inputs[0], index);
                }
                NodeKind::Plane => {
                    let planes = self.nodes[index..].iter().take_while(|node| node.kind == kind);
                    self.note_read(inputs[0], index + planes.count());
                }
                _ => inputs.iter().for_each(|&input| self.note_read(input, index)),
            }
        }
    }

    /// What was made before the loop and is read inside it must last through all its rounds.
    #[inline]
    fn note_read(&mut self, input: Wire, reader: usize) {
        let (node, Loop { begin, end, .. }) = (input.node(), &self.the_loop);
        let until = if node < *begin && reader <= *end { KEPT } else { reader as u32 };
        self.lives[node].until = self.lives[node].until.max(until);
    }

    fn carry_in_place(&mut self) {
        for &carried in &self.the_loop.carried {
            let next = self.nodes[carried].inputs[1];
            let (made, lives) = (next.node(), &mut self.lives);
            let is_plain_gate =
                matches!(self.nodes[made].kind, NodeKind::Gate(_)) && !next.is_negated();
            if is_plain_gate && lives[made].replaces == 0 && lives[carried].until as usize <= made {
                (lives[made].replaces, lives[made].until) = (carried as u32, KEPT);
            }
            lives[carried].until = KEPT;
        }
    }

    pub(super) fn assemble(mut self) -> Self {
        let the_loop = std::mem::take(&mut self.the_loop);
        for (index, node) in self.kept() {
            match node.kind {
                NodeKind::Nothing | NodeKind::Carried | NodeKind::Plane | NodeKind::Take(..) => {}
                NodeKind::Roll(planes) => self.add_roll(index, planes),
                NodeKind::Histogram(first) => self.add_histogram(index, first),
                NodeKind::Begin(_) => {
                    for &carried in &the_loop.carried {
                        let (from, out) =
                            (self.input(self.nodes[carried].inputs[0]), self.take_slot(carried));
                        self.steps.push(Step::Copy { out, from });
                    }
                    self.loop_start = self.steps.len();
                }
                NodeKind::End => self.end_loop(&the_loop, node.inputs[0]),
                _ => self.add_step(index, node),
            }
        }
        self
    }

    fn add_step(&mut self, index: usize, Node { kind, inputs }: Node) {
        let read = [self.input(inputs[0]), self.input(inputs[1]), self.input(inputs[2])];
        inputs.iter().for_each(|input| self.release(input.node(), index));
        let step = match kind {
            NodeKind::Gate(table) => {
                let (gate, order) =
                    Gate::with_table(table).expect("circuits have only the machine's gates");
                let slot = |input: u8| read[usize::from(input)].slot;
                let inputs = [slot(order[0]), slot(order[1]), slot(order[2])];
                let outs = [self.take_slot(index), 0];
                self.add_gate(WiredGate { gate, outs, inputs });
                return self.release(index, index);
            }
            NodeKind::Coin => Step::Coin { out: self.take_slot(index) },
            NodeKind::Happens(chance) => {
                Step::Happens { out: self.take_slot(index), among: read[0], chance }
            }
            NodeKind::Admit => Step::Admit { out: self.take_slot(index), free: read[0] },
            NodeKind::Count { tally, is_negated } => {
                Step::Count { inputs: read.map(|read| read.slot), is_negated, tally }
            }
            _ => unreachable!("{kind:?} is not one plain step"),
        };
        self.steps.push(step);
        self.release(index, index);
    }

    /// A roll, with the dice before it and the counts after it. It reads as it writes, so no input
    /// gives up its slot until every count has one.
    fn add_roll(&mut self, roll: usize, planes_of_successes: u8) {
        let (nodes, dice) = (self.nodes, self.planes_before(roll));
        let mut tray = Tray {
            kind: nodes[roll].inputs.map(|input| self.input(input)),
            dice: dice.clone().map(|plane| self.input(plane)).collect(),
            overflowed: self.take_slot(roll),
            ..Tray::default()
        };
        // Slot 0 stands for a plane that is only needed for its carry.
        tray.counts[Row::Successes as usize].resize(planes_of_successes.into(), 0);
        for (index, node) in nodes.iter().enumerate().skip(roll + 1) {
            let NodeKind::Take(row, plane) = node.kind else { break };
            if self.readers[index] > 0 {
                let planes = &mut tray.counts[row as usize];
                planes.resize(planes.len().max(usize::from(plane) + 1), 0);
                planes[usize::from(plane)] = self.take_slot(index);
            }
        }
        let mut borrowed = Vec::new();
        for planes in tray.counts.iter_mut().filter(|planes| !planes.is_empty()) {
            planes.resize(planes.len().max(LOW_PLANES), 0);
            for plane in planes.iter_mut().filter(|plane| **plane == 0) {
                *plane = self.free_slot();
                borrowed.push(*plane);
            }
        }
        self.free.extend(borrowed);
        dice.chain(nodes[roll].inputs).for_each(|input| self.release(input.node(), roll));
        self.release(roll, roll);
        self.steps.push(Step::Roll { tray: self.trays.len() as u32 });
        self.trays.push(tray);
    }

    fn add_histogram(&mut self, index: usize, first: Tally) {
        let (among, inputs) = (self.nodes[index].inputs[0], self.planes_before(index));
        let planes = inputs.clone().map(|plane| self.input(plane).slot).collect();
        let scratch: Vec<_> = inputs.clone().map(|_| self.free_slot()).collect();
        self.free.extend(&scratch);
        self.steps.push(Step::Histogram { histogram: self.histograms.len() as u32 });
        self.histograms.push(Histogram { among: self.input(among), planes, scratch, first });
        inputs.chain([among]).for_each(|input| self.release(input.node(), index));
    }

    /// The number that a node takes.
    fn planes_before(&self, node: usize) -> impl Iterator<Item = Wire> + Clone + use<'a> {
        let before = &self.nodes[..node];
        let planes = before.iter().rev().take_while(|node| node.kind == NodeKind::Plane);
        before[node - planes.count()..].iter().map(|plane| plane.inputs[0])
    }

    fn add_gate(&mut self, gate: WiredGate) {
        if let Some(Step::Gate(last)) = self.steps[self.loop_start..].last_mut()
            && let Some(pair) = last.followed_by(gate)
        {
            *last = pair;
        } else {
            self.steps.push(Step::Gate(gate));
        }
    }

    /// Carried values change only if there is another round, so all results outlast the loop.
    fn end_loop(&mut self, around: &Loop, again: Wire) {
        let copies: Vec<_> = (around.carried.iter())
            .map(|&carried| (self.lives[carried].slot, self.input(self.nodes[carried].inputs[1])))
            .filter(|&(out, from)| from.slot != out || from.is_negated)
            .map(|(out, from)| Step::Copy { out, from })
            .collect();
        self.steps
            .push(Step::LeaveUnless { again: self.input(again), skip: copies.len() as u32 + 1 });
        self.steps.extend(copies);
        self.steps.push(Step::GoTo { step: self.loop_start as u32 });
    }

    fn input(&self, wire: Wire) -> SlotRead {
        SlotRead { slot: self.lives[wire.node()].slot, is_negated: wire.is_negated() }
    }

    /// The slot that was freed last is the likeliest to be in the cache.
    fn free_slot(&mut self) -> u32 {
        let slot = self.free.pop().unwrap_or(self.slots);
        self.slots = self.slots.max(slot + 1);
        slot
    }

    #[inline]
    fn take_slot(&mut self, node: usize) -> u32 {
        self.lives[node].slot = match self.lives[node].replaces {
            0 => self.free_slot(),
            carried => self.lives[carried as usize].slot,
        };
        self.lives[node].slot
    }

    /// Frees a node's slot, if nothing after `reader` needs it.
    #[inline]
    fn release(&mut self, node: usize, reader: usize) {
        let life = &mut self.lives[node];
        if life.until as usize == reader && life.slot != 0 {
            life.until = KEPT;
            self.free.push(life.slot);
        }
    }
}
