//! What hangs on the unknowns: the best and the worst case, and the odds at each value of each.

use std::sync::Arc;

use serde_json::{Value, json};

use super::Figure;
use super::layout::{Block, ChanceRow, RowGroup};
use crate::engine::Evaluator;
use crate::engine::spread::{Band, Blend, at_each_value};
use crate::metric::difference::ROUNDING;
use crate::metric::{BySide, Metric, Side};
use crate::render::labels;
use crate::render::percent::Percent;
use crate::scenario::{Cases, Cell, Scenario, Unknown};

/// The most rows for one unknown on a screen.
const MOST_ROWS: usize = 12;

/// The chances in it are each side's to win in the end, the attacker's first.
#[derive(Debug)]
pub(crate) struct Spread<'a> {
    scenario: &'a Scenario,
    cases: &'a Cases,
    wins: BySide<Metric>,
    by_case: Vec<Vec<Blend>>,
    /// The one that matters most comes first.
    by_unknown: Vec<(&'a Unknown, Vec<Band>)>,
}

impl<'a> Spread<'a> {
    /// `None` if nothing is unknown. Otherwise it is one more task for the evaluator.
    pub(crate) fn of(
        scenario: &'a Scenario,
        cell: &'a Cell,
        evaluator: &Evaluator,
    ) -> Option<Self> {
        let (cases, wins) = (cell.battle.cases()?, cell.win_metrics());
        evaluator.progress().expect(1);
        let by_case = evaluator.chances_by_case(cell, &wins.0).into_iter();
        let by_case: Vec<Vec<_>> =
            by_case.map(|wins| wins.into_iter().map(Blend::from).collect()).collect();
        let bands = |(index, unknown): (usize, &'a Arc<Unknown>)| {
            (&**unknown, Band::all(at_each_value(cases, index, &by_case), &unknown.chances))
        };
        let mut by_unknown: Vec<_> = cases.unknowns.iter().enumerate().map(bands).collect();
        by_unknown.sort_by(|a, b| sway(&b.1).total_cmp(&sway(&a.1)));
        Some(Self { scenario, cases, wins, by_case, by_unknown })
    }

    /// The indices of the cases that are best and worst for the attacker.
    fn extremes(&self) -> [usize; 2] {
        let lead = |&case: &usize| self.by_case[case][0].value - self.by_case[case][1].value;
        let cases = || 0..self.by_case.len();
        let best = cases().min_by(|a, b| lead(b).total_cmp(&lead(a)));
        [best, cases().min_by(|a, b| lead(a).total_cmp(&lead(b)))].map(Option::unwrap_or_default)
    }

    /// The unknown that sways the odds the most, if there are several and noise leaves no doubt.
    fn weightiest(&self) -> Option<&Unknown> {
        let [(first, bands), (_, next), ..] = &self.by_unknown[..] else { return None };
        let noise = bands.iter().chain(next).filter_map(|band| band.odds[0].margin);
        let noise = noise.fold(ROUNDING, f64::max);
        (sway(bands) - sway(next) > noise).then_some(first)
    }

    /// The index of the case that the sides' sheets show.
    fn likeliest(&self) -> usize {
        let values = &self.cases.likeliest().values;
        self.cases.all.iter().position(|case| case.values == *values).unwrap_or_default()
    }

    pub(super) fn blocks(&self) -> [Block; 2] {
        let row = |label: &str, chance: f64, odds: &[Blend]| {
            // The chances of all of an unknown's values may add up to a hair under 1.
            let chance =
                Blend { value: if chance > 1.0 - ROUNDING { 1.0 } else { chance }, margin: None };
            let figures = [chance].into_iter().chain(odds.iter().copied());
            let figures = figures.map(|blend| Some(figure(blend))).collect();
            ChanceRow { label: label.into(), figures, bar: Some(odds[0].value) }
        };
        let case = |(label, index): (&str, usize)| {
            let case = &self.cases.all[index];
            RowGroup {
                title: Some(format!("{label}. {}", self.case_in_words(index))),
                rows: vec![row("If so", case.chance, &self.by_case[index])],
            }
        };
        let [best, worst] = self.extremes();
        let notable = [
            ("Best for the attacker", best),
            ("Worst for the attacker", worst),
            ("Likeliest", self.likeliest()),
        ];
        let unknown = |(index, (unknown, bands)): (usize, &(&Unknown, Vec<Band>))| {
            let is_weightiest = index == 0 && self.weightiest().is_some();
            let title = self.scenario.axis_title(&unknown.axis);
            let rows =
                bands.chunks(bands.len().div_ceil(MOST_ROWS)).map(Band::joined).map(|band| {
                    row(
                        &labels::values(self.scenario, &unknown.axis, band.values),
                        band.chance,
                        &band.odds,
                    )
                });
            let note = if is_weightiest { " (matters most)" } else { "" };
            RowGroup { title: Some(title + note), rows: rows.collect() }
        };
        let block = |title: &str, groups| Block::Chances {
            title: title.into(),
            headings: vec!["chance", "attacker wins", "defender wins"],
            groups,
        };
        [
            block("Best and worst", notable.map(case).into()),
            block("What is unknown", self.by_unknown.iter().enumerate().map(unknown).collect()),
        ]
    }

    /// Field names are a promise.
    pub(crate) fn to_json(&self) -> Value {
        let metrics = |odds: &[Blend]| {
            let chance = |side: Side| {
                let (Blend { value, margin }, name) =
                    (odds[side as usize], self.wins[side].to_string());
                let [low, high] =
                    [-1.0, 1.0].map(|way| (value + way * margin.unwrap_or(0.0)).clamp(0.0, 1.0));
                (name, json!({ "probability": value, "low": low, "high": high }))
            };
            Value::from_iter(Side::BOTH.map(chance))
        };
        let [best, worst] = self.extremes();
        let [best, worst, likeliest] = [best, worst, self.likeliest()].map(|index| {
            let case = &self.cases.all[index];
            let values = self.cases.unknowns.iter().zip(&case.values);
            let values = values.map(|(unknown, &value)| (unknown.axis.heading(), unknown.axis.label(value)));
            json!({ "values": Value::from_iter(values), "chance": case.chance, "metrics": metrics(&self.by_case[index]) })
        });
        let unknown = |(unknown, bands): &(&Unknown, Vec<Band>)| {
            let band = |band: &Band| {
                let [from, to] =
                    [band.values.start, band.values.end - 1].map(|at| unknown.axis.label(at));
                json!({ "from": from, "to": to, "chance": band.chance, "metrics": metrics(&band.odds) })
            };
            json!({ "unknown": unknown.axis.heading(), "sway": sway(bands), "values": Value::from_iter(bands.iter().map(band)) })
        };
        json!({ "best": best, "worst": worst, "likeliest": likeliest, "unknowns": Value::from_iter(self.by_unknown.iter().map(unknown)) })
    }

    /// The values with which a case comes about, such as "Defender's troops: 4,000 to 5,999".
    fn case_in_words(&self, index: usize) -> String {
        let part = |(unknown, runs): (&Arc<Unknown>, Vec<_>)| {
            let runs =
                runs.into_iter().map(|run| labels::values(self.scenario, &unknown.axis, run));
            format!(
                "{}: {}",
                self.scenario.axis_title(&unknown.axis),
                runs.collect::<Vec<_>>().join(" or ")
            )
        };
        let parts = self.cases.unknowns.iter().zip(self.cases.values_in(index)).map(part);
        parts.collect::<Vec<_>>().join("; ")
    }
}

/// How far the attacker's chance moves, on average, when an unknown becomes known.
fn sway(bands: &[Band]) -> f64 {
    let overall = Band::joined(bands).odds[0].value;
    bands.iter().map(|band| band.chance * (band.odds[0].value - overall).abs()).sum()
}

fn figure(Blend { value, margin }: Blend) -> Figure {
    Figure { probability: value, shown: Percent { value, half_width: margin }.to_string() }
}
