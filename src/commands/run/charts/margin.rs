//! By how many victory points a banner conflict is won.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::stack::Stack;
use super::{Caption, Gallery, NamedChart, series};
use crate::metric::{Metric, Scope};
use crate::render::chart::{ChartAxis, Colour, Columns, Plot};

/// Over a grid, wider margins than this are pooled, so that each has a colour of its own.
pub(super) const REACH: i32 = 5;
/// Up to this many, the margins that cannot occur keep their places on the axis.
const MOST_PLACES: i32 = 400;

pub(super) fn chart(gallery: &Gallery<'_>) -> NamedChart {
    let caption = Caption {
        scope: Scope::Battle,
        name: "margin",
        title: "Margin of victory",
        about: "The margin is the attacker's victory points less the defender's.",
    };
    if !gallery.is_grid() {
        return gallery.chart(caption, &gallery.details.slice.note(), lone(gallery));
    }
    let margins = || gallery.details.all().filter_map(|(metric, _)| margin(metric));
    let span = margins().min().unwrap_or(0)..=margins().max().unwrap_or(0);
    let stack = Stack { gallery, caption, y_name: "Chance", legend_title: "Margin" };
    stack.whole(|cells| {
        let one = |vp: i32| {
            let name = match vp {
                0 => "0".into(),
                REACH => format!("{vp:+} or more"),
                _ if vp == -REACH => format!("{vp} or less"),
                _ => format!("{vp:+}"),
            };
            let values = gallery.details.values(cells, &Metric::Margin(vp));
            series(name, Colour::margin(vp.into(), REACH.into()), values)
        };
        span.clone().map(one).collect()
    })
}

fn margin(metric: &Metric) -> Option<i32> {
    match *metric {
        Metric::Margin(vp) => Some(vp),
        _ => None,
    }
}

/// A column for each margin, in the colour of the side that is ahead.
fn lone(gallery: &Gallery<'_>) -> Plot {
    let found = gallery.details.series(&[0], margin).into_iter();
    let mut chances: BTreeMap<_, _> = found.map(|(vp, values)| (vp, values[0])).collect();
    if let (Some(&low), Some(&high)) = (chances.keys().next(), chances.keys().next_back())
        && high - low < MOST_PLACES
    {
        chances = (low..=high).map(|vp| (vp, chances.get(&vp).copied().flatten())).collect();
    }
    let leads = [
        (Ordering::Less, "Defender ahead", Colour::DEFENDER),
        (Ordering::Equal, "Level", Colour::NEUTRAL),
        (Ordering::Greater, "Attacker ahead", Colour::ATTACKER),
    ];
    let lead = |(sign, name, colour)| {
        let values = chances.iter().map(|(vp, chance)| chance.filter(|_| vp.cmp(&0) == sign));
        series(name, colour, values.collect())
    };
    Plot::Stacked(Columns {
        x: ChartAxis::numbers("Margin", chances.keys().map(|&vp| vp.into())),
        y_name: "Chance".into(),
        legend_title: String::new(),
        series: leads.map(lead).into(),
    })
}
