//! Some changes to the rules as the text of a rules file.

use std::collections::BTreeMap;

use super::report::RuleChange;
use super::varied::VariedKeys;
use crate::analysis::Subject;
use crate::setting::{Role, Value, ValueTable};
use crate::text::escape::visible;
use crate::text::path::{Path, Quoted};

/// What every edition of one search starts from.
#[derive(Debug)]
pub(super) struct EditionBase<'a> {
    system: &'static str,
    extends: Option<&'a str>,
    /// The rules that `--set` gave. The targets were judged under them, so an edition has them too.
    rules: BTreeMap<Path, Value>,
    /// What else it gave, which no edition can hold.
    others: BTreeMap<Path, Value>,
}

impl<'a> EditionBase<'a> {
    pub(super) fn new(subjects: &[Subject], keys: &VariedKeys, extends: Option<&'a str>) -> Self {
        let scenarios = subjects.iter().map(|subject| &subject.scenario);
        let overrides = scenarios.filter(|one| keys.applies_to(one)).flat_map(|scenario| {
            let counts =
                |path: &Path| scenario.keys().at(path).is_some_and(|key| key.role != Role::Caption);
            scenario.overrides().filter(move |(path, _)| is_a_rule(path) || counts(path))
        });
        let (rules, others) = overrides.partition(|(path, _)| is_a_rule(path));
        Self { system: keys.system, extends, rules, others }
    }

    /// What the reader must know of `--set`.
    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        let rules =
            listed(&self.rules).map(|rules| format!("The edition also has, from --set: {rules}."));
        rules.into_iter().chain(self.caveat())
    }

    /// Each change comes after a comment that says what it was, and lists the targets that it
    /// serves, each `in_words`.
    pub(super) fn text(
        &self,
        changes: &[RuleChange],
        in_words: impl Fn(usize) -> String,
    ) -> String {
        let comment = |text: &str| format!("# {}", visible(text));
        let assignment = |path: &Path, value: &Value| {
            let steps: Vec<_> =
                path.steps()[1..].iter().map(|step| ValueTable::toml_key(step)).collect();
            format!("{} = {}", steps.join("."), value.to_toml())
        };
        let mut lines = Vec::from_iter(self.caveat().as_deref().map(comment));
        lines.push(format!("system = {}", Quoted(self.system)));
        lines.extend(self.extends.map(|base| format!("extends = {}", Quoted(base))));
        lines.push("\n[rules]".into());
        if !self.rules.is_empty() {
            lines.push("\n# From --set.".into());
            lines.extend(self.rules.iter().map(|(path, value)| assignment(path, value)));
        }
        for RuleChange { key, value, serves } in changes {
            let lead = if serves.is_empty() { "" } else { " It serves:" };
            lines.push(String::new());
            lines.push(comment(&format!("{}: was {}.{lead}", key.label, key.now_in_words())));
            lines.extend(serves.iter().map(|&target| comment(&format!("- {}", in_words(target)))));
            // `castle = 2` cannot stand beside `castle.caps_numbers`, where `castle.dice = 2` can.
            let mut others = changes.iter().map(|other| &other.key.path).chain(self.rules.keys());
            let has_siblings = others.any(|other| *other != key.path && other.is_within(&key.path));
            lines.push(assignment(if has_siblings { &key.stored_at } else { &key.path }, value));
        }
        lines.join("\n") + "\n"
    }

    fn caveat(&self) -> Option<String> {
        let others = listed(&self.others)?;
        Some(format!("The targets were judged with --set {others}, which no edition can hold."))
    }
}

fn is_a_rule(path: &Path) -> bool {
    path.is_within(&Path::of(&["rules"]))
}

fn listed(values: &BTreeMap<Path, Value>) -> Option<String> {
    let each = values.iter().map(|(path, value)| format!("{path}={value}"));
    each.reduce(|all, next| format!("{all}, {next}"))
}
