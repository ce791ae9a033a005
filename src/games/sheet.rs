//! A side's strength as a GM would add it up.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Sheet {
    /// The side's own name, or "Attacker" or "Defender".
    pub(crate) name: String,
    /// The pool or victory points first; then, if the game has them, Steadfastness and its track.
    pub(crate) breakdowns: Vec<Breakdown>,
}

/// A sum with its working.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Breakdown {
    pub(crate) title: &'static str,
    pub(crate) lines: Vec<Line>,
    /// Absent where the lines are a list rather than a sum.
    pub(crate) total: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Line {
    pub(crate) label: String,
    pub(crate) amount: String,
    /// What was capped, ignored or left to chance, and why.
    pub(crate) note: Option<String>,
}

impl Line {
    pub(crate) fn new(label: impl Into<String>, amount: impl Into<String>) -> Self {
        Self { label: label.into(), amount: amount.into(), note: None }
    }

    #[must_use]
    pub(crate) fn note(self, note: impl Into<Option<String>>) -> Self {
        Self { note: note.into(), ..self }
    }
}

/// Several notes as one. `None` if there are none.
pub(crate) fn joined(notes: impl IntoIterator<Item = String>) -> Option<String> {
    notes.into_iter().reduce(|all, note| format!("{all}; {note}"))
}
