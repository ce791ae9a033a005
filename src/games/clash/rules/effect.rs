//! The whole-number effects that a modifier can have.

use crate::setting::Key;
use crate::text::words::{Word, words};

words! {
    Effect {
        Dice = "dice",
        Steadfastness = "steadfastness",
        Successes = "successes",
        Damage = "damage",
        RallyDice = "rally_dice",
        DieOfFate = "die_of_fate",
    }
}

/// An amount of each [`Effect`].
pub(crate) type Effects = [i32; Effect::ALL.len()];

impl Effect {
    /// What players call it, and what it does to the side affected.
    fn described(self) -> (&'static str, &'static str) {
        match self {
            Self::Dice => ("dice", "Added to the pool of the side affected."),
            Self::Steadfastness => ("Steadfastness", "Added to its Steadfastness."),
            Self::Successes => ("successes", "Added to its successes, before any penalty."),
            Self::Damage => ("damage", "Added to the damage that it deals when it wins."),
            Self::RallyDice => ("rally dice", "Added to its rally, which keeps at least one die."),
            Self::DieOfFate => ("Die of Fate", "Added to its NPCs' Dice of Fate, whoever wins."),
        }
    }

    pub(crate) fn label(self) -> &'static str {
        self.described().0
    }

    pub(crate) fn key(self) -> Key {
        let (label, help) = self.described();
        Key::bonus(self.word(), &format!("{label} for {{}}"), 0).help(help)
    }

    /// Whether `lasts` limits it. The others hold for the whole battle.
    pub(crate) fn is_by_roll(self) -> bool {
        !matches!(self, Self::Steadfastness | Self::DieOfFate)
    }
}
