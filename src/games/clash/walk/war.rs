//! Step 7: what a battle leaves behind, and the beginning of the next.

use super::{Ask, Listener, News, Next, Position};
use crate::games::clash::rules::advance::{ByEvent, Ending};
use crate::games::logic::Plain;
use crate::metric::{BySide, Side};

impl<'a> Position<'a> {
    /// A single battle carries over too, for the sake of its survivors.
    pub(super) fn end_battle(&mut self, listener: Listener<'_, 'a>) -> Next {
        listener(self, News::BattleEnds);
        let (plan, ending) = (self.plan, self.ending());
        if let Some(defeat) = self.defeat {
            self.battles_won[defeat.loser.enemy()].put(self.battle as usize - 1, true);
        }
        self.war.take_losses(Plain, plan, &ending);
        self.war.pass_command(Plain, plan);
        for side in Side::BOTH {
            if self.war.has_lost(Plain, plan, side, self.strength(side).commander as usize) {
                let to = Some(self.war.commander[side] as usize);
                let to = to.filter(|_| !self.war.is_leaderless(Plain, plan, side));
                listener(self, News::CommandPasses { side, to });
            }
        }
        for (event, is_due) in self.war.events_due(Plain, plan, self.lost()).iter().enumerate() {
            Side::BOTH
                .into_iter()
                .for_each(|side| self.in_battle[side].events.put(event, is_due[side]));
        }
        self.events_after(None, listener)
    }

    /// How the battle has ended, once its last roll is over.
    fn ending(&self) -> Ending<Plain> {
        let costs = BySide::new(|side| self.in_battle[side].cost);
        Ending::new(&self.muster.strengths, self.loser_and_tier(), self.rallied, costs)
    }

    fn lost(&self) -> BySide<bool> {
        self.war.lost(Plain, self.plan, self.ending().scattered)
    }

    pub(super) fn event_drawn(
        &mut self,
        side: Side,
        event: usize,
        happens: bool,
        listener: Listener<'_, 'a>,
    ) -> Next {
        self.in_battle[side].events.put(event, happens);
        self.events_after(Some((event, side)), listener)
    }

    /// The events that happen after this battle, or are yet to be drawn.
    pub(crate) fn events(&self) -> ByEvent<Plain> {
        let has = |event| BySide::new(|side| self.in_battle[side].events.has(event));
        (0..self.plan.events().len()).map(has).collect()
    }

    /// Asks about the next event that is left to chance, or else makes them all happen.
    fn events_after(&mut self, drawn: Option<(usize, Side)>, listener: Listener<'_, 'a>) -> Next {
        let (plan, happens) = (self.plan, self.events());
        let each = (0..happens.len()).flat_map(|event| Side::BOTH.map(|side| (event, side)));
        let each = each.filter(|&(event, side)| happens[event][side]);
        let is_open = |&(event, side): &(usize, Side)| {
            Some((event, side)) > drawn && plan.events()[event].chance.can_fail()
        };
        if let Some((event, side)) = each.clone().find(is_open) {
            return Some((side, Ask::Event { event }));
        }
        each.for_each(|(event, side)| listener(self, News::Happens { side, event }));
        let verdict = self.war.take_events(Plain, plan, self.lost(), &happens);
        listener(self, News::Settled);
        if verdict.is_over {
            self.verdict = plan.war.as_ref().map(|_| verdict);
            return None;
        }
        *self = Self { battles_won: self.battles_won, ..Self::new(plan, self.war, listener) };
        self.next
    }
}
