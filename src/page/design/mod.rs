//! What the Design view asks: about a [`book::Book`] of files, by the commands' own analyses.
//!
//! Each request carries the whole book. Its answer is lines of JSON: any [`news`] of how the work
//! is going, and then the answer itself.

mod answer;
mod book;
mod changes;
mod contents;
mod controls;
mod edit;
mod examples;
mod form;
mod metrics;
mod news;
mod questions;
mod sweep;
mod target;
mod targets;
#[cfg(test)]
mod tests;

use serde::Deserialize;

use super::api::to_json;
use super::budget::Work;
use super::message::Refusal;
use book::{Book, Library};
#[cfg(test)]
pub(super) use news::News;
pub(super) use news::Reporter;

/// The largest request, which may hold a book twice: as it is, and as it was pinned.
pub(super) const MAX_BYTES: usize = 4 << 20;
/// The most work for one answer: some minutes' worth, since it can be watched and stopped.
pub(super) const STEPS: u64 = 2_000_000_000_000;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(super) struct DesignRequest {
    book: Book,
    question: DesignQuestion,
}

/// Declares each question with its fields, the function that answers it, and the answer's type.
macro_rules! questions {
    ($($kind:ident as $name:ident { $($field:ident: $type:ty),* } $function:path => $answer:ty;)+) => {
        #[derive(Debug, Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(tag = "kind", rename_all = "snake_case")]
        enum DesignQuestion { $($kind { $($field: $type),* }),+ }

        /// What each kind of question answers.
        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[expect(dead_code, reason = "it is only a type, for the page's scripts")]
        pub(super) struct DesignAnswers { $($name: $answer),+ }

        impl DesignQuestion {
            fn answer(self, library: &Library) -> Result<String, Refusal> {
                match self {
                    $(Self::$kind { $($field),* } => {
                        $function(library, $($field),*).map(|answer: $answer| to_json(&answer))
                    })+
                }
            }
        }
    };
}

questions! {
    Examples as examples {} examples::list => Vec<examples::ExampleBook>;
    Open as open { name: String, bytes: Vec<u8> } book::open => book::BookFile;
    Save as save { name: Option<String> } edit::save => Vec<book::BookFile>;
    Contents as contents {} contents::list => contents::Contents;
    Battle as battle {} contents::battle => contents::BattleLists;
    Draft as draft {} contents::draft => super::draft::Draft;
    Form as form { of_edition: bool } form::describe => form::FileForm;
    Edit as edit { edit: edit::BookEdit } edit::make => edit::EditedBook;
    Compare as compare { baseline: Book, label: String, whole_book: bool }
        questions::compare => answer::Answer;
    Sweep as sweep { along: Vec<controls::ControlRange>, metric: String }
        sweep::sweep => answer::Answer;
    Targets as targets {} targets::judge => answer::Answer;
    Review as review { thorough: bool } questions::review => answer::Answer;
    Tune as tune { vary: Vec<controls::ControlRange>, thorough: bool }
        questions::tune => answer::Answer;
    Orders as orders {} questions::orders => answer::Answer;
}

/// The last line of the answer to `request`. Any before it go to `reporter`.
pub(super) fn answer(request: DesignRequest, work: &Work, reporter: Reporter) -> String {
    let answer = Library::new(request.book, work, reporter);
    answer.and_then(|library| request.question.answer(&library)).unwrap_or_else(|it| to_json(&it))
}
