//! A game in progress: its book, the entries that can be taken back, and how it reads as text.

use crate::commands::common::battle::screen;
use crate::games::{Book, Chances, Entry};
use crate::metric::BySide;
use crate::render::story::{self, play};
use crate::scenario::Cell;
use crate::setting::Problem;
use crate::text::escape::visible;

pub(super) struct Evening<'a> {
    cell: &'a Cell,
    book: Box<dyn Book + 'a>,
    /// As they were typed, so that a `roll` comes out the same after an undo.
    entries: Vec<Entry>,
    dice_seed: u64,
    odds_seed: u64,
    names: BySide<String>,
}

impl<'a> Evening<'a> {
    pub(super) fn new(cell: &'a Cell, dice_seed: u64, odds_seed: u64) -> Result<Self, Problem> {
        let (book, names) =
            (cell.battle.book(dice_seed)?, BySide(cell.battle.sheets().0.map(|sheet| sheet.name)));
        Ok(Self { cell, book, entries: Vec::new(), dice_seed, odds_seed, names })
    }

    pub(super) fn book(&self) -> &dyn Book {
        &*self.book
    }

    pub(super) fn chances(&self) -> Chances {
        self.book.chances(self.odds_seed)
    }

    /// Takes entries with semicolons between them, as far as the first that is refused.
    pub(super) fn enter(&mut self, text: &str) -> Result<(), Problem> {
        for text in Entry::split(text) {
            if text.eq_ignore_ascii_case("undo") {
                self.undo()?;
            } else {
                let entry = Entry::parse(text)?;
                self.book.enter(&entry)?;
                self.entries.push(entry);
            }
        }
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Problem> {
        self.entries.pop().ok_or_else(|| Problem::new("there is nothing to undo"))?;
        self.book = self.cell.battle.book(self.dice_seed)?;
        self.entries.iter().try_for_each(|entry| self.book.enter(entry))
    }

    /// A refusal, for a user who cannot see what was being asked.
    pub(super) fn in_context(&self, refused: Problem) -> Problem {
        let asked = self
            .book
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
        self.book.story().scenes.iter().map(|scene| scene.beats.len()).sum()
    }

    /// The story, after so many things that were `told` already.
    pub(super) fn story(&self, told: usize) -> String {
        story::render(&self.book.story(), told, screen())
    }

    /// The odds from here, and what is asked.
    pub(super) fn question(&self) -> Option<String> {
        let question = self.book.question()?;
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
        let mut lines = self.book.casualties();
        if lines.is_empty() && self.book.question().is_none() {
            lines.push("Nobody is lost.".into());
        }
        let verb = if self.book.question().is_some() { "go on from here" } else { "replay it" };
        lines.extend(self.replay().map(|replay| format!("To {verb}, add {replay}")));
        paragraph(lines)
    }

    fn replay(&self) -> Option<String> {
        let record = self.book.record();
        (!record.is_empty()).then(|| format!("--dice \"{}\"", Entry::joined(record)))
    }
}

fn paragraph(lines: Vec<String>) -> String {
    let text: String = lines.iter().map(|line| format!("{}\n", visible(line))).collect();
    if text.is_empty() { text } else { format!("\n{text}") }
}
