//! A value for each of a plan's metrics, and the order in which they are reported.

use std::ops::AddAssign;

use super::advance::Cost;
use super::help::HelpKind;
use super::plan::{Army, Plan};
use super::state::WarState;
use crate::games::clash::Clash;
use crate::games::logic::Plain;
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
    /// For each battle from the first, by [`result`].
    pub(crate) battles: Vec<[T; 3]>,
    /// By the war's length.
    pub(crate) win_in: BySide<Vec<T>>,
    pub(crate) battles_won: BySide<Vec<T>>,
    /// In the war's last battle.
    pub(crate) tiers: BySide<[T; 6]>,
    /// By tenths. Empty where nothing changes troops.
    pub(crate) troops_left: BySide<Vec<T>>,
}

/// The index of a battle's result: the attacker's win, the defender's, or a draw.
pub(crate) fn result(winner: Option<Side>) -> usize {
    winner.map_or(2, |side| side as usize)
}

impl<T: Copy> Outcomes<T> {
    pub(crate) fn new(plan: &Plan, zero: T) -> Self {
        Self { war: WarOutcomes::new(plan, zero), ..Self::of_battle(plan, zero) }
    }

    /// With none of a war's metrics.
    pub(crate) fn of_battle(plan: &Plan, zero: T) -> Self {
        let up_to = |most: u32| vec![zero; most as usize + 1];
        let if_any = |most| if most > 0 { up_to(most) } else { Vec::new() };
        let side = |side| {
            let army: &Army = &plan.armies[side];
            let [dragons, others @ ..] = army.first_units;
            SideOutcomes {
                win: zero,
                first_roll_win: zero,
                tiers: [zero; 6],
                rallied: zero,
                scattered: zero,
                npcs: NpcOutcomes::new(army, zero),
                units_wounded: [up_to(dragons)].into_iter().chain(others.map(if_any)).collect(),
                fate_spent: if_any(army.generals[0].artha.fate),
                rerolls_spent: if_any(army.generals[0].artha.rerolls),
                fighters: vec![[zero; 3]; army.fighters().count()],
            }
        };
        let refights = up_to(2 * plan.rules.refights);
        Self { sides: BySide::new(side), draw: zero, refights, war: None }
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
            for (kind, wounded) in clash.unit_kinds.iter().zip(&own.units_wounded) {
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
            war.add_rows(&mut rows, clash);
        }
        rows
    }
}

impl<T: Copy> WarOutcomes<T> {
    /// `None` for a single battle.
    pub(crate) fn new(plan: &Plan, zero: T) -> Option<Self> {
        let battles = plan.max_battles()? as usize;
        let by_count = || vec![zero; battles + 1];
        Some(Self {
            win: BySide([zero; 2]),
            undecided: zero,
            length: by_count(),
            npcs: BySide::new(|side| NpcOutcomes::new(&plan.armies[side], zero)),
            battles: vec![[zero; 3]; battles],
            win_in: BySide::new(|_| by_count()),
            battles_won: BySide::new(|_| by_count()),
            tiers: BySide([[zero; 6]; 2]),
            troops_left: BySide::new(|_| vec![zero; if plan.has_losses() { 11 } else { 0 }]),
        })
    }

    fn add_rows(&self, rows: &mut Vec<(Metric, T)>, clash: &Clash) {
        rows.extend(self.win.iter().map(|(side, &win)| (Metric::WarWin(side), win)));
        rows.push((Metric::WarUndecided, self.undecided));
        rows.extend(numbered(&self.length, Metric::WarLength));
        for (side, npcs) in self.npcs.iter() {
            let names = &clash.rosters[side].npcs;
            npcs.add_rows(rows, side, names, Metric::WarNpcDeaths, Metric::WarNpc);
        }
        for (battle, &results) in (1..).zip(&self.battles) {
            let [attacker, defender] = Side::BOTH.map(|side| Metric::WarBattleWin(battle, side));
            rows.extend(
                [attacker, defender, Metric::WarBattleDraw(battle)].into_iter().zip(results),
            );
        }
        for side in Side::BOTH {
            rows.extend(numbered(&self.win_in[side], |n| Metric::WarWinIn(side, n)).skip(1));
            rows.extend(numbered(&self.battles_won[side], |n| Metric::WarBattlesWon(side, n)));
            let tiers = Tier::ALL.iter().map(|&tier| Metric::WarTier(side, tier));
            rows.extend(tiers.zip(self.tiers[side]));
            rows.extend(numbered(&self.troops_left[side], |n| Metric::WarTroopsLeft(side, 10 * n)));
        }
    }
}

impl<T: AddAssign + Copy> Outcomes<T> {
    /// Adds `amount` to the result of a battle with this loser and tier, or none.
    pub(crate) fn count_result(&mut self, defeat: Option<(Side, Tier)>, rallied: bool, amount: T) {
        let Some((loser, tier)) = defeat else { return self.draw += amount };
        self.sides[loser.enemy()].win += amount;
        let lost = &mut self.sides[loser];
        lost.tiers[tier as usize] += amount;
        *(if rallied { &mut lost.rallied } else { &mut lost.scattered }) += amount;
    }
}

impl<T: AddAssign + Copy> WarOutcomes<T> {
    /// Adds `amount` to the result, the length and the troops of a war that ends in `state`.
    pub(crate) fn count_end(&mut self, state: &WarState<Plain>, winner: Option<Side>, amount: T) {
        let length = state.fought as usize;
        self.length[length] += amount;
        match winner {
            Some(side) => {
                self.win[side] += amount;
                self.win_in[side][length] += amount;
            }
            None => self.undecided += amount,
        }
        for side in Side::BOTH {
            let left = &mut self.troops_left[side];
            if !left.is_empty() {
                left[state.has_tenths_left(Plain, side).take_while(|&has| has).count()] += amount;
            }
        }
    }
}

impl<T: AddAssign + Copy> SideOutcomes<T> {
    /// Adds `amount` to the metrics of a battle that ends with these units wounded and Artha spent.
    pub(crate) fn count_cost(&mut self, Cost { wounded, spent }: Cost, amount: T) {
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
    fn new(army: &Army, zero: T) -> Self {
        let each = vec![zero; army.npcs];
        Self { deaths: vec![zero; army.npcs + 1], dead: each.clone(), captured: each }
    }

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
