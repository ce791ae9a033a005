//! A side's pool, Steadfastness and all else that it has, line by line.

use super::lineup::Lineup;
use super::pool_lines::listing;
use crate::games::clash::rules::artha::Habit;
use crate::games::clash::rules::effect::Effect;
use crate::games::clash::rules::help::Help;
use crate::games::clash::rules::plan::Round;
use crate::games::clash::rules::steadfastness::Steadfastness;
use crate::games::sheet::joined;
use crate::games::{Breakdown, Line, Sheet};
use crate::metric::Tier;
use crate::text::words::{Word, counted, grouped, heading};

impl Lineup<'_> {
    pub(crate) fn sheet(&self) -> Sheet {
        let (side, enemy) = (self.side, self.side.enemy());
        let mut others = self.other_effects(self.affecting(Round::First), side);
        let own = self.held_by(side, Round::First);
        others.extend(
            self.other_effects(own.filter(|it| it.modifier.trigger.reaches(side, enemy)), enemy),
        );
        let mut sheet =
            self.sheet_of([self.pool(), self.steadfastness_lines(), self.track_lines()], others);
        let lines = self.clash.event_lines(side);
        let events = Breakdown { title: "Events after a battle", lines, total: None };
        sheet.breakdowns.extend(Some(events).filter(|events| !events.lines.is_empty()));
        sheet
    }

    /// A sheet of these, and of any `others`.
    pub(super) fn sheet_of(&self, breakdowns: [Breakdown; 3], mut others: Vec<Line>) -> Sheet {
        others.extend(self.troops_left().map(|left| Line::new("Losses so far", "").note(left)));
        let others = (!others.is_empty()).then_some(Breakdown {
            title: "Other effects",
            lines: others,
            total: None,
        });
        Sheet {
            name: self.clash.name(self.side),
            breakdowns: breakdowns.into_iter().chain(others).collect(),
        }
    }

    fn pool(&self) -> Breakdown {
        let (side, army) = (self.side, &self.plan.armies[self.side]);
        let mut lines = self.pool_lines(Round::First);
        for (entry, help) in army.help.iter().enumerate() {
            let label = format!("Help: {}", self.clash.help_label(side, entry));
            lines.push(match help {
                Help::Link { test, .. } => Line::new(label, "link").note(format!(
                    "{} against Ob {}: +1D if over, -1 success if under",
                    test.skill, test.ob
                )),
                _ => Line::new(label, format!("+{}D", help.helping_dice())),
            });
        }
        let die = self.general(side).die;
        let open_ended = if die.open_ended { " open-ended" } else { "" };
        let mut total = format!("{}D {}{open_ended}", self.first_pool(), die.shade.name());
        if let links @ 1.. = army.links().count() as u32 {
            total += &format!(" + {}", counted(links, "link", "links"));
        }
        for (kind, fit, resting) in self.kinds_of_unit() {
            let units = self.plan.rules.units[kind];
            let notes = [
                (units.dice > 1).then(|| format!("{fit} at {}D each", units.dice)),
                (resting > 0).then(|| format!("{resting} more resting")),
                units.die.open_ended.then(|| "open-ended".into()),
                units.can_be_wounded.then(|| "a 1 wounds".into()),
            ];
            lines.push(self.units_line(kind, fit).note(joined(notes.into_iter().flatten())));
            total += &format!(" + {}", self.clash.counted_units(kind, fit));
        }
        lines.extend(self.after_the_dice());
        Breakdown { title: "Strategy pool", lines, total: Some(total) }
    }

    pub(super) fn units_line(&self, kind: usize, fit: u32) -> Line {
        let units = self.plan.rules.units[kind];
        let amount = format!("+{} {}", fit * units.dice, units.die.shade.name());
        Line::new(heading(&self.clash.units_label(kind)), amount)
    }

    /// What bears on the score without adding to the pool.
    fn after_the_dice(&self) -> impl Iterator<Item = Line> + use<> {
        let (sheet, [general, enemy]) =
            (self.character(), [self.side, self.side.enemy()].map(|side| self.general(side)));
        let line = |is_shown: bool, label: &str, amount: String, note: &str| {
            is_shown.then(|| Line::new(label, amount).note(note.to_owned()))
        };
        let when = match self.situation(self.side).habit {
            Habit::ALWAYS => "if behind".into(),
            Habit::NEVER => "never spent, by habit".into(),
            Habit(0) => "if it would lose a tie".into(),
            Habit(gap) => format!("if behind by {gap} or less"),
        };
        let opens = &match general.die.open_ended {
            true => "no use: the pool is open-ended already".into(),
            false => format!("{when}: each 6 adds a die"),
        };
        let rerolls = &format!("{when}: reroll the failed dice");
        [
            line(
                general.wound_ob > 0,
                "Superficial wounds",
                "+1 Ob".into(),
                "one success off the score",
            ),
            line(
                general.is_halved(enemy),
                "Beginner's Luck",
                "half".into(),
                "the score is halved, rounded down",
            ),
            line(sheet.fate > 0, "Fate points", format!("{} held", sheet.fate), opens),
            line(sheet.deeds > 0, "Deeds points", format!("{} held", sheet.deeds), rerolls),
            line(sheet.call_on, "Call-on trait", "once".into(), rerolls),
        ]
        .into_iter()
        .flatten()
    }

    pub(super) fn base_steadfastness(&self) -> Steadfastness {
        self.clash.rosters[self.side].steadfastness.under(self.character())
    }

    fn steadfastness_lines(&self) -> Breakdown {
        let (general, base) = (self.character(), self.base_steadfastness());
        let mut lines = match base {
            Steadfastness::Given(total) => vec![
                Line::new("Set by the scenario", total.to_string())
                    .note("the general's Will, skills and wises are ignored".to_owned()),
            ],
            Steadfastness::FromGeneral { average, wises, .. } => {
                let (strategy, will) = (
                    general.strategy.map_or(0, |strategy| strategy.exponent),
                    general.will.exponent,
                );
                let mixed = (average > strategy.midpoint(will))
                    .then(|| "mixed shades add 2 before halving".to_owned());
                let mut lines = vec![
                    Line::new(
                        format!("Average of Strategy {strategy} and Will {will}"),
                        average.to_string(),
                    )
                    .note(mixed),
                ];
                lines.extend(general.skills.iter().map(|skill| Line::new(heading(skill), "+1")));
                if let known @ 1.. = general.wises.len() as u32 {
                    let note = (wises < known).then(|| format!("{known} wises count only once"));
                    lines.push(
                        Line::new(listing("Wises", &general.wises), format!("+{wises}")).note(note),
                    );
                }
                lines
            }
        };
        let effect = Effect::Steadfastness;
        let modifiers =
            self.affecting(Round::First).filter(|held| held.modifier.effects[effect as usize] != 0);
        lines.extend(modifiers.map(|held| self.modifier_line(held, effect, Round::First)));
        let sum = base.sum() + self.reckoning.effect(self.side, effect, Round::First);
        lines.extend((sum < 1).then(|| Line::new("Never less than 1", format!("{:+}", 1 - sum))));
        Breakdown { title: "Steadfastness", lines, total: Some(grouped(self.steadfastness())) }
    }

    fn track_lines(&self) -> Breakdown {
        let track = self.track();
        let line = |&tier: &Tier| {
            let hidden = track
                .hidden_by(tier)
                .map(|worse| format!("never reached: {} starts no later", heading(worse.word())));
            Line::new(heading(tier.word()), track.tolerance(tier).to_string()).note(hidden)
        };
        Breakdown { title: "Wound track", lines: Tier::ALL.iter().map(line).collect(), total: None }
    }
}
