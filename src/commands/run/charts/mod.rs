//! Which charts a run gets, from a bounded sample of its results.

mod counts;
mod damage;
mod margin;
mod risk;
mod sample;
mod slice;
mod stack;
mod war;
mod win;

use super::Record;
use super::labels::{describe_cell, varying};
use crate::engine::Odds;
use crate::metric::{Metric, Scope, Side};
use crate::render::chart::{Chart, Colour, Plot, PlottedValue, Series};
use crate::render::outlook::Timeline;
use sample::{Sample, SampledValues};
use slice::Slice;

/// The most places that stay legible along the bottom of a chart.
const PLACES: usize = 200;
/// The most rows of a heatmap that is one panel among several.
const PANEL_ROWS: usize = 25;
const WIN_PANELS: usize = 12;
const DETAIL_PANELS: usize = 9;

/// A chart, and the stem of its files.
pub(super) struct NamedChart {
    pub(super) name: String,
    pub(super) chart: Chart,
}

pub(super) struct Gallery<'a> {
    record: &'a Record<'a>,
    /// Who wins, over as much of the grid as can be drawn.
    wins: Sample<'a>,
    /// Everything else, along one axis.
    details: Sample<'a>,
    /// Whether a war can be undecided before its last battle, which no metric tells apart.
    can_stall: bool,
    /// Each cell's, by its title, if the cells are few enough for a panel each.
    timelines: Vec<(String, Timeline)>,
}

impl<'a> Gallery<'a> {
    pub(super) fn new(record: &'a Record<'a>) -> Self {
        let scenario = record.scenario;
        let rows = if varying(scenario).len() > 2 { PANEL_ROWS } else { PLACES };
        Self {
            record,
            wins: Sample::new(Slice::new(scenario, &[PLACES, rows], WIN_PANELS)),
            details: Sample::new(Slice::new(scenario, &[PLACES], DETAIL_PANELS)),
            can_stall: false,
            timelines: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, odds: &Odds) {
        use Metric::*;
        self.wins.add(odds, |metric| {
            matches!(metric, Win(_) | Draw | WarWin(_) | WarUndecided).then(|| metric.clone())
        });
        let (is_grid, scenario) = (self.is_grid(), self.record.scenario);
        if self.record.has_war && scenario.cell_count() <= DETAIL_PANELS {
            let title = describe_cell(scenario, &odds.cell.indices);
            self.timelines.push((title, Timeline::of(odds.rows())));
        }
        self.can_stall |=
            self.details.slice.contains(&odds.cell.indices) && counts::can_stall(odds);
        self.details.add(odds, |metric| match *metric {
            Margin(vp) if is_grid => Some(Margin(vp.clamp(-margin::REACH, margin::REACH))),
            Win(_) | Tier(..) | Margin(_) | WarLength(_) | WarUndecided => Some(metric.clone()),
            NpcDeaths(..) | PlayerDeaths(..) | WarNpcDeaths(..) => Some(metric.clone()),
            Npc(..) | Player(..) | WarNpc(..) | WarTroopsLeft(..) => Some(metric.clone()),
            _ => None,
        });
    }

    /// Every chart that has something to show, the most important first.
    pub(super) fn charts(mut self) -> Vec<NamedChart> {
        if !self.can_stall {
            self.details.each_cell(counts::set_undecided_apart);
        }
        let mut charts = Vec::new();
        for &scope in self.record.scopes() {
            charts.extend(win::charts(&self, scope));
            charts.extend(match scope {
                Scope::War => {
                    let length = vec![counts::war_length(&self)];
                    [war::timelines(&self), length, war::troops_left(&self)]
                        .into_iter()
                        .flatten()
                        .collect()
                }
                Scope::Battle if self.record.has_margins => vec![margin::chart(&self)],
                Scope::Battle => damage::charts(&self),
            });
            charts.extend(counts::deaths(&self, scope));
            charts.extend(risk::charts(&self, scope));
        }
        charts
    }

    fn is_grid(&self) -> bool {
        self.details.slice.plotted() > 0
    }

    /// `note` says which part of the grid `plot` shows, and `about` how to read it.
    fn chart(&self, caption: Caption<'_>, note: &str, plot: Plot) -> NamedChart {
        let Caption { scope, name, title, about } = caption;
        let (prefix, when) = match scope {
            Scope::War => ("war-", ""),
            Scope::Battle if self.record.has_war => ("", " (first battle)"),
            Scope::Battle => ("", ""),
        };
        let scenario = self.record.scenario.name();
        let subtitle = match [about, note].join(" ").trim() {
            "" => scenario,
            more if scenario.ends_with(['.', '?', '!']) => format!("{scenario} {more}"),
            more => format!("{scenario}. {more}"),
        };
        let title = format!("{title}{when}");
        let footnote = self.record.changes().into_iter().chain([self.record.basis()]);
        let footnote = footnote.collect::<Vec<_>>().join(" ");
        NamedChart {
            name: format!("{prefix}{name}"),
            chart: Chart { title, subtitle, footnote, plot },
        }
    }
}

/// What a chart is called, before the scope and the scenario are added.
#[derive(Clone, Copy)]
struct Caption<'a> {
    scope: Scope,
    name: &'a str,
    title: &'a str,
    about: &'a str,
}

fn colour(side: Side) -> Colour {
    match side {
        Side::Attacker => Colour::ATTACKER,
        Side::Defender => Colour::DEFENDER,
    }
}

fn plotted(values: SampledValues) -> Vec<Option<PlottedValue>> {
    values.into_iter().map(|value| value.map(PlottedValue::from)).collect()
}

fn series(name: impl Into<String>, colour: Colour, values: SampledValues) -> Series {
    Series::new(name, colour, plotted(values))
}
