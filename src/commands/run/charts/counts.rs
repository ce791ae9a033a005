//! Distributions of a count: the dead on each side, and the battles in a war.

use super::sample::SampledValues;
use super::stack::Stack;
use super::{Caption, Gallery, NamedChart, colour, series};
use crate::commands::run::quantity;
use crate::engine::Odds;
use crate::metric::{BySide, Estimate, Fate, Metric, Scope, Side};
use crate::render::chart::{ChartAxis, Colour, Columns, Plot, Series};
use crate::setting::Value;
use crate::text::path::Path;
use crate::text::words::Word;

pub(super) fn deaths(gallery: &Gallery<'_>, scope: Scope) -> Vec<NamedChart> {
    let deaths = |side| move |metric: &Metric| quantity::deaths(scope, side, metric);
    let most = BySide::new(|side| highest(gallery, deaths(side)));
    let sides: Vec<_> = Side::BOTH.into_iter().filter(|&side| most[side] > 0).collect();
    if sides.is_empty() {
        return Vec::new();
    }
    let most = most[Side::Attacker].max(most[Side::Defender]);
    let title = match scope {
        Scope::Battle => "How many named characters die",
        Scope::War => "How many named characters die in the war",
    };
    let caption = Caption { scope, name: "deaths", title, about: "" };
    if gallery.is_grid() {
        let stack = Stack { gallery, caption, y_name: "Chance", legend_title: "Deaths" };
        let either = |metric: &Metric| Side::BOTH.iter().find_map(|&side| deaths(side)(metric));
        let bands = Bands::new(gallery, 0, either);
        return stack.by_side(&sides, |side, cells| bands.series(gallery, cells, deaths(side)));
    }
    let side = |&side: &Side| {
        series(&gallery.record.sides[side], colour(side), spread(gallery, deaths(side)))
    };
    let (x, series) =
        (ChartAxis::numbers("Deaths", (0..=most).map(f64::from)), sides.iter().map(side).collect());
    let columns = Columns { x, y_name: "Chance".into(), legend_title: String::new(), series };
    vec![gallery.chart(caption, &gallery.details.slice.note(), Plot::Grouped(columns))]
}

pub(super) fn war_length(gallery: &Gallery<'_>) -> NamedChart {
    let length = |metric: &Metric| match *metric {
        Metric::WarLength(battles @ 1..) => Some(battles),
        _ => None,
    };
    let most = highest(gallery, length);
    let about = match gallery.can_stall {
        true => "Undecided wars are counted among those of their length.",
        false => "An undecided war is one that both armies survive to the last.",
    };
    let caption =
        Caption { scope: Scope::War, name: "length", title: "How long the war lasts", about };
    let undecided = |cells: &[usize]| {
        let values = gallery.details.values(cells, &Metric::WarUndecided);
        (!gallery.can_stall).then_some(values)
    };
    if gallery.is_grid() {
        let stack = Stack { gallery, caption, y_name: "Chance", legend_title: "Ends in battle" };
        let bands = Bands::new(gallery, 1, length);
        return stack.whole(|cells| {
            let mut all = bands.series(gallery, cells, length);
            all.extend(undecided(cells).map(|values| series("Undecided", Colour::NEUTRAL, values)));
            all
        });
    }
    let mut labels: Vec<_> = (1..=most).map(|battle| battle.to_string()).collect();
    let mut all = vec![series("", Colour::category(2), spread(gallery, length))];
    if let Some(chance) = undecided(&[0]) {
        all.push(series("", Colour::NEUTRAL, [vec![None; labels.len()], chance].concat()));
        labels.push("Undecided".into());
    }
    let x = ChartAxis::categories("The battle that ends it", labels);
    let columns = Columns { x, y_name: "Chance".into(), legend_title: String::new(), series: all };
    gallery.chart(caption, &gallery.details.slice.note(), Plot::Grouped(columns))
}

/// Whether both generals can be lost, which leaves a war undecided however many battles remain.
pub(super) fn can_stall(odds: &Odds) -> bool {
    Side::BOTH.into_iter().all(|side| {
        let general = odds.cell.get(&Path::of(&[side.word(), "general", "name"]));
        let death = |name: Value| Metric::WarNpc(side, name.to_string().into(), Fate::Dead);
        general.is_some_and(|name| odds.estimate(&death(name)).is_some())
    })
}

/// Takes the undecided wars out of those that last to the final battle.
pub(super) fn set_undecided_apart(cell: &mut [(Metric, Estimate)]) {
    let undecided =
        cell.iter().find(|(metric, _)| *metric == Metric::WarUndecided).map(|row| row.1);
    let longest = cell.iter_mut().rfind(|(metric, _)| matches!(metric, Metric::WarLength(_)));
    if let (Some(undecided), Some((_, longest))) = (undecided, longest)
        && let (Some(all), Some(open), Some(wars)) =
            (longest.count(), undecided.count(), longest.battles())
    {
        *longest = Estimate::counted(all.saturating_sub(open), wars);
    }
}

fn highest(gallery: &Gallery<'_>, count: impl Fn(&Metric) -> Option<u32>) -> u32 {
    gallery.details.all().filter_map(|(metric, _)| count(metric)).max().unwrap_or(0)
}

/// Counts in few enough groups for each to have a colour of its own. The least count stands alone.
#[derive(Clone, Copy)]
struct Bands {
    least: u32,
    most: u32,
    width: u32,
    last: u32,
}

impl Bands {
    const MOST: u32 = 9;
    /// Where counts are many, those too rare to see all go in the last band.
    const VISIBLE: f64 = 0.002;

    fn new(gallery: &Gallery<'_>, least: u32, count: impl Fn(&Metric) -> Option<u32>) -> Self {
        let seen = gallery.details.all().filter(|(_, chance)| chance.probability() > Self::VISIBLE);
        let top = seen.filter_map(|(metric, _)| count(metric)).max().unwrap_or(least);
        Self::spanning(least, top, highest(gallery, count))
    }

    fn spanning(least: u32, top: u32, most: u32) -> Self {
        let span = top.max(most.min(least + Self::MOST)) - least;
        let width = span.div_ceil(Self::MOST).max(1);
        Self { least, most, width, last: span.div_ceil(width) }
    }

    fn of(self, count: u32) -> u32 {
        (count - self.least).div_ceil(self.width).min(self.last)
    }

    fn label(self, band: u32) -> String {
        let high = self.least + band * self.width;
        let low = if band == 0 { high } else { high + 1 - self.width };
        match band == self.last {
            true if low < self.most => format!("{low} or more"),
            false if low < high => format!("{low} to {high}"),
            _ => low.to_string(),
        }
    }

    fn series(
        self,
        gallery: &Gallery<'_>,
        cells: &[usize],
        count: impl Fn(&Metric) -> Option<u32>,
    ) -> Vec<Series> {
        let bands = gallery.details.series(cells, |metric| Some(self.of(count(metric)?)));
        let colour = |band: u32| Colour::severity(band as usize, self.last as usize + 1);
        bands.into_iter().map(|(n, values)| series(self.label(n), colour(n), values)).collect()
    }
}

/// The chance of each count, in a lone cell.
fn spread(gallery: &Gallery<'_>, count: impl Fn(&Metric) -> Option<u32>) -> SampledValues {
    gallery.details.series(&[0], count).into_iter().map(|(_, values)| values[0]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_count_is_in_the_band_that_names_it() {
        let label = |bands: Bands| move |count| bands.label(bands.of(count));
        assert_eq!([0, 1, 3].map(label(Bands::spanning(0, 1, 3))), ["0", "1", "3"]);
        assert_eq!([1, 2, 6].map(label(Bands::spanning(1, 6, 6))), ["1", "2", "6"]);
        let many = [0, 1, 3, 4, 18, 19, 64].map(label(Bands::spanning(0, 20, 64)));
        assert_eq!(
            many,
            ["0", "1 to 3", "1 to 3", "4 to 6", "16 to 18", "19 or more", "19 or more"]
        );
    }
}
