//! Steps 3 to 5: the roll, the damage and the rally.

use super::Start;
use super::army::ArmyLanes;
use super::artha::{self, Scorer};
use crate::dice::sliced::{DiceLanes, Lanes, Number, Tally};
use crate::games::clash::rules::defeat::Damage;
use crate::games::clash::rules::outcomes::Outcomes;
use crate::games::clash::rules::plan::Plan;
use crate::metric::{BySide, Side, Tier};
use crate::text::words::Word;

/// How a roll ended in each lane.
pub(super) struct Verdict<'c> {
    pub(super) won: BySide<Lanes<'c>>,
    pub(super) damage: Number<'c>,
    /// By the side that lost.
    pub(super) tiers: BySide<[Lanes<'c>; 6]>,
    /// Whichever side lost.
    pub(super) rallied: Lanes<'c>,
}

impl<'c> Verdict<'c> {
    pub(super) fn roll(
        plan: &Plan,
        armies: &mut BySide<ArmyLanes<'_, 'c>>,
        start: Start<'c>,
        fighting: Lanes<'c>,
    ) -> Self {
        let scores = scores(plan, armies, start, fighting);
        let won = plan.rules.tie.winners(fighting, scores);
        let [winner, loser] = Side::BOTH
            .map(|side| won[Side::Attacker].choose_number(scores[side], scores[side.enemy()]));
        let blow = match plan.rules.damage {
            Damage::Successes => winner,
            Damage::Margin => winner.less_part(loser),
        };
        let added = Side::BOTH.map(|side| start.by_phase(armies[side].strength.damage));
        let damage = blow + won[Side::Attacker].choose_number(added[0], added[1]);
        let tiers = BySide::new(|side| tiers(&armies[side], won[side.enemy()], damage));
        Self { won, damage, tiers, rallied: rally(plan, armies, start, won, &tiers) }
    }

    pub(super) fn scattered(&self, side: Side) -> Lanes<'c> {
        self.won[side.enemy()] & !self.rallied
    }

    /// Tallies the `opening` rolls, and the battles that are `counted`.
    pub(super) fn count(
        &self,
        outcomes: &mut Outcomes<Tally>,
        opening: Lanes<'c>,
        counted: Lanes<'c>,
    ) {
        outcomes.draw = (counted & !self.won[Side::Attacker] & !self.won[Side::Defender]).tally();
        for side in Side::BOTH {
            let (own, lost) = (&mut outcomes.sides[side], counted & self.won[side.enemy()]);
            own.first_roll_win = (opening & self.won[side]).tally();
            own.tiers = self.tiers[side].map(|tier| (counted & tier).tally());
            own.rallied = (lost & self.rallied).tally();
            own.scattered = (lost & !self.rallied).tally();
            outcomes.sides[side.enemy()].win = lost.tally();
        }
    }
}

/// Rolls every die, and gives the scores once nobody spends any more.
fn scores<'c>(
    plan: &Plan,
    armies: &mut BySide<ArmyLanes<'_, 'c>>,
    start: Start<'c>,
    fighting: Lanes<'c>,
) -> BySide<Number<'c>> {
    let units = BySide::new(|side| armies[side].roll_units());
    let pools = BySide::new(|side| armies[side].gather_pool(start));
    let added = BySide::new(|side| units[side] + start.by_phase(armies[side].strength.successes));
    let penalties =
        BySide::new(|side| pools[side].1 + armies[side].by_commander(|general| general.wound_ob));
    let halved = BySide::new(|side| {
        let meetings = armies[side].commanders.iter().flat_map(|&(own, general)| {
            let enemies = armies[side.enemy()].commanders.iter();
            enemies.map(move |&(enemy, other)| (own & enemy).only_if(general.is_halved(other)))
        });
        fighting.circuit.any_of(meetings)
    });
    let score = |side: Side, successes: Number<'c>| {
        let left = (successes + added[side]).less(penalties[side]);
        halved[side].choose_number(left.halved(), left)
    };
    let scorer = Scorer { rules: &plan.rules, fighting, score: &score };
    let held = BySide(armies.0.each_mut().map(|army| &mut army.artha));
    let successes = artha::roll_pools(BySide::new(|side| pools[side].0), held, &scorer);
    BySide::new(|side| score(side, successes[side]))
}

/// Splits the lanes that an army `lost` by the highest tier that the damage reaches.
fn tiers<'c>(army: &ArmyLanes<'_, 'c>, lost: Lanes<'c>, damage: Number<'c>) -> [Lanes<'c>; 6] {
    let mut tiers = [lost; 6];
    for tier in 1..tiers.len() {
        tiers[tier] = lost & !army.strength.tiers[tier].exceeds(damage);
        let higher = tiers[tier];
        tiers[tier - 1] ^= higher;
    }
    tiers
}

/// Only one side can lose in a lane, so one roll serves both.
fn rally<'c>(
    plan: &Plan,
    armies: &BySide<ArmyLanes<'_, 'c>>,
    start: Start<'c>,
    won: BySide<Lanes<'c>>,
    tiers: &BySide<[Lanes<'c>; 6]>,
) -> Lanes<'c> {
    let circuit = won[Side::Attacker].circuit;
    let (mut kinds, mut obstacles) = (Vec::new(), Vec::new());
    let dice =
        Side::BOTH.map(|side| (won[side.enemy()], start.by_phase(armies[side].strength.rally)));
    let mut can_rally = won[Side::Attacker] | won[Side::Defender];
    for side in Side::BOTH {
        for &(commands, general) in &armies[side].commanders {
            let lost = commands & won[side.enemy()];
            kinds.push((lost, general.rally_die()));
            for (&tier, lanes) in Tier::ALL.iter().zip(tiers[side]) {
                match plan.rules.tier(tier).rally_ob {
                    Some(ob) => obstacles.push((commands & lanes, general.rally_ob(ob) as i32)),
                    None => can_rally &= !lanes,
                }
            }
        }
    }
    let successes = DiceLanes::by_case(Number::select(circuit, dice), &kinds).successes();
    can_rally & !circuit.pick(obstacles).exceeds(successes)
}
