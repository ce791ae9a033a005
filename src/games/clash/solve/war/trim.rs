//! Forgetting what no rule will read, so that states which differ only in that become one.

use crate::games::clash::rules::facts::Meaning;
use crate::games::clash::rules::keys::Floor;
use crate::games::clash::rules::muster::Reckoning;
use crate::games::clash::rules::plan::Plan;
use crate::games::clash::rules::state::WarState;
use crate::games::logic::{Bounds, Plain, Span};
use crate::metric::{BySide, Side};

/// The most of each count that makes any difference.
pub(super) struct Trim {
    wins: BySide<i32>,
    last_tier: BySide<i32>,
    wound_dice: BySide<i32>,
    /// The last battle, if nothing that follows it can decide the war.
    plain_last_battle: Option<usize>,
}

impl Trim {
    pub(super) fn new(plan: &Plan) -> Self {
        let is_read = |side, meaning| plan.facts_read().any(|fact| fact == (side, meaning));
        let all_if = |is_read: bool| if is_read { i32::MAX } else { 0 };
        let last_tier = |side: Side| {
            let lost = is_read(side, Meaning::LostLast) || is_read(side.enemy(), Meaning::WonLast);
            all_if(is_read(side, Meaning::LastTier)).max(lost.into())
        };
        let wound_dice = |side| {
            let mut changes = plan.events().iter().flat_map(|event| event.changes_to(side));
            let can_heal = changes.any(|change| change.wound_dice < 0);
            all_if(can_heal || is_read(side, Meaning::WoundDice)).max(dice_to_lose(plan, side))
        };
        let can_lose_afterwards = |side| {
            let mut changes = plan.events().iter().flat_map(|event| event.changes_to(side));
            changes.any(|change| change.loses_war) || plan.armies[side].generals[0].npc.is_some()
        };
        let is_plain = !Side::BOTH.into_iter().any(can_lose_afterwards);
        Self {
            plain_last_battle: is_plain.then_some(plan.forces.battles.len()),
            wins: BySide::new(|side| all_if(is_read(side, Meaning::Wins))),
            last_tier: BySide::new(last_tier),
            wound_dice: BySide::new(wound_dice),
        }
    }

    /// Whether a war is undecided if this battle scatters nobody.
    pub(super) fn ends_undecided_after(&self, battle: usize) -> bool {
        self.plain_last_battle == Some(battle)
    }

    /// After a battle's losses. Once an army is `scattered`, only the characters and troops matter.
    pub(super) fn after_battle(&self, state: &mut WarState<Plain>, scattered: bool) {
        for side in Side::BOTH {
            let cap = |count: i32, most: i32| if scattered { 0 } else { count.min(most) };
            state.wins[side] = cap(state.wins[side], self.wins[side]);
            state.last_tier[side] = cap(state.last_tier[side], self.last_tier[side]);
            state.wound_dice[side] = cap(state.wound_dice[side], self.wound_dice[side]);
        }
        if scattered {
            (state.fate, state.rerolls, state.flags) = Default::default();
            (state.resting, state.gained) = Default::default();
        }
    }

    /// A fighter who is dead or captured is as good as fallen.
    pub(super) fn before_battle(&self, plan: &Plan, state: &mut WarState<Plain>) {
        self.after_battle(state, false);
        for (side, army) in plan.armies.iter() {
            for (entry, _) in army.fighters() {
                let is_gone = !state.still_helps(Plain, plan, side, entry);
                state.fallen[side].put(entry, is_gone);
            }
        }
    }
}

/// Wound dice past this many leave every pool of a side's at its floor.
fn dice_to_lose(plan: &Plan, side: Side) -> i32 {
    let Some(mut state) = plan.bounds().reduce(WarState::hull) else { return 0 };
    state.wound_dice[side] = Span::only(0);
    let reckoning = Reckoning::new(Bounds, plan, &state);
    let skill = reckoning.skill(side) + reckoning.spent_in_advance(side)[0];
    match plan.forces.floor {
        Floor::Skill => skill.most - 1,
        Floor::Pool => reckoning.pools(side).iter().map(|pool| pool.most - 1).max().unwrap_or(0),
    }
}
