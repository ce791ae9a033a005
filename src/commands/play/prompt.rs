//! Asking at a terminal.

use std::path::Path;

use rustyline::DefaultEditor;

use super::progress::GameInProgress;
use crate::commands::common::{Failure, console};
use crate::games::Entry;
use crate::scenario::Diagnostic;
use crate::setting::Problem;
use crate::text::escape::visible;

const HELP: &str =
    "`undo` takes an entry back, and `quit` stops with a record that you can go on from.";

/// Plays until the table has had enough. However that is, the record is the last thing printed.
pub(super) fn play(game: &mut GameInProgress, introduction: &str) -> Result<(), Failure> {
    let mut editor = DefaultEditor::new()
        .map_err(|error| Failure::Unwritable(format!("cannot prompt at this terminal: {error}")))?;
    say(format!("{introduction}{HELP}\n{}", game.story(0)))?;
    let mut is_new = true;
    loop {
        let is_over = game.playthrough().question().is_none();
        if is_new {
            say(game
                .question()
                .unwrap_or_else(|| "\nAll is over. Press Enter to finish, or undo.\n".into()))?;
        }
        // Ctrl-C and Ctrl-D end up here too.
        let Ok(line) = editor.readline("> ") else { break };
        is_new = match line.trim().to_lowercase().as_str() {
            "quit" | "exit" | "q" => break,
            "" if is_over => break,
            "" | "help" | "?" => say(format!("{HELP}\n")).map(|()| false)?,
            _ => answer(game, &line)?,
        };
    }
    let is_over = game.playthrough().question().is_none();
    say(if is_over { game.story(0) } else { String::new() } + &game.closing())
}

/// Takes a line and tells what follows. Returns whether the game has moved.
fn answer(game: &mut GameInProgress, line: &str) -> Result<bool, Failure> {
    let (told, record) = (game.told(), game.playthrough().record().to_vec());
    let entered = game.enter(line);
    let now = game.playthrough().record();
    match now.starts_with(&record) {
        true if now.len() == record.len() => {}
        true => say(game.story(told))?,
        false => say(format!("Taken back. The record is now: {}\n", Entry::joined(now)))?,
    }
    if let Err(refused) = entered {
        tell_refusal(&refused);
    }
    Ok(now != record)
}

pub(super) fn tell_refusal(refused: &Problem) {
    console::tell(format_args!("Not taken: {}", Diagnostic::from(refused.clone())));
}

pub(super) fn may_replace(file: &Path) -> bool {
    let question = format!(
        "{} is there already. Replace it at the end? [y/N] ",
        visible(&file.display().to_string())
    );
    let answer = DefaultEditor::new().and_then(|mut editor| editor.readline(&question));
    answer.is_ok_and(|answer| matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

fn say(text: String) -> Result<(), Failure> {
    console::print(|out| out.write_all(text.as_bytes()))
}
