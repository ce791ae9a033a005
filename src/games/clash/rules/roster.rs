//! The names in an army, which the plan leaves out.

use super::general::{CharacterSheet, Command};
use super::help::HelpKind;
use super::steadfastness::SteadfastnessRules;
use crate::setting::{Problem, View};
use crate::text::path::Name;
use crate::text::spelling;

/// Each list is in the order of its counterpart in the plan's army.
#[derive(Debug)]
pub(crate) struct Roster {
    pub(crate) name: Option<Name>,
    pub(crate) generals: Vec<CharacterSheet>,
    pub(crate) steadfastness: SteadfastnessRules,
    pub(crate) npcs: Vec<Name>,
    pub(crate) help: Vec<(Name, HelpKind)>,
}

impl Roster {
    pub(crate) fn commands(&self) -> Vec<Command> {
        let command = |sheet: &CharacterSheet| sheet.command(self.steadfastness.under(sheet).sum());
        self.generals.iter().map(command).collect()
    }
}

/// The index in `npcs` of the one called `name`: exactly, or else alone but for case and spaces.
pub(crate) fn npc_named(name: &str, npcs: &[Name]) -> Option<usize> {
    let loosely = || {
        let folded = spelling::fold(name);
        let mut alike = (0..npcs.len()).filter(|&npc| spelling::fold(&npcs[npc]) == folded);
        alike.next().filter(|_| alike.next().is_none())
    };
    npcs.iter().position(|npc| spelling::same_name(npc, name)).or_else(loosely)
}

/// The NPC whom `key` must name, if it is given.
pub(crate) fn find_npc(
    entry: &View,
    key: &str,
    npcs: &[Name],
    whose: &str,
) -> Result<Option<usize>, Problem> {
    let Some(name) = entry.optional::<Name>(key) else { return Ok(None) };
    npc_named(&name, npcs).map(Some).ok_or_else(|| {
        let help = match npcs {
            [] => format!("add them to the `npcs` of {whose}"),
            _ => spelling::suggestion(&name, npcs.iter().map(|npc| &**npc)),
        };
        entry
            .problem(key, format!("{whose} has no NPC named {}", spelling::excerpt(&name)))
            .help(help)
    })
}
