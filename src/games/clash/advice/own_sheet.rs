//! A side's sheet as its own players may see it.
//!
//! Every line, label and note comes from that side's values and the rules. The enemy moves only the
//! amounts, so a line that it could cancel is there even at 0, and does not say why.

use super::lineup::Lineup;
use super::modifier_lines::Held;
use super::pool_lines::{dice_line, listing};
use crate::games::clash::rules::effect::Effect;
use crate::games::clash::rules::help::Help;
use crate::games::clash::rules::plan::{Phase, Round};
use crate::games::{Breakdown, Line, Sheet};
use crate::metric::Tier;
use crate::text::words::{Word, grouped, heading};

impl<'a> Lineup<'a> {
    pub(crate) fn own_sheet(&self) -> Sheet {
        let others = self.other_effects(self.own_modifiers(), self.side);
        let others = others.into_iter().map(|line| line.note(None)).collect();
        self.sheet_of([self.own_pool(), self.own_steadfastness(), self.own_track()], others)
    }

    fn own_modifiers(&self) -> impl Iterator<Item = Held<'a>> {
        self.affecting(Round::First).filter(|held| held.owner == self.side)
    }

    /// Each of the side's modifiers that has an `effect`, with what it comes to here.
    fn own_amounts(&self, effect: Effect) -> impl Iterator<Item = (String, i32)> {
        self.own_modifiers().filter_map(move |Held { modifier, times, .. }| {
            let each = modifier.adds(effect, Phase::FirstRoll);
            (each != 0).then(|| (modifier.title.label(), times * each))
        })
    }

    fn own_pool(&self) -> Breakdown {
        let (side, army, general) = (self.side, &self.plan.armies[self.side], self.character());
        let [doubling, persona] = self.reckoning.spent_in_advance(side);
        let mut dice = vec![self.stat()];
        dice.extend(self.changes_to_skill(doubling));
        dice.push((listing("FoRKs", &general.forks), general.fork_dice() as i32));
        dice.push(("Persona".into(), persona));
        dice.retain(|&(_, dice)| dice != 0);
        dice.extend(self.situation(side).fortification.as_ref().map(|works| {
            (heading(&self.clash.fortifications[works.index]), self.reckoning.fortification(side))
        }));
        dice.extend(self.own_amounts(Effect::Dice));
        let mut links = Vec::new();
        for (entry, help) in army.help.iter().enumerate() {
            let label = format!("Help: {}", self.clash.help_label(side, entry));
            match help {
                Help::Link { test, .. } => links.push(
                    Line::new(label, "link").note(format!("{} against Ob {}", test.skill, test.ob)),
                ),
                _ => dice.push((label, help.helping_dice())),
            }
        }
        let pool = self.first_pool();
        let rest = pool - dice.iter().map(|(_, dice)| dice).sum::<i32>();
        dice.push(("Numbers, and all else".into(), rest));

        let lines = dice.into_iter().map(|(label, dice)| dice_line(label, dice));
        let units = self.kinds_of_unit().map(|(kind, fit, _)| self.units_line(kind, fit));
        let held = [
            ("Fate points", general.fate),
            ("Deeds points", general.deeds),
            ("Call-on trait", general.call_on.into()),
        ];
        let held = held.into_iter().filter(|&(_, held)| held > 0);
        let held = held.map(|(label, held)| Line::new(label, format!("{held} held")));
        let commander = self.general(side);
        let penalties = [
            (commander.wound_ob > 0).then(|| Line::new("Superficial wounds", "+1 Ob")),
            commander.untrained.then(|| {
                Line::new("Beginner's Luck", "half").note("unless both are beginners".to_owned())
            }),
        ];
        let penalties = penalties.into_iter().flatten();
        Breakdown {
            title: "Strategy pool",
            lines: lines.chain(links).chain(units).chain(penalties).chain(held).collect(),
            total: Some(format!("{pool}D {}", commander.die.shade.name())),
        }
    }

    fn own_steadfastness(&self) -> Breakdown {
        let base =
            Line::new("Before modifiers", self.base_steadfastness().sum().max(1).to_string());
        let changes = self.own_amounts(Effect::Steadfastness);
        let mut lines: Vec<_> =
            changes.map(|(label, change)| Line::new(label, format!("{change:+}"))).collect();
        if !lines.is_empty() {
            lines.insert(0, base);
        }
        Breakdown { title: "Steadfastness", lines, total: Some(grouped(self.steadfastness())) }
    }

    fn own_track(&self) -> Breakdown {
        let track = self.track();
        let line =
            |&tier: &Tier| Line::new(heading(tier.word()), track.tolerance(tier).to_string());
        Breakdown { title: "Wound track", lines: Tier::ALL.iter().map(line).collect(), total: None }
    }
}
