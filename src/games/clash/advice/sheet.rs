//! A side's pool and Steadfastness, line by line.

use crate::games::clash::Clash;
use crate::games::clash::rules::help::Help;
use crate::games::clash::rules::plan::Round;
use crate::games::clash::rules::pool::Muster;
use crate::games::clash::rules::steadfastness::Steadfastness;
use crate::games::clash::rules::units::DRAGONS;
use crate::games::{Breakdown, Line, Sheet};
use crate::metric::{Side, Tier};
use crate::text::words::{Word, counted, grouped, heading};

impl Clash {
    pub(crate) fn name(&self, side: Side) -> String {
        self.rosters[side].name.as_deref().map_or_else(|| heading(side.word()), String::from)
    }

    /// A help entry by its key and kind: `Speech (orate)`.
    pub(crate) fn help_label(&self, side: Side, entry: usize) -> String {
        let (key, kind) = &self.rosters[side].help[entry];
        format!("{key} ({kind})")
    }

    pub(crate) fn units_label(&self, side: Side, kind: usize) -> String {
        self.rosters[side].units[kind].replace('_', " ")
    }

    pub(crate) fn sheet(&self, side: Side) -> Sheet {
        let muster = self.muster(self.plan.first_setting(), side);
        Sheet {
            name: self.name(side),
            breakdowns: vec![self.pool(side, muster), steadfastness(muster), track(muster)],
        }
    }

    fn pool(&self, side: Side, muster: Muster) -> Breakdown {
        let army = &self.plan.armies[side];
        let mut lines = muster.lines(Round::Opening, army.wound_dice);
        for (entry, help) in army.help.iter().enumerate() {
            let label = format!("Help: {}", self.help_label(side, entry));
            lines.push(match help {
                Help::Link { test, .. } => Line::new(label, "link").note(format!(
                    "{} against Ob {}: +1D if over, -1 success if under",
                    test.skill, test.ob
                )),
                _ => Line::new(label, format!("+{}D", help.helping_dice())),
            });
        }
        let die = army.generals[0].die;
        let open_ended = if die.open_ended { " open-ended" } else { "" };
        let mut total =
            format!("{}D {}{open_ended}", self.plan.opening_pool(side), die.shade.name());
        if let links @ 1.. = army.links().count() as u32 {
            total += &format!(" + {}", counted(links, "link", "links"));
        }
        for (kind, units) in army.units.iter().enumerate().filter(|(_, units)| units.count > 0) {
            let (label, fit) = (self.units_label(side, kind), units.count - units.resting);
            let notes = [
                (units.dice > 1).then(|| format!("{fit} at {}D each", units.dice)),
                (units.resting > 0).then(|| format!("{} more resting", units.resting)),
                units.die.open_ended.then(|| "open-ended".into()),
                units.can_be_wounded.then(|| "a 1 wounds".into()),
            ];
            let notes = notes.into_iter().flatten().reduce(|all, note| format!("{all}; {note}"));
            lines.push(
                Line::new(
                    heading(&label),
                    format!("+{} {}", fit * units.dice, units.die.shade.name()),
                )
                .note(notes),
            );
            total += &format!(
                " + {}",
                counted(fit, if label == DRAGONS { "dragon" } else { &label }, &label)
            );
        }
        lines.extend(self.after_the_dice(side, muster));
        Breakdown { title: "Strategy pool", lines, total: Some(total) }
    }

    /// What bears on the score without adding to the pool.
    fn after_the_dice(&self, side: Side, muster: Muster) -> impl Iterator<Item = Line> {
        let (sheet, [general, enemy]) = (
            muster.general(),
            [side, side.enemy()].map(|side| &self.plan.armies[side].generals[0]),
        );
        let line = |is_shown: bool, label: &str, amount: String, note: &str| {
            is_shown.then(|| Line::new(label, amount).note(note.to_owned()))
        };
        let opens = if general.die.open_ended {
            "no use: the pool is open-ended already"
        } else {
            "if behind: each 6 adds a die"
        };
        let rerolls = "if behind: reroll the failed dice";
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
}

fn steadfastness(muster: Muster) -> Breakdown {
    let (general, base) = (muster.general(), muster.base_steadfastness());
    let mut lines = match base {
        Steadfastness::Given(total) => vec![
            Line::new("Set by the scenario", total.to_string())
                .note("the general's Will, skills and wises are ignored".to_owned()),
        ],
        Steadfastness::FromGeneral { average, wises, .. } => {
            let (strategy, will) =
                (general.strategy.map_or(0, |strategy| strategy.exponent), general.will.exponent);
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
                    Line::new(
                        super::pool_lines::listing("Wises", &general.wises),
                        format!("+{wises}"),
                    )
                    .note(note),
                );
            }
            lines
        }
    };
    let mut sum = base.total(0) as i32;
    for modifier in muster.counting(Round::First).filter(|modifier| modifier.steadfastness != 0) {
        lines.push(Line::new(modifier.label(), format!("{:+}", modifier.steadfastness)));
        sum += modifier.steadfastness;
    }
    lines.extend((sum < 1).then(|| Line::new("Never less than 1", format!("{:+}", 1 - sum))));
    Breakdown { title: "Steadfastness", lines, total: Some(grouped(muster.steadfastness())) }
}

fn track(muster: Muster) -> Breakdown {
    let track = muster.strength().track;
    let line = |&tier: &Tier| {
        let hidden = track
            .hidden_by(tier)
            .map(|worse| format!("never reached: {} starts no later", heading(worse.word())));
        Line::new(heading(tier.word()), track.tolerance(tier).to_string()).note(hidden)
    };
    Breakdown { title: "Wound track", lines: Tier::ALL.iter().map(line).collect(), total: None }
}
