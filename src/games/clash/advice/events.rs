//! Telling what an event does.

use crate::games::Line;
use crate::games::clash::Clash;
use crate::games::clash::rules::event::{Change, Event};
use crate::games::clash::rules::situation::BREACHED;
use crate::games::logic::log;
use crate::games::sheet::joined;
use crate::metric::Side;
use crate::text::words::{counted, percent};

impl Clash {
    /// For a story, in which it happens for `own`.
    pub(in crate::games::clash) fn event_told(&self, event: &Event, own: Side) -> String {
        match self.event_in_words(event, own) {
            Some(changes) => format!("{}: {changes}.", event.title.label()),
            None => format!("{}, for {}.", event.title.label(), self.name(own)),
        }
    }

    /// For `own`'s sheet: each event that is tried for it, with its chance.
    pub(super) fn event_lines(&self, own: Side) -> Vec<Line> {
        let line = |event: &Event| {
            let notes =
                self.event_in_words(event, own).into_iter().chain(event.conditions.in_words());
            Line::new(event.title.label(), percent(event.chance.get())).note(joined(notes))
        };
        self.plan.events().iter().filter(|event| event.is_for[own]).map(line).collect()
    }

    fn event_in_words(&self, event: &Event, own: Side) -> Option<String> {
        joined([own, own.enemy()].into_iter().filter_map(|side| {
            let changes = self.changes(event.change(own, side));
            (!changes.is_empty()).then(|| format!("{} {}", self.name(side), changes.join(" and ")))
        }))
    }

    fn changes(&self, change: &Change) -> Vec<String> {
        let verb = |is_more: bool| if is_more { "gains" } else { "loses" };
        let mut changes = Vec::new();
        if change.troops != 0 {
            let share = percent((log::amount(change.troops) - 1.0).abs());
            changes.push(format!("{} {share} of its troops", verb(change.troops > 0)));
        }
        if change.wound_dice != 0 {
            let dice = counted(change.wound_dice.abs(), "wound die", "wound dice");
            changes
                .push(format!("{} {dice}", if change.wound_dice > 0 { "takes" } else { "heals" }));
        }
        for (kind, &count) in change.units.iter().enumerate().filter(|&(_, &count)| count != 0) {
            changes.push(format!(
                "{} {}",
                verb(count > 0),
                self.counted_units(kind, count.unsigned_abs())
            ));
        }
        changes.extend(change.flags.iter().map(|&(flag, is_set)| match (flag, is_set) {
            (BREACHED, true) => "is breached".into(),
            (BREACHED, false) => "mends its breach".into(),
            _ => format!("{} {}", verb(is_set), self.flag_key(flag).replace('_', " ")),
        }));
        changes.extend(change.loses_war.then(|| "loses the war".into()));
        changes
    }
}
