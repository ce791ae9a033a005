//! One source of values, parsed but not yet given a meaning: a file or a `--set`.

use super::diagnostic::{Diagnostic, Origin};
use super::place::FILE_KEYS;
use super::{GAMES, syntax};
use crate::games::Game;
use crate::metric::Side;
use crate::setting::{Problem, Raw, RawEntry};
use crate::text::path::Path;
use crate::text::spelling::{self, clipped, same_word};
use crate::text::words::Word;

#[derive(Debug)]
pub(super) struct Layer {
    pub(super) origin: Origin,
    /// The entries under [`FILE_KEYS`], each by its fixed spelling.
    parts: Vec<(&'static str, RawEntry)>,
    /// All other entries, as a table.
    pub(super) values: Raw,
}

impl Layer {
    pub(super) fn parse(origin: Origin) -> Result<Self, Diagnostic> {
        Self::new(syntax::parse(&origin)?, origin)
    }

    /// From `PATH=VALUE`.
    pub(super) fn assignment(text: &str) -> Result<Self, Diagnostic> {
        let origin = Origin::new(format!("--set {}", clipped(text, 200)), "");
        let (path, value) = Path::parse_assignment(text).map_err(|cause| {
            origin.report(Problem::new(cause).help("write it as attacker.dragons=2"))
        })?;
        let Raw::Table(entries) = syntax::nested(&path, syntax::loose_value(value))
            .map_err(|problem| origin.report(problem))?
        else {
            unreachable!("a path has at least one step");
        };
        let document = Self::new(entries, origin)?;
        document.refuse_extends()?;
        Ok(document)
    }

    fn new(entries: Vec<RawEntry>, origin: Origin) -> Result<Self, Diagnostic> {
        let (mut parts, mut values) = (Vec::new(), Vec::new());
        for entry in entries {
            match spelling::find(&entry.key, FILE_KEYS.into_iter()).map(|index| FILE_KEYS[index]) {
                Some(key) if parts.iter().any(|&(known, _)| known == key) => {
                    let problem =
                        Problem::new("this is given twice, in two spellings").at(Path::of(&[key]));
                    return Err(origin.at(&entry.span).report(problem.help("remove one of them")));
                }
                Some(key) => parts.push((key, entry)),
                None => values.push(entry),
            }
        }
        Ok(Self { origin, parts, values: Raw::Table(values) })
    }

    /// What stands under one of [`FILE_KEYS`].
    pub(super) fn part(&self, key: &str) -> Option<(&Raw, Origin)> {
        let (_, entry) = self.parts.iter().find(|&&(known, _)| known == key)?;
        Some((&entry.value, self.origin.at(&entry.span)))
    }

    /// Each table whose keys are paths: its values, grid, unknowns and named axes' choices.
    pub(super) fn tables_of_values(&self) -> impl Iterator<Item = &Raw> {
        let part = |key| self.part(key).map(|(raw, _)| raw);
        let axes = part("axes").into_iter().flat_map(Raw::entries);
        let choices = axes.flat_map(|axis| axis.value.entries()).map(|choice| &choice.value);
        [&self.values].into_iter().chain(part("grid")).chain(part("unknown")).chain(choices)
    }

    /// Whether it has nothing but comments.
    pub(super) fn is_empty(&self) -> bool {
        self.parts.is_empty() && self.values.entries().is_empty()
    }

    /// Whether it says anything of either side.
    pub(super) fn has_armies(&self) -> bool {
        let mut entries = self.tables_of_values().flat_map(Raw::entries);
        entries.any(|entry| starts_with_any(entry, Side::WORDS))
    }

    pub(super) fn name(&self) -> Option<&str> {
        self.values.entries().iter().find(|entry| same_word(&entry.key, "name"))?.value.as_text()
    }

    pub(super) fn extends(&self) -> Result<Option<(&str, Origin)>, Diagnostic> {
        match self.part("extends") {
            None => Ok(None),
            Some((Raw::Text(parent), origin)) => Ok(Some((parent, origin))),
            Some((other, origin)) => Err(origin.report(
                Problem::new(format!("{other} is not a file's name"))
                    .at(Path::of(&["extends"]))
                    .help("write extends = \"our-table.toml\""),
            )),
        }
    }

    pub(super) fn refuse_extends(&self) -> Result<(), Diagnostic> {
        let Some((_, origin)) = self.part("extends") else { return Ok(()) };
        let problem = Problem::new("only a scenario opened from disk can extend another")
            .at(Path::of(&["extends"]));
        Err(origin.report(problem.help("copy the other file's values into this one")))
    }

    /// The game that some documents agree on, if any names one.
    pub(super) fn game<'a>(
        documents: impl IntoIterator<Item = &'a Self>,
    ) -> Result<Option<&'static dyn Game>, Diagnostic> {
        let systems = || GAMES.iter().map(|game| game.system());
        let fault = |cause: String| Problem::new(cause).at(Path::of(&["system"]));
        let mut chosen: Option<&'static dyn Game> = None;
        for (raw, origin) in documents.into_iter().filter_map(|document| document.part("system")) {
            let typed = raw.as_text().unwrap_or("");
            let game =
                spelling::find(typed, systems()).map(|index| GAMES[index]).ok_or_else(|| {
                    origin.report(
                        fault(format!("{raw} is not a system"))
                            .help(spelling::suggestion(typed, systems())),
                    )
                })?;
            if let Some(earlier) =
                chosen.replace(game).filter(|earlier| earlier.system() != game.system())
            {
                let cause =
                    format!("a {} scenario cannot become {}", earlier.system(), game.system());
                return Err(
                    origin.report(fault(cause).help("start from a file of the same system"))
                );
            }
        }
        Ok(chosen)
    }

    /// The error for this file when none of the `documents` that go with it names a game.
    pub(super) fn no_system<'a>(
        &self,
        mut documents: impl Iterator<Item = &'a Self>,
    ) -> Diagnostic {
        let problem = Problem::new("this is required, and missing")
            .at(Path::of(&["system"]))
            .help("start the file with system = \"clash\" or system = \"banners\"");
        let error = self.origin.at(&(0..0)).report(problem);
        if documents.all(Self::has_only_rules) { error.for_rules_file() } else { error }
    }

    fn has_only_rules(&self) -> bool {
        let is_about_rules = |entry| starts_with_any(entry, &["rules", "name", "seed", "battles"]);
        ["grid", "axes", "unknown"].iter().all(|part| self.part(part).is_none())
            && self.values.entries().iter().all(is_about_rules)
    }

    pub(super) fn no_armies(&self) -> Diagnostic {
        let problem = Problem::new("this is a rules file: it has no armies").help(
            "add [attacker] and [defender], or give it to a scenario by `extends` or --rules",
        );
        self.origin.report(problem).for_rules_file()
    }
}

/// Whether the key of an entry, which may be a whole path, starts with one of these keys.
fn starts_with_any(entry: &RawEntry, keys: &[&str]) -> bool {
    let path = Path::parse(&entry.key);
    path.is_ok_and(|path| spelling::find(&path.steps()[0], keys.iter().copied()).is_some())
}
