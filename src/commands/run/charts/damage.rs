//! The tiers of damage that each side suffers: over all battles, and given a defeat.

use super::stack::Stack;
use super::{Caption, Gallery, NamedChart, series};
use crate::metric::{Metric, Scope, Side, Tier};
use crate::render::chart::{ChartAxis, Colour, Columns, Plot, Series};
use crate::text::words::{Word, heading};

pub(super) fn charts(gallery: &Gallery<'_>) -> Vec<NamedChart> {
    let overall = Caption {
        scope: Scope::Battle,
        name: "damage",
        title: "Damage suffered, overall",
        about: "Only the loser suffers damage, so a column's height is the chance of defeat.",
    };
    let given_defeat = Caption {
        name: "damage-given-defeat",
        title: "Damage suffered, given a defeat",
        about: "Each column counts only the battles that the side loses, however few.",
        ..overall
    };
    let mut charts = draw(gallery, overall, "Share of all battles", false);
    charts.extend(draw(gallery, given_defeat, "Share of the side's defeats", true));
    charts
}

fn draw(gallery: &Gallery<'_>, caption: Caption<'_>, y_name: &str, given: bool) -> Vec<NamedChart> {
    let legend_title = "Tier";
    if gallery.is_grid() {
        let stack = Stack { gallery, caption, y_name, legend_title };
        return stack.by_side(&Side::BOTH, |side, cells| tiers(gallery, side, cells, given));
    }
    let [mut series, defender] = Side::BOTH.map(|side| tiers(gallery, side, &[0], given));
    for (tier, defender) in series.iter_mut().zip(defender) {
        tier.values.extend(defender.values);
    }
    let x = ChartAxis::categories("", gallery.record.sides.0.clone());
    let columns = Columns { x, y_name: y_name.into(), legend_title: legend_title.into(), series };
    vec![gallery.chart(caption, &gallery.details.slice.note(), Plot::Stacked(columns))]
}

fn tiers(gallery: &Gallery<'_>, side: Side, cells: &[usize], given_defeat: bool) -> Vec<Series> {
    let defeats = gallery.details.values(cells, &Metric::Win(side.enemy()));
    let tier = |&tier: &Tier| {
        let mut values = gallery.details.values(cells, &Metric::Tier(side, tier));
        if given_defeat {
            for (value, defeat) in values.iter_mut().zip(&defeats) {
                *value = value.zip(*defeat).and_then(|(value, defeat)| value.given(defeat));
            }
        }
        series(heading(tier.word()), Colour::severity(tier as usize, Tier::ALL.len()), values)
    };
    Tier::ALL.iter().map(tier).collect()
}
