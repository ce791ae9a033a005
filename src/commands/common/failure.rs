//! Why a command failed, and the exit status that says so.

use std::process::ExitCode;

use super::console;
use crate::scenario::Diagnostic;
use crate::setting::Problem;
use crate::store::WriteError;
use crate::text::escape::visible;

#[derive(Debug)]
pub(crate) enum Failure {
    /// A target or a comparison failed, as the results have already shown.
    Unmet,
    BadInput(Diagnostic),
    Unwritable(String),
    /// The worst status of a batch whose failures were each reported as they came.
    Reported(u8),
}

impl Failure {
    /// Says what went wrong, and returns the exit status.
    pub(crate) fn tell(self) -> u8 {
        match self {
            Self::Unmet => 1,
            Self::BadInput(diagnostic) => {
                console::tell(format_args!("error: {diagnostic}"));
                2
            }
            Self::Unwritable(cause) => {
                console::tell(format_args!("error: {}", visible(&cause)));
                3
            }
            Self::Reported(status) => status,
        }
    }

    /// Every value, unless there are errors. Each of those is told as it comes.
    pub(crate) fn unless_all<T>(
        results: impl Iterator<Item = Result<T, Diagnostic>>,
    ) -> Result<Vec<T>, Self> {
        let told: Vec<_> =
            results.map(|result| result.map_err(|error| Self::from(error).tell())).collect();
        told.into_iter().collect::<Result<_, _>>().map_err(Self::Reported)
    }

    pub(crate) fn report(self) -> ExitCode {
        self.tell().into()
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::BadInput(diagnostic)
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::BadInput(problem.into())
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match error.is_refusal() {
            true => {
                Problem::new(error.to_string()).help("name another place for the output").into()
            }
            false => Self::Unwritable(error.to_string()),
        }
    }
}
