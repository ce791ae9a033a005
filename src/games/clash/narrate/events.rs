//! Telling what follows from the dice.

use super::{Teller, successes};
use crate::games::Line;
use crate::games::clash::rules::defeat::Defeat;
use crate::games::clash::rules::keys::Leaderless;
use crate::games::clash::walk::{Ask, Event, Position};
use crate::metric::Side;
use crate::text::words::{Word, counted, grouped, heading};

impl Teller<'_> {
    pub(crate) fn tell(&mut self, position: &Position, event: Event) {
        let sentence = match event {
            Event::BattleBegins => return self.begin_battle(position),
            Event::RollBegins => return self.begin_roll(position),
            Event::AftermathBegins => return self.scene(position, "After the battle"),
            Event::Scored(side) => self.score(position, side),
            Event::Judged => return self.judge(position),
            Event::Refight(side) => {
                Some(format!("{} began the battle again.", self.clash.name(side)))
            }
            Event::BoutEnds { side, entry, bout } => {
                Some(format!("{} is {bout}.", self.fighter(side, entry)))
            }
            Event::Spared { side, npc } => position.defeat.map(|defeat| {
                format!(
                    "{} spent a success to spare {}.",
                    self.clash.name(defeat.loser.enemy()),
                    self.npc(side, npc)
                )
            }),
            Event::Befalls { side, npc, fate } => {
                Some(format!("{} is {fate}.", self.npc(side, npc)))
            }
            Event::BattleEnds => position.plan.war.as_ref().map(|_| {
                self.scene(position, "The outcome");
                self.battle_verdict(position)
            }),
            Event::CommandPasses { side, to } => Some(self.succession(position, side, to)),
        };
        if let Some(sentence) = sentence {
            self.narrator.say(sentence);
        }
    }

    fn scene(&mut self, position: &Position, title: &str) {
        match position.plan.war {
            Some(_) => {
                self.narrator.scene(format!("Battle {}: {}", position.battle, title.to_lowercase()))
            }
            None => self.narrator.scene(title),
        }
    }

    fn begin_battle(&mut self, position: &Position) {
        self.scene(position, "Before the battle");
        for (side, roster) in self.clash.rosters.iter() {
            if let Some(troops) = self.clash.situations[position.setting.stage][side].troops
                && let left = self.clash.losses.survivors(side, troops, &position.defeats)
                && left != troops
            {
                self.narrator.say(format!(
                    "{}: {} troops left of {}.",
                    self.clash.name(side),
                    grouped(left),
                    grouped(troops)
                ));
            }
            for entry in
                (0..roster.help.len()).filter(|&entry| !position.in_battle[side].helping.has(entry))
            {
                self.narrator
                    .say(format!("{}: lost with the one who gave it.", self.helper(side, entry)));
            }
        }
    }

    fn begin_roll(&mut self, position: &Position) {
        match position.refights() {
            0 => self.scene(position, "The roll"),
            refights => self.scene(position, &format!("Refight {refights}")),
        }
        for side in Side::BOTH {
            self.count_pool(position, side);
            for (kind, units) in position.plan.armies[side].units.iter().enumerate() {
                if let absent @ 1.. = units.count - position.fit_units(side, kind) {
                    let (name, label) = (self.clash.name(side), self.clash.units_label(side, kind));
                    self.narrator.say(format!(
                        "{name}, {label}: {} out, wounded.",
                        counted(absent, "sits", "sit")
                    ));
                }
            }
        }
    }

    fn count_pool(&mut self, position: &Position, side: Side) {
        let muster = self.clash.muster(position.setting, side);
        let mut lines = muster.lines(position.round(side), position.in_war[side].wound_dice);
        let helping = position.help(side).map(|(_, help)| help.helping_dice()).sum();
        for (label, dice) in [("Help", helping), ("Links", position.in_battle[side].passed_links)] {
            lines.extend((dice > 0).then(|| Line::new(label, format!("+{dice}D"))));
        }
        let line = |Line { label, amount, note }| match note {
            Some(note) => format!("{label} {amount} ({note})"),
            None => format!("{label} {amount}"),
        };
        let lines: Vec<_> = lines.into_iter().map(line).collect();
        self.narrator.say(format!("{}: {}.", self.clash.name(side), lines.join("; ")));
    }

    /// A side's score, where that is not simply what its pool has just shown.
    fn score(&self, position: &Position, side: Side) -> Option<String> {
        let (general, failed_links) =
            (position.general(side), position.in_battle[side].failed_links);
        let changes = [
            (failed_links > 0).then(|| counted(failed_links, "failed link", "failed links")),
            (general.wound_ob > 0).then(|| "the +1 Ob of a wound".into()),
            general
                .is_halved(position.general(side.enemy()))
                .then(|| "halving for Beginner's Luck".into()),
        ];
        let changes: Vec<_> = changes.into_iter().flatten().collect();
        let (name, score) = (self.clash.name(side), successes(position.scores()[side]));
        match (&changes[..], position.next) {
            ([], Some((_, Ask::Pool))) => None,
            ([], _) => Some(format!("{name}, in all: {score}.")),
            _ => Some(format!("{name}, after {}: {score}.", changes.join(" and "))),
        }
    }

    fn judge(&mut self, position: &Position) {
        let scores = position.scores();
        let Some(Defeat { loser, damage, tier, .. }) = position.defeat else {
            return self
                .narrator
                .say(format!("Both have {}: a draw.", successes(scores[Side::Attacker])));
        };
        let (rules, winner) = (&position.plan.rules, loser.enemy());
        self.narrator.say(format!(
            "{} {}, {} to {}. Damage {damage} ({}) against Steadfastness {} is {}.",
            self.clash.name(winner),
            if scores[winner] == scores[loser] { "took the tie" } else { "won" },
            scores[winner],
            scores[loser],
            rules.damage,
            self.clash.muster(position.setting, loser).steadfastness(),
            heading(tier.word()),
        ));
        if rules.tier(tier).rally_ob.is_none() {
            self.narrator.say(format!("{}, beyond any rally: scattered.", self.clash.name(loser)));
        }
    }

    fn succession(&self, position: &Position, side: Side, to: Option<usize>) -> String {
        let name = self.clash.name(side);
        let fights_on =
            position.plan.war.as_ref().is_some_and(|war| war.leaderless == Leaderless::FightsOn);
        match to.map(|successor| self.clash.rosters[side].generals[successor].name.as_deref()) {
            Some(successor) => {
                format!("{name}: the command passes to {}.", successor.unwrap_or("the successor"))
            }
            None if fights_on => {
                format!("{name}: nobody is left to command, and the last orders stand.")
            }
            None => format!("{name}: nobody is left to command."),
        }
    }
}
