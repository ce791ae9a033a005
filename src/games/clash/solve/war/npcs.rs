//! NPCs in groups that fare alike, so that only how many of each are left need be followed.

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::layer::Layout;
use crate::dice::exact;
use crate::games::clash::rules::defeat::Spare;
use crate::games::clash::rules::facts::Meaning;
use crate::games::clash::rules::plan::Plan;
use crate::games::clash::rules::state::WarState;
use crate::games::clash::walk::Position;
use crate::games::logic::Plain;
use crate::metric::{Side, Tier};

pub(super) struct Group {
    pub(super) side: Side,
    pub(super) npcs: Vec<usize>,
    /// Where its count is kept. With no table it is in the state, where its first NPCs die first.
    pub(super) axis: Option<Axis>,
}

/// A table has a chance for each combination of its groups' counts.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub(super) table: usize,
    /// How far apart two entries are that differ by one NPC of this group.
    pub(super) stride: usize,
}

pub(super) struct Groups {
    pub(super) all: Vec<Group>,
    /// Whether both sides share one table: a general who spares all spends lives on one side first.
    is_joint: bool,
    sizes: [Option<usize>; 2],
    /// Each different list of the groups' chances to be doomed by a Die of Fate, as bits.
    risks: IndexSet<Vec<u64>, FixedState>,
    /// For each of those and each group, the chances of each number doomed, by the
    /// number who roll.
    tolls: Vec<Vec<Vec<Vec<f64>>>>,
}

impl Groups {
    /// For `only_wins`, the NPCs on whom nothing depends are left out.
    pub(super) fn new(start: &Position, only_wins: bool) -> Self {
        let plan = start.plan;
        let mut generals = plan.armies.0.iter().flat_map(|army| &army.generals);
        let is_joint = generals.any(|general| general.spare == Spare::All);
        let (mut all, mut sizes) = (Vec::new(), [Some(1_usize); 2]);
        for side in Side::BOTH {
            let is_counted = plan.facts_read().any(|fact| fact == (side, Meaning::NpcsLost));
            let mut alike: Vec<(_, Vec<usize>)> = Vec::new();
            for npc in 0..plan.armies[side].npcs {
                let is_named = is_depended_on(plan, side, npc) || start.fate(side, npc).is_some();
                let covers = plan.modifiers().filter_map(|(_, modifier)| modifier.npcs);
                let covers: Vec<_> = covers.map(|npcs| npcs[side].has(npc)).collect();
                let kind = (is_named.then_some(npc), covers, start.fate_so_far(side, npc));
                match alike.iter_mut().find(|(known, _)| *known == kind) {
                    Some((_, npcs)) => npcs.push(npc),
                    None => alike.push((kind, vec![npc])),
                }
            }
            for ((named, ..), npcs) in alike {
                let table = if is_joint { 0 } else { side as usize };
                let axis = Axis { table, stride: sizes[table].unwrap_or(0) };
                let axis = Some(axis).filter(|_| named.is_none() && !is_counted);
                if axis.is_some() && only_wins {
                    continue;
                } else if axis.is_some() {
                    sizes[table] = sizes[table].and_then(|size| size.checked_mul(npcs.len() + 1));
                }
                all.push(Group { side, npcs, axis });
            }
        }
        Self { all, is_joint, sizes, risks: IndexSet::default(), tolls: Vec::new() }
    }

    fn tables(&self) -> usize {
        if self.is_joint { 1 } else { 2 }
    }

    pub(super) fn table_of(&self, side: Side) -> usize {
        side as usize % self.tables()
    }

    /// `None` if one would have more entries than `most`.
    pub(super) fn table_sizes(&self, most: usize) -> Option<Vec<usize>> {
        self.sizes[..self.tables()].iter().map(|size| size.filter(|&size| size <= most)).collect()
    }

    /// The index of the groups' risks, if the battle of `position` has this loser and tier.
    pub(super) fn risks_after(
        &mut self,
        position: &Position,
        defeat: Option<(Side, Tier)>,
    ) -> usize {
        let doom = |group: &Group| position.doom(group.side, group.npcs[0], defeat);
        let (index, is_new) =
            self.risks.insert_full(self.all.iter().map(|it| doom(it).to_bits()).collect());
        if is_new {
            let tolls = |group: &Group| exact::binomials(group.npcs.len(), doom(group));
            self.tolls.push(self.all.iter().map(tolls).collect());
        }
        index
    }

    /// One NPC's chance to be doomed.
    pub(super) fn risk(&self, risks: usize, group: usize) -> f64 {
        f64::from_bits(self.risks[risks][group])
    }

    /// The chance of each number being doomed, where so many of a group roll.
    pub(super) fn toll(&self, risks: usize, group: usize, rolling: usize) -> &[f64] {
        &self.tolls[risks][group][rolling]
    }

    /// Rolls the Die of Fate for every NPC in a row's tables.
    pub(super) fn thin(&self, row: &mut [f64], layout: &Layout, risks: usize) {
        for (index, group) in self.all.iter().enumerate() {
            let Some(Axis { table, stride }) = group.axis else { continue };
            let table = &mut row[layout.tables[table].clone()];
            // Chance only moves to earlier entries, which have had their turn.
            for entry in 0..table.len() {
                let toll = self.toll(risks, index, entry / stride % (group.npcs.len() + 1));
                let chance = std::mem::take(&mut table[entry]);
                for (deaths, share) in toll.iter().enumerate().filter(|_| chance > 0.0) {
                    table[entry - deaths * stride] += chance * share;
                }
            }
        }
    }

    pub(super) fn steps_to_thin(&self) -> f64 {
        let steps = |group: &Group| Some(self.sizes[group.axis?.table]? * (group.npcs.len() + 8));
        self.all.iter().filter_map(steps).sum::<usize>() as f64
    }

    /// What counting the fates of one row costs.
    pub(super) fn steps_to_count(&self) -> f64 {
        let npcs: usize = self.all.iter().map(|group| group.npcs.len()).sum();
        let entries: usize = self.sizes.iter().flatten().sum();
        (entries * npcs * (300 + npcs)) as f64
    }
}

impl Group {
    /// Those of a group in the state who are neither dead nor captured.
    pub(super) fn left<'a>(&'a self, state: &'a WarState<Plain>) -> impl Iterator<Item = usize> {
        self.npcs.iter().copied().filter(|&npc| !state.is_gone(Plain, self.side, npc))
    }
}

/// Whether an NPC commands, helps, is faced in a Fight! or is named by a condition.
fn is_depended_on(plan: &Plan, side: Side, npc: usize) -> bool {
    let (own, enemy) = (&plan.armies[side], &plan.armies[side.enemy()]);
    let opponents = enemy.fighters().map(|(_, fighter)| fighter.fight.map(|fight| fight.opponent));
    let named = plan.facts_read().map(|(about, meaning)| match meaning {
        Meaning::Npc(npcs) if about == side => npcs[side],
        _ => None,
    });
    let (generals, givers) =
        (own.generals.iter().map(|it| it.npc), own.help.iter().map(|it| it.giver()));
    generals.chain(givers).chain(opponents).chain(named).any(|other| other == Some(npc))
}
