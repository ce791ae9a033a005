//! A side's pool and Steadfastness, line by line.

use crate::games::clash::Clash;
use crate::games::clash::rules::army::Steadfastness;
use crate::games::clash::rules::help::Help;
use crate::games::clash::rules::pool::{Circumstance, Numbers};
use crate::games::{Breakdown, Line, Sheet};
use crate::metric::{Side, Tier};
use crate::text::words::{Word, counted, grouped, heading};

impl Clash {
    pub(crate) fn name(&self, side: Side) -> String {
        self.armies[side].name.as_deref().map_or_else(|| heading(side.word()), String::from)
    }

    pub(crate) fn sheet(&self, side: Side) -> Sheet {
        let breakdowns = vec![self.pool(side), self.steadfastness(side), self.track(side)];
        Sheet { name: self.name(side), breakdowns }
    }

    /// The lines of a pool that come from the general and the field, in one battle.
    pub(crate) fn footing_lines(&self, side: Side, battle: u32, has_field: bool) -> Vec<Line> {
        let postures = &self.postures[self.plan.stage_of(battle)];
        let (own, enemy) = (&postures[side], &postures[side.enemy()]);
        let strategy = self.plan.hosts[side].strategy;
        let mut lines =
            vec![Line::new(format!("Strategy {strategy}"), format!("{}D", strategy.exponent))];
        if own.bonus_dice != 0 {
            let dice =
                self.plan.footing(battle, side).strategy_dice as i32 - strategy.exponent as i32;
            let note = (dice != own.bonus_dice).then(|| {
                format!(
                    "{:+}D, held to {dice:+}D: Strategy never falls below one die",
                    own.bonus_dice
                )
            });
            lines.push(Line::new("Bonus dice", format!("{dice:+}D")).note(note));
        }
        for modifier in self.pool_rules.modifiers(self.armies[side].reputation, own, enemy) {
            let (worth, dice) = (modifier.worth, modifier.dice);
            let (label, note) = match modifier.circumstance {
                Circumstance::Numbers(row) => {
                    let walls = enemy.fortification.word().replace('_', " ");
                    let note = format!("numbers +{worth}D, held to +{dice}D by the {walls}");
                    (numbers_label(row).into(), (dice < worth).then_some(note))
                }
                Circumstance::Fortification => {
                    let note = match (dice < worth, own.fortification.has_walls()) {
                        (true, _) => format!("+{worth}D, lost to the breach"),
                        (false, true) => "breached: the enemy's numbers are not capped".into(),
                        (false, false) => "the breach changes nothing here".into(),
                    };
                    (heading(own.fortification.word()), own.breached.then_some(note))
                }
                Circumstance::RightTerrain => ("Right troops for the terrain".into(), None),
                Circumstance::RightWeather => ("Right troops for the weather".into(), None),
                Circumstance::HomeTerritory => ("Home territory".into(), None),
                Circumstance::Reputation => ("Reputation".into(), None),
            };
            lines.push(Line::new(label, format!("+{dice}D")).note(note));
        }
        if has_field {
            lines.push(Line::new("Choice of field", format!("+{}D", self.plan.rules.field_dice)));
        }
        lines
    }

    /// A help entry by its key and kind: `Speech (orate)`.
    pub(crate) fn help_label(&self, side: Side, entry: usize) -> String {
        let (key, kind) = &self.armies[side].help[entry];
        format!("{key} ({kind})")
    }

    fn pool(&self, side: Side) -> Breakdown {
        let host = &self.plan.hosts[side];
        let mut lines = self.footing_lines(side, 1, self.plan.footing(1, side).choice_of_field);
        for (entry, help) in host.help.iter().enumerate() {
            let label = format!("Help: {}", self.help_label(side, entry));
            lines.push(match help {
                Help::Link { test, .. } => Line::new(label, "link").note(format!(
                    "{} against Ob {}: +1D if over, -1 success if under",
                    test.skill, test.ob
                )),
                _ => Line::new(label, format!("+{}D", help.helping_dice())),
            });
        }
        let open_ended = if host.open_ended { " open-ended" } else { "" };
        let shade = host.strategy.shade.name();
        let mut total = format!("{}D {shade}{open_ended}", self.plan.opening_pool(side));
        if let links @ 1.. = host.links().count() as u32 {
            total += &format!(" + {}", counted(links, "link", "links"));
        }
        if host.dragons > 0 {
            lines.push(
                Line::new("Dragons", format!("+{} grey", host.dragons))
                    .note("open-ended; a 1 wounds".to_owned()),
            );
            total += &format!(" + {}", counted(host.dragons, "dragon", "dragons"));
        }
        Breakdown { title: "Strategy pool", lines, total: Some(total) }
    }

    fn steadfastness(&self, side: Side) -> Breakdown {
        let steadfastness = &self.armies[side].steadfastness;
        let lines = match *steadfastness {
            Steadfastness::Given(total) => vec![
                Line::new("Set by the scenario", total.to_string())
                    .note("the general's Will, skills and wises are ignored".to_owned()),
            ],
            Steadfastness::FromGeneral { strategy, will, ref skills, wises, reading } => {
                let label = format!("Average of Strategy {strategy} and Will {will}");
                let mut lines =
                    vec![Line::new(label, Steadfastness::base(strategy, will).to_string())];
                lines.extend(skills.iter().map(|skill| Line::new(heading(skill), "+1")));
                if wises > 0 {
                    let counted = reading.count(wises);
                    let note = (counted < wises).then(|| format!("{wises} wises count only once"));
                    lines.push(Line::new("Wises", format!("+{counted}")).note(note));
                }
                lines
            }
        };
        Breakdown { title: "Steadfastness", lines, total: Some(grouped(steadfastness.total())) }
    }

    fn track(&self, side: Side) -> Breakdown {
        let track = &self.plan.hosts[side].track;
        let line =
            |&tier: &Tier| Line::new(heading(tier.word()), track.tolerance(tier).to_string());
        Breakdown { title: "Wound track", lines: Tier::ALL.iter().map(line).collect(), total: None }
    }
}

fn numbers_label(row: Numbers) -> &'static str {
    match row {
        Numbers::More => "More troops",
        Numbers::Double => "Double the troops",
        Numbers::OverDouble => "More than double the troops",
    }
}
