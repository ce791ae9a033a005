//! What modifiers have in common in both games: when they count, how often, and for whom.

use std::hash::{Hash, Hasher};

use super::Lint;
use super::condition::{Asked, Conditions, Facts, Vocabulary};
use super::logic::{Logic, Plain};
use super::sheet::joined;
use crate::metric::Side;
use crate::setting::{Problem, View};
use crate::text::path::{Name, Path};
use crate::text::spelling::{excerpt, fold};
use crate::text::words::{counted, heading, words};

words! {
    /// Who gets a modifier's effects, as seen by the side that has it.
    Affects {
        Own = "own",
        Enemy = "enemy",
        Both = "both",
    }
}

/// What a rule is called. It is left out of hashes, since it changes no odds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Title {
    pub(crate) key: Name,
    label: Option<Name>,
    /// What it is called if it has no label.
    name: Name,
}

/// When a modifier counts. `M` is what a fact means to its game.
#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Trigger<M> {
    pub(crate) conditions: Conditions<M>,
    /// It counts once for each of this, up to so many times.
    pub(crate) per: Option<(Asked<M>, i32)>,
    /// Whether it has an `at_most`, but no `per` for that to limit.
    limits_nothing: bool,
    pub(crate) affects: Affects,
    /// Its group's name, and its worth there each time that it counts.
    pub(crate) group: Option<(String, i32)>,
}

impl Affects {
    /// As one table gives it.
    pub(crate) fn of(modifier: &View) -> Self {
        if modifier.declares("affects") { modifier.get("affects") } else { Self::Own }
    }

    /// What some effects are worth to the side that has them.
    pub(crate) fn worth(self, effects: impl Iterator<Item = i32>) -> Vec<i32> {
        let both = |amount: i32| [(Self::Enemy, amount), (Self::Own, -amount)];
        effects.flat_map(both).filter(|&(only, _)| self != only).map(|(_, worth)| worth).collect()
    }
}

impl Title {
    pub(crate) fn new(key: &Name, name: &Name, label: Option<Name>) -> Self {
        Self { key: key.clone(), label, name: name.clone() }
    }

    /// On the sheet of `side`, when `owner` has it.
    pub(crate) fn label_for(&self, owner: Side, side: Side) -> String {
        self.label() + if owner == side { "" } else { " (the enemy's)" }
    }

    pub(crate) fn label(&self) -> String {
        self.label.as_deref().map_or_else(|| heading(&self.name), String::from)
    }
}

impl Hash for Title {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<M> Default for Trigger<M> {
    fn default() -> Self {
        Self {
            conditions: Conditions(Vec::new()),
            per: None,
            limits_nothing: false,
            affects: Affects::Own,
            group: None,
        }
    }
}

impl<M: Clone> Trigger<M> {
    /// Reads the `layers` that speak of one modifier, which is `worth` so many dice or VP.
    pub(crate) fn read<'v>(
        layers: &[View],
        worth: i32,
        vocabulary: impl Fn() -> &'v Vocabulary<M>,
    ) -> Result<Self, Problem>
    where
        M: 'v,
    {
        let source = |key: &str| *latest(layers, key);
        let read_per = |text: Name| {
            let at_fault = |problem: Problem| problem.at(source("per").path().join("per"));
            let asked = vocabulary().fact(&text).map_err(at_fault)?;
            if asked.fact.measure.is_troops() {
                return Err(at_fault(Problem::new(
                    "a modifier cannot count once for each soldier",
                ))
                .help("compare the troops in `needs`"));
            }
            Ok((asked, source("at_most").get("at_most")))
        };
        let if_declared = |key| layers[0].declares(key).then(|| source(key));
        let group = if_declared("group").and_then(|table| table.optional::<Name>("group"));
        Ok(Self {
            conditions: Conditions::read(source, &vocabulary)?,
            per: source("per").optional("per").map(read_per).transpose()?,
            limits_nothing: source("at_most").changes("at_most") && !source("per").gives("per"),
            affects: if_declared("affects").map_or(Affects::Own, |table| table.get("affects")),
            group: group.map(|name| (fold(&name), worth.abs())),
        })
    }
}

impl<M> Trigger<M> {
    /// Whether it reaches `side` when `owner` has it.
    pub(crate) fn reaches(&self, owner: Side, side: Side) -> bool {
        self.affects == Affects::Both || (self.affects == Affects::Own) == (owner == side)
    }

    /// The facts that it turns on.
    pub(crate) fn asked(&self) -> impl Iterator<Item = &Asked<M>> {
        self.conditions.asked().chain(self.per.iter().map(|(asked, _)| asked))
    }

    /// How many times it counts for `owner` where it `is_held`, its group aside.
    pub(crate) fn times<L: Logic>(
        &self,
        facts: &impl Facts<L, Meaning = M>,
        owner: Side,
        is_held: L::Bool,
    ) -> L::Int {
        let on = facts.logic();
        if !on.can_be(is_held) {
            return on.number(0);
        }
        let times = |(asked, most): &(Asked<M>, i32)| on.clamp(asked.count(facts, owner), 0, *most);
        let counts = is_held & self.conditions.allow(facts, owner);
        on.choose(counts, self.per.as_ref().map_or(on.number(1), times), on.number(0))
    }
}

impl<M> Trigger<M> {
    /// All that decides whether it counts, and how often. `None` if it always counts once.
    pub(crate) fn in_words(&self) -> Option<String> {
        let per = self.per.as_ref().map(|(asked, _)| format!("counts by {}", asked.as_a_noun()));
        let group = self.group.as_ref().map(|_| "counts only as the best of its group".into());
        joined([self.conditions.in_words(), per, group].into_iter().flatten())
    }

    /// Why it counts so many `times` for an `owner` who has it. `None` if it simply does.
    pub(crate) fn why(
        &self,
        facts: &impl Facts<Plain, Meaning = M>,
        owner: Side,
        times: i32,
    ) -> Option<String> {
        if let Some(unmet) = self.conditions.0.iter().find(|clause| !clause.allows(facts, owner)) {
            return Some(unmet.in_words());
        }
        if let Some((group, _)) = &self.group
            && times < self.times(facts, owner, true)
        {
            return Some(format!("only the best of the group {} counts", excerpt(group)));
        }
        let per = self.per.as_ref().map(|(asked, most)| {
            let limit = if asked.count(facts, owner) > *most { ", at its limit" } else { "" };
            format!("counts {}, by {}{limit}", counted(times, "time", "times"), asked.as_a_noun())
        });
        joined(per.into_iter().chain(self.conditions.in_words()))
    }
}

/// Warns of conditions that can never hold, and of groups in which nothing has any `worth`, which
/// is "dice" or "victory points". Each modifier comes with its path.
pub(crate) fn lints<M: PartialEq>(modifiers: &[(Path, &Trigger<M>)], worth: &str) -> Vec<Lint> {
    let worthless = modifiers.iter().enumerate().filter_map(|(index, (path, trigger))| {
        let (group, _) = trigger.group.as_ref()?;
        let others = modifiers
            .iter()
            .enumerate()
            .filter_map(|(other, (_, it))| Some((other, it.group.as_ref()?)));
        let mut members = others.filter(|(_, (name, _))| name == group);
        members.all(|(other, &(_, worth))| other >= index && worth == 0).then(|| {
            Problem::new(format!("no modifier in this group has any {worth} to be ranked by"))
                .at(path.join("group"))
                .help("the first that counts will always be the one; give the better one first")
        })
    });
    let never = modifiers.iter().filter_map(|(path, trigger)| trigger.conditions.never_hold(path));
    let idle = modifiers.iter().filter(|(_, trigger)| trigger.limits_nothing).map(|(path, _)| {
        Problem::new("no effect: this limits `per`, which is not given").at(path.join("at_most"))
    });
    never.chain(worthless).map(Lint::LikelyMistake).chain(idle.map(Lint::NoEffect)).collect()
}

/// How many times each of a side's modifiers counts. Each comes with whether it is held.
///
/// In a group only the one that is worth the most counts, and the first wins a tie.
pub(crate) fn count<'m, L: Logic, M: 'm>(
    facts: &impl Facts<L, Meaning = M>,
    owner: Side,
    modifiers: impl Iterator<Item = (&'m Trigger<M>, L::Bool)>,
) -> Vec<L::Int> {
    let (on, mut times, mut grouped) = (facts.logic(), Vec::new(), Vec::new());
    for (index, (trigger, is_held)) in modifiers.enumerate() {
        times.push(trigger.times(facts, owner, is_held));
        if let Some((group, worth)) = &trigger.group {
            // One that does not count is below even one that is worth nothing.
            let rank = on.look_up(times[index], |times| if times > 0 { times * worth } else { -1 });
            grouped.push((index, group, rank));
        }
    }
    for &(index, group, rank) in &grouped {
        let rivals = grouped.iter().filter(|&&(other, name, _)| other != index && name == group);
        let is_beaten = on.any(rivals.map(|&(other, _, others)| match other < index {
            true => !on.exceeds(rank, others),
            false => on.exceeds(others, rank),
        }));
        times[index] = on.choose(is_beaten, on.number(0), times[index]);
    }
    times
}

/// The last of `layers` that gives `name`, or else the first, which has its default.
pub(crate) fn latest<'l, 'v>(layers: &'l [View<'v>], name: &str) -> &'l View<'v> {
    layers[1..].iter().rfind(|layer| layer.gives(name)).unwrap_or(&layers[0])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::condition::{Fact, Measure};

    /// Each fact means its own value.
    struct Values;

    impl Facts<Plain> for Values {
        type Meaning = i32;

        fn logic(&self) -> Plain {
            Plain
        }

        fn count(&self, _: Side, &value: &i32) -> i32 {
            value
        }
    }

    /// A modifier of a group, that counts once for each of `per` but at most thrice.
    fn member(group: &str, worth: i32, per: i32) -> Trigger<i32> {
        let asked = Asked { of_enemy: false, fact: Fact::new(per, Measure::Count, "", "") };
        Trigger { per: Some((asked, 3)), group: Some((group.into(), worth)), ..Trigger::default() }
    }

    fn times(modifiers: &[Trigger<i32>]) -> Vec<i32> {
        count(&Values, Side::Attacker, modifiers.iter().map(|trigger| (trigger, true)))
    }

    #[test]
    fn it_counts_once_for_each_up_to_its_limit() {
        assert_eq!(times(&[member("a", 1, 0), member("b", 1, 2), member("c", 1, 9)]), [0, 2, 3]);
    }

    #[test]
    fn the_best_of_a_group_counts_alone_and_the_first_wins_a_tie() {
        assert_eq!(times(&[member("a", 3, 1), member("a", 2, 2), member("a", 4, 1)]), [0, 2, 0]);
    }

    #[test]
    fn one_that_does_not_count_beats_nothing_in_its_group() {
        assert_eq!(times(&[member("a", 5, 0), member("a", 0, 1)]), [0, 1]);
    }
}
