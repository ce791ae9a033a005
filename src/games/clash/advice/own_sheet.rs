//! A side's sheet as its own players may see it.
//!
//! Every line, label and note comes from that side's values and the rules. The enemy moves only the
//! amounts, so a line that it could cancel is there even at 0, and does not say why.

use super::pool_lines::listing;
use crate::games::clash::Clash;
use crate::games::clash::rules::help::Help;
use crate::games::clash::rules::modifier::Modifier;
use crate::games::clash::rules::plan::Round;
use crate::games::clash::rules::pool::Muster;
use crate::games::{Breakdown, Line, Sheet};
use crate::metric::{Side, Tier};
use crate::text::words::{Word, grouped, heading};

impl Clash {
    pub(crate) fn players_sheet(&self, side: Side) -> Sheet {
        let muster = self.muster(self.plan.first_setting(), side);
        let breakdowns = vec![self.own_pool(side, muster), steadfastness(muster), track(muster)];
        Sheet { name: self.name(side), breakdowns }
    }

    fn own_pool(&self, side: Side, muster: Muster) -> Breakdown {
        let (army, general) = (&self.plan.armies[side], muster.general());
        let (stat, exponent) = (general.rolled, general.rolled.exponent as i32);
        let skill = if general.strategy.is_some() { "Strategy" } else { "Will and Perception" };
        let mut dice = vec![
            (format!("{skill} {stat}"), exponent),
            ("Doubled by a Deeds point".into(), if general.doubled { exponent } else { 0 }),
            ("Bonus dice".into(), muster.situation().bonus_dice),
            ("Wounds".into(), -(general.wound_dice() as i32)),
            ("Earlier defeats".into(), -(army.wound_dice as i32)),
            (listing("FoRKs", &general.forks), general.fork_dice() as i32),
            ("Persona".into(), general.persona as i32),
        ];
        dice.retain(|&(_, dice)| dice != 0);
        let works = muster.situation().fortification.as_ref().zip(muster.fortification());
        dice.extend(works.map(|(works, capped)| (heading(&works.key), capped.dice as i32)));
        dice.extend(modifiers(muster, |modifier| modifier.dice));
        let mut links = Vec::new();
        for (entry, help) in army.help.iter().enumerate() {
            let label = format!("Help: {}", self.help_label(side, entry));
            match help {
                Help::Link { test, .. } => links.push(
                    Line::new(label, "link").note(format!("{} against Ob {}", test.skill, test.ob)),
                ),
                _ => dice.push((label, help.helping_dice() as i32)),
            }
        }
        let pool = self.plan.opening_pool(side);
        let rest = pool as i32 - dice.iter().map(|(_, dice)| dice).sum::<i32>();
        dice.push(("Numbers, and all else".into(), rest));

        let lines = dice.into_iter().map(|(label, dice)| Line::new(label, format!("{dice:+}D")));
        let units = army.units.iter().enumerate().filter(|(_, units)| units.count > 0);
        let units = units.map(|(kind, units)| {
            let dice = (units.count - units.resting) * units.dice;
            let amount = format!("+{dice} {}", units.die.shade.name());
            Line::new(heading(&self.units_label(side, kind)), amount)
        });
        let held = [
            ("Fate points", general.fate),
            ("Deeds points", general.deeds),
            ("Call-on trait", general.call_on.into()),
        ];
        let held = held.into_iter().filter(|&(_, held)| held > 0);
        let held = held.map(|(label, held)| Line::new(label, format!("{held} held")));
        let commander = &army.generals[0];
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
}

/// Each of the side's modifiers that has an `effect`, with what it comes to here.
fn modifiers<'a>(
    muster: Muster<'a>,
    effect: fn(&Modifier) -> i32,
) -> impl Iterator<Item = (String, i32)> + use<'a> {
    let held = muster.modifiers(Round::Opening).filter(move |modifier| effect(modifier) != 0);
    held.map(move |modifier| {
        (modifier.label(), if muster.unmet(modifier).is_none() { effect(modifier) } else { 0 })
    })
}

fn steadfastness(muster: Muster) -> Breakdown {
    let base = Line::new("Before modifiers", muster.base_steadfastness().total(0).to_string());
    let changes = modifiers(muster, |modifier| modifier.steadfastness);
    let mut lines: Vec<_> =
        changes.map(|(label, change)| Line::new(label, format!("{change:+}"))).collect();
    if !lines.is_empty() {
        lines.insert(0, base);
    }
    Breakdown { title: "Steadfastness", lines, total: Some(grouped(muster.steadfastness())) }
}

fn track(muster: Muster) -> Breakdown {
    let track = muster.strength().track;
    let line = |&tier: &Tier| Line::new(heading(tier.word()), track.tolerance(tier).to_string());
    Breakdown { title: "Wound track", lines: Tier::ALL.iter().map(line).collect(), total: None }
}
