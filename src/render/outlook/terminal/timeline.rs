//! A war's timeline as a table, with a bar for who has won by each battle.

use super::{SHORTEST_BAR, ScreenLines, colour};
use crate::render::outlook::{Contest, TimelineRow};
use crate::render::screen::{Screen, aligned, width, wrapped};

/// A longer war has only some of its battles on the screen.
const MOST_ROWS: usize = 12;
const LONGEST_BAR: usize = 30;
/// Two lines each: for the battle's number, and then for [`TimelineRow::figures`].
const HEADINGS: [[&str; 2]; 7] = [
    ["", "Battle"],
    ["", "fought"],
    ["attacker", "wins it"],
    ["defender", "wins it"],
    ["", "draw"],
    [" war won by", "attacker"],
    ["war won by", "defender"],
];
const DRAW: usize = 4;

pub(super) fn lines(all: &[TimelineRow], room: usize, screen: Screen) -> ScreenLines {
    if all.is_empty() {
        return Vec::new();
    }
    let rows = thinned(all);
    let bold = |text: &str| screen.style().bold().apply_to(text).to_string();
    let mut table = Vec::from([0, 1].map(|line| Vec::from(HEADINGS.map(|it| bold(it[line])))));
    table.extend(rows.iter().map(|row| {
        let figures = row.figures().map(|figure| figure.shown.clone());
        [row.battle.to_string()].into_iter().chain(figures).collect()
    }));
    if !TimelineRow::any_draw(all) {
        table.iter_mut().for_each(|row| drop(row.remove(DRAW)));
    }
    let mut lines = aligned(&table, &">".repeat(HEADINGS.len()));
    let length = room.saturating_sub(width(&lines[0]) + 1).min(LONGEST_BAR);
    for (line, row) in lines[2..].iter_mut().zip(&rows).filter(|_| length >= SHORTEST_BAR) {
        *line += &format!(" {}", beam(&row.standing, length, screen));
    }
    if rows.len() < all.len() {
        let note = format!(
            "These are {} of {} battles: --format markdown has all.",
            rows.len(),
            all.len()
        );
        lines.extend(wrapped(&note, room, &screen.style().dim()));
    }
    lines
}

/// The first few, and then evenly spaced ones as far as the last.
fn thinned(all: &[TimelineRow]) -> Vec<&TimelineRow> {
    const FIRST: usize = 5;
    let step = all.len().saturating_sub(FIRST).div_ceil(MOST_ROWS - FIRST).max(1);
    let step = [1, 2, 5, 10, 20].into_iter().find(|&round| round >= step).unwrap_or(step);
    let is_shown =
        |count: usize| count <= FIRST || count.is_multiple_of(step) || count == all.len();
    all.iter().zip(1..).filter(|&(_, count)| is_shown(count)).map(|(row, _)| row).collect()
}

/// The attacker's share from the left and the defender's from the right.
fn beam(contest: &Contest, length: usize, screen: Screen) -> String {
    let [attacker, defender] = [&contest.attacker, &contest.defender]
        .map(|side| (side.probability * length as f64).round() as usize);
    let defender = defender.min(length - attacker);
    format!(
        "{}{}{}",
        colour(0, screen).apply_to("█".repeat(attacker)),
        screen.style().dim().apply_to("·".repeat(length - attacker - defender)),
        colour(1, screen).apply_to("▒".repeat(defender)),
    )
}
