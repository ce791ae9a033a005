//! The whole book's targets, each met or missed.

use super::answer::{Answer, Offer, OfferedAction, Tally};
use super::book::Library;
use super::target::TypedTarget;
use crate::analysis::{Report, Subject};
use crate::engine::targets::{self, Standing, Verdict};
use crate::page::message::Refusal;
use crate::render::table::{Column, Document, Table, TableCell};
use crate::render::{labels, target};
use crate::scenario::{Diagnostic, Expectation};
use crate::text::words::Word;

/// A battle or a target that cannot be judged says so, and the others are judged all the same.
pub(super) fn judge(library: &Library) -> Result<Answer, Refusal> {
    let (mut summary, mut all) = (Document::default(), Table::new("targets", "", columns()));
    let (mut offers, mut tally) = (Vec::new(), Tally::default());
    for entry in library.entries.iter().filter(|it| it.is_battle() || it.outline.is_err()) {
        let Ok(subject) = library.subject(entry) else {
            summary.warnings.push(format!("{} has a fault, and is not judged.", entry.file));
            tally.faulty_files += 1;
            continue;
        };
        let Subject { file, scenario, evaluator } = &subject;
        let standings = targets::judge(scenario, evaluator, None);
        let mut table = Table::new(file, scenario.name(), columns());
        for (index, (target, standing)) in scenario.expectations().iter().zip(standings).enumerate()
        {
            tally.all += 1;
            tally.met +=
                usize::from(standing.as_ref().is_ok_and(|it| it.verdict() == Verdict::Passed));
            let row = row(&subject, target, &standing);
            table.push(row.clone());
            all.push(row);
            let target = TypedTarget::of(target).into();
            let action = OfferedAction::EditTarget { file: file.clone(), index, target };
            offers.push(Offer { table: file.clone(), row: index, action });
        }
        summary.tables.push(table);
    }
    library.work.spend(0)?;
    let data = Document { tables: vec![all], ..Document::default() };
    let report = Report { passed: tally.met == tally.all, ..Report::new([summary, data], [], []) };
    Ok(Answer::of(&report, offers).with_tally(tally))
}

fn columns() -> [Column; 8] {
    [
        Column::data_only("file"),
        Column::data_only("verdict"),
        Column::shown_only("Standing"),
        Column::new("target", "Target"),
        Column::new("bounds", "Should be"),
        Column::new("value", "Is"),
        Column::data_only("margin"),
        Column::shown_only("Where"),
    ]
}

fn row(
    Subject { file, scenario, .. }: &Subject,
    of: &Expectation,
    standing: &Result<Standing, Diagnostic>,
) -> Vec<TableCell> {
    let verdict = standing.as_ref().map(Standing::verdict);
    let in_words = match verdict {
        Ok(Verdict::Passed) => "Met",
        Ok(Verdict::Failed) => "Missed",
        Ok(Verdict::Undecided) => "Too close to call",
        Err(_) => "Does not fit",
    };
    let found = match standing {
        Err(fault) => [TableCell::Empty, TableCell::Empty, fault.cause().into()],
        Ok(standing) => {
            let (worst, is_of_many) = (standing.worst(), standing.cells() > 1);
            let cell = |index| labels::cell(scenario, &scenario.cell(index).indices, |_| true);
            let position = match worst.cell.map(cell) {
                None if is_of_many => "On average".into(),
                Some(Some(cell)) if is_of_many => format!("At worst ({cell})"),
                cell => cell.flatten().unwrap_or_default(),
            };
            let margin = worst.measurement.margin().map_or(TableCell::Empty, TableCell::in_full);
            [target::value_cell(of, worst.measurement), margin, position.into()]
        }
    };
    let verdict = verdict.map_or("error", Verdict::word);
    let about = [file, verdict, in_words, &target::label(scenario, of), &target::bounds(of)];
    about.into_iter().map(TableCell::from).chain(found).collect()
}
