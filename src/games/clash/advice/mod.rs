//! What a clash says about itself: its sheets, lints, and the changes worth trying.

mod events;
mod idle_rules;
mod lineup;
pub(crate) mod lints;
mod modifier_lines;
mod own_rules;
mod own_sheet;
mod pool_lines;
mod sheet;
pub(crate) mod spending;
pub(crate) mod suspicions;
mod troops;
mod war_suspicions;
pub(crate) mod what_ifs;
