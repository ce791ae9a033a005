//! How a war goes battle by battle, and the troops that it leaves.

use super::sample::SampledValues;
use super::stack::Stack;
use super::{Caption, Gallery, NamedChart, colour, series};
use crate::metric::{BySide, Estimate, Metric, Scope, Side};
use crate::render::chart::{ChartAxis, Colour, Columns, Panel, Panels, Plot};
use crate::render::labels;
use crate::render::outlook::Timeline;

/// Who has won the war by each battle, and who wins each battle.
pub(super) fn timelines(gallery: &Gallery<'_>) -> Vec<NamedChart> {
    let chart = |name, title, about, plot: fn(&Timeline, &BySide<String>) -> Columns| {
        let wars = gallery.timelines.iter().filter(|(_, timeline)| !timeline.is_empty());
        let panel = |(title, timeline): &(String, Timeline)| Panel {
            title: title.clone(),
            plot: plot(timeline, &gallery.record.sides),
        };
        let panels = Some(wars.map(panel).collect::<Vec<_>>()).filter(|all| !all.is_empty())?;
        let plot = Panel::arrange(panels, Plot::Stacked, Panels::Stacked);
        Some(gallery.chart(Caption { scope: Scope::War, name, title, about }, "", plot))
    };
    let height = "Each column is as high as the chance that the battle is fought.";
    let charts = [
        chart("timeline", "Who has won the war by each battle", "", Timeline::standings),
        chart("battles", "Who wins each battle", height, Timeline::results),
    ];
    charts.into_iter().flatten().collect()
}

pub(super) fn troops_left(gallery: &Gallery<'_>) -> Vec<NamedChart> {
    let can_lose = |side: &Side| {
        gallery
            .details
            .sees(|metric| matches!(metric, Metric::WarTroopsLeft(own, ..100) if own == side))
    };
    let sides: Vec<_> = Side::BOTH.into_iter().filter(can_lose).collect();
    if sides.is_empty() {
        return Vec::new();
    }
    let title = "Troops left at the war's end";
    let caption = Caption { scope: Scope::War, name: "troops", title, about: "" };
    let bands = || (0..=100).step_by(10);
    let chances = |side, percent, cells: &[usize]| -> SampledValues {
        let metric = Metric::WarTroopsLeft(side, percent);
        let or_untouched = |chance: Option<Estimate>| chance.or_else(|| metric.where_undefined());
        gallery.details.values(cells, &metric).into_iter().map(or_untouched).collect()
    };
    if gallery.is_grid() {
        let stack = Stack { gallery, caption, y_name: "Chance", legend_title: "Troops left" };
        return stack.by_side(&sides, |side, cells| {
            let band = |(rank, percent)| {
                let colour = Colour::severity(rank, bands().count());
                series(labels::troops_left(percent), colour, chances(side, percent, cells))
            };
            bands().collect::<Vec<_>>().into_iter().rev().enumerate().map(band).collect()
        });
    }
    let side = |&side: &Side| {
        let values = bands().flat_map(|percent| chances(side, percent, &[0]));
        series(&gallery.record.sides[side], colour(side), values.collect())
    };
    let columns = Columns {
        x: ChartAxis::numbers("Troops left, in percent, rounded down", bands().map(f64::from)),
        y_name: "Chance".into(),
        legend_title: String::new(),
        series: sides.iter().map(side).collect(),
    };
    vec![gallery.chart(caption, &gallery.details.slice.note(), Plot::Grouped(columns))]
}
