//! Numbers with a comma that were read one way, and may have been meant another.

use super::diagnostic::{Diagnostic, Origin};
use crate::setting::number::{self, Comma};
use crate::setting::{Kind, Problem, Raw};
use crate::text::path::Path;
use crate::text::spelling::excerpt;

/// How many numbers of one sort a source is warned about.
const ENOUGH: usize = 5;

/// The numbers with a comma that have been read so far.
#[derive(Default)]
pub(super) struct Commas {
    written: Vec<Written>,
    /// A source that shows by its form that its commas are likely to be decimal.
    pub(super) decimal_in: Option<Origin>,
}

struct Written {
    text: String,
    comma: Comma,
    /// Whether its key takes only whole numbers.
    is_whole: bool,
    path: Path,
    origin: Origin,
}

impl Commas {
    /// Notes the numbers in `raw`, which a key of this `kind` has accepted.
    pub(super) fn note(&mut self, raw: &Raw, kind: &Kind, path: &Path, origin: &Origin) {
        let is_whole = match kind {
            Kind::Number { .. } | Kind::Chance | Kind::WordOrChance(_) => false,
            Kind::Whole { .. }
            | Kind::Weighted { .. }
            | Kind::Names
            | Kind::Count { .. }
            | Kind::Ability => true,
            _ => return,
        };
        match raw {
            Raw::Table(entries) => {
                let kind = if matches!(kind, Kind::Weighted { .. }) { &Kind::Chance } else { kind };
                entries.iter().for_each(|entry| self.note(&entry.value, kind, path, origin));
            }
            Raw::Text(text) => {
                let Some(comma) = number::comma(text) else { return };
                let is_alike =
                    |known: &&Written| (known.comma, known.is_whole) == (comma, is_whole);
                if self.in_source_of(origin).filter(is_alike).count() < ENOUGH {
                    let (text, path, origin) = (text.clone(), path.clone(), origin.clone());
                    self.written.push(Written { text, comma, is_whole, path, origin });
                }
            }
            _ => {}
        }
    }

    pub(super) fn warnings(&self) -> Vec<Diagnostic> {
        let warn = |written: &Written| Some(written.origin.report(self.doubt(written)?));
        self.written.iter().filter_map(warn).collect()
    }

    fn doubt(&self, written: &Written) -> Option<Problem> {
        let reading =
            |text: &str| Some(format!("{} is read as {}", excerpt(text), number::value_of(text)?));
        let cause = match written.comma {
            Comma::Decimal if written.is_whole => reading(&written.text)?,
            Comma::Decimal => return None,
            Comma::Thousands => {
                let mut others = self.in_source_of(&written.origin);
                match others.find(|other| other.comma == Comma::Decimal) {
                    Some(other) => {
                        format!("{}, though {}", reading(&written.text)?, reading(&other.text)?)
                    }
                    None if self
                        .decimal_in
                        .as_ref()
                        .is_some_and(|text| text.has_same_source(&written.origin)) =>
                    {
                        reading(&written.text)?
                    }
                    None => return None,
                }
            }
        };
        let help = "write thousands with no mark (12000), and decimals with a point (2.5)";
        Some(Problem::new(cause).at(written.path.clone()).help(help))
    }

    fn in_source_of(&self, origin: &Origin) -> impl Iterator<Item = &Written> {
        self.written.iter().filter(|known| known.origin.has_same_source(origin))
    }
}
