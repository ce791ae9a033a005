//! Fate points and rerolls: what a general holds, and the habit by which they are spent.

use super::AfterRound;
use crate::dice::sliced::{Carried, Circuit, DiceLanes, Lanes, Number, ShowingLanes, Tally};
use crate::games::clash::rules::artha::Artha;
use crate::games::clash::rules::general::General;
use crate::games::clash::rules::outcomes::SideOutcomes;
use crate::metric::{BySide, Side};

/// What the one in command still holds.
pub(super) struct Held<'c> {
    fate: HeldPoints<'c>,
    rerolls: HeldPoints<'c>,
}

/// One kind of Artha.
struct HeldPoints<'c> {
    /// What the general starts with, and what any successor does.
    at_first: [Number<'c>; 2],
    any: bool,
    before: Carried<Number<'c>>,
    /// After this roll.
    left: Number<'c>,
}

impl<'c> Held<'c> {
    pub(super) fn new(circuit: &'c Circuit, commanders: &[(Lanes<'c>, &General)]) -> Self {
        let points = |kind: fn(Artha) -> u32| {
            let held = [0, 1]
                .map(|place| commanders.get(place).map_or(0, |(_, general)| kind(general.artha)));
            let (at_first, most) =
                (held.map(|held| circuit.number(held as i32)), held[0].max(held[1]));
            let before = at_first[0].carried(most);
            HeldPoints { at_first, any: most > 0, before, left: before.now }
        };
        Self { fate: points(|artha| artha.fate), rerolls: points(|artha| artha.rerolls) }
    }

    fn any(&self) -> bool {
        self.fate.any || self.rerolls.any
    }

    pub(super) fn count(&self, outcomes: &mut SideOutcomes<Tally>, counted: Lanes<'c>) {
        for (points, tallies) in
            [(&self.fate, &mut outcomes.fate_spent), (&self.rerolls, &mut outcomes.rerolls_spent)]
        {
            points.at_first[0].without(points.left).tally_into(counted, tallies);
        }
    }

    pub(super) fn carry_on(&self, next: AfterRound<'c>, succeeds: Lanes<'c>) {
        for &HeldPoints { at_first: [general, successor], before, left, .. } in
            [&self.fate, &self.rerolls]
        {
            before.becomes(
                succeeds.choose_number(successor, next.goes_on.choose_number(left, general)),
            );
        }
    }
}

/// A pool on the table during one roll, and what may still be spent on it.
#[derive(Clone, Copy)]
struct PoolLanes<'c> {
    successes: Number<'c>,
    failures: Number<'c>,
    sixes: Number<'c>,
    open_ended: Lanes<'c>,
    may_spend_fate: Lanes<'c>,
    may_reroll: Lanes<'c>,
}

/// Rolls both pools and spends Artha on them. `behind` says where each side would lose with such
/// successes in the pools. Returns the successes that they end with.
pub(super) fn roll_pools<'c>(
    dice: BySide<DiceLanes<'c>>,
    held: BySide<&mut Held<'c>>,
    behind: impl Fn(BySide<Number<'c>>) -> BySide<Lanes<'c>>,
) -> BySide<Number<'c>> {
    let at_first = BySide::new(|side| PoolLanes::roll(dice[side], held[side]));
    let spenders: Vec<_> = Side::BOTH.into_iter().filter(|&side| held[side].any()).collect();
    if spenders.is_empty() {
        return BySide::new(|side| at_first[side].successes);
    }
    let kinds = |side| usize::from(held[side].fate.any) + usize::from(held[side].rerolls.any);
    let can_spend_fate = spenders.iter().any(|&side| held[side].fate.any);
    let mut pools = at_first;
    for _ in 0..kinds(Side::Attacker) + kinds(Side::Defender) {
        take_a_step(&mut pools, dice, &spenders, can_spend_fate, &behind);
    }
    for (side, Held { fate, rerolls }) in Side::BOTH.into_iter().zip(held.0) {
        let spent_fate = at_first[side].may_spend_fate & !pools[side].may_spend_fate;
        fate.left = fate.left.without(spent_fate.times(1));
        rerolls.left =
            rerolls.left.without((at_first[side].may_reroll & !pools[side].may_reroll).times(1));
    }
    BySide::new(|side| pools[side].successes)
}

/// Whoever is behind spends what they can. In a lane that is only one side, so one roll serves both.
fn take_a_step<'c>(
    pools: &mut BySide<PoolLanes<'c>>,
    dice: BySide<DiceLanes<'c>>,
    spenders: &[Side],
    can_spend_fate: bool,
    behind: &impl Fn(BySide<Number<'c>>) -> BySide<Lanes<'c>>,
) {
    let behind = behind(BySide::new(|side| pools[side].successes));
    let again = spenders.iter().map(|&side| {
        let count = pools[side].spend(behind[side]);
        let open_ended = dice[side].open_ended.is_some() || can_spend_fate;
        (behind[side], dice[side].again(count, open_ended.then_some(pools[side].open_ended)))
    });
    let again = again.reduce(|(lanes, first), (_, second)| (lanes, first.or_else(lanes, second)));
    let Some((_, again)) = again else { return };
    let rolled = again.roll();
    for &side in spenders {
        pools[side].add(rolled, behind[side], dice[side].count);
    }
}

impl<'c> PoolLanes<'c> {
    fn roll(dice: DiceLanes<'c>, held: &Held<'c>) -> Self {
        let circuit = dice.count.circuit;
        let (successes, failures, sixes) = if held.any() {
            let ShowingLanes { successes, failures, sixes, .. } = dice.roll();
            (successes, failures, sixes)
        } else {
            (dice.successes(), circuit.number(0), circuit.number(0))
        };
        let open_ended = dice.open_ended.unwrap_or(circuit.none());
        let may_spend_fate = held.fate.left.at_least(1) & !open_ended;
        Self {
            successes,
            failures,
            sixes,
            open_ended,
            may_spend_fate,
            may_reroll: held.rerolls.left.at_least(1),
        }
    }

    /// Takes the first step that it can where it is `behind`. Returns the dice that this rolls.
    fn spend(&mut self, behind: Lanes<'c>) -> Number<'c> {
        let fate = behind & self.may_spend_fate & self.sixes.at_least(1);
        let reroll = behind & !fate & self.may_reroll & self.failures.at_least(1);
        let dice = fate.choose_number(self.sixes, self.failures.only_in(reroll));
        self.failures = self.failures.only_in(!reroll);
        self.may_spend_fate &= !fate;
        self.open_ended |= fate;
        self.may_reroll &= !reroll;
        dice
    }

    /// Every die of the `pool` ends in at most one failure, or one six that added nothing.
    fn add(&mut self, rolled: ShowingLanes<'c>, lanes: Lanes<'c>, pool: Number<'c>) {
        self.successes = self.successes + rolled.successes.only_in(lanes);
        self.failures = (self.failures + rolled.failures.only_in(lanes)).within(0, pool.most());
        self.sixes = (self.sixes + rolled.sixes.only_in(lanes)).within(0, pool.most());
    }
}
