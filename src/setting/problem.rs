//! A fault in a scenario, before it is traced to a file and line.

use crate::text::path::Path;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem {
    /// The value at fault, if it is one value.
    pub(crate) path: Option<Path>,
    pub(crate) cause: String,
    /// What to do about it.
    pub(crate) help: Option<String>,
    /// Where in the value it is: the word at fault, then each longer text around that.
    pub(crate) inside: Vec<String>,
}

impl Problem {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { path: None, cause: cause.into(), help: None, inside: Vec::new() }
    }

    #[must_use]
    pub(crate) fn at(self, path: Path) -> Self {
        Self { path: Some(path).filter(|path| !path.steps().is_empty()), ..self }
    }

    #[must_use]
    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Narrows it to this part of the value. Any part that it has already is within this one.
    #[must_use]
    pub(crate) fn inside(mut self, text: &str) -> Self {
        self.inside.push(text.into());
        self
    }

    /// Adds `help` unless there is a more particular suggestion already.
    #[must_use]
    pub(crate) fn or_help(self, help: impl Into<String>) -> Self {
        if self.help.is_some() { self } else { self.help(help) }
    }
}
