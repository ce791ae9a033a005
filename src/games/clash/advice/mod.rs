//! What a clash says about itself: its sheets, doubts, and the changes worth trying.

pub(crate) mod doubts;
mod idle_rules;
mod lineup;
mod modifier_lines;
mod own_rules;
mod own_sheet;
mod pool_lines;
mod sheet;
pub(crate) mod suspicions;
mod troops;
pub(crate) mod what_ifs;
