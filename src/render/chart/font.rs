//! Styles of text, and fitting text to the room that there is.

use super::{Colour, widths};
use crate::text::escape::visible;

/// An SVG viewer without Noto Sans may fall back on a face as wide as DejaVu Sans.
const SLACK: f64 = 1.14;

/// A style of text. Its size is that of the em.
#[derive(Clone, Copy, Debug)]
pub(super) struct Font {
    pub(super) size: f64,
    pub(super) bold: bool,
    pub(super) colour: Colour,
}

impl Font {
    pub(super) const TITLE: Self = Self { size: 20.0, bold: true, colour: Colour::INK };
    pub(super) const SMALL_TITLE: Self = Self { size: 16.0, ..Self::TITLE };
    pub(super) const HEADING: Self = Self { size: 14.0, bold: true, colour: Colour::INK };
    pub(super) const SUBTITLE: Self = Self { size: 14.0, bold: false, colour: Colour::MUTED };
    pub(super) const LABEL: Self = Self { size: 13.0, bold: false, colour: Colour::INK };
    pub(super) const TICK: Self = Self { size: 12.0, bold: false, colour: Colour::MUTED };
    pub(super) const VALUE: Self = Self { size: 11.0, bold: false, colour: Colour::INK };
    pub(super) const NOTE: Self = Self { size: 11.0, bold: false, colour: Colour::MUTED };

    /// This style, legible on `background`.
    pub(super) fn on(self, background: Colour) -> Self {
        Self { colour: background.ink(), ..self }
    }

    pub(super) fn line_height(self) -> f64 {
        (self.size * 1.35).round()
    }

    /// The room to keep for `text`, in any viewer.
    pub(super) fn width(self, text: &str) -> f64 {
        visible(text).chars().map(|c| self.room(c)).sum()
    }

    pub(super) fn widest(self, texts: impl IntoIterator<Item: AsRef<str>>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    /// Shortens `text` to `width`. The middle goes, since names often differ only at the end.
    pub(super) fn fit(self, text: &str, width: f64) -> String {
        let text = visible(text);
        if self.fitting(text.chars(), width) == text.len() {
            return text.into_owned();
        }
        let width = width - self.room('…');
        let head = &text[..self.fitting(text.chars(), width * 0.65)];
        let tail = &text[text.len() - self.fitting(text.chars().rev(), width - self.width(head))..];
        format!("{}…{}", head.trim_end(), tail.trim_start())
    }

    /// Breaks `text` into at most `max_lines` lines, between words where it can.
    pub(super) fn wrap(self, text: &str, width: f64, max_lines: usize) -> Vec<String> {
        let text = visible(text);
        let mut rest = text.trim();
        let mut lines = Vec::new();
        while !rest.is_empty() {
            let end = self.fitting(rest.chars(), width);
            if end == rest.len() || end == 0 || lines.len() + 1 >= max_lines {
                lines.push(self.fit(rest, width));
                break;
            }
            let between_words = rest[end..].starts_with(' ');
            let end = if between_words { end } else { rest[..end].rfind(' ').unwrap_or(end) };
            lines.push(rest[..end].to_owned());
            rest = rest[end..].trim_start();
        }
        lines
    }

    /// How many bytes of `chars` fit in `width`.
    fn fitting(self, chars: impl Iterator<Item = char>, width: f64) -> usize {
        let mut used = 0.0;
        let fits = |&c: &char| {
            used += self.room(c);
            // Text must fit a width that was worked out from its own, despite rounding.
            used <= width + 1e-6
        };
        chars.take_while(fits).map(char::len_utf8).sum()
    }

    fn room(self, c: char) -> f64 {
        widths::width(c, self.bold) * self.size * SLACK
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_wraps_between_words() {
        let width = Font::LABEL.width("wooden fort");
        assert_eq!(
            Font::LABEL.wrap("wooden fort on a hill", width, 3),
            ["wooden fort", "on a hill"]
        );
    }

    #[test]
    fn shortened_names_keep_both_ends() {
        let short = Font::LABEL.fit("Captain of the guard of the northern gate 17", 150.0);
        assert!(short.starts_with("Captain") && short.contains('…') && short.ends_with("17"));
        assert!(Font::LABEL.width(&short) <= 150.0);
    }
}
