//! The `warodds` binary, used as people and CI jobs use it.

mod launcher;

mod analyses;
mod check;
mod compare;
mod completions;
mod docs;
mod duel;
mod editions;
mod effects;
mod given;
mod impact;
mod layering;
mod loading;
mod misreads;
mod new;
mod odds;
mod orders;
mod own_rules;
mod play;
mod question;
mod review;
mod roll;
mod rules;
mod run;
mod schema;
mod serve;
mod snapshots;
mod solve;
mod timeline;
mod tune;
mod unknowns;
mod wars;
