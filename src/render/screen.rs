//! Laying out styled text for a terminal. Users' text must be made `visible` first.

use console::{Alignment, Style, measure_text_width, pad_str};

/// What the terminal can show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Screen {
    /// In columns.
    pub(crate) width: usize,
    pub(crate) colour: bool,
}

impl Screen {
    /// A plain style to build on. Without colour, whatever is built on it stays plain.
    pub(super) fn style(self) -> Style {
        Style::new().force_styling(self.colour)
    }
}

/// The columns that some text takes, not counting its styles.
pub(super) fn width(text: &str) -> usize {
    measure_text_width(text)
}

/// Plain text as lines of up to `room` columns. A longer word gets a line to itself.
pub(super) fn wrap(text: &str, room: usize) -> Vec<String> {
    fill(text.split_inclusive(' '), room)
}

/// As [`wrap`], in a style, breaking between sentences or between a list's items if it can.
pub(super) fn wrapped(text: &str, room: usize, style: &Style) -> Vec<String> {
    let items = text.split_inclusive(". ").flat_map(|sentence| sentence.split_inclusive(", "));
    let pieces = items.flat_map(|item| match width(item.trim_end()) <= room {
        true => vec![item],
        false => item.split_inclusive(' ').collect(),
    });
    fill(pieces, room).iter().map(|line| style.apply_to(line).to_string()).collect()
}

fn fill<'a>(pieces: impl Iterator<Item = &'a str>, room: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut().filter(|line| width(line) + width(piece.trim_end()) <= room) {
            Some(line) => line.push_str(piece),
            None => lines.push(piece.into()),
        }
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}

/// Rows in columns, each set left (`<`) or right (`>`). A row of one cell spans them all.
pub(super) fn aligned(rows: &[Vec<String>], alignments: &str) -> Vec<String> {
    let widest = |column: usize| {
        let cells = rows.iter().filter(|row| row.len() > 1).filter_map(|row| row.get(column));
        cells.map(|cell| width(cell)).max().unwrap_or(0)
    };
    let columns: Vec<_> = alignments
        .chars()
        .enumerate()
        .map(|(column, side)| {
            (widest(column), if side == '>' { Alignment::Right } else { Alignment::Left })
        })
        .collect();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&columns).map(|(cell, &(room, side))| pad_str(cell, room, side, None));
        cells.collect::<Vec<_>>().join(" ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// A bar that fills `room` columns at a share of 1, and is empty only at 0.
pub(super) fn bar(share: f64, room: usize) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((share * 8.0 * room as f64).round() as usize).max(usize::from(share > 0.0));
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_wraps_between_its_items_and_prose_between_its_words() {
        let plain = Screen { width: 80, colour: false }.style().bold();
        assert_eq!(
            wrapped("Light 5, Midi 7, Severe 8", 14, &plain),
            ["Light 5,", "Midi 7,", "Severe 8"]
        );
        assert_eq!(wrapped("held by the castle", 11, &plain), ["held by the", "castle"]);
    }

    #[test]
    fn only_the_impossible_has_no_bar() {
        assert_eq!([0.0, 1e-9, 0.625, 1.0].map(|share| bar(share, 4)), ["", "▏", "██▌", "████"]);
    }
}
