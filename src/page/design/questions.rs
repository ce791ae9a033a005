//! The commands' analyses, asked about a book.

use super::answer::{Answer, Offer, OfferedAction};
use super::book::{Book, Library, cell_at};
use super::changes::{Assignment, edit_in_words};
use super::controls::ControlRange;
use super::news::News;
use crate::analysis::{self, BestSoFar, Report, Subject, Terms, Tuning};
use crate::page::message::Refusal;
use crate::scenario::{Axis, Cell, Diagnostic, Loader, Scenario};
use crate::setting::Problem;

/// How many times as far a thorough search goes.
const FARTHER: u64 = 10;

/// `label` is what the page calls the baseline.
pub(super) fn compare(
    library: &Library,
    baseline: Book,
    label: String,
    whole_book: bool,
) -> Result<Answer, Refusal> {
    let baseline = library.beside(baseline)?;
    let pair = |file: &str| -> Result<_, Refusal> {
        let before = baseline.subject(baseline.entry(file)?).map_err(|it| it.about(&label))?;
        Ok([before, library.subject(library.entry(file)?)?])
    };
    if whole_book {
        library.battle()?;
        let pairs =
            library.battles().map(|entry| pair(&entry.file)).collect::<Result<Vec<_>, _>>()?;
        return answer(analysis::compare::many("the book", &pairs, &Terms::default()));
    }
    let [before, after] = pair(&library.battle()?.file)?;
    let cell = library.cell(&after.scenario);
    let earlier = same_cell(&before.scenario, &after.scenario, &cell);
    answer(analysis::side_by_side([(&before, earlier), (&after, cell)], [&label, "Now"]))
}

/// The cell of `earlier` with the same values as `cell` of `now`, on the axes that they share.
fn same_cell(earlier: &Scenario, now: &Scenario, cell: &Cell) -> Cell {
    let position = |(index, axis): (usize, &Axis)| {
        let mut axes = now.axes().iter().zip(&cell.indices);
        let shared = axes.find(|(other, _)| other.heading() == axis.heading());
        let label = shared.map(|(other, &position)| other.label(position));
        let same = (0..axis.len()).find(|&position| Some(axis.label(position)) == label);
        same.or(cell.indices.get(index).copied()).unwrap_or(0)
    };
    cell_at(earlier, &Vec::from_iter(earlier.axes().iter().enumerate().map(position)))
}

pub(super) fn review(library: &Library, thorough: bool) -> Result<Answer, Refusal> {
    let subject = library.subject_in_view()?;
    let report = analysis::review(&subject, thorough).map_err(refusal)?;
    let offer = |remedy: &analysis::Remedy| {
        let words = remedy.edits.iter().map(|edit| edit_in_words(subject.scenario.keys(), edit));
        let (changes, words) = (Assignment::all(&remedy.edits), Vec::from_iter(words).join("; "));
        let action = OfferedAction::Apply { changes, words };
        Offer { table: remedy.table.into(), row: remedy.row, action }
    };
    Ok(Answer::of(&report, report.remedies.iter().map(offer).collect()))
}

pub(super) fn orders(library: &Library) -> Result<Answer, Refusal> {
    answer(analysis::orders(&library.subject_in_view()?))
}

pub(super) fn tune(
    library: &Library,
    vary: Vec<ControlRange>,
    thorough: bool,
) -> Result<Answer, Refusal> {
    let in_view = library.subject_in_view()?.scenario;
    // The edition that is found is for the game of the battle in view.
    let is_its_game =
        |subject: &Subject| subject.scenario.game().system() == in_view.game().system();
    let mut subjects: Vec<_> =
        library.battles().map(|it| library.subject(it)).collect::<Result<_, _>>()?;
    subjects.retain(is_its_game);
    if subjects.iter().all(|subject| subject.scenario.expectations().is_empty()) {
        return Err(Problem::new("there is nothing to tune for").help("add a target first").into());
    }
    let vary: Vec<_> = vary.iter().map(ControlRange::to_vary).collect();
    let on_best = |best: &BestSoFar| {
        let changes = best.changes.iter().map(|edit| edit_in_words(in_view.keys(), edit)).collect();
        let (edition, met, targets) = (best.edition.clone(), best.met, best.targets);
        library.reporter.tell(&News::Best { edition, changes, met, targets });
    };
    let reload = |subject: &Subject, assignments: &[String]| {
        let loader = library.loader(Some(subject.scenario.game()));
        assignments.iter().fold(loader, Loader::set).load(&subject.file)
    };
    let usual = Tuning::of(&vary);
    let tuning = Tuning {
        tries: usual.tries * if thorough { FARTHER } else { 1 },
        extends: library.edition_for(Some(in_view.game())).map(|edition| edition.file.clone()),
        on_best: &on_best,
        reload: &reload,
        ..usual
    };
    let report = analysis::tune(&subjects, &tuning);
    let report = report.map_err(|error| Refusal::for_form(&error, in_view.keys()))?;
    Ok(Answer::of(&report, Vec::new()))
}

fn answer(report: Result<Report, Diagnostic>) -> Result<Answer, Refusal> {
    Ok(Answer::of(&report.map_err(refusal)?, Vec::new()))
}

fn refusal(error: Diagnostic) -> Refusal {
    Refusal::in_book(&error)
}
