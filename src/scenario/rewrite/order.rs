//! Keeping lines in the order that their author gave them.
//!
//! `toml_edit` gathers dotted keys by their tables, which would reorder a grid's axes. So each
//! `key = value` carries its number in a comment while it is edited, and is sorted by it at the end.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// Comes before a line's number. It has a character for private use, so no author writes it.
const TAG: &str = "#\u{e000}";

/// A `key = value` or a table's header, with the comments and empty lines above it.
struct Statement<'a> {
    /// Without its last line end.
    text: &'a str,
    is_header: bool,
}

/// The statements of `toml`, and what follows the last of them.
fn statements(toml: &str) -> (Vec<Statement<'_>>, &str) {
    let (mut statements, mut start, mut first, mut depth) = (Vec::new(), 0, None, 0);
    for token in Source::new(toml).lex() {
        let (kind, span) = (token.kind(), token.span());
        match kind {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth -= 1,
            _ => {}
        }
        match kind {
            TokenKind::Newline | TokenKind::Eof if depth == 0 && first.is_some() => {
                let is_header = first.take() == Some(TokenKind::LeftSquareBracket);
                statements.push(Statement { text: &toml[start..span.start()], is_header });
                start = span.end();
            }
            TokenKind::Newline | TokenKind::Eof | TokenKind::Whitespace | TokenKind::Comment => {}
            _ => first = first.or(Some(kind)),
        }
    }
    (statements, &toml[start..])
}

/// `toml` with a number after each `key = value`.
pub(super) fn numbered(toml: &str) -> String {
    let (statements, rest) = statements(toml);
    let line = |(number, Statement { text, is_header }): (usize, Statement)| match is_header {
        true => format!("{text}\n"),
        false => format!("{text}{TAG}{number}\n"),
    };
    statements.into_iter().enumerate().map(line).collect::<String>() + rest
}

/// Undoes [`numbered`], with each table's lines in order. A new line stays after the one above it.
pub(super) fn sorted(toml: &str) -> String {
    let (statements, rest) = statements(toml);
    let (mut lines, mut table, mut number) = (Vec::new(), 0, 0);
    for Statement { mut text, is_header } in statements {
        if is_header {
            (table, number) = (table + 1, 0);
        } else if let Some((line, digits)) = text.rsplit_once(TAG)
            && let Ok(own) = digits.parse::<usize>()
        {
            (text, number) = (line, own);
        }
        lines.push(((table, number), text));
    }
    lines.sort_by_key(|&(rank, _)| rank);
    lines.into_iter().flat_map(|(_, text)| [text, "\n"]).chain([rest]).collect()
}

/// What stands before the first table's header, and the rest.
pub(super) fn split_at_first_table(toml: &str) -> (&str, &str) {
    let bare = statements(toml).0.into_iter().take_while(|statement| !statement.is_header);
    let length: usize = bare.map(|statement| statement.text.len() + 1).sum();
    toml.split_at(length.min(toml.len()))
}
