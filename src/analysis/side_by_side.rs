//! One cell before and after a change: every figure, moved or not, and both on each chart.

use std::collections::BTreeSet;

use super::{Report, Subject};
use crate::engine::Odds;
use crate::metric::{Difference, Estimate, Fate, Metric, Scope, Side, Tier};
use crate::render::chart::{Chart, ChartAxis, Colour, Columns, Plot, Series};
use crate::render::percent::{Percent, Points};
use crate::render::table::{Column, Document, Table, TableCell};
use crate::render::{labels, method};
use crate::scenario::{Cell, Diagnostic};
use crate::text::words::{Word, heading};

/// Figures that are read together. Each metric has a short label, if it is to be on the chart.
struct Topic {
    key: String,
    title: String,
    x_name: &'static str,
    metrics: Vec<(Metric, Option<String>)>,
}

/// `names` are what to call the two. A chart has the title of the table that it draws.
pub(crate) fn side_by_side(
    cells: [(&Subject, Cell); 2],
    names: [&str; 2],
) -> Result<Report, Diagnostic> {
    let subject = cells[1].0;
    subject.evaluator.progress().expect(cells.len());
    let odds = cells.map(|(subject, cell)| subject.evaluator.odds(cell));
    subject.check_running()?;
    let rows = BTreeSet::from_iter(odds.iter().flat_map(|odds| odds.cell.battle.metrics()));
    let topics = topics(&Vec::from_iter(rows));
    let comparisons = topics.iter().map(|topic| topic.metrics.len()).sum();
    let chances = |metric: &Metric| {
        odds.each_ref().map(|odds| odds.estimate(metric).or_else(|| metric.where_undefined()))
    };
    let table = |key: &str, title: &str, metrics: &mut dyn Iterator<Item = &(Metric, _)>| {
        let mut table = Table::new(key, title, columns(names));
        for (metric, _) in metrics {
            let about = [metric.to_string(), labels::metric(&subject.scenario, metric)];
            let figures = figures(chances(metric), comparisons);
            table.push(about.map(TableCell::from).into_iter().chain(figures));
        }
        table
    };
    let tables = topics.iter().map(|it| table(&it.key, &it.title, &mut it.metrics.iter()));
    let all = table("figures", "", &mut topics.iter().flat_map(|topic| &topic.metrics));
    let documents = [tables.collect(), vec![all]].map(|tables| Document {
        tables,
        notes: methods(&odds, names),
        ..Document::default()
    });
    let charts = topics.iter().filter_map(|topic| topic.chart(names, chances));
    Ok(Report::new(documents, charts, subject.warnings()))
}

fn columns([before, after]: [&str; 2]) -> [Column; 6] {
    [
        Column::data_only("metric"),
        Column::shown_only("Result"),
        Column::new("a", before),
        Column::new("b", after),
        Column::new("change", "Change"),
        Column::data_only("margin"),
    ]
}

fn figures(chances: [Option<Estimate>; 2], comparisons: usize) -> [TableCell; 4] {
    let absent = || TableCell::Absent("does not apply".into());
    let [a, b] = chances.map(|chance| chance.map_or_else(absent, |it| Percent::from(it).into()));
    let change = chances[0].zip(chances[1]).map(|(a, b)| Difference::between(a, b, comparisons));
    let margin = change.and_then(|change| change.margin).map(TableCell::in_full);
    let change = change.map(|change| Points::from(change).into());
    [a, b, change.unwrap_or(TableCell::Empty), margin.unwrap_or(TableCell::Empty)]
}

fn methods(odds: &[Odds; 2], names: [&str; 2]) -> Vec<String> {
    match odds.each_ref().map(method::of_odds) {
        [before, after] if before == after => vec![after],
        both => names.iter().zip(both).map(|(name, method)| format!("{name}: {method}")).collect(),
    }
}

/// Wins, tiers, deaths and a war's timeline, and then the rest of the `rows`.
fn topics(rows: &[Metric]) -> Vec<Topic> {
    let is_war = rows.iter().any(|row| row.scope() == Scope::War);
    let topic = |key: &str, title: &str, x_name, named: Vec<(String, Option<String>)>| {
        let find = |(name, label): (String, _)| {
            Some((Metric::parse(&name).filter(|metric| metric.is_among(rows))?, label))
        };
        let metrics = named.into_iter().filter_map(find).collect();
        Topic { key: key.into(), title: title.into(), x_name, metrics }
    };
    let lengths = rows.iter().filter(|row| matches!(row, Metric::WarLength(_)));
    let each_battle = |name: &dyn Fn(i64) -> String| {
        lengths.clone().filter_map(Metric::count).map(|n| (name(n), Some(n.to_string()))).collect()
    };
    let tiers = |whose: &str, is_charted: bool| {
        let tier =
            |tier| (format!("{whose}.tier.{tier}.or_worse"), is_charted.then(|| heading(tier)));
        Tier::WORDS.iter().copied().map(tier).collect::<Vec<_>>()
    };
    let first = if is_war { " in the first battle" } else { "" };
    let mut topics = vec![
        topic("wins", "Who wins", "", wins(is_war)),
        topic("tiers", &format!("A defeat this bad or worse{first}"), "", tiers("either", true)),
        topic(
            "last_tiers",
            "A defeat this bad or worse in the last battle",
            "",
            tiers("war.either", true),
        ),
        topic("deaths", "Who dies", "", deaths(rows, is_war)),
        topic(
            "lengths",
            "How long the war goes on",
            "It lasts at least this many battles",
            each_battle(&|n| format!("war.length.{n}.or_more")),
        ),
    ];
    topics.extend(Side::WORDS.iter().map(|side| {
        let battles = each_battle(&|n| format!("war.battle.{n}.{side}.win"));
        topic(
            &format!("{side}_battles"),
            &format!("Battles that the {side} wins"),
            "Battle",
            battles,
        )
    }));
    let is_shown = |row: &Metric| topics.iter().flat_map(|it| &it.metrics).any(|it| it.0 == *row);
    let others = rows.iter().filter(|row| !is_shown(row)).map(|row| (row.to_string(), None));
    let others = Side::WORDS.iter().flat_map(|side| tiers(side, false)).chain(others).collect();
    topics.push(topic("others", "Every other figure", "", others));
    topics
}

fn wins(is_war: bool) -> Vec<(String, Option<String>)> {
    let war = ["war.attacker.win", "war.defender.win", "war.undecided"].map(|name| (name, true));
    let battle = ["attacker.win", "defender.win", "draw"].map(|name| (name, !is_war));
    let labels = ["Attacker", "Defender", "Neither"].into_iter().cycle();
    let wins = war.into_iter().chain(battle).chain([("refights.1.or_more", false)]).zip(labels);
    wins.map(|((name, is_charted), label)| (name.into(), is_charted.then(|| label.into())))
        .collect()
}

/// Each named character's death: in a war, by its end.
fn deaths(rows: &[Metric], is_war: bool) -> Vec<(String, Option<String>)> {
    let death = |row: &Metric| match row {
        Metric::WarNpc(_, name, Fate::Dead) => Some((row.to_string(), Some(name.to_string()))),
        Metric::Npc(_, name, Fate::Dead) | Metric::Player(_, name, Fate::Dead) if !is_war => {
            Some((row.to_string(), Some(name.to_string())))
        }
        _ => None,
    };
    rows.iter().filter_map(death).collect()
}

impl Topic {
    fn chart(
        &self,
        names: [&str; 2],
        chances: impl Fn(&Metric) -> [Option<Estimate>; 2],
    ) -> Option<Chart> {
        let charted =
            self.metrics.iter().filter_map(|(it, label)| Some((chances(it), label.as_ref()?)));
        let (chances, labels): (Vec<_>, Vec<_>) = charted.unzip();
        let series = |which: usize, colour| {
            Series::new(
                names[which],
                colour,
                chances.iter().map(|both| both[which].map(Into::into)),
            )
        };
        let columns = Columns {
            x: ChartAxis::categories(self.x_name, labels),
            y_name: "Chance".into(),
            legend_title: String::new(),
            series: vec![series(0, Colour::NEUTRAL), series(1, Colour::GAIN)],
        };
        let (title, plot) = (self.title.clone(), Plot::Grouped(columns));
        let (subtitle, footnote) = Default::default();
        (!chances.is_empty()).then_some(Chart { title, subtitle, footnote, plot })
    }
}
