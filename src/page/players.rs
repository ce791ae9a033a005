//! What one side's players may see. It is built from their own army's values, and never from the
//! GM's view: of the enemy it has the name alone, and only its figures change with the enemy.

use serde::Serialize;

use super::api::Request;
use super::budget::Work;
use super::message::Refusal;
use super::play::replay;
use crate::games::{Chances, MetricOdds};
use crate::metric::{Bout, BySide, Estimate, Metric, Scope, Side};
use crate::render::outlook::layout::{Block, ChanceRow, Outcome, RowGroup};
use crate::render::outlook::{Contest, Figure, Share, readings, readings_in_brief};
use crate::scenario::Cell;
use crate::setting::Problem;
use crate::text::path::Name;
use crate::text::words::{Word, heading};

/// All that is drawn of some odds. A players' link holds one, so its fields are a promise.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Display {
    name: String,
    headline: String,
    /// Who wins in the end.
    contest: Contest,
    is_war: bool,
    sides: Vec<DisplayedSide>,
    /// What belongs to neither side.
    shared: Vec<Block>,
    footnote: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DisplayedSide {
    pub(super) side: &'static str,
    pub(super) name: String,
    pub(super) blocks: Vec<Block>,
}

/// The point of a game that the players are shown.
struct Moment {
    /// The armies as the battle under way began.
    armies: Cell,
    chances: Chances,
    /// Whether any dice have been entered.
    is_in_play: bool,
    /// A war's metrics describe no battle but its first.
    is_first_battle: bool,
}

pub(super) fn players(request: &Request, work: &Work) -> Result<Display, Refusal> {
    let side = request.side.as_deref().and_then(Side::from_word);
    let side = side.ok_or_else(|| Problem::new("the request's `side` names neither side"))?;
    let (scenario, cell) = request.draft.load(work)?;
    let (mut armies, mut is_first_battle) = (cell.clone(), true);
    let chances = if request.entries.is_empty() {
        let odds = work.evaluate(&scenario, (&cell, 3), |it| it.odds_with_risks(cell.clone()))?;
        let row = |(metric, overall): (&Metric, _)| MetricOdds {
            metric: metric.clone(),
            overall,
            given: BySide::new(|winner| odds.given(metric, winner)),
        };
        Chances { metrics: odds.rows().map(row).collect(), battle: None, spend_or_keep: None }
    } else {
        let playthrough = replay(request, &cell, work, |playthrough| {
            if playthrough.battle_just_ended().is_some() && playthrough.question().is_some() {
                armies = cell.changed(|settings| drop(playthrough.carry_over(settings)))?;
                is_first_battle = false;
            }
            Ok(())
        })?;
        playthrough.chances(scenario.seed())
    };
    let is_in_play = !request.entries.is_empty();
    Ok(Moment { armies, chances, is_in_play, is_first_battle }.display(scenario.name(), side))
}

impl Moment {
    fn display(&self, name: String, own: Side) -> Display {
        let battle = &self.armies.battle;
        let is_war = battle.is_war();
        let contest = Contest::in_the_end(&|metric: &Metric| self.chances.of(metric));
        let sides = BySide::new(|side| {
            let sheet = battle.own_sheet(side);
            let strength = sheet.breakdowns.into_iter().map(Block::Breakdown);
            let blocks = (side == own).then(|| strength.chain(self.risks(side)).collect());
            DisplayedSide {
                side: side.word(),
                name: sheet.name,
                blocks: blocks.unwrap_or_default(),
            }
        });
        let chance = BySide([&contest.attacker, &contest.defender])[own].bare();
        let stake = if is_war { " in the war" } else { "" };
        let now = if self.is_in_play { ", after the dice so far" } else { "" };
        Display {
            name,
            headline: format!("A win{stake} for {}{now}: {chance}.", sides[own].name),
            contest,
            is_war,
            sides: sides.0.into(),
            shared: Vec::new(),
            footnote: readings_in_brief(&readings(&self.armies)),
        }
    }

    /// What a side stands to lose. Rows are never joined or left out for being unlikely.
    fn risks(&self, side: Side) -> Vec<Block> {
        let is_war = self.armies.battle.is_war();
        // After a war's first battle, only what is still at stake.
        let left = self.armies.battle.metrics();
        let is_current = |metric: &Metric| {
            self.is_first_battle || metric.scope() == Scope::War && left.contains(metric)
        };
        let rows: Vec<_> = (self.chances.metrics.iter())
            .filter(|row| row.metric.side() == Some(side) && is_current(&row.metric))
            .collect();
        let fates = characters(&rows, side, |metric| match metric {
            Metric::Npc(..) if is_war => None,
            Metric::Npc(_, name, fate)
            | Metric::WarNpc(_, name, fate)
            | Metric::Player(_, name, fate) => Some((name, fate.word())),
            _ => None,
        });
        let bouts = characters(&rows, side, |metric| match metric {
            Metric::Fighter(_, name, bout) if *bout != Bout::Unhurt => Some((name, bout.word())),
            _ => None,
        });
        let (first, last) = if is_war { (" in battle 1", " by war's end") } else { ("", "") };
        let by_result = ["overall", "if won", "if lost"];
        let tables = [
            (format!("Defeat{first}"), &["overall", "if lost"][..], defeats(&rows)),
            (format!("Risks{last}"), &by_result[..], fates),
            (format!("Fighters{first}"), &by_result[..], bouts),
        ];
        let tables = tables.into_iter().filter(|(_, _, groups)| !groups.is_empty());
        let table = |(title, headings, groups): (_, &[_], _)| Block::Chances {
            title,
            headings: headings.to_vec(),
            groups,
        };
        tables.map(table).chain(wounded_units(&rows, first)).collect()
    }
}

/// The tiers, and then rallying or scattering.
fn defeats(rows: &[&MetricOdds]) -> Vec<RowGroup> {
    let group = |label: fn(&Metric) -> Option<&'static str>| {
        let ways: Vec<_> =
            rows.iter().filter_map(|row| Some((label(&row.metric)?, row.overall))).collect();
        let lost = ways.iter().map(|&(_, chance)| chance).reduce(Estimate::or)?;
        let row = |&(label, chance): &(&str, Estimate)| ChanceRow {
            label: heading(label),
            figures: vec![Some(chance.into()), chance.given(lost).map(Figure::from)],
            bar: chance.given(lost).map(Estimate::probability),
        };
        Some(RowGroup { title: None, rows: ways.iter().map(row).collect() })
    };
    let tiers = group(|metric| match metric {
        Metric::Tier(_, tier) => Some(tier.word()),
        _ => None,
    });
    let rally = group(|metric| match metric {
        Metric::Rallied(_) => Some("rallied"),
        Metric::Scattered(_) => Some("scattered"),
        _ => None,
    });
    tiers.into_iter().chain(rally).collect()
}

/// A group for each character, of the fates that `pick` finds.
fn characters(
    rows: &[&MetricOdds],
    side: Side,
    pick: impl Fn(&Metric) -> Option<(&Name, &'static str)>,
) -> Vec<RowGroup> {
    let fates: Vec<_> = rows.iter().filter_map(|&row| Some((pick(&row.metric)?, row))).collect();
    let row = |((_, fate), odds): &((&Name, &str), &MetricOdds)| {
        let chances = [Some(odds.overall), odds.given[side], odds.given[side.enemy()]];
        let figures = chances.map(|chance| chance.map(Figure::from)).into();
        ChanceRow { label: (*fate).into(), figures, bar: None }
    };
    (fates.chunk_by(|((one, _), _), ((next, _), _)| one == next))
        .map(|own| RowGroup {
            title: Some(own[0].0.0.to_string()),
            rows: own.iter().map(row).collect(),
        })
        .collect()
}

fn wounded_units(rows: &[&MetricOdds], when: &str) -> Vec<Block> {
    let counts = rows.iter().filter_map(|row| match &row.metric {
        Metric::UnitsWounded(_, kind, count) => {
            let share = Share { label: count.to_string(), chance: row.overall.into() };
            Some((kind, Outcome { share, side: None }))
        }
        _ => None,
    });
    let counts: Vec<_> = counts.collect();
    (counts.chunk_by(|(one, _), (next, _)| one == next))
        .filter(|counts| counts.len() > 1)
        .map(|counts| Block::Distribution {
            title: format!("{} wounded{when}", heading(counts[0].0)),
            outcomes: counts.iter().map(|(_, outcome)| outcome.clone()).collect(),
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;
    use serde_json::Value as Json;

    use super::*;
    use crate::engine::tests::random::{Sort, Writer};

    /// The view, under any chances at all, with nothing left that the enemy may change.
    fn fixed_part(cell: &Cell, own: Side, random: &mut impl Rng) -> Json {
        let row = |metric: Metric| {
            let chances: &[f64] = if metric.winner().is_some() { &[0.3] } else { &[0.0, 0.01] };
            let overall = Estimate::exact(*chances.choose(random).unwrap());
            MetricOdds { metric, overall, given: BySide::new(|_| Some(overall)) }
        };
        let metrics = cell.battle.metrics().into_iter().map(row).collect();
        let chances = Chances { metrics, battle: None, spend_or_keep: None };
        let moment =
            Moment { armies: cell.clone(), chances, is_in_play: false, is_first_battle: true };
        let mut display = moment.display(String::new(), own);
        display.sides[own.enemy() as usize].name.clear();
        display.headline.truncate(display.headline.rfind(':').unwrap());
        let mut json = serde_json::to_value(display).unwrap();
        blank_figures(&mut json);
        json
    }

    fn blank_figures(json: &mut Json) {
        match json {
            Json::Array(items) => items.iter_mut().for_each(blank_figures),
            Json::Object(fields) => {
                for figure in ["amount", "total", "figures", "bar", "probability", "shown"] {
                    fields.remove(figure);
                }
                fields.values_mut().for_each(blank_figures);
            }
            _ => {}
        }
    }

    #[test]
    fn no_change_to_the_enemy_shows_in_anything_but_its_name_and_the_figures() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for sort in [Sort::Battle, Sort::War, Sort::Banners] {
            let mut changes = 0;
            for (seed, own) in (0..24).zip(Side::BOTH.into_iter().cycle()) {
                let [mut cell, other] =
                    [seed, seed + 100].map(|it| Writer::new(sort, it).scenario().cell(0));
                let before = fixed_part(&cell, own, &mut random);
                // The enemy's values are taken away one by one, and then another army's are given.
                let removals = cell.settings().leaves().into_iter().map(|(path, _)| (path, None));
                let additions =
                    other.settings().leaves().into_iter().map(|(path, it)| (path, Some(it)));
                for (path, value) in removals.chain(additions) {
                    if !path.steps().iter().any(|step| **step == *own.enemy().word())
                        || *path.steps()[0] == *"rules"
                    {
                        continue;
                    }
                    let changed = cell.changed(|settings| match &value {
                        Some(value) if settings.keys().at(&path).is_some() => {
                            settings.set(&path, value)
                        }
                        _ => settings.remove(path.steps()),
                    });
                    let Ok(changed) = changed else { continue };
                    (cell, changes) = (changed, changes + 1);
                    assert_eq!(fixed_part(&cell, own, &mut random), before, "seed {seed}: {path}");
                }
            }
            assert!(changes > 100, "{changes}");
        }
    }
}
