//! The lines of `[unknown]`, which are part of a battle though they stand among its studies.

use super::Rewrite;
use super::walk::{Part, Visit, walk};
use crate::text::path::Path;
use crate::text::spelling::fold;

impl Rewrite<'_> {
    /// Gives the unknown at `path` the values in `toml`.
    pub(crate) fn set_unknown(&mut self, path: &Path, toml: &str) {
        self.unset_unknown(path);
        let table = self.document.iter().find(|(name, _)| Part::named(name) == Part::Unknown);
        let table = table.map_or("unknown", |(name, _)| name);
        self.set(&Path::of(&[table, &path.to_string()]), toml);
    }

    /// Takes away the unknown at `path` or, if that is its name, the named axis that it draws from.
    pub(crate) fn unset_unknown(&mut self, path: &Path) {
        let is_axis = self.drawn_axes().iter().any(|name| *name == fold(&path.to_string()));
        walk(self.document.as_table_mut(), &Path::default(), self.keys, &mut |line| {
            let folded = |steps: &[_]| fold(&Path::from_iter(steps.to_vec()).to_string());
            match line.part() {
                Part::Unknown | Part::NamedAxes
                    if is_axis && folded(&line.path.steps()[1..]) == folded(path.steps()) =>
                {
                    Visit::Drop
                }
                Part::Unknown if line.subject() == *path => Visit::Drop,
                Part::Unknown | Part::NamedAxes => Visit::Enter,
                _ => Visit::Skip,
            }
        });
    }

    /// Whether there is anything for [`Self::drop_studies`] to take away.
    pub(crate) fn has_studies(&self) -> bool {
        let mut without = self.clone();
        without.drop_studies();
        without.studies() != self.studies()
    }

    /// Takes away the grid, the expectations and the payoffs. What is unknown stays.
    pub(crate) fn drop_studies(&mut self) {
        let drawn = self.drawn_axes();
        walk(self.document.as_table_mut(), &Path::default(), self.keys, &mut |line| match (
            line.part(),
            line.path.steps(),
        ) {
            (Part::Values | Part::Unknown, _) => Visit::Skip,
            (Part::NamedAxes, [_]) => Visit::Enter,
            (Part::NamedAxes, [_, name, ..]) if drawn.contains(&fold(name)) => Visit::Skip,
            _ => Visit::Drop,
        });
    }

    /// The folded names of the named axes that are unknown.
    fn drawn_axes(&self) -> Vec<String> {
        let tables = self.document.iter().filter(|(name, _)| Part::named(name) == Part::Unknown);
        let lines = tables.filter_map(|(_, table)| table.as_table_like()).flat_map(|it| it.iter());
        let is_a_key = |name: &str| {
            Path::parse(name).is_ok_and(|path| self.keys.spelled(&path.steps()[0]).is_some())
        };
        lines.filter(|(name, _)| !is_a_key(name)).map(|(name, _)| fold(name)).collect()
    }
}
