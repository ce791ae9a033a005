//! The `warodds` command.

fn main() {}
