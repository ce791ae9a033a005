//! Fate points and rerolls: what a general holds, and the habit by which they are spent.

use crate::dice::sliced::{Carried, Circuit, DiceLanes, Lanes, Number, ShowingLanes};
use crate::games::clash::rules::artha::Habit;
use crate::games::clash::rules::defeat::Rules;
use crate::games::clash::rules::muster::Strength;
use crate::metric::{BySide, Side};

/// What the one in command still holds.
pub(super) struct Held<'c> {
    pub(super) fate: HeldPoints<'c>,
    pub(super) rerolls: HeldPoints<'c>,
    habit: Number<'c>,
}

/// One kind of Artha.
pub(super) struct HeldPoints<'c> {
    /// As the battle began.
    at_first: Number<'c>,
    any: bool,
    /// In the battle's earlier rolls.
    spent_before: Carried<Number<'c>>,
    /// After this roll.
    pub(super) left: Number<'c>,
}

/// What a pool's successes come to.
pub(super) struct Scorer<'a, 'c> {
    pub(super) rules: &'a Rules,
    pub(super) fighting: Lanes<'c>,
    pub(super) score: &'a dyn Fn(Side, Number<'c>) -> Number<'c>,
}

impl<'c> Held<'c> {
    pub(super) fn new(strength: &Strength<&'c Circuit>) -> Self {
        let points = |at_first: Number<'c>| {
            let spent_before = at_first.circuit.number(0).carried(at_first.most() as u32);
            let left = at_first.less_part(spent_before.now);
            HeldPoints { at_first, any: at_first.most() > 0, spent_before, left }
        };
        Self {
            fate: points(strength.fate),
            rerolls: points(strength.rerolls),
            habit: strength.habit,
        }
    }

    fn any(&self) -> bool {
        self.fate.any || self.rerolls.any
    }

    pub(super) fn carry_on(&self, refights: Lanes<'c>) {
        for points in [&self.fate, &self.rerolls] {
            points.spent_before.becomes(points.spent().only_in(refights));
        }
    }
}

impl<'c> HeldPoints<'c> {
    /// In this battle, this roll included.
    pub(super) fn spent(&self) -> Number<'c> {
        self.at_first.less_part(self.left)
    }
}

impl<'c> Scorer<'_, 'c> {
    /// Where each side would lose with these scores.
    fn behind(&self, scores: BySide<Number<'c>>) -> BySide<Lanes<'c>> {
        let ahead = self.rules.tie.leaders(self.fighting, scores);
        BySide::new(|side| ahead[side.enemy()])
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
    habit: Number<'c>,
}

/// Rolls both pools and spends Artha on them. Returns the successes that they end with.
pub(super) fn roll_pools<'c>(
    dice: BySide<DiceLanes<'c>>,
    held: BySide<&mut Held<'c>>,
    scorer: &Scorer<'_, 'c>,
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
        take_a_step(&mut pools, dice, &spenders, can_spend_fate, scorer);
    }
    for (side, Held { fate, rerolls, .. }) in Side::BOTH.into_iter().zip(held.0) {
        let spent_fate = at_first[side].may_spend_fate & !pools[side].may_spend_fate;
        fate.left = fate.left.less_part(spent_fate.times(1));
        rerolls.left =
            rerolls.left.less_part((at_first[side].may_reroll & !pools[side].may_reroll).times(1));
    }
    BySide::new(|side| pools[side].successes)
}

/// Whoever is behind spends what they can. In a lane that is only one side, so one roll serves both.
fn take_a_step<'c>(
    pools: &mut BySide<PoolLanes<'c>>,
    dice: BySide<DiceLanes<'c>>,
    spenders: &[Side],
    can_spend_fate: bool,
    scorer: &Scorer<'_, 'c>,
) {
    let scores = BySide::new(|side| (scorer.score)(side, pools[side].successes));
    let behind = scorer.behind(scores);
    let again = spenders.iter().map(|&side| {
        let (pool, circuit) = (&mut pools[side], scorer.fighting.circuit);
        let is_willing = Habit::spends(circuit, pool.habit, scores[side], scores[side.enemy()]);
        // With no 6 to add a die, a pool can do no better than a success on each.
        let mut best = scores;
        best[side] = (scorer.score)(side, dice[side].count);
        let has_a_ceiling = !pool.open_ended & !pool.may_spend_fate;
        let is_hopeless = (has_a_ceiling & scorer.behind(best)[side])
            .only_if(scorer.rules.has_hopeless_rerolls());
        let count = pool.spend(behind[side] & is_willing & !is_hopeless);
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
            habit: held.habit,
        }
    }

    /// Takes the first step that it can where it is `spending`. Returns the dice that this rolls.
    fn spend(&mut self, spending: Lanes<'c>) -> Number<'c> {
        let fate = spending & self.may_spend_fate & self.sixes.at_least(1);
        let reroll = spending & !fate & self.may_reroll & self.failures.at_least(1);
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
        self.failures =
            (self.failures + rolled.failures.only_in(lanes)).with_bounds(0, pool.most());
        self.sixes = (self.sixes + rolled.sixes.only_in(lanes)).with_bounds(0, pool.most());
    }
}
