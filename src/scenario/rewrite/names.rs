//! Renaming and removing what a scenario names, together with all that refers to it.

use toml_edit::{Item, Value};

use super::walk::{KeyLine, Part, Visit, respace, walk};
use super::{Rewrite, lists};
use crate::games::condition::with_fact_renamed;
use crate::metric::Side;
use crate::text::path::{Name, Path};
use crate::text::spelling::fold;
use crate::text::words::Word;

/// What an edit took away besides the thing that was asked for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Dropped {
    /// By its name, or else its metric.
    Expectation(String),
    /// An axis on this path, or some of its values.
    Axis(Path),
    /// The unknown at this path, or some of its values.
    Unknown(Path),
    Value(Path),
}

/// A place where a name may stand.
///
/// In a pattern `@` is the name, `*` is any step, and `OWN`, `ENEMY` and `SIDE` are the side of the
/// thing named, the other, and either. `CHANGE` is an event's `own` or `enemy`. It fits values, a
/// war's overrides and metrics alike.
#[derive(Clone, Copy)]
enum Mention {
    /// In the last step of this pattern.
    Key(&'static str),
    /// In the text, or a text of the list, at this pattern.
    Text(&'static str),
    /// In a condition, as a fact of this family or of none.
    Fact(Option<&'static str>),
    /// As another kind, in something that follows a new name but outlives a removal.
    Namesake(&'static Self),
}

use Mention::{Fact, Key, Namesake, Text};

const REGION: &[Mention] =
    &[Text("OWN.region"), Text("OWN.other_regions"), Namesake(&Text("SIDE.players.*.travel"))];

/// Where else each kind of thing is mentioned.
const MENTIONS: &[(&str, &[Mention])] = &[
    ("SIDE.help", &[Key("OWN.fighter.@")]),
    ("SIDE.players", &[Key("OWN.player.@")]),
    (
        "SIDE.npcs",
        &[
            Text("OWN.npcs"),
            Key("OWN.npc.@"),
            Text("OWN.help.*.npc"),
            Text("ENEMY.help.*.fight"),
            Namesake(&Text("OWN.*.name")),
            Namesake(&Key("OWN.help.@")),
            Namesake(&Key("OWN.fighter.@")),
            Namesake(&Text("*.modifiers.*.npcs")),
            Namesake(&Fact(Some("npc"))),
        ],
    ),
    ("SIDE.region", REGION),
    ("SIDE.other_regions", REGION),
    (
        "rules.modifiers",
        &[Key("SIDE.@"), Key("rules.dice.@"), Key("rules.events.*.CHANGE.@"), Fact(None)],
    ),
    (
        "rules.units",
        &[
            Key("SIDE.@"),
            Key("SIDE.resting.@"),
            Key("SIDE.@_wounded"),
            Key("rules.events.*.CHANGE.@"),
            Key("so_far.SIDE.gained.@"),
            Fact(None),
        ],
    ),
    ("rules.fortification", &[Text("SIDE.fortification"), Key("SIDE.fortification.@"), Fact(None)]),
];

/// The keys that hold conditions, or one fact.
const CONDITIONS: [&str; 5] = [
    "*.modifiers.*.needs",
    "*.modifiers.*.unless",
    "*.modifiers.*.per",
    "rules.events.*.needs",
    "rules.events.*.unless",
];

/// Something that the scenario names, by the path of its table or list and then its name.
struct Thing<'a> {
    path: &'a Path,
    name: &'a str,
    mentions: Vec<Mention>,
    /// Whether another has the same name but for case or spaces, so that only exact mentions count.
    has_twin: bool,
}

impl<'a> Thing<'a> {
    fn new(path: &'a Path, rewrite: &mut Rewrite, with_namesakes: bool) -> Self {
        let (name, outer) = path.steps().split_last().map_or(("", &[][..]), |(n, o)| (n, o));
        let siblings = rewrite.names_in(&path.parent().unwrap_or_default());
        let has_twin = siblings.iter().any(|other| other != name && fold(other) == fold(name));
        let mut thing = Self { path, name, mentions: Vec::new(), has_twin };
        let kind = MENTIONS.iter().find(|(kind, _)| thing.fit(kind, outer) == Some(outer.len()));
        let all = kind.into_iter().flat_map(|&(_, mentions)| mentions);
        thing.mentions.extend(all.filter_map(|&mention| match mention {
            Namesake(&inner) => with_namesakes.then_some(inner),
            _ => Some(mention),
        }));
        thing
    }

    fn is_spelled(&self, template: &str, text: &str) -> bool {
        let wanted = template.replace('@', self.name);
        text == wanted || (!self.has_twin && fold(text) == fold(&wanted))
    }

    /// How many of `steps` a pattern covers, if it fits their start.
    fn fit(&self, pattern: &str, steps: &[Name]) -> Option<usize> {
        let own = self.path.steps().get(side_index(self.path.steps()));
        let fits = |wanted: &str, step: &Name| match wanted {
            "*" => true,
            "CHANGE" => matches!(&**step, "own" | "enemy"),
            "SIDE" => Side::from_word(step).is_some(),
            "OWN" => Some(step) == own,
            "ENEMY" => Side::from_word(step).is_some() && Some(step) != own,
            _ => self.is_spelled(wanted, step),
        };
        let mut index = side_index(steps);
        for wanted in pattern.split('.') {
            steps.get(index).filter(|step| fits(wanted, step))?;
            index += 1;
        }
        Some(index)
    }

    /// The step of a path or a metric that spells the name, and how it does.
    fn step_in(&self, steps: &[Name]) -> Option<(usize, &'static str)> {
        let own = self.path.steps();
        // One of a side's own modifiers goes on through the war's overrides.
        let start = if side_index(own) == 0 && own.len() > 1 { side_index(steps) } else { 0 };
        let is_own = |start: usize| {
            let (last, outer) = steps.get(start..start + own.len())?.split_last()?;
            (own.starts_with(outer) && self.is_spelled("@", last))
                .then(|| (start + outer.len(), "@"))
        };
        is_own(0).or_else(|| is_own(start)).or_else(|| {
            self.mentions.iter().find_map(|&mention| match mention {
                Key(pattern) => Some((self.fit(pattern, steps)? - 1, pattern.rsplit('.').next()?)),
                _ => None,
            })
        })
    }

    /// `text`, the value at `steps`, with `new_name` for the name. `None` if it does not mention it.
    fn renamed_in(&self, steps: &[Name], text: &str, new_name: &str) -> Option<String> {
        let is_at = |pattern: &str| self.fit(pattern, steps) == Some(steps.len());
        let is_old = |name: &str| self.is_spelled("@", name);
        self.mentions.iter().find_map(|&mention| match mention {
            Text(pattern) if is_at(pattern) => is_old(text).then(|| new_name.into()),
            Fact(family) if CONDITIONS.into_iter().any(is_at) => {
                with_fact_renamed(text, family, &is_old, new_name)
            }
            _ => None,
        })
    }

    /// Takes the name out of a line's lists. Says if the line mentioned it, and then if it must go.
    fn remove_from(&self, line: &mut KeyLine) -> Option<Visit> {
        let subject = line.subject();
        let steps = metric_of(line).unwrap_or_else(|| subject.clone());
        let is_named = |text: &str| self.renamed_in(subject.steps(), text, "").is_some();
        if self.step_in(steps.steps()).is_some() || line.item.as_str().is_some_and(is_named) {
            return Some(Visit::Drop);
        }
        let items = line.item.as_array_mut()?;
        let was_there = remove_texts(items, &is_named);
        let next = if items.is_empty() { Visit::Drop } else { Visit::Skip };
        was_there.then(|| respace(line.item)).map(|()| next)
    }
}

/// Where the side stands in a path: first, or after `war` or `war.battle.2`.
fn side_index(steps: &[Name]) -> usize {
    match steps {
        [war, side, ..] if &**war == "war" && Side::from_word(side).is_some() => 1,
        [war, ..] if &**war == "war" => 3,
        _ => 0,
    }
}

/// The metric that a line of an expectation names.
fn metric_of(line: &KeyLine) -> Option<Path> {
    let [_, key] = line.path.steps() else { return None };
    let is_metric = line.part() == Part::Expectations && matches!(&*fold(key), "metric" | "given");
    Path::parse(line.item.as_str().filter(|_| is_metric)?).ok()
}

fn remove_texts(items: &mut toml_edit::Array, is_named: &impl Fn(&str) -> bool) -> bool {
    let before = items.len();
    lists::retain(items, |item| !item.as_str().is_some_and(is_named));
    let inner = items.iter_mut().filter_map(Value::as_array_mut);
    inner.fold(false, |any, inner| remove_texts(inner, is_named) | any) | (items.len() < before)
}

/// Replaces each text in a value, lists included, for which `change` gives another.
fn change_texts(value: &mut Value, change: &impl Fn(&str) -> Option<String>) {
    if let Value::Array(items) = value {
        items.iter_mut().for_each(|item| change_texts(item, change));
    } else if let Some(text) = value.as_str().and_then(change) {
        let decor = value.decor().clone();
        *value = text.into();
        *value.decor_mut() = decor;
    }
}

impl Rewrite<'_> {
    /// The keys of the table, or the texts of the list, at a path.
    pub(crate) fn names_in(&mut self, outer: &Path) -> Vec<String> {
        let mut names = Vec::new();
        walk(self.document.as_table_mut(), &Path::default(), self.keys, &mut |line| {
            if let Some([name, ..]) = line.path.steps().strip_prefix(outer.steps()) {
                names.push(name.to_string());
            } else if let Some(items) = line.item.as_array().filter(|_| line.path == *outer) {
                names.extend(items.iter().filter_map(Value::as_str).map(String::from));
            }
            if outer.is_within(&line.path) { Visit::Enter } else { Visit::Skip }
        });
        names
    }

    /// Calls something by a new name everywhere. Its `path` ends in its name, even in a list:
    /// `attacker.help.speech`, `attacker.npcs.King Hroth`, `defender.region.Rookmere`.
    pub(crate) fn rename(&mut self, path: &Path, new_name: &str) {
        let thing = Thing::new(path, self, true);
        self.respell(
            |steps| {
                if let Some((index, template)) = thing.step_in(steps) {
                    steps[index] = template.replace('@', new_name).into();
                }
            },
            |steps, text| thing.renamed_in(steps, text, new_name),
        );
    }

    /// Has the armies change places, in the grid and the expectations too. A key that only one side
    /// has stays with that side.
    pub(crate) fn swap_sides(&mut self) {
        let keys = self.keys;
        let is_one_sided = |steps: &[Name]| {
            let has = |side: &&str| keys.child(side).and_then(|army| army.child(&steps[1]));
            steps.len() > 1 && Side::WORDS.iter().filter_map(has).count() == 1
        };
        let mut staying = self.values_as_toml();
        staying.retain(|(path, _)| is_one_sided(path.steps()));
        staying.iter().for_each(|(path, _)| self.unset(path));
        let swap = |steps: &mut [Name]| {
            let index =
                side_index(steps) + usize::from(steps.first().is_some_and(|it| **it == *"so_far"));
            let side = steps.get(index).and_then(|step| Side::from_word(step));
            if let Some(side) = side.filter(|_| !is_one_sided(steps)) {
                steps[index] = side.enemy().word().into();
            }
        };
        self.respell(swap, |_, _| None);
        staying.iter().for_each(|(path, toml)| self.set(path, toml));
    }

    /// Changes the steps of every path and metric, and the texts at every path.
    fn respell(
        &mut self,
        change_steps: impl Fn(&mut [Name]),
        change_text: impl Fn(&[Name], &str) -> Option<String>,
    ) {
        walk(self.document.as_table_mut(), &Path::default(), self.keys, &mut |line| {
            let (subject, metric) = (line.subject(), metric_of(line));
            line.respell(&change_steps);
            let change = |text: &str| match &metric {
                Some(metric) => {
                    let mut steps = metric.steps().to_vec();
                    change_steps(&mut steps);
                    (steps != metric.steps()).then(|| Path::from_iter(steps).to_string())
                }
                None => change_text(subject.steps(), text),
            };
            if let Item::Value(value) = line.item {
                change_texts(value, &change);
            }
            Visit::Enter
        });
    }

    /// Takes away the value, table or named thing at `path`, as [`Self::rename`] spells it, and all
    /// that cannot do without it.
    pub(crate) fn remove(&mut self, path: &Path) -> Vec<Dropped> {
        let (thing, keys) = (Thing::new(path, self, false), self.keys);
        let mut dropped = self.retain_expectation_tables(|expectation| {
            let mut is_mentioned = false;
            walk(expectation, &Path::of(&["expect"]), keys, &mut |line| {
                is_mentioned |= thing.remove_from(line).is_some();
                Visit::Enter
            });
            !is_mentioned
        });
        walk(self.document.as_table_mut(), &Path::default(), keys, &mut |line| {
            let Some(next) = thing.remove_from(line) else { return Visit::Enter };
            let loss = match line.part() {
                Part::Values if line.path.overlaps(path) => return next,
                Part::Values | Part::Payoff => Dropped::Value(line.subject()),
                // The weights of an unknown stand under its values, which are no keys.
                Part::Unknown => Dropped::Unknown(match line.key() {
                    Some(_) => line.subject(),
                    None => line.subject().parent().unwrap_or_default(),
                }),
                _ => Dropped::Axis(line.subject()),
            };
            if !dropped.contains(&loss) {
                dropped.push(loss);
            }
            next
        });
        dropped
    }
}
