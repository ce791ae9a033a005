//! What is left of a battle's rolls, with nothing else of the battle in it.

use std::cmp::Ordering;
use std::rc::Rc;

use super::choices::{Choices, Opponent};
use super::endings::{self, CostlyEndings, Endings};
use super::links::{Links, Results};
use super::memo::Memo;
use super::most_lives;
use super::rolls::{Hand, Roll, Throw};
use super::verdicts::Judge;
use crate::dice::exact::explosions_to_follow;
use crate::games::clash::rules::artha::{Artha, Habit};
use crate::games::clash::rules::plan::{Phase, Round};
use crate::games::clash::rules::units::{KINDS, UnitKind};
use crate::games::clash::walk::{Ask, Position};
use crate::metric::{BySide, Side, Tier};

#[derive(Hash)]
pub(super) struct Contest {
    pub(super) hands: BySide<Hand>,
    pub(super) links: BySide<Links>,
    /// The roll under way, and a refight after each side has lost.
    rolls: [BySide<Roll>; 3],
    /// For the roll under way, and for a refight.
    pub(super) judges: [Judge; 2],
    pub(super) refights_left: BySide<u32>,
}

thread_local! {
    static ENDINGS: Memo<Endings> = Memo::new(8, |endings| 400 + 40 * endings.finishes.len());
    /// A war has many different battles, and one that is much like it has mostly the same.
    static WITH_COSTS: Memo<CostlyEndings> = Memo::new(32, CostlyEndings::bytes);
}

impl Contest {
    /// `position` is before or within a roll. Unless it `counts_costs`, only how it ends is right.
    pub(super) fn new(position: &Position, counts_costs: bool) -> Self {
        let sizes = BySide::new(|side| Opponent {
            scores: highest_score(position, side, length(position, side) as u32 - 1) + 1,
            first_scores: first_scores(position, side),
            steps: [held(position, side).fate, held(position, side).rerolls]
                .map(|held| held.min(1))
                .iter()
                .sum(),
        });
        let refight = |loser| {
            BySide::new(|side| Roll::new(position, side, Round::of(side, Some(loser)), false))
        };
        let under_way = BySide::new(|side| Roll {
            on_table: on_table(position, side),
            ..Roll::new(position, side, position.round(side), true)
        });
        let refights = position.plan.rules.refights;
        let links = BySide::new(|side| links(position, side));
        Self {
            hands: BySide::new(|side| hand(position, side, &links[side], &sizes, counts_costs)),
            links,
            rolls: [under_way, refight(Side::Attacker), refight(Side::Defender)],
            judges: [position.phase(), Phase::Refight]
                .map(|phase| Judge::new(position, phase, most_lives(position))),
            refights_left: BySide::new(|side| refights - position.in_battle[side].refights),
        }
    }

    /// With no `last_loser`, the roll under way.
    pub(super) fn roll(&self, last_loser: Option<Side>) -> &BySide<Roll> {
        &self.rolls[last_loser.map_or(0, |loser| 1 + loser as usize)]
    }

    /// How it can end. It is quicker without each side's costs.
    pub(super) fn endings(&self, counts_costs: bool) -> Rc<Endings> {
        ENDINGS
            .with(|memo| memo.get_or(&(self, counts_costs), || endings::apart(self, counts_costs)))
    }

    /// How it can end, together with what it then has cost both sides.
    pub(super) fn endings_with_costs(&self) -> Rc<CostlyEndings> {
        WITH_COSTS.with(|memo| memo.get_or(self, || endings::together(self)))
    }
}

impl Roll {
    fn new(position: &Position, side: Side, round: Round, is_under_way: bool) -> Self {
        let dice = position.strength(side).pools[round as usize] as u32;
        Self { dice, scoring: position.scoring(side, round.phase()), is_under_way, on_table: None }
    }
}

fn links(position: &Position, side: Side) -> Links {
    let is_to_come = |&(entry, _): &(usize, _)| {
        position.strength(side).links.has(entry)
            && matches!(position.next, Some((asked, Ask::Link { entry: next })) if (asked, next) <= (side, entry))
    };
    let mut to_roll: Vec<_> =
        position.plan.armies[side].links().filter(is_to_come).map(|(_, link)| link).collect();
    // Their order makes no difference, so contests that differ only in that are one.
    to_roll.sort_by_key(|link| (link.skill.shade, link.skill.exponent, link.ob));
    let so_far = position.in_battle[side];
    Links { to_roll, so_far: Results { passed: so_far.passed_links, failed: so_far.failed_links } }
}

fn hand(
    position: &Position,
    side: Side,
    links: &Links,
    sizes: &BySide<Opponent>,
    counts_costs: bool,
) -> Hand {
    let (held, rolls) = (held(position, side), 1 + 2 * position.plan.rules.refights);
    let choices = choices(position, side, sizes);
    let can_be_hopeless = choices.keeps_hopeless && held.rerolls > 0;
    Hand {
        hopeless_below: match counts_costs || !can_be_hopeless {
            true => u32::MAX,
            false => past_refights(
                position,
                side,
                sizes,
                links.so_far.failed + links.to_roll.len() as u32,
            ),
        },
        die: position.general(side).die,
        length: length(position, side),
        scores: sizes[side].scores as usize,
        units: std::array::from_fn(|kind| fit_units(position, side, kind)),
        held: Artha { fate: held.fate.min(rolls), rerolls: held.rerolls.min(rolls) },
        choices,
    }
}

/// The fewest successes with which a side can lose only by more than a Superficial defeat.
///
/// A hopeless reroll loses the roll whether it is spent or kept, so which it was matters only to the
/// costs and to a refight. Following it is slow, and need not be done from here up.
fn past_refights(position: &Position, side: Side, sizes: &BySide<Opponent>, failed: u32) -> u32 {
    let is_past = |&successes: &u32| {
        Phase::ALL.into_iter().all(|phase| {
            let score = position.scoring(side, phase).score(successes, failed);
            score >= sizes[side.enemy()].scores
                || position.stakes(phase).defeat(side, BySide([score; 2])).tier != Tier::Superficial
        })
    };
    (0..length(position, side) as u32).find(is_past).unwrap_or(u32::MAX)
}

/// What a general holds and would ever spend.
fn held(position: &Position, side: Side) -> Artha {
    match Habit(position.strength(side).habit) {
        Habit::NEVER => Artha::default(),
        _ => position.held(side),
    }
}

fn fit_units(position: &Position, side: Side, kind: usize) -> Option<(UnitKind, u32)> {
    let units = *position.plan.rules.units.get(kind)?;
    Some((units, position.fit_units(side, kind))).filter(|&(_, fit)| fit > 0)
}

fn choices(position: &Position, side: Side, sizes: &BySide<Opponent>) -> Choices {
    let (rules, stakes) = (&position.plan.rules, position.stakes(position.phase()));
    let both_can_spend = sizes.0.iter().all(|size| size.steps > 0);
    let within = |side| Habit(position.strength(side).habit).within();
    let sees = |side| {
        let Artha { fate, rerolls } = held(position, side);
        let can_be_hopeless = rules.has_hopeless_rerolls()
            && rerolls > 0
            && fate <= 2 * rules.refights
            && !position.general(side).die.open_ended;
        match (both_can_spend, within(side), can_be_hopeless) {
            (true, Some(_), _) => 2,
            (true, None, true) => 1,
            _ => 0,
        }
    };
    Choices {
        lead: stakes.lead_against(side) as i32,
        enemys_lead: stakes.lead_against(side.enemy()) as i32,
        within: within(side).filter(|_| sizes[side].steps > 0),
        keeps_hopeless: rules.has_hopeless_rerolls(),
        stops_level: both_can_spend && stakes.tie.winner(Ordering::Equal).is_none(),
        sees: sees(side),
        shows: sees(side.enemy()),
        enemy: (sees(side) > 0).then_some(sizes[side.enemy()]),
    }
}

/// What a side has of the roll under way, unless all of it is still to be thrown.
fn on_table(position: &Position, side: Side) -> Option<Throw> {
    let (dice, first_unrolled_kind) = match position.next? {
        (_, Ask::Link { .. }) => return None,
        (asked, Ask::Pool) if asked <= side => return None,
        (asked, Ask::Units { .. }) if asked < side => return None,
        (asked, Ask::Units { kind }) if asked == side => (0, kind),
        (asked, Ask::Extra { dice, .. }) if asked == side => (dice, KINDS),
        _ => (0, KINDS),
    };
    let (mut pool, would_spend) = (position.in_roll[side].pool, held(position, side).any());
    pool.may_spend_fate &= would_spend;
    pool.may_reroll &= would_spend;
    let unrolled = |kind| fit_units(position, side, kind).filter(|_| kind >= first_unrolled_kind);
    Some(Throw {
        pool,
        dice,
        units: std::array::from_fn(|kind| unrolled(kind).map_or(0, |(_, fit)| fit)),
        unit_successes: position.in_roll[side].unit_successes,
    })
}

/// The most dice that a side's pool can have, and the most successes if no 6 adds a die.
fn most_dice(position: &Position, side: Side) -> (u32, u32) {
    let strength = position.strength(side);
    let pools = position.plan.rounds().iter().map(|&round| strength.pools[round as usize]);
    let pool = pools.max().unwrap_or(0) as u32 + strength.links.len() as u32;
    (pool, pool + position.successes(side) + unit_dice(position, side, |_| true))
}

fn unit_dice(position: &Position, side: Side, test: fn(UnitKind) -> bool) -> u32 {
    let kinds = (0..KINDS).filter_map(|kind| fit_units(position, side, kind));
    kinds.filter(|&(units, _)| test(units)).map(|(units, fit)| fit * units.dice).sum()
}

fn is_open_ended(position: &Position, side: Side) -> bool {
    position.general(side).die.open_ended || position.in_roll[side].pool.open_ended
}

fn highest_score(position: &Position, side: Side, successes: u32) -> u32 {
    let [first, later] = Phase::ALL.map(|phase| position.scoring(side, phase).score(successes, 0));
    first.max(later)
}

/// How many scores a side can have before it spends anything, from 0.
fn first_scores(position: &Position, side: Side) -> u32 {
    let explodes =
        is_open_ended(position, side) || unit_dice(position, side, |it| it.die.open_ended) > 0;
    let most =
        if explodes { length(position, side) as u32 - 1 } else { most_dice(position, side).1 };
    highest_score(position, side, most) + 1
}

/// How many numbers of successes must be followed, from 0.
fn length(position: &Position, side: Side) -> usize {
    let ((pool, dice), held, enemy) =
        (most_dice(position, side), held(position, side), side.enemy());
    let can_open = is_open_ended(position, side) || held.fate > 0;
    let exploding = if can_open { pool * (1 + held.rerolls.min(1)) } else { 0 }
        + unit_dice(position, side, |units| units.die.open_ended);
    if exploding == 0 {
        return dice as usize + 1;
    }
    // Exploding dice can reach any tier and spare everyone, so none of that may come out as 0.
    let to_spare_all = Phase::ALL.map(|phase| {
        let damage =
            position.strength(enemy).tiers[Tier::Mortal as usize] + most_lives(position) as i32;
        let to_pass = position.scoring(enemy, phase).score(position.successes(enemy), 0) as i32;
        let score = (damage - position.strength(side).damage[phase as usize]).max(1) + to_pass;
        let scoring = position.scoring(side, phase);
        score * (1 + i32::from(scoring.is_halved)) - scoring.added
    });
    let successes =
        to_spare_all[0].max(to_spare_all[1]).max(0) as usize + position.strength(side).links.len();
    1 + (dice as usize + explosions_to_follow(exploding)).max(successes)
}
