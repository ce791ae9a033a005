//! An edition: a rules file that `--rules` lays over each scenario of its system.

use super::GAMES;
use super::diagnostic::Diagnostic;
use super::document::Layer;
use super::family::Family;
use super::layers::Layers;
use super::vocabulary::Vocabulary;
use crate::games::Game;
use crate::setting::Problem;

#[derive(Debug)]
pub(super) struct Edition {
    pub(super) family: Family,
    /// The games that it is for: the one that it names, or else those whose keys it uses.
    games: Vec<&'static dyn Game>,
}

impl Edition {
    pub(super) fn new(family: Family) -> Result<Self, Diagnostic> {
        if let Some(document) = family.documents.iter().find(|document| document.has_armies()) {
            let problem = Problem::new("this is no rules file: it has armies")
                .help("keep only `system` and [rules] in a file for --rules");
            return Err(document.origin.report(problem));
        }
        if family.youngest().is_empty() {
            let problem = Problem::new("this rules file is empty")
                .help("for the rules as they stand, write its `system` and nothing else");
            return Err(family.youngest().origin.report(problem));
        }
        let named = Layer::game(&family.documents)?;
        let candidates = named.as_ref().map_or(&GAMES[..], std::slice::from_ref);
        let (mut games, mut errors) = (Vec::new(), Vec::new());
        for &game in candidates {
            match check(&family, game) {
                Ok(()) => games.push(game),
                Err(error) => errors.push(error),
            }
        }
        // If it is right for no game, it was most likely meant for the one that it suits best.
        match errors.into_iter().min_by_key(|error| error.all().count()) {
            Some(error) if games.is_empty() => Err(error),
            _ => Ok(Self { family, games }),
        }
    }

    /// Its `name`, or else its file's stem.
    pub(super) fn name(&self) -> String {
        self.family.youngest().name().unwrap_or(&self.family.stem).into()
    }

    pub(super) fn is_for(&self, game: &dyn Game) -> bool {
        self.games.iter().any(|own| own.system() == game.system())
    }

    pub(super) fn system(&self) -> &'static str {
        self.games[0].system()
    }

    /// The error for an edition that is for none of the scenarios that it was given with.
    pub(super) fn fits_none(&self) -> Diagnostic {
        let cause = format!("these are {0} rules, and no {0} scenario was given", self.system());
        let problem = Problem::new(cause).help("give a scenario and rules of the same system");
        self.family.youngest().origin.report(problem)
    }
}

/// Reads the keys and values of a rules file, as `game` would.
fn check(family: &Family, game: &'static dyn Game) -> Result<(), Diagnostic> {
    let vocabulary = Vocabulary::of(game, family.documents.iter(), None)?;
    let mut layers = Layers::new(&vocabulary);
    family.documents.iter().for_each(|document| layers.add(document));
    Diagnostic::none_of(layers.errors)
}
