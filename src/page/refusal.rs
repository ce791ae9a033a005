//! Why a request gets no answer, in a form that the page can put beside a control.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::json;

use super::budget::MAX_BYTES;
use crate::scenario::Diagnostic;
use crate::setting::Problem;
use crate::text::path::Path;

#[derive(Debug)]
pub(super) struct Refusal {
    status: StatusCode,
    message: Message,
}

/// An error or a warning.
#[derive(Debug, Default, Serialize)]
pub(super) struct Message {
    /// The keys that lead to the value at fault; none if it is not one value.
    path: Vec<String>,
    cause: String,
    help: Option<String>,
    /// The line of an opened file.
    line: Option<usize>,
}

/// A path as the page spells it: a list of keys, with no quoting to undo.
pub(super) fn steps(path: &Path) -> Vec<String> {
    path.steps().iter().map(ToString::to_string).collect()
}

impl From<&Diagnostic> for Message {
    fn from(diagnostic: &Diagnostic) -> Self {
        let path = diagnostic.path().and_then(|path| Path::parse(&path).ok());
        Self {
            path: steps(&path.unwrap_or_default()),
            cause: diagnostic.cause().into(),
            help: diagnostic.help().map(String::from),
            line: None,
        }
    }
}

impl Refusal {
    pub(super) fn new(status: StatusCode, cause: impl Into<String>) -> Self {
        Self { status, message: Message { cause: cause.into(), ..Message::default() } }
    }

    /// For a body that could not be read.
    pub(super) fn unread(status: StatusCode, cause: String) -> Self {
        match status {
            StatusCode::PAYLOAD_TOO_LARGE => Self::new(
                status,
                format!("this is past the page's limit of {} KiB", MAX_BYTES >> 10),
            ),
            _ => Self::new(status, cause),
        }
    }

    /// For a fault in a file that the user wrote, whose lines mean something to them.
    pub(super) fn in_file(diagnostic: Diagnostic) -> Self {
        let message = Message { line: diagnostic.line(), ..Message::from(&diagnostic) };
        Self { message, ..diagnostic.into() }
    }
}

impl From<Diagnostic> for Refusal {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { status: StatusCode::UNPROCESSABLE_ENTITY, message: Message::from(&diagnostic) }
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Diagnostic::from(problem).into()
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "error": self.message }))).into_response()
    }
}
