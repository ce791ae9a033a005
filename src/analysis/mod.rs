//! The designer's questions: each takes one [`Subject`] or several, and gives a [`Report`].
//!
//! They are the commands of the same names, without arguments, files or a terminal.
//!
//! ```
//! use warodds::Loader;
//! use warodds::analysis::{self, Format, Subject};
//!
//! let text = r#"
//!     system = "clash"
//!     attacker.general = { strategy = "B4", will = 4 }
//!     defender.general = { strategy = "B4", will = 4 }
//!     expect = [{ metric = "attacker.win", min = "45%", max = "55%" }]
//! "#;
//! let even = Subject::new(Loader::new().parse("even", text)?);
//!
//! assert!(!analysis::check(&[even.clone()], None)?.passed());
//! let review = analysis::review(&even, false)?.to_text(Format::Text);
//! assert!(review.contains(r#"rules.tie = "coin""#));
//! # Ok::<(), warodds::Diagnostic>(())
//! ```

// Each analysis counts its progress in its subject's evaluator, and stops when that does. It then
// reports what it had finished, or fails if that is nothing.

pub(crate) mod check;
pub(crate) mod compare;
mod domain;
pub(crate) mod impact;
mod orders;
mod report;
pub(crate) mod review;
mod side_by_side;
mod solve;
mod subject;
pub(crate) mod tune;

pub use check::check;
pub use compare::{Terms, compare};
pub(crate) use domain::Domain;
pub use impact::impact;
pub use orders::orders;
pub(crate) use report::Remedy;
pub use report::Report;
pub use review::review;
pub(crate) use side_by_side::side_by_side;
pub use solve::solve;
pub use subject::Subject;
pub(crate) use tune::BestSoFar;
pub use tune::{Tuning, tune};

pub use crate::render::table::Format;

#[cfg(test)]
mod tests;
