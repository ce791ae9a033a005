//! Made-up data for every kind of chart.

use crate::render::chart::*;
use crate::render::percent::Points;

/// How large a gallery's data is, and what everything in it is called.
#[derive(Clone, Copy)]
pub(super) struct TestData {
    pub(super) count: usize,
    pub(super) name: fn(&str, usize) -> String,
    pub(super) value: fn(f64) -> f64,
}

pub(super) const EASY: TestData =
    TestData { count: 8, name: |kind, i| format!("{kind} {i}"), value: |p| p };
pub(super) const CROWDED: TestData = TestData {
    count: 200,
    name: |kind, i| format!("{kind} of the Most Worshipful Wardens of the Western March {i}"),
    ..EASY
};

impl TestData {
    fn name(self, kind: &str) -> String {
        (self.name)(kind, 1)
    }

    fn estimate(self, p: f64) -> PlottedValue {
        let (p, half) = ((self.value)(p), 0.03 * (p * (1.0 - p)).sqrt());
        PlottedValue { value: p, interval: Some((p - half, p + half)) }
    }

    /// An S-curve from near 0 to near 1.
    fn curve(self, index: usize, shift: f64) -> f64 {
        let x = 5.0 * (index as f64 / self.count as f64 - shift);
        0.5 + 0.5 * x / (1.0 + x * x).sqrt()
    }

    pub(super) fn troops(self) -> ChartAxis {
        ChartAxis::numbers(
            self.name("Troops"),
            (1..=self.count).map(|i| (self.value)(i as f64 * 2e3)),
        )
    }

    fn walls(self) -> ChartAxis {
        ChartAxis::categories(self.name("Walls"), (0..self.count).map(|i| (self.name)("Fort", i)))
    }

    pub(super) fn lines(self, x: ChartAxis, crossings: usize) -> Lines {
        let line = |n: usize| {
            let values =
                (0..self.count).map(|i| self.estimate(self.curve(i, 0.2 + 0.2 * n as f64)));
            Series::new((self.name)("Host", n), Colour::category(n), values)
        };
        let crossing =
            |n| MarkedCrossing { x: 6e3 + 4e3 * n as f64, label: (self.name)("Even at", n) };
        let target = (crossings > 0).then(|| TargetLine {
            value: 0.5,
            label: self.name("Target"),
            crossings: (0..crossings).map(crossing).collect(),
        });
        let (y_name, legend_title) = (self.name("Chance"), self.name("Army"));
        Lines {
            x,
            y_name,
            legend_title,
            series: (0..3).map(line).collect(),
            steps: crossings > 0,
            target,
        }
    }

    fn columns(self, x: ChartAxis, parts: usize, colour: fn(usize, usize) -> Colour) -> Columns {
        let part = |n: usize| {
            let edge = |i, n: usize| self.curve(i, n as f64 / parts as f64);
            let values = (0..self.count).map(|i| self.estimate(edge(i, n) - edge(i, n + 1)));
            Series::new((self.name)("Tier", n), colour(n, parts), values)
        };
        let (y_name, legend_title) = (self.name("Chance"), self.name("Damage"));
        Columns { x, y_name, legend_title, series: (0..parts).map(part).collect() }
    }

    pub(super) fn heatmap(self, scale: Scale) -> Heatmap {
        let cell = |i: usize| {
            let p = self.curve(i % self.count, (i / self.count) as f64 / self.count as f64);
            (i != 3).then(|| self.estimate(p))
        };
        let values = (0..self.count * self.count).map(cell).collect();
        Heatmap { x: self.troops(), y: self.walls(), scale, values }
    }

    fn risks(self) -> Bars {
        let bar = |i: usize| {
            let part = |(n, name): (usize, &str)| BarPart {
                name: name.into(),
                colour: Colour::severity(4 - 2 * n, 6),
                estimate: self.estimate(self.curve(i, 0.3 * n as f64) / 8.0),
            };
            let parts =
                ["Dead", "Captured", "Released"].into_iter().enumerate().map(part).collect();
            Bar { label: (self.name)("Ser", i), parts }
        };
        Bars { x_name: self.name("Chance"), bars: (0..self.count.min(128)).map(bar).collect() }
    }

    pub(super) fn tornado(self) -> Tornado {
        let change = |i: usize| TornadoBar {
            label: (self.name)("Dragon", i),
            points: Points::simulated((self.value)(self.curve(i, 0.5) - 0.5) / 3.0, 0.004),
            note: (self.name)("Worth", i),
        };
        let changes = (0..self.count.min(30)).map(change).collect();
        Tornado { x_name: self.name("Change"), baseline: self.name("Baseline"), changes }
    }

    fn bounds(self) -> Bounds {
        let row = |i: usize| {
            let value = self.estimate(self.curve(i, 0.5)).value;
            let mark =
                Mark { name: "Passed".into(), colour: Colour::GAIN, value, interval: [value; 2] };
            let figures = ["at least 30%", "12.34%", "56.78%"].map(String::from).into();
            Bounded {
                label: (self.name)("Target", i),
                range: [0.3, f64::INFINITY],
                mark,
                before: Some(0.1),
                figures,
            }
        };
        Bounds { rows: (0..self.count.min(30)).map(row).collect() }
    }

    pub(super) fn matrix(self) -> Matrix {
        let orders = Self { count: self.count.min(24), ..self };
        let cell = |i: usize| ((self.value)(i as f64 % 5.0 - 2.0), i.is_multiple_of(3));
        let cells = (0..orders.count * orders.count).map(cell).collect();
        Matrix { x: orders.walls(), y: orders.walls(), value_name: self.name("Payoff"), cells }
    }

    pub(super) fn panels<P: Clone>(self, count: usize, plot: P) -> Vec<Panel<P>> {
        (0..count).map(|i| Panel { title: (self.name)("Panel", i), plot: plot.clone() }).collect()
    }

    /// One chart of every kind.
    pub(super) fn gallery(self) -> Vec<Chart> {
        let odds = [(Colour::ATTACKER, 0.62), (Colour::DEFENDER, 0.38), (Colour::NEUTRAL, 0.0)];
        let odds = odds.map(|(colour, p)| Bar::whole(self.name("Side"), colour, self.estimate(p)));
        let leads = (0..self.count * self.count).map(|i| (self.value)(i as f64 % 3.0 - 1.0));
        let margin = |n, _| Colour::margin(n as f64 - 32.0, 32.0);
        let side = |n, _| [Colour::ATTACKER, Colour::DEFENDER][n];
        let tiers = self.columns(self.troops(), 6, Colour::severity);
        let plots = [
            Plot::Bars(Bars { x_name: self.name("Chance"), bars: odds.into() }),
            Plot::Lines(self.lines(self.walls(), 0)),
            Plot::Lines(self.lines(self.troops(), 2)),
            Plot::Heatmap(self.heatmap(Scale::Favour(leads.collect()))),
            Plot::Stacked(self.columns(self.walls(), 65, margin)),
            Plot::Grouped(self.columns(self.troops(), 2, side)),
            Plot::Tornado(self.tornado()),
            Plot::Bounds(self.bounds()),
            Plot::Matrix(self.matrix()),
            Plot::Panels(Panels::Stacked(self.panels(2, tiers.clone()))),
            Plot::Panels(Panels::Stacked(self.panels(5, tiers))),
            Plot::Panels(Panels::Heatmaps(
                self.panels(3, self.heatmap(Scale::Risk(self.name("Dead")))),
            )),
            Plot::Bars(self.risks()),
        ];
        plots.into_iter().map(|plot| self.chart(plot)).collect()
    }

    pub(super) fn chart(self, plot: Plot) -> Chart {
        let [title, subtitle, footnote] = ["Siege", "Part", "Seed"].map(|kind| self.name(kind));
        Chart { title, subtitle, footnote, plot }
    }
}
