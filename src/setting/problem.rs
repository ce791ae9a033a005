//! A fault in a scenario, before it is traced to a file and line.

use crate::text::path::Path;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem {
    /// The value at fault, if it is one value.
    pub(crate) path: Option<Path>,
    pub(crate) cause: String,
    /// What to do about it.
    pub(crate) help: Option<String>,
}

impl Problem {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { path: None, cause: cause.into(), help: None }
    }

    #[must_use]
    pub(crate) fn at(self, path: Path) -> Self {
        Self { path: Some(path).filter(|path| !path.steps().is_empty()), ..self }
    }

    #[must_use]
    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Adds `help` unless there is a more particular suggestion already.
    #[must_use]
    pub(crate) fn or_help(self, help: impl Into<String>) -> Self {
        if self.help.is_some() { self } else { self.help(help) }
    }
}
