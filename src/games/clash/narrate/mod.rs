//! A walk in words: what it asks for, what was rolled, and what follows.

mod answers;
mod news;
mod questions;

use rand::Rng;

use super::Clash;
use super::walk::Position;
use crate::games::{Narrator, Story};
use crate::metric::{Metric, Side};
use crate::text::words::{Word, counted, heading};

pub(super) struct Teller<'a> {
    clash: &'a Clash,
    narrator: Narrator,
}

impl<'a> Teller<'a> {
    pub(super) fn new(clash: &'a Clash, seed: u64) -> Self {
        Self { clash, narrator: Narrator::new(seed) }
    }

    pub(super) fn random(&mut self) -> &mut impl Rng {
        self.narrator.random()
    }

    /// The story as far as `position`.
    pub(super) fn story(&self, position: &Position, happened: Vec<Metric>) -> Story {
        let length = counted(position.battle, "battle", "battles");
        let verdict = match position.verdict.map(|verdict| verdict.winner()) {
            _ if position.next.is_some() => String::new(),
            None => self.battle_verdict(position),
            Some(Some(side)) => format!("{} won the war in {length}.", self.clash.name(side)),
            Some(None) => format!("The war was undecided after {length}."),
        };
        Story { happened, ..self.narrator.clone().finish(verdict) }
    }

    pub(super) fn casualties(&self, position: &Position) -> Vec<String> {
        let mut lost = Vec::new();
        for (side, roster) in self.clash.rosters.iter() {
            let fate =
                |npc| Some(format!("{} is {}.", self.npc(side, npc), position.fate(side, npc)?));
            lost.extend((0..roster.npcs.len()).filter_map(fate));
            let fallen =
                (0..roster.help.len()).filter(|&entry| position.war.fallen[side].has(entry));
            lost.extend(fallen.map(|entry| format!("{} is fallen.", self.fighter(side, entry))));
        }
        lost
    }

    pub(super) fn battle_verdict(&self, position: &Position) -> String {
        let Some((loser, tier)) = position.loser_and_tier() else {
            return "The battle was a draw.".into();
        };
        let [winner, loser] = [loser.enemy(), loser].map(|side| self.clash.name(side));
        let end = if position.rallied { "rallied" } else { "scattered" };
        format!("{winner} won. {loser} suffered a {} defeat and {end}.", heading(tier.word()))
    }

    /// The one in command, by their own name or else their side's.
    fn commander(&self, position: &Position, side: Side) -> String {
        let general =
            &self.clash.rosters[side].generals[position.strength(side).commander as usize];
        general.name.as_deref().map_or_else(|| self.clash.name(side), String::from)
    }

    /// An NPC's name and side. Those known only by number are called "NPC 3".
    fn npc(&self, side: Side, npc: usize) -> String {
        let name = &self.clash.rosters[side].npcs[npc];
        let prefix = if name.parse::<u32>().is_ok() { "NPC " } else { "" };
        format!("{prefix}{name} ({})", self.clash.name(side))
    }

    fn fighter(&self, side: Side, entry: usize) -> String {
        format!("{} ({})", self.clash.rosters[side].help[entry].0, self.clash.name(side))
    }

    fn helper(&self, side: Side, entry: usize) -> String {
        format!("{}, {}", self.clash.name(side), self.clash.help_label(side, entry))
    }
}

fn successes(count: u32) -> String {
    counted(count, "success", "successes")
}
