//! A scenario while its sources are laid one over another, later ones winning.

use std::collections::HashMap;

use super::axis::Axis;
use super::diagnostic::{Diagnostic, Origin};
use super::document::Layer;
use super::expectation::Expectation;
use super::grid::Sweep;
use super::named_axis::NamedAxis;
use super::pins::hold_in_cases;
use super::place::{Assignment, Place, check_entries, gather};
use super::target_list::TargetList;
use super::unknown::UnknownEntry;
use super::vocabulary::Vocabulary;
use crate::setting::{Raw, Settings, Value};
use crate::text::path::Path;

/// Reading goes on after an error, so that all of a file's can be reported at once.
pub(super) struct Layers<'a> {
    root: Place<'a>,
    pub(super) settings: Settings,
    /// Where each value, and each table, was last given.
    pub(super) origins: HashMap<Path, Origin>,
    pub(super) sweeps: Vec<Sweep>,
    pub(super) named_axes: Vec<NamedAxis>,
    pub(super) unknowns: Vec<UnknownEntry>,
    targets: TargetList<'a>,
    pub(super) payoff: Option<(Raw, Origin)>,
    pub(super) warnings: Vec<Diagnostic>,
    pub(super) errors: Vec<Diagnostic>,
}

impl<'a> Layers<'a> {
    pub(super) fn new(vocabulary: &'a Vocabulary) -> Self {
        let settings = Settings::new(vocabulary.keys.clone());
        let root = Place::root(&vocabulary.keys, settings.table()).with_axes(&vocabulary.axes);
        let (origins, sweeps, named_axes, unknowns, targets, payoff, errors) = Default::default();
        let warnings = vocabulary.warnings.clone();
        Self {
            root,
            settings,
            origins,
            sweeps,
            named_axes,
            unknowns,
            targets,
            payoff,
            warnings,
            errors,
        }
    }

    pub(super) fn root(&self) -> Place<'a> {
        self.root.after(self.settings.table())
    }

    /// Adds a scenario's file, or one that it extends.
    pub(super) fn add(&mut self, document: &'a Layer) {
        let values = self.values_of(document);
        self.lay(document, values, false);
        self.errors.extend(self.targets.add(document).err());
    }

    /// Adds an edition, which keeps the scenario's name and adds to its expectations.
    pub(super) fn add_edition(&mut self, document: &'a Layer) {
        let mut values = self.values_of(document);
        values.retain(|value| value.path != Path::of(&["name"]));
        self.lay(document, values, false);
        self.errors.extend(self.targets.add_edition(document).err());
    }

    /// Applies one `--set`, and says whether it changed the rows of the `cases`.
    pub(super) fn add_override(&mut self, document: &'a Layer, cases: Option<&mut Axis>) -> bool {
        let (mut values, mut changes_cases) = (self.values_of(document), false);
        if let Some(cases) = cases {
            for value in values.iter().filter(|value| value.value.as_table().is_none()) {
                match hold_in_cases(self.root.root, cases, value) {
                    Ok(is_changed) => changes_cases |= is_changed,
                    Err(error) => self.errors.push(error),
                }
            }
            values.retain(|value| value.path != Path::of(&["name"]));
        }
        self.lay(document, values, true);
        self.errors.extend(self.targets.add(document).err());
        changes_cases
    }

    /// The values of a document that can be read.
    fn values_of(&mut self, document: &Layer) -> Vec<Assignment> {
        let mut values = Vec::new();
        let read = self.root().read(&document.values, &document.origin, &mut values);
        self.errors.extend(read.err());
        values
    }

    fn lay(&mut self, document: &Layer, values: Vec<Assignment>, is_override: bool) {
        let is_pin = |value: &Assignment| matches!(value.path.steps(), [only] if self.root.axis(only).is_some());
        let (pins, values): (Vec<_>, Vec<_>) = values.into_iter().partition(is_pin);
        let steps = [
            self.set(values, is_override),
            self.add_sweeps(document),
            self.add_named_axes(document),
            self.add_unknowns(document),
        ];
        self.errors.extend(steps.into_iter().filter_map(Result::err));
        pins.iter().for_each(|pin| self.pin(pin));
        if let Some((payoff, origin)) = document.part("payoff") {
            self.payoff = Some((payoff.clone(), origin));
        }
    }

    /// A file's bare number is black. In a `--set` it keeps the shade of what it replaces, and a
    /// value that pins an axis leaves the file's own alone.
    fn set(&mut self, values: Vec<Assignment>, is_override: bool) -> Result<(), Diagnostic> {
        let keys = self.root.root;
        gather(keys, &values)?;
        for mut assignment in values {
            let is_pin = assignment.value.as_table().is_none() && self.hold(keys, &mut assignment);
            let Assignment { path, value, origin } = &assignment;
            match is_override {
                true if is_pin => continue,
                true => self.settings.sweep(path, value),
                false => self.settings.set(path, value),
            }
            check_entries(keys, self.settings.table(), Some(path.steps()))
                .map_err(|problem| origin.report(problem))?;
            self.origins.insert(assignment.stored_at(keys), assignment.origin);
        }
        Ok(())
    }

    fn add_sweeps(&mut self, document: &Layer) -> Result<(), Diagnostic> {
        let Some((grid, origin)) = document.part("grid") else { return Ok(()) };
        let keys = self.root.root;
        for sweep in Sweep::read_all(&self.root().without_axes(), grid, &origin)? {
            self.unknowns
                .retain(|known| keys.stored_at(&known.path) != keys.stored_at(&sweep.path));
            let is_same =
                |known: &&mut Sweep| keys.stored_at(&known.path) == keys.stored_at(&sweep.path);
            match self.sweeps.iter_mut().find(is_same) {
                Some(known) => *known = sweep,
                None => self.sweeps.push(sweep),
            }
        }
        Ok(())
    }

    fn add_named_axes(&mut self, document: &Layer) -> Result<(), Diagnostic> {
        let Some((axes, origin)) = document.part("axes") else { return Ok(()) };
        for axis in NamedAxis::read_all(&self.root(), axes, &origin)? {
            match self.named_axes.iter_mut().find(|known| known.name == axis.name) {
                Some(known) => *known = axis,
                None => self.named_axes.push(axis),
            }
        }
        Ok(())
    }

    /// Each takes the place of an earlier source's unknown or axis on the same path.
    fn add_unknowns(&mut self, document: &Layer) -> Result<(), Diagnostic> {
        let Some((unknowns, origin)) = document.part("unknown") else { return Ok(()) };
        let keys = self.root.root;
        for entry in UnknownEntry::read_all(&self.root(), unknowns, &origin)? {
            let is_replaced = |path: &Path, earlier: &Origin| {
                keys.stored_at(path) == keys.stored_at(&entry.path)
                    && !earlier.has_same_source(&origin)
            };
            self.sweeps.retain(|sweep| !is_replaced(&sweep.path, &sweep.origin));
            self.unknowns.retain(|known| !is_replaced(&known.path, &known.origin));
            for axis in self.named_axes.iter_mut().filter(|axis| entry.is_about(axis)) {
                axis.pinned = None;
            }
            self.unknowns.push(entry);
        }
        Ok(())
    }

    fn pin(&mut self, Assignment { path, value, .. }: &Assignment) {
        let axis = self.named_axes.iter_mut().find(|axis| axis.name == path.steps()[0]);
        if let (Some(axis), Value::Text(label)) = (axis, value) {
            axis.pinned = Some(label.clone());
            self.unknowns.retain(|entry| !entry.is_about(axis));
        }
    }

    pub(super) fn expectations(&self) -> Result<Vec<Expectation>, Diagnostic> {
        self.targets.read(&self.root())
    }
}
