//! Errors and warnings, in a form that the page can put beside a control.

use serde::Serialize;

use crate::scenario::Diagnostic;
use crate::setting::{Key, Problem};
use crate::text::path::Path;

/// Why a request gets no answer.
#[derive(Debug, Serialize)]
pub(super) struct Refusal {
    error: Box<Message>,
}

/// An error or a warning.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Message {
    /// The keys that lead to the value at fault; none if it is not one value.
    path: Vec<String>,
    /// That path as the user knows it, or nothing.
    label: String,
    cause: String,
    help: Option<String>,
    /// The line of an opened file.
    line: Option<usize>,
}

/// A path as the page spells it: a list of keys, with no quoting to undo.
pub(super) fn steps(path: &Path) -> Vec<String> {
    path.steps().iter().map(ToString::to_string).collect()
}

pub(super) fn path_of(steps: &[String]) -> Path {
    steps.iter().map(|step| step.as_str().into()).collect()
}

impl Message {
    /// As the command line words it.
    fn plain(diagnostic: &Diagnostic) -> Self {
        let label = diagnostic.path().unwrap_or_default();
        Self {
            path: steps(&Path::parse(&label).unwrap_or_default()),
            label,
            cause: diagnostic.cause().into(),
            help: diagnostic.help().map(String::from),
            line: None,
        }
    }

    /// For a fault in one of several files, which is named with its line.
    pub(super) fn in_book(diagnostic: &Diagnostic) -> Self {
        let plain = Self::plain(diagnostic);
        let line = diagnostic.line().map(|line| format!("line {line}"));
        let place = [diagnostic.source_name().map(String::from), line, diagnostic.path()];
        Self { label: Vec::from_iter(place.into_iter().flatten()).join(", "), ..plain }
    }

    /// With each key called as the form labels it.
    pub(super) fn for_form(diagnostic: &Diagnostic, keys: &Key) -> Self {
        let plain = Self::plain(diagnostic);
        let path = path_of(&plain.path);
        let tables = std::iter::successors(Some(path.clone()), Path::parent);
        let tables: Vec<_> = tables.filter_map(|table| keys.at(&table)).collect();
        let reword = |(place, text): (usize, &str)| {
            let is_key = place % 2 == 1;
            let key = tables.iter().flat_map(|table| table.keys()).find(|key| *key.name == *text);
            key.filter(|_| is_key).map_or_else(|| text.into(), |key| key.label.to_string())
        };
        let in_words = |text: String| {
            let text: String = text.split('`').enumerate().map(reword).collect();
            FILE_WORDS.iter().fold(text, |text, (word, plainer)| text.replace(word, plainer))
        };
        let label = keys.label_of(&path);
        Self { label, cause: in_words(plain.cause), help: plain.help.map(in_words), ..plain }
    }
}

/// What the page calls the parts of a file.
const FILE_WORDS: [(&str, &str); 4] = [
    ("every value of this axis", "every variation of this"),
    ("this axis", "this list of variations"),
    ("no cell", "no variation"),
    ("this is required, and missing", "this needs a value"),
];

impl Refusal {
    /// For a fault in a file that the user wrote, whose lines mean something to them.
    pub(super) fn in_file(diagnostic: Diagnostic) -> Self {
        Self { error: Message { line: diagnostic.line(), ..Message::plain(&diagnostic) }.into() }
    }

    pub(super) fn in_book(diagnostic: &Diagnostic) -> Self {
        Self { error: Message::in_book(diagnostic).into() }
    }

    /// Says first what the fault is in, where that is not what is on show.
    pub(super) fn about(mut self, whole: &str) -> Self {
        self.error.label =
            format!("{whole}: {}", self.error.label).trim_end_matches([':', ' ']).into();
        self
    }

    pub(super) fn for_form(diagnostic: &Diagnostic, keys: &Key) -> Self {
        Self { error: Message::for_form(diagnostic, keys).into() }
    }
}

impl From<Diagnostic> for Refusal {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { error: Message::plain(&diagnostic).into() }
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Diagnostic::from(problem).into()
    }
}
