//! Putting back the comments that went with the lines that an edit took away.

use std::collections::HashMap;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// A line of TOML with its end. A string of several lines does not end one.
struct CommentedLine<'a> {
    text: &'a str,
    comment: Option<&'a str>,
}

fn lines(toml: &str) -> Vec<CommentedLine<'_>> {
    let (mut lines, mut start, mut comment) = (Vec::new(), 0, None);
    for token in Source::new(toml).lex() {
        let span = token.span();
        match token.kind() {
            TokenKind::Comment => comment = Some(toml[span.start()..span.end()].trim_end()),
            TokenKind::Newline | TokenKind::Eof if span.end() > start => {
                lines.push(CommentedLine {
                    text: &toml[start..span.end()],
                    comment: comment.take(),
                });
                start = span.end();
            }
            _ => {}
        }
    }
    lines
}

/// `edited` with every comment of `original`. One that was lost stands after the nearest line above
/// it that is still there, and that is like no other.
pub(super) fn restore(original: &str, edited: &str) -> String {
    let edited = lines(edited);
    let mut comments_left: HashMap<&str, usize> = HashMap::new();
    let mut indices = HashMap::new();
    for (index, line) in edited.iter().enumerate() {
        if let Some(comment) = line.comment {
            *comments_left.entry(comment).or_default() += 1;
        }
        indices.entry(line.text).and_modify(|only| *only = None).or_insert(Some(index));
    }
    let mut lost_before = vec![String::new(); edited.len() + 1];
    let mut next = 0;
    for line in lines(original) {
        if let Some(comment) = line.comment {
            match comments_left.get_mut(comment) {
                Some(left @ 1..) => *left -= 1,
                _ => {
                    let indent = &line.text[..line.text.len() - line.text.trim_start().len()];
                    lost_before[next] += &format!("{indent}{comment}\n");
                }
            }
        }
        next = indices.get(line.text).copied().flatten().map_or(next, |index| index + 1);
    }
    let texts = edited.iter().map(|line| line.text).chain([""]);
    lost_before.iter().zip(texts).flat_map(|(lost, text)| [lost, text]).collect()
}
