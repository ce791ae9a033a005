//! Regions on travel papers that are nearly, but not quite, one of the sides'.

use std::collections::HashSet;

use crate::games::banners::rules::check::Territory;
use crate::metric::BySide;
use crate::setting::{Problem, Settings};
use crate::text::path::Name;
use crate::text::spelling::{excerpt, fold, nearest};
use crate::text::words::Word;

/// How many unknown regions of one scenario are compared with the known ones, which is slow.
const MOST_COMPARED: usize = 200;

pub(crate) fn find(cells: &mut dyn Iterator<Item = Settings>) -> Vec<Problem> {
    let (mut problems, mut compared) = (Vec::new(), HashSet::new());
    for cell in cells {
        let scenario = cell.view();
        let sides = BySide::new(|side| scenario.table(side.word()));
        let territories = sides.0.each_ref().map(Territory::read);
        for players in sides.0.each_ref().map(|side| side.table("players")) {
            for (_, player) in players.entries() {
                for region in player.get::<Vec<Name>>("travel") {
                    if compared.len() == MOST_COMPARED {
                        return problems;
                    }
                    let folded = fold(&region);
                    let is_known = territories.iter().any(|territory| territory.holds(&folded));
                    if !is_known
                        && compared.insert((player.path(), folded))
                        && let Some(meant) =
                            nearest(&region, territories.iter().flat_map(Territory::names))
                    {
                        let cause = format!("{} is on neither side", excerpt(&region));
                        let help = format!("did you mean {}?", excerpt(meant));
                        problems.push(player.problem("travel", cause).help(help));
                    }
                }
            }
        }
    }
    problems
}
