//! One source of values, parsed but not yet given a meaning: a file or a `--set`.

use super::declarations::Declarations;
use super::diagnostic::{Diagnostic, Origin};
use super::place::{Assignment, FILE_KEYS, Place};
use super::{GAMES, syntax};
use crate::games::Game;
use crate::setting::{Entry, Problem, Raw};
use crate::text::path::Path;
use crate::text::spelling;

pub(super) struct Document {
    pub(super) origin: Origin,
    /// The entries under [`FILE_KEYS`], each by its fixed spelling.
    parts: Vec<(&'static str, Entry)>,
    /// All other entries, as a table.
    values: Raw,
}

impl Document {
    pub(super) fn parse(origin: Origin) -> Result<Self, Diagnostic> {
        Self::new(syntax::parse(&origin)?, origin)
    }

    /// From `PATH=VALUE`.
    pub(super) fn assignment(text: &str) -> Result<Self, Diagnostic> {
        let origin = Origin::new(format!("--set {text}"), "");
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

    fn new(entries: Vec<Entry>, origin: Origin) -> Result<Self, Diagnostic> {
        let (mut parts, mut values) = (Vec::new(), Vec::new());
        for entry in entries {
            match spelling::find(&entry.key, FILE_KEYS.into_iter()).map(|place| FILE_KEYS[place]) {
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

    pub(super) fn values(&self, root: &Place) -> Result<Vec<Assignment>, Diagnostic> {
        let mut values = Vec::new();
        root.read(&self.values, &self.origin, &mut values)?;
        Ok(values)
    }

    pub(super) fn find_declarations(&self, found: &mut Declarations) {
        found.search(&self.values, &self.origin);
        if let Some((grid, origin)) = self.part("grid") {
            found.search(grid, &origin);
        }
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

    /// The game that some documents agree on.
    pub(super) fn game<'a>(
        documents: impl Iterator<Item = &'a Self> + Clone,
        file: &Origin,
    ) -> Result<&'static dyn Game, Diagnostic> {
        let systems = || GAMES.iter().map(|game| game.system());
        let fault = |cause: String| Problem::new(cause).at(Path::of(&["system"]));
        let mut chosen: Option<&'static dyn Game> = None;
        for (raw, origin) in documents.clone().filter_map(|document| document.part("system")) {
            let typed = raw.as_text().unwrap_or("");
            let game =
                spelling::find(typed, systems()).map(|place| GAMES[place]).ok_or_else(|| {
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
        chosen.ok_or_else(|| {
            let missing = fault("this is required, and missing".into());
            let error = file.at(&(0..0)).report(
                missing.help("start the file with system = \"clash\" or system = \"banners\""),
            );
            if documents.clone().all(Self::has_only_rules) { error.for_rules_file() } else { error }
        })
    }

    fn has_only_rules(&self) -> bool {
        let is_about_rules = |entry: &Entry| {
            let first = entry.key.split('.').next().unwrap_or("");
            spelling::find(first, ["rules", "name", "seed", "battles"].into_iter()).is_some()
        };
        self.part("grid").is_none()
            && matches!(&self.values, Raw::Table(entries) if entries.iter().all(is_about_rules))
    }

    pub(super) fn no_armies(file: &Origin) -> Diagnostic {
        let problem = Problem::new("this is a rules file: it has no armies");
        file.report(
            problem.help("add [attacker] and [defender], or name it in another file's `extends`"),
        )
        .for_rules_file()
    }
}
