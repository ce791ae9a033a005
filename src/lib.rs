//! Odds for two sets of tabletop battle rules: Clash of Kings, and banner conflicts.
//!
//! Load a [`Scenario`], [`Run`] it by simulation or exactly, and read each cell's [`Odds`]:
//!
//! ```
//! use warodds::{Loader, Method, Run};
//!
//! let text = r#"
//!     system = "clash"
//!     attacker.general = { strategy = "B1", will = 4 }
//!     defender.general = { strategy = "B1", will = 4 }
//!     grid."rules.tie" = ["defender", "attacker"]
//! "#;
//! let scenario = Loader::new().set("rules.refights=0").parse("duel", text)?;
//!
//! // One die each: the attacker needs a success against a miss, unless ties are theirs.
//! let exact = Run::new(&scenario).method(Method::Exact).results()?;
//! let wins: Vec<f64> = exact.filter_map(|odds| odds.get("attacker.win")).map(|win| win.probability()).collect();
//! assert_eq!(wins, [0.25, 0.75]);
//!
//! for (odds, exact) in Run::new(&scenario).method(Method::Battles(100_000)).results()?.zip(wins) {
//!     let win = odds.get("attacker.win").expect("every battle defines it");
//!     assert_eq!(win.battles(), Some(100_000));
//!     assert!((win.probability() - exact).abs() < 0.007); // five standard errors
//! }
//! # Ok::<(), warodds::Diagnostic>(())
//! ```
//!
//! The default feature, `cli`, adds the `warodds` command with its reports, charts and live page.
//! A program that only needs odds can turn it off.

// Much of the core's inner surface is there for the command alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module uses only those above it.
mod text;

mod dice;

mod metric;

mod setting;

mod games;

mod scenario;

mod engine;

#[cfg(feature = "render")]
mod render;

#[cfg(feature = "page")]
pub mod analysis;

#[cfg(feature = "cli")]
mod store;

#[cfg(feature = "page")]
mod page;

#[cfg(feature = "cli")]
mod commands;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use dice::sliced::InstructionSet;
#[doc(hidden)]
pub use engine::ceiling;
pub use engine::{Method, Odds, Results, Run};
pub use metric::Estimate;
pub use scenario::{Diagnostic, Loader, Scenario};

/// Settings for a property test that runs the same cases every time.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
