//! Names that read from right to left, within sentences that do not.

use std::borrow::Cow;

/// Puts each right-to-left name between Unicode's isolates. Without them, a browser draws the
/// figures that follow such a name into it, and shows them before it and out of order.
pub(crate) fn isolated(text: &str) -> Cow<'_, str> {
    if !text.contains(is_right_to_left) {
        return Cow::Borrowed(text);
    }
    let (mut shown, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(is_right_to_left) {
        let (before, from) = rest.split_at(start);
        let may_be_inside =
            |c| is_right_to_left(c) || matches!(c, ' ' | '-' | '\u{200c}' | '\u{200d}');
        let reach = from.find(|c| !may_be_inside(c)).unwrap_or(from.len());
        let name = from[..reach].trim_end_matches(|c| !is_right_to_left(c));
        shown.extend([before, "\u{2067}", name, "\u{2069}"]);
        rest = &from[name.len()..];
    }
    Cow::Owned(shown + rest)
}

/// Unicode sets these blocks aside for Hebrew, Arabic and the other right-to-left scripts.
fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefe}')
        || matches!(c, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
}
