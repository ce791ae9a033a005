//! Fate points and rerolls, which a general spends after seeing both sides' dice.

use crate::games::logic::Logic;
use crate::setting::View;
use crate::text::path::Name;

/// How far behind a general still spends: at most this many successes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Habit(pub(crate) i32);

impl Habit {
    pub(crate) const NEVER: Self = Self(-1);
    pub(crate) const ALWAYS: Self = Self(21);

    /// The values of `spends`.
    pub(crate) fn words() -> impl Iterator<Item = Name> {
        [Self::ALWAYS, Self::NEVER].into_iter().chain((0..Self::ALWAYS.0).map(Self)).map(Self::word)
    }

    pub(crate) fn read(general: &View) -> Self {
        let word: Name = general.get("spends");
        match word.strip_prefix("within ").and_then(|gap| gap.parse().ok()) {
            Some(gap) => Self(gap),
            None if *word == *"never" => Self::NEVER,
            None => Self::ALWAYS,
        }
    }

    /// Its value of `spends`.
    pub(crate) fn word(self) -> Name {
        match self.within() {
            Some(gap) => format!("within {gap}").into(),
            None if self == Self::NEVER => "never".into(),
            None => "always".into(),
        }
    }

    /// The N of "within N".
    pub(crate) fn within(self) -> Option<u32> {
        u32::try_from(self.0).ok().filter(|_| self != Self::ALWAYS)
    }

    /// Whether a general of this `habit` spends, who is behind with these scores.
    pub(crate) fn spends<L: Logic>(on: L, habit: L::Int, own: L::Int, enemy: L::Int) -> L::Bool {
        on.at_least(habit, Self::ALWAYS.0) | !on.exceeds(enemy, own + habit)
    }
}

/// Fate points and rerolls, held or spent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Artha {
    pub(crate) fate: u32,
    pub(crate) rerolls: u32,
}

/// What a side that is behind can do about it, each at most once a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spend {
    /// Each 6 adds a die, and the pool is open-ended for the rest of the roll.
    Fate,
    /// Every die that failed is rolled again.
    Reroll,
}

impl Artha {
    pub(crate) fn any(self) -> bool {
        self != Self::default()
    }

    #[must_use]
    pub(crate) fn plus(self, more: Self) -> Self {
        Self { fate: self.fate + more.fate, rerolls: self.rerolls + more.rerolls }
    }

    #[must_use]
    pub(crate) fn less(self, spent: Self) -> Self {
        Self { fate: self.fate - spent.fate, rerolls: self.rerolls - spent.rerolls }
    }
}

impl From<Spend> for Artha {
    fn from(spend: Spend) -> Self {
        Self { fate: (spend == Spend::Fate).into(), rerolls: (spend == Spend::Reroll).into() }
    }
}

/// What some dice show, with any that their sixes added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Showing {
    pub(crate) successes: u32,
    pub(crate) failures: u32,
    pub(crate) sixes: u32,
}

/// A pool on the table during one roll, and what may still be spent on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pool {
    pub(crate) showing: Showing,
    pub(crate) open_ended: bool,
    pub(crate) may_spend_fate: bool,
    pub(crate) may_reroll: bool,
    /// A Fate point that was kept is offered again only after a reroll.
    pub(crate) kept_fate: bool,
}

impl Pool {
    /// A pool before any die falls.
    pub(crate) fn new(open_ended: bool, held: Artha) -> Self {
        let (may_spend_fate, may_reroll) = (held.fate > 0 && !open_ended, held.rerolls > 0);
        Self { open_ended, may_spend_fate, may_reroll, ..Self::default() }
    }

    /// Whether it needs to know more of its dice than their successes.
    pub(crate) fn faces_matter(self) -> bool {
        self.may_spend_fate || self.may_reroll
    }

    pub(crate) fn add(&mut self, rolled: Showing) {
        self.showing.successes += rolled.successes;
        self.showing.failures += rolled.failures;
        self.showing.sixes += rolled.sixes;
    }

    /// Whether a reroll can do no more than turn its failures into successes: the pool is not
    /// open-ended, and no Fate point is held to make it so.
    pub(crate) fn has_a_ceiling(self) -> bool {
        self.may_reroll && !self.open_ended && !self.may_spend_fate
    }

    /// What its general could spend next, if the side is behind.
    pub(crate) fn next_spend(self) -> Option<Spend> {
        if self.may_spend_fate && !self.kept_fate && self.showing.sixes > 0 {
            Some(Spend::Fate)
        } else {
            (self.may_reroll && self.showing.failures > 0).then_some(Spend::Reroll)
        }
    }

    /// Returns how many dice must now be rolled and [added](Self::add).
    pub(crate) fn spend(&mut self, spend: Spend) -> u32 {
        match spend {
            Spend::Fate => {
                (self.may_spend_fate, self.open_ended) = (false, true);
                std::mem::take(&mut self.showing.sixes)
            }
            Spend::Reroll => {
                (self.may_reroll, self.kept_fate) = (false, false);
                std::mem::take(&mut self.showing.failures)
            }
        }
    }

    /// Declines to spend.
    pub(crate) fn keep(&mut self, spend: Spend) {
        match spend {
            Spend::Fate => self.kept_fate = true,
            Spend::Reroll => self.may_reroll = false,
        }
    }
}
