//! The edited text, with what `toml_edit` does not keep of the original put back.

use std::fmt;

use toml_parser::Source;

use super::{Rewrite, comments, order, parse};
use crate::text::escape::is_hidden;
use crate::text::lines::with_plain_ends;
use crate::text::path::Quoted;

impl fmt::Display for Rewrite<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let edited = self.document.to_string();
        if parse(&self.original).is_ok_and(|original| original.to_string() == edited) {
            return f.write_str(&self.original);
        }
        let edited = with_hidden_letters_escaped(&order::sorted(&edited));
        let text = comments::restore(&with_plain_ends(&self.original), &edited);
        f.write_str(&if self.original.contains("\r\n") { text.replace('\n', "\r\n") } else { text })
    }
}

/// `toml_edit` leaves raw, in keys and texts, some letters that steer a terminal or an editor.
fn with_hidden_letters_escaped(toml: &str) -> String {
    let escaped = |token: &str| {
        token.find(|letter: char| is_hidden(letter) && !letter.is_ascii())?;
        Some(Quoted(token.parse::<toml_edit::Value>().ok()?.as_str()?).to_string())
    };
    let tokens =
        Source::new(toml).lex().map(|token| &toml[token.span().start()..token.span().end()]);
    tokens.map(|token| escaped(token).unwrap_or_else(|| token.into())).collect()
}
