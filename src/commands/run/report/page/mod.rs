//! `report.html` and a batch's `index.html`: pages that need no other file and no network.

use std::io;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior, Value, context, escape_formatter};
use serde::Serialize;

use super::{REPORT, Summary, expectations};
use crate::text::escape::visible;
use crate::text::words::grouped;

/// The page that lists a batch, beside its scenarios' folders.
pub(crate) const INDEX: &str = "index.html";

/// One scenario of a batch.
#[derive(Serialize)]
pub(crate) struct Entry {
    name: String,
    /// `None` if it could not be run.
    folder: Option<String>,
    headline: String,
    notes: Vec<String>,
}

impl Entry {
    pub(crate) fn done(summary: &Summary<'_>, folder: &str) -> Self {
        let record = summary.digest.record;
        let mut notes = vec![format!("{}.", record.scenario.game().title())];
        notes.extend(record.basis().into_iter().chain(expectations::tally(&summary.standings)));
        let (name, headline) = (record.scenario.name(), summary.digest.headline());
        Self { name, folder: Some(folder.into()), headline, notes }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.folder.is_some()
    }

    /// The cause stays off the page, since it may hold a path of this machine.
    pub(crate) fn failed(file_name: String) -> Self {
        let headline = "Not run. Run this file alone to see why.".into();
        Self { name: file_name, folder: None, headline, notes: Vec::new() }
    }
}

pub(crate) fn index(entries: &[Entry]) -> io::Result<String> {
    let page = context! { title => "Scenarios", entries => Serde(entries), report => REPORT };
    render(include_str!("index.html"), page)
}

/// `charts` are whole `<svg>` elements.
pub(super) fn report(summary: &Summary<'_>, charts: Vec<String>) -> io::Result<String> {
    let Summary { digest, standings } = summary;
    let (record, scenario) = (digest.record, digest.record.scenario);
    let [listed, cells] = [digest.rows.len(), scenario.cell_count()].map(|n| grouped(n as u64));
    let page = context! {
        title => scenario.name(),
        game => scenario.game().title(),
        headline => digest.headline(),
        ends => digest.ends(),
        basis => record.basis().join(" "),
        charts => charts.into_iter().map(Value::from_safe_string).collect::<Vec<_>>(),
        is_grid => scenario.cell_count() > 1,
        first => Serde(&digest.first),
        first_cell => digest.rows.first().map(|row| digest.describe(&row.places)),
        table => Serde(digest.table(true).view()),
        listed,
        cells,
        tally => expectations::tally(standings),
        expectations => Serde(expectations::table(digest, standings).view()),
        readings => Serde(&record.readings),
        options => record.options(),
        toml => Serde(blocks(&record.toml())),
        script => Value::from_safe_string(include_str!("sort.js").into()),
    };
    render(include_str!("report.html"), page)
}

/// The lines of each table of a scenario file.
fn blocks(toml: &str) -> Vec<Vec<&str>> {
    toml.split("\n\n").map(|block| block.lines().collect()).collect()
}

fn render(template: &'static str, page: Value) -> io::Result<String> {
    let render = || {
        let mut pages = Environment::new();
        let mut syntax = SyntaxConfig::builder();
        pages.set_syntax(syntax.trim_blocks(true).lstrip_blocks(true).build()?);
        pages.set_undefined_behavior(UndefinedBehavior::Strict);
        // Escaping stops markup, but not characters that hide or reorder text.
        pages.set_formatter(|out, state, value| match value.as_str() {
            Some(text) if !value.is_safe() => escape_formatter(out, state, &visible(text).into()),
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
