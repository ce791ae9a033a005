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
        let name = name_at_start(from);
        shown.extend([before, "\u{2067}", name, "\u{2069}"]);
        rest = &from[name.len()..];
    }
    Cow::Owned(shown + rest)
}

/// The right-to-left words that begin `text`, with any plain numbers among or after them, as in
/// the name of a seventh legion. A figure, such as `75%` or `1,000`, is no part of a name.
fn name_at_start(text: &str) -> &str {
    let mut end = 0;
    for (at, c) in text.char_indices() {
        let after = &text[at + c.len_utf8()..];
        if c.is_ascii_digit() {
            let decimals = after.strip_prefix(['.', ',']).unwrap_or(after);
            if !decimals.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '%') {
                end = at + 1;
            } else if !after.starts_with(|c: char| c.is_ascii_digit()) {
                break;
            }
        } else if is_right_to_left(c) {
            end = at + c.len_utf8();
        } else if !matches!(c, ' ' | '-' | '\u{200c}' | '\u{200d}') {
            break;
        }
    }
    &text[..end]
}

/// Unicode sets these blocks aside for Hebrew, Arabic and the other right-to-left scripts.
fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefe}')
        || matches!(c, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_its_own_number_and_no_figure() {
        let marked = |text| isolated(text).replace('\u{2067}', "[").replace('\u{2069}', "]");
        assert_eq!(marked("גדוד 17 (attacker)"), "[גדוד 17] (attacker)");
        assert_eq!(marked("favour גדוד 7 הצפון, 75%"), "favour [גדוד 7 הצפון], 75%");
        assert_eq!(marked("for גדוד 7."), "for [גדוד 7].");
        for figure in ["75%", "7.5%", "1,000"] {
            assert_eq!(isolated(&format!("צבא {figure}")), format!("\u{2067}צבא\u{2069} {figure}"));
        }
    }
}
