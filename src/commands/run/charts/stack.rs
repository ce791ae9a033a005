//! A distribution in each cell, stacked along the main axis of a grid.

use super::slice::PanelCells;
use super::{Caption, Gallery, NamedChart};
use crate::metric::Side;
use crate::render::chart::{Columns, Panel, Panels, Plot, Series};

#[derive(Clone, Copy)]
pub(super) struct Stack<'a> {
    pub(super) gallery: &'a Gallery<'a>,
    pub(super) caption: Caption<'a>,
    pub(super) y_name: &'a str,
    pub(super) legend_title: &'a str,
}

impl Stack<'_> {
    /// One chart, with a panel for each part of the grid. `series` is given a panel's cells.
    pub(super) fn whole(self, series: impl Fn(&[usize]) -> Vec<Series>) -> NamedChart {
        let panel = |PanelCells { title, cells }| self.panel(title, series(&cells));
        self.chart(self.gallery.details.slice.panels().into_iter().map(panel).collect())
    }

    /// One chart with a panel for each side or, if the grid needs the panels, a chart for each.
    pub(super) fn by_side(
        self,
        sides: &[Side],
        series: impl Fn(Side, &[usize]) -> Vec<Series>,
    ) -> Vec<NamedChart> {
        let names = &self.gallery.record.sides;
        if let [PanelCells { cells, .. }] = &self.gallery.details.slice.panels()[..] {
            let panel = |&side: &Side| self.panel(names[side].clone(), series(side, cells));
            return vec![self.chart(sides.iter().map(panel).collect())];
        }
        let chart = |&side: &Side| {
            let name = &format!("{}-{side}", self.caption.name);
            let title = &format!("{}: {}", self.caption.title, names[side]);
            let caption = Caption { name, title, ..self.caption };
            Stack { caption, ..self }.whole(|cells| series(side, cells))
        };
        sides.iter().map(chart).collect()
    }

    fn panel(self, title: String, series: Vec<Series>) -> Panel<Columns> {
        let (y_name, legend_title) = (self.y_name.into(), self.legend_title.into());
        let x = self.gallery.details.slice.axis(0);
        Panel { title, plot: Columns { x, y_name, legend_title, series } }
    }

    fn chart(self, panels: Vec<Panel<Columns>>) -> NamedChart {
        let plot = Panel::arrange(panels, Plot::Stacked, Panels::Stacked);
        self.gallery.chart(self.caption, &self.gallery.details.slice.note(), plot)
    }
}
