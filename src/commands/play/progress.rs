//! A game in progress: the entries that can be taken back, and how it reads as text.

use crate::commands::common::battle::screen;
use crate::games::{Chances, Entry, Playthrough};
use crate::metric::BySide;
use crate::render::story::{self, play};
use crate::scenario::Cell;
use crate::setting::Problem;
use crate::text::escape::visible;

pub(super) struct GameInProgress<'a> {
    cell: &'a Cell,
    playthrough: Box<dyn Playthrough + 'a>,
    /// As they were typed, so that a `roll` comes out the same after an undo.
    entries: Vec<Entry>,
    dice_seed: u64,
    odds_seed: u64,
    names: BySide<String>,
}

impl<'a> GameInProgress<'a> {
    pub(super) fn new(cell: &'a Cell, dice_seed: u64, odds_seed: u64) -> Result<Self, Problem> {
        let (playthrough, names) = (
            cell.battle.playthrough(dice_seed)?,
            BySide(cell.battle.sheets().0.map(|sheet| sheet.name)),
        );
        Ok(Self { cell, playthrough, entries: Vec::new(), dice_seed, odds_seed, names })
    }

    pub(super) fn playthrough(&self) -> &dyn Playthrough {
        &*self.playthrough
    }

    pub(super) fn chances(&self) -> Chances {
        self.playthrough.chances(self.odds_seed)
    }

    /// Takes entries with semicolons between them, as far as the first that is refused.
    pub(super) fn enter(&mut self, text: &str) -> Result<(), Problem> {
        for text in Entry::split(text) {
            if text.eq_ignore_ascii_case("undo") {
                self.undo()?;
            } else {
                let entry = Entry::parse(text)?;
                self.playthrough.enter(&entry)?;
                self.entries.push(entry);
            }
        }
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Problem> {
        self.entries.pop().ok_or_else(|| Problem::new("there is nothing to undo"))?;
        self.playthrough = self.cell.battle.playthrough(self.dice_seed)?;
        self.entries.iter().try_for_each(|entry| self.playthrough.enter(entry))
    }

    /// A refusal, for a user who cannot see what was being asked.
    pub(super) fn in_context(&self, refused: Problem) -> Problem {
        let asked = self
            .playthrough
            .question()
            .map(|question| format!(" ({})", question.prompt))
            .unwrap_or_default();
        let cause = format!("entry {}{asked}: {}", self.entries.len() + 1, refused.cause);
        let kept = self.replay().map(|replay| format!("those before it stand: {replay}"));
        let help =
            refused.help.into_iter().chain(kept).reduce(|help, kept| format!("{help}; {kept}"));
        Problem { help, ..Problem::new(cause) }
    }

    /// How many things the story has told.
    pub(super) fn told(&self) -> usize {
        self.playthrough.story().scenes.iter().map(|scene| scene.beats.len()).sum()
    }

    /// The story, after so many things that were `told` already.
    pub(super) fn story(&self, told: usize) -> String {
        story::render(&self.playthrough.story(), told, screen())
    }

    /// The odds from here, and what is asked.
    pub(super) fn question(&self) -> Option<String> {
        let question = self.playthrough.question()?;
        let mut lines = play::odds_in_words(&self.chances(), &self.names);
        lines.push(format!("Next: {}", question.prompt));
        lines.push(format!("Give {}.", question.takes.hint()));
        Some(paragraph(lines))
    }

    /// Where the game stands, and how to come back to it.
    pub(super) fn summary(&self) -> String {
        self.question().unwrap_or_default() + &self.closing()
    }

    pub(super) fn closing(&self) -> String {
        let mut lines = self.playthrough.casualties();
        if lines.is_empty() && self.playthrough.question().is_none() {
            lines.push("Nobody is lost.".into());
        }
        let verb =
            if self.playthrough.question().is_some() { "go on from here" } else { "replay it" };
        lines.extend(self.replay().map(|replay| format!("To {verb}, add {replay}")));
        paragraph(lines)
    }

    fn replay(&self) -> Option<String> {
        let record = self.playthrough.record();
        (!record.is_empty()).then(|| format!("--dice \"{}\"", Entry::joined(record)))
    }
}

fn paragraph(lines: Vec<String>) -> String {
    let text: String = lines.iter().map(|line| format!("{}\n", visible(line))).collect();
    if text.is_empty() { text } else { format!("\n{text}") }
}
