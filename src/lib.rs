//! Odds for tabletop battles.
