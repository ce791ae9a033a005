//! Which `[[expect]]` targets are in force once a scenario's sources are laid over each other.
//!
//! A source adds to the targets before it. One with the `name` of an earlier one takes its place.
//! Dropping must be asked for: `expect = []` or `drop = true` for all, `drop = "NAME"` for one.

use std::collections::HashSet;

use super::diagnostic::{Diagnostic, Origin};
use super::document::Layer;
use super::expectation::{Expectation, fault};
use super::place::Place;
use crate::setting::{Kind, Problem, Raw, RawEntry, Span};
use crate::text::spelling::{self, excerpt, same_word};

/// Targets are read last, since a `where` may name what a later source adds.
#[derive(Default)]
pub(super) struct TargetList<'a>(Vec<Unread<'a>>);

struct Unread<'a> {
    raw: &'a Raw,
    origin: Origin,
    /// Equal for two targets of which the later replaces the earlier.
    identity: Identity,
    is_of_edition: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Identity {
    Name(String),
    /// A target with no name is replaced only by a copy of itself.
    Text(String),
}

impl<'a> TargetList<'a> {
    /// Adds the targets of a scenario's file, of one that it extends, or of a `--set`.
    pub(super) fn add(&mut self, layer: &'a Layer) -> Result<(), Diagnostic> {
        self.lay(layer, false)
    }

    /// An edition can replace or drop another edition's targets, but never the scenario's own.
    pub(super) fn add_edition(&mut self, layer: &'a Layer) -> Result<(), Diagnostic> {
        self.lay(layer, true)
    }

    pub(super) fn read(&self, root: &Place) -> Result<Vec<Expectation>, Diagnostic> {
        let read = |target: &Unread| Expectation::read(root, target.raw, &target.origin);
        Diagnostic::collect(self.0.iter().map(read))
    }

    fn lay(&mut self, layer: &'a Layer, is_of_edition: bool) -> Result<(), Diagnostic> {
        let Some((raw, origin)) = layer.part("expect") else { return Ok(()) };
        let items: Vec<_> = match raw {
            Raw::List(items) => items.iter().map(|(span, item)| (item, origin.at(span))).collect(),
            single => vec![(single, origin)],
        };
        let (out_of_reach, mut earlier): (Vec<_>, Vec<_>) = std::mem::take(&mut self.0)
            .into_iter()
            .partition(|target| is_of_edition && !target.is_of_edition);
        if items.is_empty() {
            earlier.clear();
        }
        let (mut own, mut errors) = (Vec::new(), Vec::new());
        for (raw, origin) in items {
            match entry(raw, "drop") {
                Some((span, _)) if raw.entries().len() > 1 => {
                    let problem = fault("`drop` cannot share its table with other keys".into());
                    errors.push(origin.at(span).report(problem.help("give it its own [[expect]]")));
                }
                Some((span, names)) => {
                    let dropped = drop_from(&mut earlier, names);
                    errors.extend(dropped.err().map(|problem| origin.at(span).report(problem)));
                }
                None => own.push(Unread { raw, origin, identity: identity(raw), is_of_edition }),
            }
        }
        let replacing: HashSet<_> = own.iter().map(|target| target.identity.clone()).collect();
        earlier.retain(|target| !replacing.contains(&target.identity));
        self.0 = out_of_reach.into_iter().chain(earlier).chain(own).collect();
        Diagnostic::none_of(errors)
    }
}

/// Takes away what a `drop` names.
fn drop_from(targets: &mut Vec<Unread>, names: &Raw) -> Result<(), Problem> {
    const HELP: &str = "write drop = \"NAME\" for one inherited target, or drop = true for all";
    if let Raw::Flag(true) = names {
        targets.clear();
        return Ok(());
    }
    names.items().try_for_each(|name| {
        let name = Kind::Text.read(name).map_err(|problem| fault(problem.cause).help(HELP))?;
        let (name, before) = (name.to_string(), targets.len());
        let dropped = Identity::Name(spelling::fold(&name));
        targets.retain(|target| target.identity != dropped);
        if targets.len() == before {
            let cause = format!("no inherited target is called {}", excerpt(&name));
            return Err(fault(cause).help(HELP));
        }
        Ok(())
    })
}

fn identity(target: &Raw) -> Identity {
    match entry(target, "name").and_then(|(_, name)| name.as_text()) {
        Some(name) => Identity::Name(spelling::fold(name)),
        None => Identity::Text(target.to_toml()),
    }
}

fn entry<'a>(table: &'a Raw, wanted: &str) -> Option<(&'a Span, &'a Raw)> {
    let is_wanted = |entry: &&RawEntry| same_word(&entry.key, wanted);
    table.entries().iter().find(is_wanted).map(|entry| (&entry.span, &entry.value))
}
