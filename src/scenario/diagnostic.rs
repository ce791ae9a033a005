//! Errors and warnings that say where, why and what to do.

use std::fmt::{self, Display};
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::setting::{Problem, Span};
use crate::text::escape::visible;
use crate::text::lines;
use crate::text::path::Path;
use crate::text::spelling::clipped;

/// How many errors are reported at once.
const MAX_ERRORS: usize = 20;

/// A text that values are read from: a file, or one command-line argument.
#[derive(Debug)]
pub(super) struct Source {
    pub(super) name: String,
    /// Its lines end in `\n`. Empty where there are no lines to point at.
    pub(super) text: String,
    /// The text as it came, if its lines ended in another way.
    saved: Option<String>,
}

impl Source {
    /// The text with the line ends that it came with.
    pub(super) fn as_saved(&self) -> &str {
        self.saved.as_ref().unwrap_or(&self.text)
    }
}

/// Where a value was written.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub(super) source: Arc<Source>,
    pub(super) span: Option<Span>,
}

impl Origin {
    pub(super) fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let (text, saved) = match text.into() {
            saved if saved.contains('\r') => (lines::with_plain_ends(&saved), Some(saved)),
            text => (text, None),
        };
        Self { source: Arc::new(Source { name: name.into(), text, saved }), span: None }
    }

    /// Another place in the same source.
    pub(super) fn at(&self, span: &Span) -> Self {
        let span = Some(span.clone()).filter(|_| !self.source.text.is_empty());
        Self { source: self.source.clone(), span }
    }

    /// From a byte of the same source to the end of its line, after any empty lines there.
    pub(super) fn rest_of_line(&self, byte: usize) -> Self {
        let rest = self.source.text.get(byte..).unwrap_or_default().trim_start_matches('\n');
        let start = self.source.text.len() - rest.len();
        self.at(&(start..start + rest.find('\n').unwrap_or(rest.len())))
    }

    pub(super) fn has_same_source(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
    }

    pub(super) fn report(&self, problem: Problem) -> Diagnostic {
        let text = &self.source.text;
        let span = self.span.as_ref().map(|span| narrowed(text, span, &problem.inside));
        let line = span.and_then(|span| SourceLine::new(text, &span));
        let source = Some(self.source.name.clone());
        Diagnostic(Box::new(Details { source, line, ..Details::new(problem) }))
    }
}

/// The part of a value that is at fault, as far as it can be found: the value may have escapes.
fn narrowed(text: &str, span: &Span, inside: &[String]) -> Span {
    // Where only a key's place is known, its value follows it.
    let is_near =
        inside.last().is_none_or(|outer| text.get(span.clone()).unwrap_or("").contains(outer));
    let (key, mut span) = (span, if is_near { span.clone() } else { span.start..text.len() });
    for part in inside.iter().rev().filter(|part| !part.is_empty()) {
        let within = text.get(span.clone()).unwrap_or_default();
        let is_in_a_name = |&at: &usize| {
            within[..at].ends_with(|before: char| before.is_alphanumeric() || before == '.')
        };
        let found = within.match_indices(part).map(|(at, _)| at).min_by_key(is_in_a_name);
        let Some(at) = found else { break };
        span = span.start + at..span.start + at + part.len();
    }
    if is_near || span != (key.start..text.len()) { span } else { key.clone() }
}

/// The whole text of its source.
impl AsRef<[u8]> for Origin {
    fn as_ref(&self) -> &[u8] {
        self.source.text.as_bytes()
    }
}

/// A fault in a scenario, or a warning about one.
///
/// It displays as the file and line, the path of the value, the cause and a suggestion, with any
/// control characters in the user's text made visible. An error may bring others that were found
/// with it, which display after it: see [`Self::all`].
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    problem: Problem,
    source: Option<String>,
    line: Option<SourceLine>,
    /// The grid cell in which it shows.
    cell: Option<String>,
    is_rules_file: bool,
    /// The errors that were found with this one.
    others: Vec<Diagnostic>,
}

impl Details {
    fn new(problem: Problem) -> Self {
        Self {
            problem,
            source: None,
            line: None,
            cell: None,
            is_rules_file: false,
            others: Vec::new(),
        }
    }
}

/// The part of a line around a fault.
#[derive(Clone, Debug)]
struct SourceLine {
    number: usize,
    column: usize,
    before: String,
    marked: String,
    after: String,
}

impl SourceLine {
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

    /// The name of the file, or the argument, that it is in.
    pub(crate) fn source_name(&self) -> Option<&str> {
        self.0.source.as_deref()
    }

    /// This error and those that were found with it, up to 20. The other methods describe the first.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.0.others)
    }

    /// This error without those that it brings.
    pub(super) fn alone(&self) -> Self {
        let mut alone = self.clone();
        alone.0.others.clear();
        alone
    }

    /// This error, bringing `others` with it.
    pub(super) fn and(mut self, others: impl IntoIterator<Item = Self>) -> Self {
        for mut other in others.into_iter().take(MAX_ERRORS) {
            let brought = std::mem::take(&mut other.0.others);
            self.0.others.extend([other].into_iter().chain(brought));
        }
        self.0.others.truncate(MAX_ERRORS - 1);
        self
    }

    /// Fails with all of `errors`, if there are any.
    pub(super) fn none_of(errors: Vec<Self>) -> Result<(), Self> {
        let mut errors = errors.into_iter();
        errors.next().map_or(Ok(()), |first| Err(first.and(errors)))
    }

    /// All the values, or else all the errors. It stops early once there are enough of those.
    pub(super) fn collect<T>(
        results: impl Iterator<Item = Result<T, Self>>,
    ) -> Result<Vec<T>, Self> {
        let (mut values, mut errors) = (Vec::new(), Vec::new());
        for result in results {
            match result {
                Ok(value) => values.push(value),
                Err(error) => {
                    errors.push(error);
                    if errors.iter().flat_map(Self::all).count() >= MAX_ERRORS {
                        break;
                    }
                }
            }
        }
        Self::none_of(errors).map(|()| values)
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

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)?;
        self.0.others.iter().try_for_each(|other| write!(f, "\nerror: {}", other.0))?;
        if self.all().count() == MAX_ERRORS {
            write!(f, "\nOnly the first {MAX_ERRORS} errors are looked for.")?;
        }
        Ok(())
    }
}

impl Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { problem, source, line, cell, .. } = self;
        let shown = |text: &str| visible(&clipped(text, 1000)).into_owned();
        match (source, line) {
            (Some(source), Some(line)) => {
                write!(f, "{}:{}:{}: ", shown(source), line.number, line.column)?
            }
            (Some(source), None) => write!(f, "{}: ", shown(source))?,
            (None, _) => {}
        }
        if let Some(path) = &problem.path {
            let steps = path.steps().iter().map(|step| clipped(step, 100).into());
            write!(f, "{}: ", steps.collect::<Path>())?;
        }
        f.write_str(&shown(&problem.cause))?;
        if let Some(line) = line {
            write!(f, "\n{line}")?;
        }
        for (label, text) in [("cell", cell), ("help", &problem.help)] {
            if let Some(text) = text {
                write!(f, "\n  {label}: {}", shown(text))?;
            }
        }
        Ok(())
    }
}

/// The line with its number, and carets under the fault.
impl Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, marked, after] =
            [&self.before, &self.marked, &self.after].map(|text| visible(text));
        let fault = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
        let snippet = Snippet::source(format!("{before}{marked}{after} "))
            .line_start(self.number)
            .annotation(fault);
        let drawn = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        let lines: Vec<_> = drawn.lines().map(str::trim_end).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Diagnostic {}
