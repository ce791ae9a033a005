//! What `tune` found, as a document and a chart. `docs/reference.md` defines the columns.

use super::edition::EditionBase;
use super::search::{SearchResult, Space};
use super::varied::{VariedKey, VariedKeys};
use crate::analysis::check::{Check, Checked};
use crate::analysis::{Report, Subject};
use crate::engine::targets::Standing;
use crate::games::Edit;
use crate::render::chart::{Bounds, Chart, Plot};
use crate::render::table::{Column, Document, Table, TableCell};
use crate::render::target::{bounds, label, title, value, value_cell};
use crate::setting::Value;
use crate::text::escape::set_option;
use crate::text::path::Path;
use crate::text::words::{Word, counted, grouped};

#[derive(Debug)]
pub(super) struct TuneReport<'a> {
    pub(super) keys: &'a VariedKeys,
    pub(super) space: Space,
    pub(super) outcome: SearchResult,
    /// Those of the answer, or else of the nearest miss.
    pub(super) changes: Vec<RuleChange<'a>>,
    pub(super) before: &'a Check,
    pub(super) after: Check,
}

#[derive(Debug)]
pub(super) struct RuleChange<'a> {
    pub(super) key: &'a VariedKey,
    pub(super) value: &'a Value,
    /// The indices of the targets that it meets, or else of those that it brings nearer.
    pub(super) serves: Vec<usize>,
}

impl RuleChange<'_> {
    pub(super) fn edit(&self) -> Edit {
        Edit { path: self.key.stored_at.clone(), value: Some(self.value.clone()) }
    }
}

impl TuneReport<'_> {
    pub(super) fn report(&self, base: &EditionBase) -> Report {
        let mut summary = self.for_people();
        summary.notes.extend(base.notes());
        let mut data = summary.clone();
        data.tables.push(self.search());
        let in_words = self.targets_in_words();
        let edition = base.text(&self.changes, |target| in_words[target].clone());
        Report {
            passed: self.has_an_answer(),
            edition: Some(edition),
            ..Report::new([summary, data], [self.chart()], self.before.warnings())
        }
        .partial_if(self.outcome.was_stopped)
    }

    fn has_an_answer(&self) -> bool {
        !self.outcome.answers.is_empty()
    }

    fn for_people(&self) -> Document {
        let paragraphs = [self.summary(), self.extent()].into_iter().chain(self.conflicts());
        Document {
            title: self.title(),
            paragraphs: paragraphs.collect(),
            tables: vec![self.changes_table(), self.targets_table(), self.runners_up()],
            notes: self.notes(),
            ..Document::default()
        }
    }

    fn chart(&self) -> Chart {
        let row = |(file, before, after): (_, &Standing, _)| {
            let (mut row, before) = (self.after.chart_row(file, after), before.worst().measurement);
            row.figures.insert(1, value(&after.expectation, before));
            row.before = Some(before.value);
            row
        };
        let changes: Vec<_> = self
            .changes
            .iter()
            .map(|change| format!("{}: {}", change.key.label, change.value))
            .collect();
        let stop = if changes.is_empty() { "" } else { "." };
        let rows = self.targets().map(row).collect();
        Chart {
            title: self.title(),
            subtitle: format!("{} {}{stop}", self.summary(), changes.join("; ")),
            footnote: self.after.method().unwrap_or_default(),
            plot: Plot::Bounds(Bounds { rows }),
        }
    }

    /// Each target in words, with its bounds.
    fn targets_in_words(&self) -> Vec<String> {
        let words = |(file, standing): (&Checked, &Standing)| {
            let expectation = &standing.expectation;
            format!("{} ({})", label(&file.subject.scenario, expectation), bounds(expectation))
        };
        self.before.standings().map(words).collect()
    }

    /// Each target's file, and how it stands before and after.
    fn targets(&self) -> impl Iterator<Item = (&Checked, &Standing, &Standing)> {
        let pairs = self.before.standings().zip(self.after.standings());
        pairs.map(|((_, before), (file, after))| (file, before, after))
    }

    fn title(&self) -> String {
        if self.has_an_answer() { "Tuned rules" } else { "The nearest miss" }.into()
    }

    fn summary(&self) -> String {
        let all = self.before.judged();
        let [before, after] = [self.before, &self.after].map(|report| all - report.unmet());
        let changes = counted(self.changes.len() as u64, "change", "changes");
        match (self.has_an_answer(), self.changes.is_empty()) {
            (true, true) => "Every target holds as the rules stand.".into(),
            (true, false) => {
                format!("Every target holds with {changes}, where {before} of {all} held before.")
            }
            (false, true) => format!(
                "No edition was found that meets every target. The rules as they stand come \
                 nearest, and meet {before} of {all}."
            ),
            (false, false) => format!(
                "No edition was found that meets every target. The nearest, with {changes}, meets \
                 {after} of {all}, where the rules as they stand meet {before}."
            ),
        }
    }

    /// How much of what could be tried was tried.
    fn extent(&self) -> String {
        let Self { outcome, space, .. } = self;
        let all = match space.len() {
            u64::MAX => "over 18 billion billion editions".into(),
            all => counted(all, "edition", "editions"),
        };
        match (outcome.is_complete(space), self.has_an_answer()) {
            (true, true) => {
                format!(
                    "The search was complete: of {all}, none does with fewer or smaller changes."
                )
            }
            (true, false) => format!("The search was complete: it ruled out {all}."),
            _ if outcome.was_stopped => format!("The search of {all} was not complete."),
            (false, has_an_answer) => format!(
                "The search was not complete: of {all}, it tried the {} with at most {}, then went \
                 step by step through {}. So {} may exist; --tries or --complete looks further.",
                grouped(space.count_up_to(outcome.swept)),
                counted(outcome.swept as u64, "change", "changes"),
                grouped(outcome.measured as u64),
                if has_an_answer { "a simpler answer" } else { "an answer" },
            ),
        }
    }

    fn conflicts(&self) -> impl Iterator<Item = String> {
        let measured = self.outcome.measured as u64;
        let among = match measured == self.space.len() {
            true => "no edition".into(),
            false => format!("none of the {} editions held to every target", grouped(measured)),
        };
        let in_words = self.targets_in_words();
        self.outcome.conflicts.iter().map(move |targets| {
            let words: Vec<_> = targets.iter().map(|&one| &*in_words[one]).collect();
            match &words[..] {
                [only] => format!("Out of reach, since {among} meets it: {only}."),
                _ => format!(
                    "These pull against each other, since {among} meets them together: {}.",
                    words.join("; ")
                ),
            }
        })
    }

    fn notes(&self) -> Vec<String> {
        let to_try = self.nearest_miss().map(|options| format!("To try it, add: {options}"));
        let mut notes = Vec::from_iter(to_try.into_iter().chain(self.after.method()));
        notes.extend(
            self.before
                .edition()
                .map(|edition| format!("The changes are to the edition {edition}.")),
        );
        let others = self.before.files.iter().map(|file| &file.subject);
        let others = others.filter(|subject| !self.keys.applies_to(&subject.scenario));
        let left =
            |one: &Subject| format!("{} is of the other system, and is left as it is.", one.file);
        notes.extend(others.map(left));
        notes
    }

    /// With no answer, the options that give any command the nearest miss.
    fn nearest_miss(&self) -> Option<String> {
        let option =
            |change: &RuleChange| set_option(&format!("{}={}", change.key.path, change.value));
        let options: Vec<_> = self.changes.iter().map(option).collect();
        (!self.has_an_answer() && !options.is_empty()).then(|| options.join(" "))
    }

    fn changes_table(&self) -> Table {
        let columns = [
            Column::new("path", "Key"),
            Column::new("before", "Before"),
            Column::new("after", "After"),
            Column::new("serves", "Serves targets"),
        ];
        let mut table = Table::new("changes", "Changes", columns);
        for RuleChange { key, value, serves } in &self.changes {
            let before = match &key.now[..] {
                [None] => TableCell::Absent(key.now_in_words()),
                _ => key.now_in_words().into(),
            };
            table.push([
                key.path.to_string().into(),
                before,
                value.to_string().into(),
                listed(serves).into(),
            ]);
        }
        table
    }

    fn targets_table(&self) -> Table {
        let columns = [
            Column::new("target", "No."),
            Column::data_only("file"),
            Column::data_only("expectation"),
            Column::shown_only("Target"),
            Column::data_only("min"),
            Column::data_only("max"),
            Column::new("bounds", "Bounds"),
            Column::new("before", "Before"),
            Column::new("verdict_before", "Verdict"),
            Column::new("after", "After"),
            Column::new("verdict_after", "Verdict"),
        ];
        let mut table = Table::new("targets", "Targets, in the worst cell or on average", columns);
        for (number, (file, before, after)) in (1..).zip(self.targets()) {
            let expectation = &before.expectation;
            let bound = |bound: Option<f64>| bound.map_or(TableCell::Empty, TableCell::in_full);
            let about = [
                TableCell::Integer(number),
                file.subject.file.as_str().into(),
                title(expectation).into(),
                self.after.label(file, after).into(),
                bound(expectation.min),
                bound(expectation.max),
                bounds(expectation).into(),
            ];
            let stands = |standing: &Standing| {
                [
                    value_cell(expectation, standing.worst().measurement),
                    standing.verdict().word().into(),
                ]
            };
            table.push(about.into_iter().chain(stands(before)).chain(stands(after)));
        }
        table
    }

    fn runners_up(&self) -> Table {
        let columns = [
            Column::new("count", "Changes"),
            Column::data_only("changes"),
            Column::shown_only("Keys under rules").wrapped_at(90),
        ];
        let mut table = Table::new("runners_up", "Runners-up", columns);
        for candidate in self.outcome.answers.iter().skip(1) {
            let list = |skipped: usize| {
                let change = |(_, key, value): (_, &VariedKey, &Value)| {
                    let path: Path = key.path.steps()[skipped..].iter().cloned().collect();
                    format!("{path} = {value}")
                };
                self.keys.changes(candidate).map(change).collect::<Vec<_>>().join(", ")
            };
            let count = TableCell::Integer(candidate.change_count() as i64);
            table.push([count, list(0).into(), list(1).into()]);
        }
        table
    }

    /// For programs alone, what the paragraphs say.
    fn search(&self) -> Table {
        let columns =
            ["found", "complete", "editions", "swept_changes", "measured", "conflicts", "nearest"];
        let mut table = Table::new("search", "", columns.map(Column::data_only));
        let Self { outcome, space, .. } = self;
        let conflicts = outcome.conflicts.iter().map(|targets| listed(targets));
        table.push([
            TableCell::Flag(self.has_an_answer()),
            TableCell::Flag(outcome.is_complete(space)),
            i64::try_from(space.len()).map_or(TableCell::Empty, TableCell::Integer),
            TableCell::Integer(outcome.swept as i64),
            TableCell::Integer(outcome.measured as i64),
            conflicts.collect::<Vec<_>>().join("; ").into(),
            self.nearest_miss().map_or(TableCell::Empty, TableCell::from),
        ]);
        table
    }
}

/// Targets by their numbers from 1.
fn listed(targets: &[usize]) -> String {
    targets.iter().map(|target| (target + 1).to_string()).collect::<Vec<_>>().join(", ")
}
