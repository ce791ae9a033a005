//! Telling what an event does.

use super::Teller;
use crate::games::clash::rules::event::{Change, Event};
use crate::games::clash::rules::situation::BREACHED;
use crate::games::logic::log;
use crate::metric::Side;
use crate::text::words::{counted, percent};

impl Teller<'_> {
    /// For an event that happens for `own`.
    pub(super) fn event(&self, event: &Event, own: Side) -> String {
        let to = |side| {
            let changes = self.changes(event.change(own, side));
            (!changes.is_empty())
                .then(|| format!("{} {}", self.clash.name(side), changes.join(" and ")))
        };
        let changes: Vec<_> = [own, own.enemy()].into_iter().filter_map(to).collect();
        match &changes[..] {
            [] => format!("{}, for {}.", event.title.label(), self.clash.name(own)),
            _ => format!("{}: {}.", event.title.label(), changes.join("; ")),
        }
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
                self.clash.counted_units(kind, count.unsigned_abs())
            ));
        }
        changes.extend(change.flags.iter().map(|&(flag, is_set)| match (flag, is_set) {
            (BREACHED, true) => "is breached".into(),
            (BREACHED, false) => "mends its breach".into(),
            _ => format!("{} {}", verb(is_set), self.clash.flag_key(flag).replace('_', " ")),
        }));
        changes.extend(change.loses_war.then(|| "loses the war".into()));
        changes
    }
}
