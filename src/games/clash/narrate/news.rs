//! Telling what follows from the dice.

use super::{Teller, successes};
use crate::games::Line;
use crate::games::clash::rules::defeat::Defeat;
use crate::games::clash::rules::keys::Leaderless;
use crate::games::clash::walk::{Ask, News, Position};
use crate::metric::Side;
use crate::text::words::{Word, counted, heading};

impl Teller<'_> {
    pub(crate) fn tell(&mut self, position: &Position, news: News) {
        let sentence = match news {
            News::BattleBegins => return self.begin_battle(position),
            News::RollBegins => return self.begin_roll(position),
            News::AftermathBegins => return self.scene(position, "After the battle"),
            News::Scored(side) => self.score(position, side),
            News::Judged => return self.judge(position),
            News::Refight(side) => {
                Some(format!("{} began the battle again.", self.clash.name(side)))
            }
            News::BoutEnds { side, entry, bout } => {
                Some(format!("{} is {bout}.", self.fighter(side, entry)))
            }
            News::Spared { side, npc } => position.defeat.map(|defeat| {
                format!(
                    "{} spent a success to spare {}.",
                    self.clash.name(defeat.loser.enemy()),
                    self.npc(side, npc)
                )
            }),
            News::Befalls { side, npc, fate } => {
                Some(format!("{} is {fate}.", self.npc(side, npc)))
            }
            News::BattleEnds => position.plan.war.as_ref().map(|_| {
                self.scene(position, "The outcome");
                self.battle_verdict(position)
            }),
            News::CommandPasses { side, to } => Some(self.succession(position, side, to)),
            News::Happens { side, event } => {
                Some(self.clash.event_told(&position.plan.events()[event], side))
            }
            News::Settled => None,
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
            if let Some(left) = self.clash.lineup(&position.war, side).troops_left() {
                self.narrator.say(format!("{}: {left}.", self.clash.name(side)));
            }
            for entry in (0..roster.help.len()).filter(|&entry| !position.is_helping(side, entry)) {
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
            let lineup = self.clash.lineup(&position.war, side);
            for kind in 0..position.plan.rules.units.len() {
                if let absent @ 1.. = lineup.units(kind) - position.fit_units(side, kind) {
                    let (name, label) = (self.clash.name(side), self.clash.units_label(kind));
                    self.narrator.say(format!(
                        "{name}, {label}: {} out, wounded.",
                        counted(absent, "sits", "sit")
                    ));
                }
            }
        }
    }

    fn count_pool(&mut self, position: &Position, side: Side) {
        let mut lines = self.clash.lineup(&position.war, side).pool_lines(position.round(side));
        let help = position.muster.helping[side]
            .iter()
            .map(|entry| position.plan.armies[side].help[entry]);
        let helping = help.map(|help| help.helping_dice() as u32).sum();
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
        let added = position.strength(side).successes[position.phase() as usize];
        let changes = [
            (added != 0).then(|| format!("{added:+} from modifiers")),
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
        let damage_is = match position.strength(winner).damage[position.phase() as usize] {
            0 => rules.damage.to_string(),
            added => format!("{} {added:+}", rules.damage),
        };
        self.narrator.say(format!(
            "{} {}, {} to {}. Damage {damage} ({}) against Steadfastness {} is {}.",
            self.clash.name(winner),
            if scores[winner] == scores[loser] { "took the tie" } else { "won" },
            scores[winner],
            scores[loser],
            damage_is,
            self.clash.lineup(&position.war, loser).steadfastness(),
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
