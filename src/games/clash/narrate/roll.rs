//! Telling steps 1 to 5: links, pools, rolls, rallies and refights.

use std::cmp::Ordering;

use super::{Loss, Telling};
use crate::games::clash::rules::defeat::{DRAGON, Defeat};
use crate::games::clash::rules::help::Help;
use crate::games::{Face, Line};
use crate::metric::{BySide, Metric, Side, Tier};
use crate::text::words::{Word, counted, heading};

#[derive(Clone, Copy, Default)]
struct Links {
    passed: u32,
    failed: u32,
}

fn successes(count: u32) -> String {
    counted(count, "success", "successes")
}

impl Telling<'_> {
    /// Rolls until the battle is settled, and returns how, or `None` for a draw.
    pub(super) fn fight(&mut self) -> Option<Loss> {
        let plan = &self.clash.plan;
        self.scene("Before the battle");
        let links = BySide::new(|side| self.roll_links(side));
        let (mut refights, mut victor) = (BySide([0; 2]), None);
        loop {
            let so_far = refights.0.iter().sum();
            self.scene(&if so_far == 0 { "The roll".into() } else { format!("Refight {so_far}") });
            let rolled = BySide::new(|side| self.roll_pool(side, links[side], victor));
            let loss =
                self.judge(rolled).map(|defeat| Loss { defeat, rallied: self.rally(defeat) });
            if let (Some(loss), None) = (loss, victor) {
                self.record_if_first(Metric::FirstRollWin(loss.defeat.loser.enemy()));
            }
            match loss {
                Some(Loss {
                    defeat: Defeat { loser, tier: Tier::Superficial, .. },
                    rallied: true,
                }) if refights[loser] < plan.rules.refights => {
                    self.narrator
                        .say(format!("{} begins the battle again.", self.armies[loser].name));
                    refights[loser] += 1;
                    victor = Some(loser.enemy());
                }
                _ => {
                    self.record_if_first(Metric::Refights(so_far));
                    return loss;
                }
            }
        }
    }

    /// Whether a help entry's giver is still there to give it.
    fn is_given(&self, side: Side, entry: usize) -> bool {
        match self.clash.plan.hosts[side].help[entry] {
            Help::Dice { npc, .. } | Help::Link { npc, .. } => {
                npc.is_none_or(|npc| self.armies[side].npcs[npc].is_none())
            }
            Help::Fighter(_) => !self.armies[side].fallen[entry],
        }
    }

    fn roll_links(&mut self, side: Side) -> Links {
        let mut links = Links::default();
        for (entry, help) in self.clash.plan.hosts[side].help.iter().enumerate() {
            let who = format!("{}, {}", self.armies[side].name, self.clash.help_label(side, entry));
            if !self.is_given(side, entry) {
                self.narrator.say(format!("{who}: lost with the one who gave it."));
            } else if let Help::Link { test, .. } = help {
                let faces = self.narrator.roll(test.skill.die(), test.skill.exponent);
                let rolled = Face::successes(&faces);
                links.passed += u32::from(test.result(rolled).is_gt());
                links.failed += u32::from(test.result(rolled).is_lt());
                let effect = match test.result(rolled) {
                    Ordering::Greater => "+1D",
                    Ordering::Equal => "no effect",
                    Ordering::Less => "one success off the roll",
                };
                let text = format!("{who}: {} against Ob {}", test.skill, test.ob);
                self.narrator.show(text, faces, format!("{}: {effect}", successes(rolled)));
            }
        }
        links
    }

    fn roll_pool(&mut self, side: Side, links: Links, victor: Option<Side>) -> u32 {
        let name = self.armies[side].name.clone();
        let (dice, lines) = self.count_pool(side, links, victor);
        let line = |Line { label, amount, note }| match note {
            Some(note) => format!("{label} {amount} ({note})"),
            None => format!("{label} {amount}"),
        };
        let lines: Vec<_> = lines.into_iter().map(line).collect();
        self.narrator.say(format!("{name}: {}.", lines.join("; ")));
        let die = self.clash.plan.hosts[side].die();
        let faces = self.narrator.roll(die, dice);
        let from_pool = Face::successes(&faces);
        let open_ended = if die.open_ended { ", open-ended" } else { "" };
        let text = format!("{name}, {dice}D {}{open_ended}", die.shade.name());
        self.narrator.show(text, faces, successes(from_pool));
        let total = (from_pool + self.roll_dragons(side)).saturating_sub(links.failed);
        if links.failed > 0 {
            let failed = counted(links.failed, "failed link", "failed links");
            self.narrator.say(format!("{name}, after {failed}: {}.", successes(total)));
        }
        total
    }

    fn count_pool(&self, side: Side, links: Links, victor: Option<Side>) -> (u32, Vec<Line>) {
        let plan = &self.clash.plan;
        let footing = plan.footing(self.battle, side);
        let has_field = plan.rules.has_field(side, footing.choice_of_field, victor);
        let mut lines = self.clash.footing_lines(side, self.battle, has_field);
        let help = plan.hosts[side].help.iter().enumerate();
        let lost_help = help.filter(|&(entry, _)| !self.is_given(side, entry));
        let lost_help: u32 = lost_help.map(|(_, help)| help.helping_dice()).sum();
        let wounds = footing.dice(0) - footing.dice(self.armies[side].wound_dice);
        let helping = plan.hosts[side].helping_dice() - lost_help;
        for (label, sign, dice) in
            [("Wounds", '-', wounds), ("Help", '+', helping), ("Links", '+', links.passed)]
        {
            if dice > 0 {
                lines.push(Line::new(label, format!("{sign}{dice}D")));
            }
        }
        (plan.pool(side, footing, has_field) - wounds - lost_help + links.passed, lines)
    }

    fn roll_dragons(&mut self, side: Side) -> u32 {
        let (plan, army) = (&self.clash.plan, &mut self.armies[side]);
        let absent = army.resting_dragons + army.wounded_dragons;
        if absent > 0 {
            let absent = counted(absent, "wounded dragon sits", "wounded dragons sit");
            self.narrator.say(format!("{}: {absent} out.", army.name));
        }
        let mut total = 0;
        for dragon in 1..=plan.hosts[side].dragons - absent {
            let faces = self.narrator.roll(DRAGON, 1);
            let rolled = Face::successes(&faces);
            let wounded = faces.iter().any(|face| plan.rules.wounds_dragon(face.pips, face.added));
            let result =
                format!("{}{}", successes(rolled), if wounded { ", and wounded" } else { "" });
            self.narrator.show(format!("{}, dragon {dragon}", army.name), faces, result);
            army.wounded_dragons += u32::from(wounded);
            total += rolled;
        }
        total
    }

    fn judge(&mut self, rolled: BySide<u32>) -> Option<Defeat> {
        let Some(defeat) = self.clash.plan.defeat(rolled) else {
            self.narrator.say(format!("Both have {}: a draw.", successes(rolled[Side::Attacker])));
            return None;
        };
        let (winner, loser) = (defeat.loser.enemy(), defeat.loser);
        let how = if rolled[winner] == rolled[loser] { "took the tie" } else { "won" };
        self.narrator.say(format!(
            "{} {how}, {} to {}. Damage {} ({}) against Steadfastness {} is {}.",
            self.armies[winner].name,
            rolled[winner],
            rolled[loser],
            defeat.damage,
            self.clash.plan.rules.damage,
            self.clash.armies[loser].steadfastness.total(),
            heading(defeat.tier.word()),
        ));
        Some(defeat)
    }

    fn rally(&mut self, Defeat { loser, tier, .. }: Defeat) -> bool {
        let name = &self.armies[loser].name;
        let Some(ob) = self.clash.plan.rules.tier(tier).rally_ob else {
            self.narrator.say(format!("{name}, beyond any rally: scattered."));
            return false;
        };
        let strategy = self.clash.plan.hosts[loser].strategy;
        let faces = self.narrator.roll(strategy.die(), strategy.exponent);
        let rolled = Face::successes(&faces);
        let general = self.clash.armies[loser].general.as_deref().unwrap_or(name);
        let result = format!(
            "{}: {}",
            successes(rolled),
            if rolled >= ob { "rallied" } else { "scattered" }
        );
        self.narrator.show(
            format!("{general}, to rally: {strategy} against Ob {ob}"),
            faces,
            result,
        );
        rolled >= ob
    }
}
