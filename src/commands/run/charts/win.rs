//! Who wins: bars for one cell, lines for one axis, a heatmap for two, and panels for more.

use super::slice::PanelCells;
use super::{Caption, Gallery, NamedChart, plotted, series};
use crate::commands::run::quantity;
use crate::metric::{Estimate, Scope, Side};
use crate::render::chart::{
    Bar, BarPart, Bars, Colour, Heatmap, Lines, Panel, Panels, Plot, Scale, Series,
};
use crate::text::words::{Word, heading};

pub(super) fn charts(gallery: &Gallery<'_>, scope: Scope) -> Vec<NamedChart> {
    let (sample, slice) = (&gallery.wins, &gallery.wins.slice);
    let chart = |name, title: &str, plot| {
        let title = format!("{title}{}", if scope == Scope::War { " the war" } else { "" });
        gallery.chart(Caption { scope, name, title: &title, about: "" }, &slice.note(), plot)
    };
    let [.., neither] = quantity::outcomes(scope);
    let has_draws = sample.sees(|metric| *metric == neither);
    if slice.plotted() == 2 {
        let map = |name, side| {
            chart(name, &format!("Chance that the {side} wins"), heatmaps(gallery, scope, side))
        };
        // Without draws, the defender's map would only be the attacker's in other words.
        let defender = has_draws.then(|| map("win-defender", Side::Defender));
        return [map("win", Side::Attacker)].into_iter().chain(defender).collect();
    }

    let cells = slice.panels().swap_remove(0).cells;
    let is_scale = slice.plotted() == 1 && slice.numbers(0).is_some();
    let [attacker, defender] = match is_scale || slice.plotted() == 0 {
        true => gallery.record.sides.0.clone(),
        // These head narrow columns of figures.
        false => Side::BOTH.map(|side| heading(side.word())),
    };
    let names = [attacker, defender, quantity::neither(scope).into()];
    let colours = [Colour::ATTACKER, Colour::DEFENDER, Colour::NEUTRAL];
    let outcomes: Vec<_> = (quantity::outcomes(scope).iter().zip(names).zip(colours))
        .take(if has_draws { 3 } else { 2 })
        .map(|((metric, name), colour)| series(name, colour, sample.values(&cells, metric)))
        .collect();
    let plot = match slice.plotted() {
        0 => bars(&outcomes),
        _ if is_scale => Plot::Lines(Lines {
            x: slice.axis(0),
            y_name: "Chance to win".into(),
            legend_title: String::new(),
            series: outcomes,
            steps: false,
            target: None,
        }),
        _ => split_bars(slice.labels(0), &outcomes),
    };
    vec![chart("win", "Who wins", plot)]
}

fn bars(outcomes: &[Series]) -> Plot {
    let bar = |one: &Series| Some(Bar::whole(&one.name, one.colour, one.values[0]?));
    let bars = outcomes.iter().filter_map(bar).collect();
    Plot::Bars(Bars { x_name: "Chance to win".into(), bars })
}

/// A bar for each named place, since a line would suggest values between them.
fn split_bars((title, labels): (String, Vec<String>), outcomes: &[Series]) -> Plot {
    let bar = |(index, label): (usize, String)| {
        let part = |one: &Series| {
            Some(BarPart {
                name: one.name.clone(),
                colour: one.colour,
                estimate: one.values[index]?,
            })
        };
        Bar { label, parts: outcomes.iter().filter_map(part).collect() }
    };
    let bars = labels.into_iter().enumerate().map(bar).collect();
    Plot::Bars(Bars { x_name: format!("Chance to win, by row: {title}"), bars })
}

fn heatmaps(gallery: &Gallery<'_>, scope: Scope, side: Side) -> Plot {
    let (sample, slice) = (&gallery.wins, &gallery.wins.slice);
    let (x, y) = (slice.axis(0), slice.axis(1));
    let panel = |PanelCells { title, cells }| {
        let [attacker, defender] = Side::BOTH.map(|side| sample.values(&cells, &scope.win(side)));
        let lead = |(attacker, defender): (Option<Estimate>, Option<Estimate>)| {
            attacker.zip(defender).map_or(0.0, |(a, d)| a.probability() - d.probability())
        };
        let plot = Heatmap {
            x: x.clone(),
            y: y.clone(),
            scale: Scale::Favour(attacker.into_iter().zip(defender).map(lead).collect()),
            values: plotted(sample.values(&cells, &scope.win(side))),
        };
        Panel { title, plot }
    };
    Panel::arrange(slice.panels().into_iter().map(panel).collect(), Plot::Heatmap, Panels::Heatmaps)
}
