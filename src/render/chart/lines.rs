//! Lines or steps over an axis, each in the band of its interval.

use super::drawing::{Anchor, Area, Drawing, Point};
use super::font::Font;
use super::frame::Frame;
use super::panels::Facet;
use super::ruler::Ruler;
use super::{ChartAxis, Colour, PlottedValue, Series, legend};

/// Points closer than this, on average, get no dots.
const DOT_PITCH: f64 = 16.0;

/// One line for each series.
#[derive(Clone, Debug)]
pub(crate) struct Lines {
    /// Along the bottom. Numbers may come in any order.
    pub(crate) x: ChartAxis,
    /// What the probabilities are of.
    pub(crate) y_name: String,
    /// What the series' names are; may be empty.
    pub(crate) legend_title: String,
    /// A missing value breaks its line.
    pub(crate) series: Vec<Series>,
    /// Whether each value holds until the next place, instead of sloping toward it.
    pub(crate) steps: bool,
    /// For a break-even search.
    pub(crate) target: Option<TargetLine>,
}

/// A dashed horizontal line, and the places where the odds cross it.
#[derive(Clone, Debug)]
pub(crate) struct TargetLine {
    /// A fraction from 0 to 1.
    pub(crate) value: f64,
    /// Such as "Target: 50%".
    pub(crate) label: String,
    /// From left to right.
    pub(crate) crossings: Vec<MarkedCrossing>,
}

/// A marked point on a [`TargetLine`].
#[derive(Clone, Debug)]
pub(crate) struct MarkedCrossing {
    /// A value on an axis of numbers, or an index into one of categories.
    pub(crate) x: f64,
    /// Such as "2,001 troops".
    pub(crate) label: String,
}

impl Facet for &Lines {
    fn peak(self) -> f64 {
        let target = self.target.as_ref().map_or(0.0, |target| target.value * 1.1);
        let peak = Series::peak(&self.series).max(target);
        // Odds that pass one half are best judged against the whole scale.
        if peak > 0.5 { 1.0 } else { peak }
    }

    fn legend(plots: &[Self], drawing: &mut Drawing, slot: Area, _: f64) -> f64 {
        let title = plots.first().map_or("", |plot| &plot.legend_title);
        legend::list(drawing, slot, title, &legend::of(plots.iter().flat_map(|plot| &plot.series)))
    }

    fn draw(self, drawing: &mut Drawing, mut slot: Area, ceiling: f64) -> f64 {
        if let Some(target) = &self.target {
            slot.top = target.draw_key(drawing, slot);
        }
        let (frame, y) = Frame::percents(drawing, slot, &self.y_name, ceiling);
        let (x, mut bottom) = match &self.x.numbers {
            Some(values) => frame.label_scale(drawing, &self.x.name, values),
            None => (frame.columns(&self.x), frame.label_columns(drawing, &self.x)),
        };

        if let Some(target) = &self.target {
            bottom = target.draw_guides(drawing, frame, (x, y), Area { top: bottom, ..slot });
        }
        drawing.spots.extend(self.spots(x, frame));
        let runs = self.runs(x);
        for (colour, run) in runs.iter().filter(|(_, run)| run[0].1.interval.is_some()) {
            let mut outline = self.trace(run, |estimate| y.at(estimate.bounds().1));
            outline.extend(self.trace(run, |estimate| y.at(estimate.bounds().0)).iter().rev());
            drawing.band(outline, *colour);
        }
        let dotted = !self.steps && frame.width() / self.x.len() as f64 >= DOT_PITCH;
        for (colour, run) in &runs {
            drawing.line(self.trace(run, |estimate| y.at(estimate.value)), 2.0, *colour);
            // A lone point has no line, and the last of some steps has no tread.
            let marked = if dotted { run.len() } else { usize::from(self.steps || run.len() == 1) };
            for (x, estimate) in &run[run.len() - marked..] {
                drawing.disc((*x, y.at(estimate.value)), 3.0, *colour);
            }
        }
        if let Some(target) = &self.target {
            for crossing in &target.crossings {
                let centre = (x.at(crossing.x), y.at(target.value));
                drawing.disc(centre, 5.5, Colour::INK);
                drawing.disc(centre, 3.5, Colour::PAPER);
            }
        }
        bottom
    }
}

impl Lines {
    fn place(&self, index: usize) -> f64 {
        self.x.numbers.as_ref().map_or(index as f64, |at| at[index])
    }

    /// The indices of the places that can be drawn, from left to right.
    fn order(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.x.len()).filter(|&i| self.place(i).is_finite()).collect();
        order.sort_by(|&a, &b| self.place(a).total_cmp(&self.place(b)));
        order
    }

    /// For each place, the strip of the frame that is nearer to it than to any other.
    fn spots(&self, x: Ruler, frame: Frame) -> Vec<(usize, Point, Point)> {
        let order = self.order();
        let between =
            |pair: &[usize]| x.at(f64::midpoint(self.place(pair[0]), self.place(pair[1])));
        let edges = [frame.left].into_iter().chain(order.windows(2).map(between));
        let edges: Vec<_> = edges.chain([frame.right]).collect();
        let strips = order.into_iter().zip(edges.windows(2));
        strips
            .map(|(index, edges)| (index, (edges[0], frame.top), (edges[1], frame.bottom)))
            .collect()
    }

    /// The unbroken stretches of every series, from left to right.
    fn runs(&self, x: Ruler) -> Vec<(Colour, Vec<(f64, PlottedValue)>)> {
        let order = self.order();
        let mut runs = Vec::new();
        for series in &self.series {
            for run in order.split(|&i| series.at(i).is_none()).filter(|run| !run.is_empty()) {
                let points = run.iter().filter_map(|&i| Some((x.at(self.place(i)), series.at(i)?)));
                runs.push((series.colour, points.collect()));
            }
        }
        runs
    }

    fn trace(&self, run: &[(f64, PlottedValue)], y: impl Fn(PlottedValue) -> f64) -> Vec<Point> {
        let mut points: Vec<Point> = Vec::with_capacity(run.len());
        for &(x, estimate) in run {
            let corner = points.last().filter(|_| self.steps).map(|&(_, held)| (x, held));
            points.extend(corner.into_iter().chain([(x, y(estimate))]));
        }
        points
    }
}

impl TargetLine {
    /// Names the dashed line, and leaves a lane below for the labels of the crossings.
    fn draw_key(&self, drawing: &mut Drawing, slot: Area) -> f64 {
        drawing.dashes((slot.left, slot.top), slot.left + 20.0, Colour::INK);
        let label = Font::LABEL.fit(&self.label, slot.width() - 28.0);
        drawing.text((slot.left + 28.0, slot.top), &label, Font::LABEL, Anchor::Start);
        slot.top + if self.crossings.is_empty() { 24.0 } else { 36.0 }
    }

    /// Draws the dashed line and labels the crossings: above the plot, or `below` it if crowded.
    fn draw_guides(
        &self,
        drawing: &mut Drawing,
        frame: Frame,
        (x, y): (Ruler, Ruler),
        below: Area,
    ) -> f64 {
        let (font, level) = (Font { bold: true, ..Font::LABEL }, y.at(self.value));
        drawing.dashes((frame.left, level), frame.right, Colour::INK);
        let spans: Vec<(f64, f64)> = (self.crossings.iter())
            .map(|crossing| {
                let half = font.width(&crossing.label) / 2.0;
                let middle = x.at(crossing.x).max(frame.left + half).min(frame.right - half);
                (middle - half, middle + half)
            })
            .collect();
        let fits = spans.iter().all(|&(left, _)| left >= below.left)
            && spans.windows(2).all(|pair| pair[0].1 + 8.0 <= pair[1].0);

        if fits {
            for (crossing, &(left, right)) in self.crossings.iter().zip(&spans) {
                let x = x.at(crossing.x);
                drawing.rule((x, frame.top - 4.0), (x, level), Colour::NEUTRAL);
                let at = (f64::midpoint(left, right), frame.top - 14.0);
                drawing.text(at, &crossing.label, font, Anchor::Middle);
            }
            return below.top;
        }
        let labels: Vec<&str> = self.crossings.iter().map(|at| at.label.as_str()).collect();
        let list = format!("Crossings, from left to right: {}", labels.join("; "));
        drawing.paragraph(Area { top: below.top + 8.0, ..below }, &list, Font::LABEL, 6)
    }
}
