//! A place for each of a plan's metrics, and the order in which they are reported.

use std::ops::AddAssign;

use super::artha::Artha;
use super::help::HelpKind;
use super::plan::Plan;
use super::units::ByKind;
use crate::games::clash::Clash;
use crate::metric::{Bout, BySide, Fate, Metric, Side, Tier};
use crate::text::path::Name;
use crate::text::words::Word;

/// One `T` for each metric: a tally in the simulator, a chance in the solver.
#[derive(Clone)]
pub(crate) struct Outcomes<T> {
    pub(crate) sides: BySide<SideOutcomes<T>>,
    pub(crate) draw: T,
    pub(crate) refights: Vec<T>,
    pub(crate) war: Option<WarOutcomes<T>>,
}

#[derive(Clone)]
pub(crate) struct SideOutcomes<T> {
    pub(crate) win: T,
    pub(crate) first_roll_win: T,
    pub(crate) tiers: [T; 6],
    pub(crate) rallied: T,
    pub(crate) scattered: T,
    pub(crate) npcs: NpcOutcomes<T>,
    /// For each kind of unit, by how many.
    pub(crate) units_wounded: Vec<Vec<T>>,
    /// By how many. Empty where the general holds none.
    pub(crate) fate_spent: Vec<T>,
    pub(crate) rerolls_spent: Vec<T>,
    /// For each fighter, by [`Bout`].
    pub(crate) fighters: Vec<[T; 3]>,
}

#[derive(Clone)]
pub(crate) struct NpcOutcomes<T> {
    pub(crate) deaths: Vec<T>,
    pub(crate) dead: Vec<T>,
    pub(crate) captured: Vec<T>,
}

#[derive(Clone)]
pub(crate) struct WarOutcomes<T> {
    pub(crate) win: BySide<T>,
    pub(crate) undecided: T,
    pub(crate) length: Vec<T>,
    pub(crate) npcs: BySide<NpcOutcomes<T>>,
}

impl<T: Copy> Outcomes<T> {
    pub(crate) fn new(plan: &Plan, zero: T) -> Self {
        let up_to = |most: u32| vec![zero; most as usize + 1];
        let if_held = |held| if held > 0 { up_to(held) } else { Vec::new() };
        let npcs = |side| {
            let count = plan.armies[side].npcs;
            let each = vec![zero; count];
            NpcOutcomes { deaths: vec![zero; count + 1], dead: each.clone(), captured: each }
        };
        Self {
            sides: BySide::new(|side| SideOutcomes {
                win: zero,
                first_roll_win: zero,
                tiers: [zero; 6],
                rallied: zero,
                scattered: zero,
                npcs: npcs(side),
                units_wounded: plan.armies[side]
                    .units
                    .iter()
                    .map(|units| up_to(units.count))
                    .collect(),
                fate_spent: if_held(plan.armies[side].generals[0].artha.fate),
                rerolls_spent: if_held(plan.armies[side].generals[0].artha.rerolls),
                fighters: vec![[zero; 3]; plan.armies[side].fighters().count()],
            }),
            draw: zero,
            refights: up_to(2 * plan.rules.refights),
            war: plan.max_battles().map(|most| WarOutcomes {
                win: BySide([zero; 2]),
                undecided: zero,
                length: up_to(most),
                npcs: BySide::new(npcs),
            }),
        }
    }

    /// With none of a war's metrics.
    pub(crate) fn of_battle(plan: &Plan, zero: T) -> Self {
        Self { war: None, ..Self::new(plan, zero) }
    }

    pub(crate) fn rows(&self, clash: &Clash) -> Vec<(Metric, T)> {
        let mut rows = Vec::with_capacity(64);
        rows.extend(self.sides.iter().map(|(side, own)| (Metric::Win(side), own.win)));
        rows.push((Metric::Draw, self.draw));
        rows.extend(numbered(&self.refights, Metric::Refights));
        for (side, own) in self.sides.iter() {
            let roster = &clash.rosters[side];
            rows.push((Metric::FirstRollWin(side), own.first_roll_win));
            rows.extend(Tier::ALL.iter().map(|&tier| Metric::Tier(side, tier)).zip(own.tiers));
            rows.push((Metric::Rallied(side), own.rallied));
            rows.push((Metric::Scattered(side), own.scattered));
            own.npcs.add_rows(&mut rows, side, &roster.npcs, Metric::NpcDeaths, Metric::Npc);
            for (kind, wounded) in roster.units.iter().zip(&own.units_wounded) {
                rows.extend(numbered(wounded, |n| Metric::UnitsWounded(side, kind.clone(), n)));
            }
            rows.extend(numbered(&own.fate_spent, |n| Metric::FateSpent(side, n)));
            rows.extend(numbered(&own.rerolls_spent, |n| Metric::RerollsSpent(side, n)));
            let fighters = roster.help.iter().filter(|(_, kind)| *kind == HelpKind::Weapon);
            for ((key, _), &bouts) in fighters.zip(&own.fighters) {
                let metrics =
                    Bout::ALL.iter().map(|&bout| Metric::Fighter(side, key.clone(), bout));
                rows.extend(metrics.zip(bouts));
            }
        }
        if let Some(war) = &self.war {
            rows.extend(war.win.iter().map(|(side, &win)| (Metric::WarWin(side), win)));
            rows.push((Metric::WarUndecided, war.undecided));
            rows.extend(numbered(&war.length, Metric::WarLength));
            for (side, npcs) in war.npcs.iter() {
                let names = &clash.rosters[side].npcs;
                npcs.add_rows(&mut rows, side, names, Metric::WarNpcDeaths, Metric::WarNpc);
            }
        }
        rows
    }
}

impl<T: AddAssign + Copy> SideOutcomes<T> {
    /// Adds `amount` to the metrics of a battle that ends with these units wounded and Artha spent.
    pub(crate) fn count_costs(&mut self, wounded: ByKind, spent: Artha, amount: T) {
        let artha = [(&mut self.fate_spent, spent.fate), (&mut self.rerolls_spent, spent.rerolls)];
        for (by_count, count) in self.units_wounded.iter_mut().zip(wounded).chain(artha) {
            // A successor may spend more than the general, for whom the metrics are laid out.
            if let Some(sum) = by_count.get_mut(count as usize) {
                *sum += amount;
            }
        }
    }
}

impl<T: Copy> NpcOutcomes<T> {
    fn add_rows(
        &self,
        rows: &mut Vec<(Metric, T)>,
        side: Side,
        names: &[Name],
        deaths: fn(Side, u32) -> Metric,
        fate: fn(Side, Name, Fate) -> Metric,
    ) {
        rows.extend(numbered(&self.deaths, |n| deaths(side, n)));
        for ((name, &dead), &captured) in names.iter().zip(&self.dead).zip(&self.captured) {
            rows.push((fate(side, name.clone(), Fate::Dead), dead));
            rows.push((fate(side, name.clone(), Fate::Captured), captured));
        }
    }
}

fn numbered<T: Copy>(
    values: &[T],
    metric: impl Fn(u32) -> Metric,
) -> impl Iterator<Item = (Metric, T)> {
    (0..).map(metric).zip(values.iter().copied())
}
