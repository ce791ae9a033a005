//! Makes users' text harmless, with one function for each place that it can end up.

use std::borrow::Cow;

/// For a terminal or a chart: one line, with control characters and bidirectional overrides
/// spelled out (`\n`, `\u{1b}`) so that they are seen and not obeyed.
pub(crate) fn visible(text: &str) -> Cow<'_, str> {
    if !text.contains(is_hidden) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        if is_hidden(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    Cow::Owned(shown)
}

/// Whether a character steers a terminal or reorders text instead of showing. Joiners (U+200C,
/// U+200D) are not on the list, because Persian and emoji are spelled with them.
pub(crate) fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// For a CSV field: an apostrophe goes before text that a spreadsheet would run as a formula.
/// Numbers such as `-3` are left alone. Quoting the field is the CSV writer's job.
pub(crate) fn spreadsheet(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { Cow::Owned(format!("'{text}")) } else { Cow::Borrowed(text) }
}

/// The inverse of [`spreadsheet`], for reading a saved CSV file back.
pub(crate) fn from_spreadsheet(field: &str) -> &str {
    field.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(field)
}

fn needs_guard(text: &str) -> bool {
    // Text that already looks guarded is guarded again, or the inverse would eat its apostrophe.
    let bare = text.trim_start_matches(['\'', ' ']);
    bare.starts_with(['=', '+', '-', '@', '\t', '\r', '\n'])
        && !bare.parse::<f64>().is_ok_and(f64::is_finite)
}

/// For Markdown, in a paragraph, heading or table cell: [`visible`], with no markup left active.
pub(crate) fn markdown(text: &str) -> String {
    let text = visible(text);
    // Leading spaces would open a code block.
    let text = text.trim_start();
    let marker = list_marker(text);
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            _ if r"\`*_[]|#~$".contains(c) || marker == Some(at) => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// The offset of the character that would turn this line into a list item or a rule.
fn list_marker(line: &str) -> Option<usize> {
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let markers = if digits == 0 { ['-', '+'] } else { ['.', ')'] };
    let rest = line[digits..].strip_prefix(markers)?;
    (rest.is_empty() || rest.starts_with([' ', '-'])).then_some(digits)
}

/// For XML or HTML, as content or within a quoted attribute: [`visible`], then escaped.
pub(crate) fn xml(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in visible(text).chars() {
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// The option `--set` with an `assignment`, in quotes if a shell would read anything into it.
pub(crate) fn set_option(assignment: &str) -> String {
    match assignment.chars().all(|c| c.is_ascii_alphanumeric() || "._=-".contains(c)) {
        true => format!("--set {assignment}"),
        false => format!("--set '{}'", assignment.replace('\'', r"'\''")),
    }
}

/// For one component of a path, legal on Linux, macOS and Windows: never empty, hidden or longer
/// than 121 bytes. Different texts can give one name, so the caller must check for clashes.
pub(crate) fn file_name(text: &str) -> String {
    const MAX_BYTES: usize = 120;
    let name: String = text
        .trim_start_matches(['.', ' '])
        .char_indices()
        .take_while(|(at, c)| at + c.len_utf8() <= MAX_BYTES)
        .map(|(_, c)| if is_hidden(c) || r#"/\:*?"<>|"#.contains(c) { '_' } else { c })
        .collect();
    let name = name.trim_end_matches(['.', ' ']);
    if name.is_empty() || is_windows_device(name) { format!("_{name}") } else { name.to_owned() }
}

fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    match stem.strip_prefix("COM").or_else(|| stem.strip_prefix("LPT")) {
        Some(port) => port.chars().count() == 1 && "0123456789¹²³".contains(port),
        None => ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn escapes_and_overrides_are_spelled_out_and_other_scripts_are_kept() {
        assert_eq!(visible("a\x1b[2J\n\u{202e}b"), r"a\u{1b}[2J\n\u{202e}b");
        assert_eq!(visible("Þórr \"龍\""), "Þórr \"龍\"");
    }

    #[test]
    fn formulas_are_guarded_and_numbers_are_not() {
        for formula in ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\tx", "\r=1", " =1", "-inf"] {
            assert_eq!(spreadsheet(formula), format!("'{formula}"));
        }
        for plain in ["-3", "+0.5", "-1e-7", "Ser Aldric", "'Tis", ""] {
            assert_eq!(spreadsheet(plain), plain);
        }
    }

    #[test]
    fn markdown_keeps_no_markup() {
        assert_eq!(markdown("<b>|[x](y)*\n"), r"&lt;b&gt;\|\[x\](y)\*\\n");
        assert_eq!(markdown("    - item"), r"\- item");
        assert_eq!(markdown("1. item"), r"1\. item");
        assert_eq!(markdown("-1.5 pts"), "-1.5 pts");
    }

    #[test]
    fn xml_holds_no_tag_quote_or_illegal_character() {
        assert_eq!(xml("<a b='\"'>&\0"), r"&lt;a b=&#39;&quot;&#39;&gt;&amp;\u{0}");
    }

    #[test]
    fn an_option_can_be_pasted_into_a_shell() {
        assert_eq!(set_option("rules.damage_bonus=-1"), "--set rules.damage_bonus=-1");
        assert_eq!(set_option("name=King's $1"), r"--set 'name=King'\''s $1'");
    }

    #[test]
    fn file_names_stay_in_their_folder_and_off_devices() {
        let cases = [("../x", "_x"), ("..", "_"), ("nul.csv", "_nul.csv"), ("Com1", "_Com1")];
        for (text, name) in cases.into_iter().chain([("c:\\a. ", "c__a"), ("comet", "comet")]) {
            assert_eq!(file_name(text), name);
        }
        assert_eq!(file_name(&"龍".repeat(99)), "龍".repeat(40));
    }

    proptest! {
        #[test]
        fn a_guarded_field_reads_back_unchanged(text in "['=+@ \t1a.-]{0,6}") {
            let field = spreadsheet(&text);
            prop_assert_eq!(from_spreadsheet(&field), &text);
        }
    }
}
