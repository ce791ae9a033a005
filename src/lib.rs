//! Odds for tabletop battles.

#[allow(dead_code, unused_imports)]
mod report;
