//! `report.html` and a batch's `index.html`: pages that need no other file and no network.

mod explorer;

use std::io::{self, Write};

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior, Value, context, escape_formatter};
use rayon::prelude::*;

use super::Summary;
use super::charts::NamedChart;
use super::index::IndexRow;
use super::labels::{describe_cell, varying};
use crate::render::chart::Medium;
use crate::render::outlook::{Outlook, Timeline};
use crate::store::Staging;
use crate::text::direction::isolated;
use crate::text::escape::{visible, xml};
use crate::text::words::grouped;

/// The page for people, within a scenario's folder.
pub(super) const REPORT: &str = "report.html";
/// The page that lists a batch, beside its scenarios' folders.
pub(super) const INDEX: &str = "index.html";

/// What tells our pages from other people's.
pub(super) const MARK: &str = "<footer>Made by warodds ";

/// The cells that are listed for a reader whose viewer runs no script.
const ROWS_WITHOUT_SCRIPT: usize = 200;
/// The modules of the report's script, each after those that it imports.
const SCRIPT: [&str; 8] = [
    include_str!("../../../../page/src/dom.js"),
    include_str!("address.js"),
    include_str!("controls.js"),
    include_str!("grid.js"),
    include_str!("filters.js"),
    include_str!("chart.js"),
    include_str!("table.js"),
    include_str!("report.js"),
];

pub(super) fn index(entries: &[IndexRow]) -> io::Result<String> {
    let page = context! { title => "Scenarios", entries => Serde(entries), report => REPORT };
    render(include_str!("index.html"), page)
}

pub(super) fn write_report(
    summary: &Summary<'_>,
    charts: &[NamedChart],
    has_index: bool,
    folder: &Staging,
) -> io::Result<()> {
    let page = report(summary, charts, has_index)?;
    // The grid can run to megabytes, so it goes straight to the file, after all that is seen.
    let (content, end) = page.split_at(page.rfind("</body>").unwrap_or(page.len()));
    let mut file = folder.create(REPORT)?;
    file.write_all(content.as_bytes())?;
    if summary.record.scenario.cell_count() > 1 {
        explorer::write(summary, &mut file)?;
    }
    // The modules become one, in which each finds what it imports.
    let lines = SCRIPT.iter().flat_map(|module| module.lines());
    let is_import = |line: &&str| line.starts_with("import ") || line.starts_with("/** @import ");
    let script: Vec<_> = lines.filter(|line| !is_import(line)).collect();
    write!(file, "<script type=\"module\">\n{}\n</script>\n{end}", script.join("\n"))?;
    Ok(file.finish()?)
}

fn report(summary: &Summary<'_>, charts: &[NamedChart], has_index: bool) -> io::Result<String> {
    let Summary { record, first, findings, figures, targets, .. } = summary;
    let scenario = record.scenario;
    let figure = |NamedChart { chart, .. }: &NamedChart| {
        let [page, phone] =
            [chart.printable_svg(), chart.svg(Medium::Phone)].map(Value::from_safe_string);
        context! { title => &chart.title, page, phone }
    };
    let charts: Vec<_> = charts.par_iter().map(figure).collect();
    let is_grid = scenario.cell_count() > 1;
    let page = context! {
        title => scenario.name(),
        game => scenario.game().title(),
        edition => scenario.edition_name(),
        index => has_index.then_some(INDEX),
        setting => [record.armies(), record.varies(), record.changes()].into_iter().flatten().collect::<Vec<_>>(),
        headline => summary.headline(),
        warnings => summary.warnings(),
        ends => findings.ends(),
        findings => findings.sentences(),
        basis => record.basis(),
        charts,
        is_grid,
        // Panels of many heatmaps would push the explorer out of sight.
        leading_charts => usize::from(varying(scenario).len() <= 2),
        first => Serde(Outlook::of(first)),
        timeline => Serde(Timeline::of(first.rows()).table().view()),
        table => Serde(summary.table(summary.main_columns().collect(), ROWS_WITHOUT_SCRIPT).view()),
        axes => scenario.axes().len(),
        cells => grouped(scenario.cell_count() as u64),
        listed => grouped(scenario.cell_count().min(ROWS_WITHOUT_SCRIPT) as u64),
        kept => grouped(figures.cells as u64),
        last_kept => describe_cell(scenario, &scenario.cell(figures.cells - 1).indices),
        is_abridged => figures.is_abridged,
        tally => targets.tally(),
        targets => Serde(targets.table().view()),
        readings => Serde(&record.readings),
        options => record.options(),
        sources => Serde(record.sources().into_iter().map(source).collect::<Vec<_>>()),
    };
    render(include_str!("report.html"), page)
}

/// A file that the report holds: its name, its lines, and its text exactly, as HTML.
fn source((name, text): (&str, String)) -> (String, usize, String) {
    let mut html = String::new();
    for c in text.chars() {
        let mut bytes = [0; 4];
        let letter = &*c.encode_utf8(&mut bytes);
        match c {
            '\n' | ' '..='~' if !"<>&".contains(c) => html.push(c),
            // What other text would show spelled out must here come back as it was.
            _ if visible(letter) != letter => html += &format!("&#{};", u32::from(c)),
            _ => html += &xml(letter),
        }
    }
    (name.into(), text.lines().count(), html)
}

fn render(template: &'static str, page: Value) -> io::Result<String> {
    let render = || {
        let mut pages = Environment::new();
        let mut syntax = SyntaxConfig::builder();
        pages.set_syntax(syntax.trim_blocks(true).lstrip_blocks(true).build()?);
        pages.set_undefined_behavior(UndefinedBehavior::Strict);
        // Escaping stops markup, but not characters that hide or reorder text.
        pages.set_formatter(|out, state, value| match value.as_str() {
            Some(text) if !value.is_safe() => {
                escape_formatter(out, state, &isolated(&visible(text)).as_ref().into())
            }
            _ => escape_formatter(out, state, value),
        });
        pages.add_global("style", Value::from_safe_string(include_str!("style.css").into()));
        pages.add_global("version", env!("CARGO_PKG_VERSION"));
        // A name that ends in `.html` is what turns escaping on.
        pages.add_template("frame.html", include_str!("frame.html"))?;
        pages.render_named_str("page.html", template, page)
    };
    // A checkout with Windows line endings must give the same bytes as any other.
    render().map(|page| page.replace('\r', "") + "\n").map_err(io::Error::other)
}
