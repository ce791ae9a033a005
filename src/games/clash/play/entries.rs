//! Reading what the table entered, and refusing what cannot have happened.

use crate::games::clash::walk::{Ask, Dice, Position, Reply};
use crate::games::{Entry, Face, Takes};
use crate::metric::Side;
use crate::setting::Problem;
use crate::text::words::counted;

/// The most dice that the sixes of one entry may add.
const MOST_ADDED: u32 = 200;

impl Position<'_> {
    pub(crate) fn takes(&self, side: Side, ask: Ask) -> Takes {
        match ask {
            Ask::Spend(_) => Takes::SpendOrKeep,
            Ask::Coin | Ask::Fight { .. } => Takes::WonOrLost,
            Ask::Save { .. } | Ask::Event { .. } => Takes::YesOrNo,
            Ask::DieOfFate { .. } => Takes::Face,
            Ask::Pool | Ask::Extra { .. } if self.in_roll[side].pool.faces_matter() => Takes::Faces,
            Ask::Units { kind } if self.plan.rules.units[kind].can_be_wounded => Takes::Faces,
            _ => Takes::Successes,
        }
    }
}

/// The answer that an entry gives. Any faces that it has are left in `faces`.
pub(super) fn read(
    position: &Position,
    side: Side,
    ask: Ask,
    entry: &Entry,
    faces: &mut Vec<Face>,
) -> Result<Reply, Problem> {
    let takes = position.takes(side, ask);
    let mut answer = Reply::default();
    match (entry, takes, position.dice(side, ask)) {
        (Entry::Spend | Entry::Keep, Takes::SpendOrKeep, _) => answer.yes = *entry == Entry::Spend,
        (Entry::Won | Entry::Lost, Takes::WonOrLost, _) => answer.yes = *entry == Entry::Won,
        (Entry::Yes | Entry::No, Takes::YesOrNo, _) => answer.yes = *entry == Entry::Yes,
        (&Entry::Count(face @ 1..=6), Takes::Face, _) => {
            return read(position, side, ask, &Entry::Faces(vec![face]), faces);
        }
        (Entry::Count(face), Takes::Face, _) => {
            return Err(
                Problem::new(format!("a die has no face {face}")).help("give a face from 1 to 6")
            );
        }
        (&Entry::Count(successes), Takes::Successes, Some(dice)) => {
            check_successes(successes, dice)?;
            answer.showing.successes = successes;
        }
        (Entry::Count(_), Takes::Faces, _) => {
            let why = if matches!(ask, Ask::Units { .. }) {
                "a 1 wounds"
            } else {
                "Fate and rerolls depend on them"
            };
            return Err(Problem::new(format!("the faces are needed here, since {why}"))
                .help(format!("give {}", takes.hint())));
        }
        (Entry::Faces(pips), _, Some(dice)) => {
            check_faces(pips, dice, matches!(ask, Ask::Units { .. }))?;
            for &pips in pips {
                faces.push(Face::of(dice.die, pips, faces.last()));
            }
            answer = position.read(ask, faces);
        }
        _ => {
            return Err(Problem::new(format!("{entry} does not answer this"))
                .help(format!("give {}", takes.hint())));
        }
    }
    Ok(answer)
}

/// The shortest entry that gives the same answer as some rolled dice.
pub(super) fn shortest(
    position: &Position,
    side: Side,
    ask: Ask,
    answer: Reply,
    faces: &[Face],
) -> Entry {
    match (position.takes(side, ask), answer.yes) {
        (Takes::Successes, _) => Entry::Count(answer.showing.successes),
        (Takes::Faces, _) => Entry::Faces(faces.iter().map(|face| face.pips).collect()),
        (Takes::Face, _) => Entry::Count(answer.face),
        (Takes::SpendOrKeep, true) => Entry::Spend,
        (Takes::SpendOrKeep, false) => Entry::Keep,
        (Takes::WonOrLost, true) => Entry::Won,
        (Takes::WonOrLost, false) => Entry::Lost,
        (Takes::YesOrNo, true) => Entry::Yes,
        (Takes::YesOrNo, false) => Entry::No,
    }
}

fn check_successes(successes: u32, Dice { die, count }: Dice) -> Result<(), Problem> {
    let (dice, given) = (counted(count, "die", "dice"), counted(successes, "success", "successes"));
    match die.open_ended && count > 0 {
        false if successes > count => Err(Problem::new(format!("{given} cannot come from {dice}"))
            .help(format!("give at most {count}; for faces, put spaces between them"))),
        true if successes > count + MOST_ADDED => Err(too_many_added()),
        _ => Ok(()),
    }
}

fn check_faces(pips: &[u32], Dice { die, count }: Dice, is_in_order: bool) -> Result<(), Problem> {
    let added = pips.iter().filter(|&&pips| die.explodes(pips)).count() as u32;
    if pips.len() as u32 != count + added || (count == 0 && added > 0) {
        let (given, dice) =
            (counted(pips.len() as u32, "face", "faces"), counted(count, "die", "dice"));
        let sixes = if die.open_ended { ", and one more for each 6" } else { "" };
        let how = if (pips.len() as u32) < count + added { "too few" } else { "too many" };
        return Err(Problem::new(format!("{given}: {how} for {dice}"))
            .help(format!("give a face for each die{sixes}")));
    }
    if is_in_order && pips.last().is_some_and(|&last| die.explodes(last)) {
        return Err(Problem::new("the last 6 has no die after it")
            .help("give the faces unit by unit, each added die straight after its 6"));
    }
    if added > MOST_ADDED { Err(too_many_added()) } else { Ok(()) }
}

fn too_many_added() -> Problem {
    Problem::new(format!("that is past the limit of {MOST_ADDED} dice added by sixes"))
        .help("for faces, put spaces between them")
}
