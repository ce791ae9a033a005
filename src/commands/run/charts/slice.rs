//! The part of a grid that a chart has room for.

use crate::commands::run::labels::{describe_value, label, stride, title, varying};
use crate::render::chart::ChartAxis;
use crate::scenario::Scenario;
use crate::text::words::grouped;

/// Some of the places on each axis. The axes are ranked: the first few are plotted, and every
/// combination of the rest is a panel.
pub(super) struct Slice<'a> {
    scenario: &'a Scenario,
    ranked: Vec<Cut>,
    plotted: usize,
}

/// Every `step`th place on one axis from `first`, and then `last`: `count` places in all.
#[derive(Clone, Copy)]
struct Cut {
    axis: usize,
    first: usize,
    last: usize,
    step: usize,
    count: usize,
}

/// The cells of one plot, the first plotted axis varying fastest.
pub(super) struct PanelCells {
    pub(super) title: String,
    pub(super) cells: Vec<usize>,
}

impl Cut {
    /// At most `room` places, from one end of the axis to the other.
    fn new(axis: usize, len: usize, room: usize) -> Self {
        if room == 1 || len == 1 {
            let middle = (len - 1) / 2;
            return Self { axis, first: middle, last: middle, step: 1, count: 1 };
        }
        let (last, step) = (len - 1, (len - 1).div_ceil(room - 1));
        Self { axis, first: 0, last, step, count: last.div_ceil(step) + 1 }
    }

    fn indices(self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.count).map(move |n| self.last.min(self.first + n * self.step))
    }
}

impl<'a> Slice<'a> {
    /// Plots an axis for each of `rooms`, with up to so many places, in up to `panels` panels.
    pub(super) fn new(scenario: &'a Scenario, rooms: &[usize], mut panels: usize) -> Self {
        let (axes, varying) = (scenario.axes(), varying(scenario));
        let plotted = rooms.len().min(varying.len());
        let pinned = (0..axes.len()).filter(|axis| !varying.contains(axis));
        let cut = |(rank, axis): (usize, usize)| {
            let len = axes[axis].len();
            if rank < plotted {
                return Cut::new(axis, len, rooms[rank]);
            }
            let cut = Cut::new(axis, len, panels);
            panels /= cut.count;
            cut
        };
        let ranked = varying.iter().copied().chain(pinned).enumerate().map(cut).collect();
        Self { scenario, ranked, plotted }
    }

    /// How many axes are plotted.
    pub(super) fn plotted(&self) -> usize {
        self.plotted
    }

    pub(super) fn contains(&self, indices: &[usize]) -> bool {
        self.ranked.iter().all(|cut| {
            let position = indices[cut.axis];
            position == cut.last
                || (cut.first..cut.last).contains(&position)
                    && (position - cut.first).is_multiple_of(cut.step)
        })
    }

    /// The title of a plotted axis, and the label of each of its places.
    pub(super) fn labels(&self, rank: usize) -> (String, Vec<String>) {
        let cut = self.ranked[rank];
        let labels = cut.indices().map(|position| label(self.scenario, cut.axis, position));
        (title(self.scenario, cut.axis), labels.collect())
    }

    /// The values of a plotted axis, if they are numbers.
    pub(super) fn numbers(&self, rank: usize) -> Option<Vec<f64>> {
        let cut = self.ranked[rank];
        let numbers = self.scenario.axes()[cut.axis].numbers()?;
        Some(cut.indices().map(|position| numbers[position]).collect())
    }

    pub(super) fn axis(&self, rank: usize) -> ChartAxis {
        let (title, labels) = self.labels(rank);
        match self.numbers(rank) {
            Some(numbers) => ChartAxis::numbers(title, numbers),
            None => ChartAxis::categories(title, labels),
        }
    }

    /// One for each panel, or a lone one with no title.
    pub(super) fn panels(&self) -> Vec<PanelCells> {
        let mut cells = vec![0];
        for &cut in &self.ranked[..self.plotted] {
            cells = cut.indices().flat_map(|position| self.moved(&cells, cut, position)).collect();
        }
        let mut panels = vec![PanelCells { title: String::new(), cells }];
        for &cut in &self.ranked[self.plotted..] {
            let split = |panel: &PanelCells, position| {
                let title = match (cut.count, panel.title.as_str()) {
                    (1, known) => known.into(),
                    (_, "") => describe_value(self.scenario, cut.axis, position),
                    (_, known) => {
                        format!("{known}; {}", describe_value(self.scenario, cut.axis, position))
                    }
                };
                PanelCells { title, cells: self.moved(&panel.cells, cut, position) }
            };
            let each = |panel| cut.indices().map(move |position| split(panel, position));
            panels = panels.iter().flat_map(each).collect();
        }
        panels
    }

    /// Which part of the grid this is, and where any other axis stands; empty if that is all of it.
    pub(super) fn note(&self) -> String {
        let len = |cut: &Cut| self.scenario.axes()[cut.axis].len();
        let part = |cut: &Cut| match cut.count {
            1 => Some(describe_value(self.scenario, cut.axis, cut.first)),
            count if count == len(cut) => None,
            count => Some(format!(
                "{}: {count} of its {} values, from first to last",
                title(self.scenario, cut.axis),
                grouped(len(cut) as u64),
            )),
        };
        let parts: Vec<_> = self.ranked.iter().filter_map(part).collect();
        let is_whole = self.ranked.iter().all(|cut| cut.count == len(cut));
        match (parts.is_empty(), is_whole) {
            (true, _) => String::new(),
            (_, true) => format!("{}.", parts.join("; ")),
            (_, false) => format!("Only part of the grid is shown. {}.", parts.join("; ")),
        }
    }

    /// `cells`, which are at the start of an axis, taken to a place on it.
    fn moved(&self, cells: &[usize], cut: Cut, position: usize) -> Vec<usize> {
        let stride = stride(self.scenario, cut.axis);
        cells.iter().map(|cell| cell + position * stride).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Loader;

    fn scenario() -> Scenario {
        let text = r#"
            system = "clash"
            attacker.general = { strategy = 4, will = 4 }
            defender = { troops = 5, general = { strategy = 4, will = 4 } }
            [grid]
            "defender.fortification" = ["none", "wooden_fort", "castle"]
            "attacker.troops" = { from = 1, to = 10 }
            "attacker.dragons" = [0, 1, 2, 3]
        "#;
        Loader::new().parse("grid", text).unwrap()
    }

    #[test]
    fn panels_hold_the_cells_that_their_titles_and_the_note_name() {
        let scenario = scenario();
        let slice = Slice::new(&scenario, &[4], 2);
        assert_eq!(slice.numbers(0), Some(vec![1.0, 4.0, 7.0, 10.0]));
        let panels = slice.panels();
        assert_eq!(panels[1].title, "Attacker's dragons: 3");
        assert_eq!(
            scenario.describe(panels[1].cells[2]).unwrap(),
            "defender.fortification = wooden_fort, attacker.troops = 7, attacker.dragons = 3"
        );
        assert_eq!(
            slice.note(),
            "Only part of the grid is shown. Attacker's troops: 4 of its 10 values, from first to last; \
             Attacker's dragons: 2 of its 4 values, from first to last; \
             Defender's fortification: Wooden fort."
        );
    }

    #[test]
    fn a_thinned_axis_keeps_both_its_ends() {
        assert_eq!(Slice::new(&scenario(), &[6], 1).numbers(0).unwrap(), [1., 3., 5., 7., 9., 10.]);
    }

    #[test]
    fn a_slice_contains_the_cells_of_its_panels_and_no_others() {
        let scenario = scenario();
        for (rooms, panels) in [(&[4][..], 2), (&[10, 4], 3), (&[3, 3], 1), (&[], 9)] {
            let slice = Slice::new(&scenario, rooms, panels);
            let mut shown: Vec<_> = slice.panels().into_iter().flat_map(|f| f.cells).collect();
            shown.sort_unstable();
            let contained = |index: &usize| slice.contains(&scenario.cell(*index).indices);
            assert_eq!(shown, (0..120).filter(contained).collect::<Vec<_>>());
        }
    }
}
