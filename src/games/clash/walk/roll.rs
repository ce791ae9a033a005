//! Steps 1 to 5: links, pools, spending, the result, the rally and the refight.

use super::{Ask, InRoll, Listener, News, Next, Position, Reply, onward};
use crate::games::Tie;
use crate::games::clash::rules::artha::{Habit, Pool, Showing, Spend};
use crate::games::clash::rules::help::Help;
use crate::games::logic::Plain;
use crate::metric::{BySide, Side};

impl<'a> Position<'a> {
    /// Asks for the next linked test, from one side's `entry` on.
    pub(super) fn links_from(
        &mut self,
        side: Side,
        entry: usize,
        listener: Listener<'_, 'a>,
    ) -> Next {
        let is_link = |&(side, entry): &(Side, usize)| self.strength(side).links.has(entry);
        match onward(side, entry, BySide::new(|side| self.plan.armies[side].help.len()))
            .find(is_link)
        {
            Some((side, entry)) => Some((side, Ask::Link { entry })),
            None => self.begin_roll(listener),
        }
    }

    pub(super) fn link_rolled(
        &mut self,
        side: Side,
        entry: usize,
        successes: u32,
        listener: Listener<'_, 'a>,
    ) -> Next {
        if let Help::Link { test, .. } = self.plan.armies[side].help[entry] {
            self.in_battle[side].passed_links += u32::from(test.result(successes).is_gt());
            self.in_battle[side].failed_links += u32::from(test.result(successes).is_lt());
        }
        self.links_from(side, entry + 1, listener)
    }

    fn begin_roll(&mut self, listener: Listener<'_, 'a>) -> Next {
        let pool = |side| Pool::new(self.general(side).die.open_ended, self.held(side));
        self.in_roll = BySide::new(|side| InRoll { pool: pool(side), unit_successes: 0 });
        (self.defeat, self.rallied) = (None, false);
        listener(self, News::RollBegins);
        Some((Side::Attacker, Ask::Pool))
    }

    pub(super) fn pool_rolled(
        &mut self,
        side: Side,
        showing: Showing,
        listener: Listener<'_, 'a>,
    ) -> Next {
        self.in_roll[side].pool.add(showing);
        self.units_from(side, 0, listener)
    }

    fn units_from(&mut self, side: Side, kind: usize, listener: Listener<'_, 'a>) -> Next {
        let mut kinds = kind..self.plan.rules.units.len();
        if let Some(kind) = kinds.find(|&kind| self.fit_units(side, kind) > 0) {
            return Some((side, Ask::Units { kind }));
        }
        listener(self, News::Scored(side));
        match side {
            Side::Attacker => Some((Side::Defender, Ask::Pool)),
            Side::Defender => self.compare(listener),
        }
    }

    pub(super) fn units_rolled(
        &mut self,
        side: Side,
        kind: usize,
        answer: Reply,
        listener: Listener<'_, 'a>,
    ) -> Next {
        self.in_roll[side].unit_successes += answer.showing.successes;
        self.in_battle[side].cost.wounded[kind] += answer.wounded;
        self.units_from(side, kind + 1, listener)
    }

    /// Both sides look at the dice, and the one that is behind may spend.
    fn compare(&mut self, listener: Listener<'_, 'a>) -> Next {
        match self.stakes(self.phase()).behind(self.scores()) {
            Some(side) => match self.offer(side) {
                Some(spend) => Some((side, Ask::Spend(spend))),
                None => self.judge(Some(side), listener),
            },
            None if self.plan.rules.tie == Tie::Coin => Some((Side::Attacker, Ask::Coin)),
            None => self.judge(None, listener),
        }
    }

    /// What a side that is behind could spend. A hopeless reroll is kept: one that would leave it
    /// behind even if every die succeeded.
    fn offer(&self, side: Side) -> Option<Spend> {
        let (pool, mut best) = (self.in_roll[side].pool, self.scores());
        best[side] = self.score(side, self.successes(side) + pool.showing.failures);
        let is_hopeless = self.plan.rules.has_hopeless_rerolls()
            && pool.has_a_ceiling()
            && self.stakes(self.phase()).behind(best) == Some(side);
        pool.next_spend().filter(|_| !is_hopeless)
    }

    /// Whether a side that is behind spends, if it is left to its general's habit.
    pub(crate) fn spends_by_habit(&self, side: Side) -> bool {
        let [own, enemy] = [side, side.enemy()].map(|side| self.scores()[side] as i32);
        Habit::spends(Plain, self.strength(side).habit, own, enemy)
    }

    pub(super) fn chosen(
        &mut self,
        side: Side,
        spend: Spend,
        spends: bool,
        listener: Listener<'_, 'a>,
    ) -> Next {
        if !spends {
            self.in_roll[side].pool.keep(spend);
            return self.compare(listener);
        }
        let cost = &mut self.in_battle[side].cost;
        cost.spent = cost.spent.plus(spend.into());
        Some((side, Ask::Extra { spend, dice: self.in_roll[side].pool.spend(spend) }))
    }

    pub(super) fn extra_rolled(
        &mut self,
        side: Side,
        showing: Showing,
        listener: Listener<'_, 'a>,
    ) -> Next {
        self.in_roll[side].pool.add(showing);
        listener(self, News::Scored(side));
        self.compare(listener)
    }

    pub(super) fn judge(&mut self, loser: Option<Side>, listener: Listener<'_, 'a>) -> Next {
        let rules = &self.plan.rules;
        self.defeat = loser.map(|loser| self.stakes(self.phase()).defeat(loser, self.scores()));
        if let (Some(loser), None) = (loser, self.last_loser) {
            self.in_battle[loser.enemy()].won_first_roll = true;
        }
        listener(self, News::Judged);
        match self.defeat.and_then(|defeat| Some((defeat.loser, rules.tier(defeat.tier).rally_ob?)))
        {
            Some((loser, ob)) => Some((loser, Ask::Rally { ob: self.general(loser).rally_ob(ob) })),
            None => self.begin_aftermath(listener),
        }
    }

    /// Whether the roll's loser begins again if it rallies.
    pub(crate) fn would_refight(&self, loser: Side) -> bool {
        self.defeat.is_some_and(|defeat| {
            self.plan.rules.refights(defeat.tier, self.in_battle[loser].refights)
        })
    }

    pub(super) fn rally_rolled(
        &mut self,
        loser: Side,
        rallied: bool,
        listener: Listener<'_, 'a>,
    ) -> Next {
        self.rallied = rallied;
        if !(rallied && self.would_refight(loser)) {
            return self.begin_aftermath(listener);
        }
        self.in_battle[loser].refights += 1;
        self.last_loser = Some(loser);
        listener(self, News::Refight(loser));
        self.begin_roll(listener)
    }
}
