//! One side of a comparison.

use rayon::prelude::*;

use crate::analysis::Subject;
use crate::games::Game;
use crate::metric::{Estimate, Metric};
use crate::setting::{Key, Problem, Value, ValueTable};
use crate::text::path::Path;

/// One cell's results, with no metric twice.
pub(crate) type Rows = Vec<(Metric, Estimate)>;

/// Where one side of a comparison came from.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) path: String,
    pub(crate) edition: Option<String>,
    pub(crate) seed: u64,
    /// The release that saved it, if it is a folder.
    pub(crate) saved_by: Option<String>,
}

/// A grid of odds, whose cells can be had in any order: a scenario, or a saved run.
pub(crate) trait OddsGrid: Sync {
    fn source(&self) -> Source;

    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether [`Self::rows`] has stopped giving true odds.
    fn is_stopped(&self) -> bool {
        false
    }

    fn game(&self) -> &'static dyn Game;

    fn keys(&self) -> &Key {
        self.game().keys()
    }

    /// Every value in force outside the grid, defaults included, and those of its named axes.
    fn settings(&self) -> ValueTable;

    /// The heading of each value that varies between cells.
    fn columns(&self) -> Vec<String>;

    fn cell_count(&self) -> usize;

    /// The rows of all its cells together.
    fn result_count(&self) -> usize;

    /// A cell's value under each of [`Self::columns`].
    fn labels(&self, cell: usize) -> Vec<String>;

    fn rows(&self, cell: usize) -> Result<Rows, Problem>;

    /// Hears how many cells' rows are about to be asked for.
    fn expect(&self, _cells: usize) {}

    /// How far an exact chance may have been rounded since it was worked out.
    fn rounding(&self) -> f64 {
        0.0
    }
}

/// Adds what each choice of a named axis sets at one path, so that a change to it shows as an input.
pub(crate) fn add_choices(
    settings: &mut ValueTable,
    (axis, labels): (&str, &[String]),
    (path, values): (&str, &[Option<Value>]),
) {
    for (label, value) in labels.iter().zip(values) {
        if let Some(value) = value.as_ref().filter(|value| value.as_table().is_none()) {
            settings.set(&Path::of(&["axes", axis, label, path]), value);
        }
    }
}

impl OddsGrid for Subject {
    fn source(&self) -> Source {
        let (edition, seed) = (self.scenario.edition_name(), self.evaluator.engine().seed);
        Source { path: self.file.clone(), edition, seed, saved_by: None }
    }

    fn warnings(&self) -> Vec<String> {
        Subject::warnings(self).collect()
    }

    fn is_stopped(&self) -> bool {
        self.evaluator.is_stopped()
    }

    fn game(&self) -> &'static dyn Game {
        self.scenario.game()
    }

    fn keys(&self) -> &Key {
        self.scenario.keys()
    }

    fn settings(&self) -> ValueTable {
        let mut settings = self.scenario.resolved();
        for axis in self.scenario.axes() {
            let (Some(name), Some(labels)) = (&axis.name, &axis.names) else { continue };
            for column in &axis.columns {
                add_choices(
                    &mut settings,
                    (name, labels),
                    (&column.path.to_string(), &column.values),
                );
            }
        }
        settings
    }

    fn expect(&self, cells: usize) {
        self.evaluator.progress().expect(cells);
    }

    fn columns(&self) -> Vec<String> {
        self.scenario.columns()
    }

    fn cell_count(&self) -> usize {
        self.scenario.cell_count()
    }

    fn result_count(&self) -> usize {
        self.scenario.cells().map(|cell| cell.battle.metrics().len()).sum()
    }

    fn labels(&self, cell: usize) -> Vec<String> {
        self.scenario.labels(&self.scenario.cell(cell))
    }

    fn rows(&self, cell: usize) -> Result<Rows, Problem> {
        let odds = self.evaluator.odds(self.scenario.cell(cell));
        self.check_running()?;
        Ok(odds.rows().map(|(metric, estimate)| (metric.clone(), estimate)).collect())
    }
}
