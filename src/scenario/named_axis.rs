//! `[axes.NAME]`: an axis each of whose labelled choices sets several values together.

use std::collections::HashMap;

use super::axis::{Axis, AxisColumn};
use super::diagnostic::{Diagnostic, Origin};
use super::document::Layer;
use super::grid::{MAX_VALUES, check_sweepable};
use super::place::{FILE_KEYS, Place, gather};
use crate::setting::{Key, Kind, Problem, Raw, RawEntry, Role, Value};
use crate::text::path::{Name, Path};
use crate::text::spelling::{self, excerpt, same_word};
use crate::text::words::grouped;

/// Past this many, axes of two choices each would pass the limit on cells many times over.
const MAX_AXES: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct NamedAxis {
    pub(super) name: Name,
    /// Each label, with the values that it sets.
    pub(super) choices: Vec<(Name, Vec<(Path, Value)>)>,
    /// The one choice that is in the grid, if the axis is pinned.
    pub(super) pinned: Option<Name>,
    pub(super) origin: Origin,
}

/// A key for each axis that the documents name, by which it can be pinned or named in `where`.
pub(super) fn keys<'a>(
    game_keys: &Key,
    documents: impl Iterator<Item = &'a Layer>,
) -> Result<Vec<Key>, Diagnostic> {
    let mut keys: Vec<Key> = Vec::new();
    for (axes, origin) in documents.filter_map(|document| document.part("axes")) {
        for RawEntry { key: name, span, value } in entries(axes, &origin, &[])? {
            let origin = origin.at(span);
            let labels = entries(value, &origin, &[name])?.iter().map(|choice| choice.key.clone());
            let kind = Kind::Word(labels.collect());
            check_name(name, game_keys, keys.len())
                .map_err(|problem| origin.report(problem.at(Path::of(&["axes", name]))))?;
            match keys.iter_mut().find(|known| same_word(name, &known.name)) {
                Some(known) => known.kind = kind,
                None => keys.push(Key::new(name, name, kind).role(Role::Caption)),
            }
        }
    }
    Ok(keys)
}

/// The entries of `[axes]`, or of the table that lies these `steps` below it.
fn entries<'a>(
    raw: &'a Raw,
    origin: &Origin,
    steps: &[&str],
) -> Result<&'a [RawEntry], Diagnostic> {
    let cause = match raw {
        Raw::Table(entries) if steps.len() == 1 && entries.is_empty() => {
            "this axis is empty".into()
        }
        Raw::Table(entries) => return Ok(entries),
        _ => format!("{raw} is not a table"),
    };
    let help =
        r#"write [axes.NAME], then a line for each choice: Many = { "attacker.dragons" = 3 }"#;
    Err(origin.report(Problem::new(cause).at(Path::of(&[&["axes"], steps].concat())).help(help)))
}

fn check_name(name: &str, game_keys: &Key, earlier_axes: usize) -> Result<(), Problem> {
    let is_path = Path::parse(name).is_ok_and(|path| Place::key_at(game_keys, &path).is_some());
    let cause = if earlier_axes == MAX_AXES {
        return Err(
            Problem::new(format!("more axes than the limit of {MAX_AXES}")).help("remove some")
        );
    } else if spelling::fold(name).is_empty() {
        "an axis needs a name".into()
    } else if is_path || spelling::find(name, FILE_KEYS.into_iter()).is_some() {
        format!("{} is already a key of a scenario", excerpt(name))
    } else {
        return Ok(());
    };
    Err(Problem::new(cause).help("give the axis a name of its own, such as Generals"))
}

impl NamedAxis {
    /// Reads the axes of one `[axes]` table. `root` knows their names.
    pub(super) fn read_all(
        root: &Place,
        axes: &Raw,
        origin: &Origin,
    ) -> Result<Vec<Self>, Diagnostic> {
        let read = |RawEntry { key, span, value }: &RawEntry| {
            let name = root.axis(key).map_or(key, |axis| &axis.name).clone();
            let origin = origin.at(span);
            let choices = entries(value, &origin, &[key])?.iter();
            let choices =
                choices.map(|choice| read_choice(&root.without_axes(), key, choice, &origin));
            Ok(Self { name, choices: Diagnostic::collect(choices)?, pinned: None, origin })
        };
        Diagnostic::collect(entries(axes, origin, &[])?.iter().map(read))
    }

    /// With just these choices, in this order.
    pub(super) fn with_only(
        &self,
        labels: impl Iterator<Item = String>,
    ) -> Result<Self, Diagnostic> {
        let choice = |label: String| {
            self.choices.iter().find(|(own, _)| **own == *label).cloned().ok_or_else(|| {
                let problem = Problem::new(format!("this axis has no choice {}", excerpt(&label)));
                let problem = problem.at(Path::of(&["axes", &self.name]));
                self.origin.report(problem.help("weigh only its own choices under [unknown]"))
            })
        };
        Ok(Self {
            choices: labels.map(choice).collect::<Result<_, _>>()?,
            pinned: None,
            ..self.clone()
        })
    }

    fn in_grid(&self) -> impl Iterator<Item = &(Name, Vec<(Path, Value)>)> {
        self.choices.iter().filter(|(label, _)| self.pinned.as_ref().is_none_or(|pin| pin == label))
    }

    /// As an axis of the grid: a column for each path that any choice sets.
    pub(super) fn to_axis(&self) -> Result<Axis, Diagnostic> {
        let names: Vec<_> = self.in_grid().map(|(label, _)| label.to_string()).collect();
        let (mut columns, mut numbers) = (Vec::new(), HashMap::new());
        for (place, (_, values)) in self.in_grid().enumerate() {
            for (path, value) in values {
                let number = *numbers.entry(path).or_insert_with(|| {
                    let (path, origin) = (path.clone(), self.origin.clone());
                    columns.push(AxisColumn { path, values: vec![None; names.len()], origin });
                    columns.len() - 1
                });
                columns[number].values[place] = Some(value.clone());
                if columns.len() * names.len() > MAX_VALUES {
                    let most = grouped(MAX_VALUES as u64);
                    let cause = format!("its choices times its paths are past the limit of {most}");
                    return Err(self.origin.report(Problem::new(cause).help("split the axis")));
                }
            }
        }
        Ok(Axis { columns, names: Some(names), name: Some(self.name.clone()) })
    }
}

fn read_choice(
    root: &Place,
    axis: &str,
    RawEntry { key: label, span, value }: &RawEntry,
    origin: &Origin,
) -> Result<(Name, Vec<(Path, Value)>), Diagnostic> {
    let origin = origin.at(span);
    entries(value, &origin, &[axis, label])?;
    if label.trim().is_empty() {
        let problem = Problem::new("a label cannot be empty").at(Path::of(&["axes", axis]));
        return Err(origin.report(problem.help("give the choice a name")));
    }
    let mut found = Vec::new();
    root.read(value, &origin, &mut found)?;
    gather(root.root, &found)?;
    // A table needs no mention if a value within it follows.
    let next_paths = found.iter().skip(1).map(|next| Some(&next.path)).chain([None]);
    let kept = found.iter().zip(next_paths).skip(1).filter(|(own, next)| {
        !next.is_some_and(|next| own.value.as_table().is_some() && next.is_within(&own.path))
    });
    let values = kept.map(|(own, _)| {
        check_sweepable(&own.path).map_err(|problem| own.origin.report(problem))?;
        Ok((own.stored_at(root.root), own.value.clone()))
    });
    Ok((label.clone(), Diagnostic::collect(values)?))
}
