//! The form for one file of a book: the battle in view, or the edition in force.

use serde::Serialize;
use serde_json::Value as Json;

use super::book::{Entry, Library};
use crate::games::Game;
use crate::page::draft::Draft;
use crate::page::inspect::{self, Inspection};
use crate::page::message::Refusal;
use crate::page::typed::Values;
use crate::scenario::GAMES;
use crate::setting::Problem;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct FileForm {
    /// It is not yet in the book if it is an edition, and none for this game is in force.
    file: String,
    system: &'static str,
    /// Those that the file gives itself.
    #[cfg_attr(test, ts(type = "Values"))]
    values: Values,
    /// Those that it is laid over: its parents', and for an edition the battle's.
    #[cfg_attr(test, ts(type = "Values"))]
    inherited: Values,
    inspection: Inspection,
}

pub(super) fn describe(library: &Library, of_edition: bool) -> Result<FileForm, Refusal> {
    let battle = if of_edition { library.battle().ok() } else { Some(library.battle()?) };
    let named = battle.or_else(|| library.find(&library.book.edition)).and_then(Entry::game);
    let game = named.unwrap_or(GAMES[0]);
    let edition = library.edition_for(Some(game));
    if let Some(error) = edition.and_then(|edition| edition.outline.as_ref().err()) {
        return Err(Refusal::in_book(error));
    }
    let own = if of_edition { edition } else { battle };
    // Each file wins over those after it.
    let files = edition.into_iter().chain(battle).flat_map(|entry| library.lineage(entry));
    let files: Vec<_> = files.collect();
    let is_above = |entry: &&&Entry| own.is_some_and(|own| own.file != entry.file);
    let below = files.iter().skip_while(is_above).skip(own.iter().len());

    let scenario = match battle {
        Some(battle) => library.load(battle),
        None => library.loader(Some(game)).parse("", game.even_fight()),
    };
    let inspection = match scenario {
        Ok(scenario) => inspect::of_cell(&scenario, &library.cell(&scenario), library.work)?,
        Err(error) => {
            let values = merged(library, game, files.iter().copied())?;
            let all = Draft { system: game.system().into(), values, ..Draft::default() };
            inspect::with_errors(&all, &error, library.work)?
        }
    };
    Ok(FileForm {
        file: own.map_or_else(|| library.unused_name("edition"), |own| own.file.clone()),
        system: game.system(),
        values: merged(library, game, own.into_iter())?,
        inherited: merged(library, game, below.copied())?,
        inspection,
    })
}

/// What some files give between them, the earlier winning.
fn merged<'a>(
    library: &Library,
    game: &dyn Game,
    files: impl Iterator<Item = &'a Entry>,
) -> Result<Values, Problem> {
    let mut all = Values::new();
    for entry in files {
        let file = library.book.files.iter().find(|file| file.name == entry.file);
        match file.and_then(|file| file.typed.as_ref()) {
            Some(typed) => fill_gaps(&mut all, typed.values.clone()),
            None => fill_gaps(&mut all, Draft::read(game, "", &entry.text)?.values),
        }
    }
    Ok(all)
}

fn fill_gaps(values: &mut Values, others: Values) {
    for (name, other) in others {
        match (values.get_mut(&name), other) {
            (Some(Json::Object(own)), Json::Object(other)) => fill_gaps(own, other),
            (Some(own), _) if *own != "" => {}
            (_, other) => drop(values.insert(name, other)),
        }
    }
}
