//! A scenario while its sources are laid one over another, later ones winning.

use std::collections::HashMap;

use super::diagnostic::{Diagnostic, Origin};
use super::document::Layer;
use super::expectation::Expectation;
use super::grid::{Axis, AxisValues, Sweep};
use super::named_axis::NamedAxis;
use super::place::{Assignment, Place, check_entries, gather};
use super::target_list::TargetList;
use super::vocabulary::Vocabulary;
use crate::dice::Shade;
use crate::setting::{Problem, Raw, Settings, Value};
use crate::text::path::Path;

/// Reading goes on after an error, so that all of a file's can be reported at once.
pub(super) struct Layers<'a> {
    root: Place<'a>,
    pub(super) settings: Settings,
    /// Where each value, and each table, was last given.
    pub(super) origins: HashMap<Path, Origin>,
    pub(super) sweeps: Vec<Sweep>,
    pub(super) named_axes: Vec<NamedAxis>,
    targets: TargetList<'a>,
    pub(super) payoff: Option<(Raw, Origin)>,
    pub(super) warnings: Vec<Diagnostic>,
    pub(super) errors: Vec<Diagnostic>,
}

impl<'a> Layers<'a> {
    pub(super) fn new(vocabulary: &'a Vocabulary) -> Self {
        let settings = Settings::new(vocabulary.keys.clone());
        let root = Place::root(&vocabulary.keys, settings.table()).with_axes(&vocabulary.axes);
        let (origins, sweeps, named_axes, targets, payoff, errors) = Default::default();
        let warnings = vocabulary.warnings.clone();
        Self { root, settings, origins, sweeps, named_axes, targets, payoff, warnings, errors }
    }

    pub(super) fn root(&self) -> Place<'a> {
        self.root.after(self.settings.table())
    }

    /// Adds a scenario's file, or one that it extends.
    pub(super) fn add(&mut self, document: &'a Layer) {
        let values = self.values_of(document);
        self.lay(document, values);
        self.errors.extend(self.targets.add(document).err());
    }

    /// Adds an edition, which keeps the scenario's name and adds to its expectations.
    pub(super) fn add_edition(&mut self, document: &'a Layer) {
        let mut values = self.values_of(document);
        values.retain(|value| value.path != Path::of(&["name"]));
        self.lay(document, values);
        self.errors.extend(self.targets.add_edition(document).err());
    }

    /// Applies one `--set`. A value for an axis pins that axis, and leaves the file's value alone.
    pub(super) fn add_override(&mut self, document: &'a Layer, cases: Option<&Axis>) {
        let mut values = self.values_of(document);
        values.retain(|assignment| {
            assignment.value.as_table().is_some() || !self.pin_or_warn(assignment, cases)
        });
        self.lay(document, values);
        self.errors.extend(self.targets.add(document).err());
    }

    /// Whether a `--set` pins an axis of `[grid]`. If not, warns of what it may fail to do.
    fn pin_or_warn(&mut self, assignment: &Assignment, cases: Option<&Axis>) -> bool {
        let (keys, Assignment { path, value, origin }) = (self.root.root, assignment);
        let stored = assignment.stored_at(keys);
        if let Some(sweep) = self.sweeps.iter_mut().find(|own| *keys.stored_at(&own.path) == stored)
        {
            (sweep.values, sweep.origin) =
                (AxisValues::Listed(vec![value.clone()]), origin.clone());
            return true;
        }
        let swept = self.sweeps.iter().find(|sweep| sweep.reach(keys).overlaps(&stored));
        let named = || self.named_axes.iter().find(|axis| axis.sets(&stored));
        let axis = swept.map(|sweep| sweep.path.to_string());
        let mut columns = cases.iter().flat_map(|axis| &axis.columns);
        let doubt = if let Some(axis) = axis.or_else(|| named().map(|axis| axis.name.to_string())) {
            Problem::new(format!("the axis {axis} wins wherever it gives this too"))
                .help("change the axis instead")
        } else if columns.any(|column| column.reach(keys).overlaps(&stored)) {
            Problem::new("this only fills the cases' empty cells")
                .help("remove the column to set it for all")
        } else if let (Some(Value::Ability(old)), Value::Whole(new)) =
            (self.settings.table().at(path), value)
            && old.shade != Shade::Black
        {
            Problem::new(format!("a bare {new} is B{new}, where the file has {old}"))
                .help("give the shade as well")
        } else {
            return false;
        };
        self.warnings.push(origin.report(doubt.at(path.clone())));
        false
    }

    /// The values of a document that can be read.
    fn values_of(&mut self, document: &Layer) -> Vec<Assignment> {
        let mut values = Vec::new();
        let read = self.root().read(&document.values, &document.origin, &mut values);
        self.errors.extend(read.err());
        values
    }

    fn lay(&mut self, document: &Layer, values: Vec<Assignment>) {
        let is_pin = |value: &Assignment| matches!(value.path.steps(), [only] if self.root.axis(only).is_some());
        let (pins, values): (Vec<_>, Vec<_>) = values.into_iter().partition(is_pin);
        let steps = [self.set(values), self.add_sweeps(document), self.add_named_axes(document)];
        self.errors.extend(steps.into_iter().filter_map(Result::err));
        pins.iter().for_each(|pin| self.pin(pin));
        if let Some((payoff, origin)) = document.part("payoff") {
            self.payoff = Some((payoff.clone(), origin));
        }
    }

    fn set(&mut self, values: Vec<Assignment>) -> Result<(), Diagnostic> {
        let keys = self.root.root;
        gather(keys, &values)?;
        for assignment in values {
            let Assignment { path, value, origin } = &assignment;
            self.settings.set(path, value);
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

    fn pin(&mut self, Assignment { path, value, .. }: &Assignment) {
        let axis = self.named_axes.iter_mut().find(|axis| axis.name == path.steps()[0]);
        if let (Some(axis), Value::Text(label)) = (axis, value) {
            axis.pinned = Some(label.clone());
        }
    }

    pub(super) fn expectations(&self) -> Result<Vec<Expectation>, Diagnostic> {
        self.targets.read(&self.root())
    }
}
