//! Errors and warnings that say where, why and what to do.

use std::fmt::{self, Write};
use std::sync::Arc;

use crate::setting::{Problem, Span};
use crate::text::path::{Path, is_hidden};

/// A text that values are read from: a file, or one command-line argument.
#[derive(Debug)]
pub(super) struct Source {
    pub(super) name: String,
    /// Empty where there are no lines to point at.
    pub(super) text: String,
}

/// Where a value was written.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub(super) source: Arc<Source>,
    pub(super) span: Option<Span>,
}

impl Origin {
    pub(super) fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { source: Arc::new(Source { name: name.into(), text: text.into() }), span: None }
    }

    /// Another place in the same source.
    pub(super) fn at(&self, span: &Span) -> Self {
        let span = Some(span.clone()).filter(|_| !self.source.text.is_empty());
        Self { source: self.source.clone(), span }
    }

    pub(super) fn report(&self, problem: Problem) -> Diagnostic {
        let line = self.span.as_ref().and_then(|span| Line::new(&self.source.text, span));
        let source = Some(self.source.name.clone());
        Diagnostic(Box::new(Details { source, line, ..Details::new(problem) }))
    }
}

/// A fault in a scenario, or a warning about one.
///
/// It displays as the file and line, the path of the value, the cause and a suggestion, with any
/// control characters in the user's text made visible.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    problem: Problem,
    source: Option<String>,
    line: Option<Line>,
    /// The grid cell in which it shows.
    cell: Option<String>,
    is_rules_file: bool,
}

impl Details {
    fn new(problem: Problem) -> Self {
        Self { problem, source: None, line: None, cell: None, is_rules_file: false }
    }
}

/// The part of a line around a fault.
#[derive(Clone, Debug)]
struct Line {
    number: usize,
    column: usize,
    before: String,
    marked: String,
    after: String,
}

impl Line {
    fn new(text: &str, span: &Span) -> Option<Self> {
        const SHOWN: usize = 60;
        let (earlier, rest) = text.split_at_checked(span.start)?;
        let before = earlier.rsplit('\n').next()?;
        let rest = rest.lines().next().unwrap_or("");
        let (marked, after) = rest.split_at_checked(span.len()).unwrap_or((rest, ""));
        let column = before.chars().count();
        let clip = |text: &str, skip| {
            text.chars().skip(skip).take(SHOWN).collect::<String>().replace('\t', " ")
        };
        Some(Self {
            number: earlier.matches('\n').count() + 1,
            column: column + 1,
            before: clip(before, column.saturating_sub(SHOWN)),
            marked: clip(marked, 0),
            after: clip(after, 0),
        })
    }
}

impl Diagnostic {
    /// The cause, without its place.
    pub fn cause(&self) -> &str {
        &self.0.problem.cause
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.problem.help.as_deref()
    }

    /// The dotted path of the value at fault, if it is one value.
    pub fn path(&self) -> Option<String> {
        self.0.problem.path.as_ref().map(Path::to_string)
    }

    /// The line of the file, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line.as_ref().map(|line| line.number)
    }

    /// Whether the only fault is that the file has rules but no armies.
    pub(crate) fn is_rules_file(&self) -> bool {
        self.0.is_rules_file
    }

    pub(super) fn for_rules_file(mut self) -> Self {
        self.0.is_rules_file = true;
        self
    }

    pub(super) fn in_cell(mut self, cell: Option<String>) -> Self {
        self.0.cell = cell;
        self
    }
}

/// A problem that belongs to no file, such as a bad argument.
impl From<Problem> for Diagnostic {
    fn from(problem: Problem) -> Self {
        Self(Box::new(Details::new(problem)))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { problem, source, line, cell, .. } = &*self.0;
        match (source, line) {
            (Some(source), Some(line)) => {
                write!(f, "{}:{}:{}: ", Visible(source), line.number, line.column)?
            }
            (Some(source), None) => write!(f, "{}: ", Visible(source))?,
            (None, _) => {}
        }
        if let Some(path) = &problem.path {
            write!(f, "{path}: ")?;
        }
        Visible(&problem.cause).fmt(f)?;
        if let Some(Line { number, before, marked, after, .. }) = line {
            let [before, marked, after] =
                [before, marked, after].map(|text| Visible(text).to_string());
            let (indent, marks) = (before.chars().count(), marked.chars().count().max(1));
            write!(f, "\n{number:>5} | {before}{marked}{after}")?;
            write!(f, "\n      | {:indent$}{}", "", "^".repeat(marks))?;
        }
        for (label, text) in [("cell", cell), ("help", &problem.help)] {
            if let Some(text) = text {
                write!(f, "\n  {label}: {}", Visible(text))?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}

struct Visible<'a>(&'a str);

impl fmt::Display for Visible<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            _ if is_hidden(letter) => letter.escape_default().fmt(f),
            _ => f.write_char(letter),
        })
    }
}
