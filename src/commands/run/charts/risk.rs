//! What befalls each named character.

use super::sample::SampledValues;
use super::slice::PanelCells;
use super::{Caption, Gallery, NamedChart, plotted};
use crate::commands::run::{labels, quantity};
use crate::metric::{Fate, Metric, Scope, Side};
use crate::render::chart::{
    Bar, BarPart, Bars, ChartAxis, Colour, Heatmap, Panel, Panels, Plot, Scale,
};
use crate::text::path::Name;
use crate::text::words::{Word, heading};

/// The most rows in all the panels of a chart. One panel holds everybody in any one cell.
const ROWS: usize = 144;

pub(super) fn charts(gallery: &Gallery<'_>, scope: Scope) -> Vec<NamedChart> {
    let details = &gallery.details;
    if !details.all().any(|(metric, _)| quantity::fate(scope, metric).is_some()) {
        return Vec::new();
    }
    let by_when = if scope == Scope::War { " by the war's end" } else { "" };
    if !gallery.is_grid() {
        let title = &format!("Each character's risk{by_when}");
        let caption = Caption { scope, name: "risk", title, about: "" };
        return vec![gallery.chart(caption, &details.slice.note(), bars(gallery, scope))];
    }
    let chart = |&fate: &Fate| {
        let name = &if fate == Fate::Dead { "risk".into() } else { format!("risk-{fate}") };
        let event = match fate {
            Fate::Dead => "death",
            Fate::Captured => "capture",
            Fate::Released => "release",
        };
        let title = &format!("Each character's chance of {event}{by_when}");
        let (plot, omitted) = heatmaps(gallery, scope, fate);
        let note = [details.slice.note(), omitted].join(" ");
        gallery.chart(Caption { scope, name, title, about: "" }, note.trim(), plot)
    };
    let happens = |fate: &&Fate| {
        let is_it =
            |metric: &Metric| quantity::fate(scope, metric).is_some_and(|found| found.2 == **fate);
        **fate == Fate::Dead || details.sees(is_it)
    };
    Fate::ALL.iter().filter(happens).map(chart).collect()
}

fn label(gallery: &Gallery<'_>, (side, name): (Side, &Name)) -> String {
    labels::character(side, name, gallery.details.all().map(|(metric, _)| metric))
}

fn bars(gallery: &Gallery<'_>, scope: Scope) -> Plot {
    let fates = gallery.details.series(&[0], |metric| quantity::fate(scope, metric));
    let bar = |own: &[((Side, &Name, Fate), SampledValues)]| {
        let part = |((.., fate), values): &((_, _, Fate), SampledValues)| {
            let colour = Colour::severity(4 - 2 * *fate as usize, 6);
            Some(BarPart { name: heading(fate.word()), colour, estimate: values[0]?.into() })
        };
        let (side, name, _) = own[0].0;
        Bar { label: label(gallery, (side, name)), parts: own.iter().filter_map(part).collect() }
    };
    let bars = fates.chunk_by(|(a, _), (b, _)| (a.0, a.1) == (b.0, b.1)).map(bar).collect();
    Plot::Bars(Bars { x_name: "Chance".into(), bars })
}

/// A row for each character, and a sentence on any rows or panels that there was no room for.
fn heatmaps(gallery: &Gallery<'_>, scope: Scope, fate: Fate) -> (Plot, String) {
    let slice = &gallery.details.slice;
    let mut omitted = Vec::new();
    let mut room = ROWS;
    let mut panels = Vec::new();
    let all = slice.panels();
    for PanelCells { title, cells } in &all {
        let mut rows = gallery.details.series(cells, |metric| {
            quantity::fate(scope, metric)
                .filter(|found| found.2 == fate)
                .map(|(side, name, _)| (side, name))
        });
        if rows.len() > room && !panels.is_empty() {
            omitted.push(format!("Only {} of {} panels are shown.", panels.len(), all.len()));
            break;
        }
        rows.sort_by_key(|&((side, _), _)| side);
        if rows.len() > room {
            omitted.push(format!("Only the first {room} of {} characters are shown.", rows.len()));
            rows.truncate(room);
        }
        room -= rows.len();
        // A heatmap's first row is its lowest.
        rows.reverse();
        let plot = Heatmap {
            x: slice.axis(0),
            y: ChartAxis::categories("", rows.iter().map(|&(who, _)| label(gallery, who))),
            scale: Scale::Risk(heading(fate.word())),
            values: rows.into_iter().flat_map(|(_, values)| plotted(values)).collect(),
        };
        panels.push(Panel { title: title.clone(), plot });
    }
    (Panel::arrange(panels, Plot::Heatmap, Panels::Heatmaps), omitted.join(" "))
}
