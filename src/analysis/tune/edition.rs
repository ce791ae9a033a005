//! Some changes to the rules as the text of a rules file.

use super::report::RuleChange;
use super::varied::VariedKeys;
use crate::setting::ValueTable;
use crate::text::escape::visible;
use crate::text::path::Quoted;

/// Each change comes after a comment that says what it was, and lists the targets that it serves,
/// each `in_words`.
pub(super) fn text(
    keys: &VariedKeys,
    extends: Option<&str>,
    changes: &[RuleChange],
    in_words: impl Fn(usize) -> String,
) -> String {
    let mut lines = vec![format!("system = {}", Quoted(keys.system))];
    lines.extend(extends.map(|base| format!("extends = {}", Quoted(base))));
    lines.push("\n[rules]".into());
    for RuleChange { key, value, serves } in changes {
        let lead = if serves.is_empty() { "" } else { " It serves:" };
        let mut comments = vec![format!("{}: was {}.{lead}", key.label, key.now_in_words())];
        comments.extend(serves.iter().map(|&target| format!("- {}", in_words(target))));
        lines.push(String::new());
        lines.extend(comments.iter().map(|comment| format!("# {}", visible(comment))));
        // `castle = 2` cannot stand beside `castle.caps_numbers`, where `castle.dice = 2` can.
        let mut others = changes.iter().map(|other| &other.key.path);
        let has_siblings = others.any(|other| *other != key.path && other.is_within(&key.path));
        let path = if has_siblings { &key.stored_at } else { &key.path };
        let steps: Vec<_> =
            path.steps()[1..].iter().map(|step| ValueTable::toml_key(step)).collect();
        lines.push(format!("{} = {}", steps.join("."), value.to_toml()));
    }
    lines.join("\n") + "\n"
}
