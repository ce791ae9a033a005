//! Reading expectations off one cell.

use super::{Confidence, Measurement};
use crate::engine::{Evaluator, Odds};
use crate::metric::{MetricValue, Scope};
use crate::scenario::{Cell, Expectation, Overlay};
use crate::setting::Problem;

/// One cell, and the cells that `set` and `minus` make of it. Each is built and solved once,
/// however many expectations ask about it.
#[derive(Debug)]
pub(crate) struct CellReader<'a> {
    /// The cell as it stands comes first.
    variants: Vec<Variant>,
    /// Its progress expects one task for this cell, and hears of any more before they start.
    evaluator: &'a Evaluator,
    has_asked: bool,
}

#[derive(Debug)]
struct Variant {
    overlay: Overlay,
    cell: Cell,
    solved: Option<Odds>,
}

impl<'a> CellReader<'a> {
    pub(crate) fn new(cell: Cell, evaluator: &'a Evaluator) -> Self {
        let variants = vec![Variant { overlay: Overlay::default(), cell, solved: None }];
        Self { variants, evaluator, has_asked: false }
    }

    pub(crate) fn cell(&self) -> &Cell {
        &self.variants[0].cell
    }

    /// The value that an expectation bounds, with `look` for whatever must be simulated. `None` if
    /// the cell lacks what it is about, or never has the result that is given.
    ///
    /// Fails if `set` or `minus` makes the cell illegal.
    pub(crate) fn read(
        &mut self,
        expectation: &Expectation,
        look: &Evaluator,
        confidence: Confidence,
    ) -> Result<Option<Measurement>, Problem> {
        let own = self.variant(&expectation.set)?;
        let other = expectation.minus.as_ref().map(|minus| self.variant(minus)).transpose()?;
        let mut measure = |variant| {
            self.value(variant, expectation, look)
                .map(|value| Measurement::of_value(value, confidence))
        };
        let measured = measure(own);
        let (Some(value), Some(other)) = (measured, other) else { return Ok(measured) };
        let difference = measure(other).map(|subtracted| value.minus(subtracted));
        // Two cells that come to the same battle differ by nothing, and no noise says otherwise.
        let print = |variant: usize| self.variants[variant].cell.battle.fingerprint();
        let is_nothing = |difference: &Measurement| {
            difference.battles.is_some() && difference.value == 0.0 && print(own) == print(other)
        };
        Ok(difference.map(|value| if is_nothing(&value) { Measurement::default() } else { value }))
    }

    fn variant(&mut self, overlay: &Overlay) -> Result<usize, Problem> {
        if let Some(known) = self.variants.iter().position(|known| known.overlay == *overlay) {
            return Ok(known);
        }
        let cell = overlay.over(self.cell())?;
        self.variants.push(Variant { overlay: overlay.clone(), cell, solved: None });
        Ok(self.variants.len() - 1)
    }

    fn value(
        &mut self,
        variant: usize,
        Expectation { metric, given, .. }: &Expectation,
        look: &Evaluator,
    ) -> Option<MetricValue> {
        let Variant { cell, solved, .. } = &mut self.variants[variant];
        let mut announce = || {
            if std::mem::replace(&mut self.has_asked, true) {
                self.evaluator.progress().expect(1);
            }
        };
        let needs_all = metric.scope() == Scope::War || !cell.battle.is_war();
        if given.is_none() && (solved.is_some() || needs_all && look.is_exact(cell)) {
            let odds = solved.get_or_insert_with(|| {
                announce();
                look.odds(cell.clone())
            });
            return odds.value(metric);
        }
        announce();
        look.values(cell, std::slice::from_ref(metric), given.as_ref())[0]
    }
}

impl Drop for CellReader<'_> {
    fn drop(&mut self) {
        if !self.has_asked {
            self.evaluator.progress().task();
        }
    }
}
