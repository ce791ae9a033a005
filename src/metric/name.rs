//! The name of each result, as CSV, JSON, `[[expect]]` and `--metric` all spell it.

use std::fmt;

use super::{Estimate, Side};
use crate::text::path::{Name, Path, Step};
use crate::text::words::{Word, words};

words! {
    /// How badly an army is beaten.
    Tier {
        Superficial = "superficial",
        Light = "light",
        Midi = "midi",
        Severe = "severe",
        Traumatic = "traumatic",
        Mortal = "mortal",
    }
}

words! {
    /// What can befall a named character. Only players are ever released.
    Fate {
        Dead = "dead",
        Captured = "captured",
        Released = "released",
    }
}

words! {
    /// How a fighter comes out of a bout.
    Bout {
        Unhurt = "unhurt",
        Wounded = "wounded",
        Fallen = "fallen",
    }
}

/// An event whose chance is a result. `docs/outputs.md` defines each.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Metric {
    Win(Side),
    Draw,
    FirstRollWin(Side),
    Refights(u32),
    Tier(Side, Tier),
    Rallied(Side),
    Scattered(Side),
    NpcDeaths(Side, u32),
    Npc(Side, Name, Fate),
    /// By the key of a kind of unit, such as `dragons`.
    UnitsWounded(Side, Name, u32),
    FateSpent(Side, u32),
    RerollsSpent(Side, u32),
    Fighter(Side, Name, Bout),
    WarWin(Side),
    WarUndecided,
    WarLength(u32),
    WarNpcDeaths(Side, u32),
    WarNpc(Side, Name, Fate),
    Vp(Side, i32),
    Margin(i32),
    PlayerDeaths(Side, u32),
    Player(Side, Name, Fate),
}

impl Metric {
    /// Reads a metric's name. Case matters only in the user's own keys.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let path = Path::parse(text).ok()?;
        let lowered: Vec<_> = path.steps().iter().map(|step| step.to_lowercase()).collect();
        let words: Vec<_> = lowered.iter().map(String::as_str).collect();
        let key = |index: usize| path.steps()[index].clone();
        let side = Side::from_word;
        Some(match words[..] {
            ["draw"] => Self::Draw,
            ["refights", n] => Self::Refights(n.parse().ok()?),
            ["margin", n] => Self::Margin(n.parse().ok()?),
            ["war", "undecided"] => Self::WarUndecided,
            ["war", "length", n] => Self::WarLength(n.parse().ok()?),
            ["war", s, "win"] => Self::WarWin(side(s)?),
            ["war", s, "npc_deaths", n] => Self::WarNpcDeaths(side(s)?, n.parse().ok()?),
            ["war", s, "npc", _, fate] => Self::WarNpc(side(s)?, key(3), Fate::from_word(fate)?),
            [s, "win"] => Self::Win(side(s)?),
            [s, "first_roll_win"] => Self::FirstRollWin(side(s)?),
            [s, "tier", tier] => Self::Tier(side(s)?, Tier::from_word(tier)?),
            [s, "rallied"] => Self::Rallied(side(s)?),
            [s, "scattered"] => Self::Scattered(side(s)?),
            [s, "npc_deaths", n] => Self::NpcDeaths(side(s)?, n.parse().ok()?),
            [s, "npc", _, fate] => Self::Npc(side(s)?, key(2), Fate::from_word(fate)?),
            [s, "fate_spent", n] => Self::FateSpent(side(s)?, n.parse().ok()?),
            [s, "rerolls_spent", n] => Self::RerollsSpent(side(s)?, n.parse().ok()?),
            [s, "fighter", _, bout] => Self::Fighter(side(s)?, key(2), Bout::from_word(bout)?),
            [s, "vp", n] => Self::Vp(side(s)?, n.parse().ok()?),
            [s, "player_deaths", n] => Self::PlayerDeaths(side(s)?, n.parse().ok()?),
            [s, "player", _, fate] => Self::Player(side(s)?, key(2), Fate::from_word(fate)?),
            [s, "dragons_wounded", n] => {
                Self::UnitsWounded(side(s)?, "dragons".into(), n.parse().ok()?)
            }
            [s, _, n] => {
                let kind = path.steps()[1].strip_suffix("_wounded")?;
                Self::UnitsWounded(side(s)?, kind.into(), n.parse().ok()?)
            }
            _ => return None,
        })
    }

    /// Whether it is the fate of one named character.
    pub(crate) fn is_fate(&self) -> bool {
        matches!(self, Self::Npc(..) | Self::WarNpc(..) | Self::Fighter(..) | Self::Player(..))
    }

    /// Its chance in a cell that has no row for it. A count that the cell cannot reach is
    /// impossible; the fate of somebody who is not there has no chance at all.
    pub(crate) fn where_undefined(&self) -> Option<Estimate> {
        let is_count = matches!(
            self,
            Self::Refights(_)
                | Self::NpcDeaths(..)
                | Self::UnitsWounded(..)
                | Self::FateSpent(..)
                | Self::RerollsSpent(..)
                | Self::WarLength(_)
                | Self::WarNpcDeaths(..)
                | Self::Vp(..)
                | Self::Margin(_)
                | Self::PlayerDeaths(..)
        );
        is_count.then(|| Estimate::exact(0.0))
    }

    /// The event as a clause that can follow "the chance that".
    pub(crate) fn in_words(&self) -> String {
        match self {
            Self::Win(side) => format!("the {side} wins"),
            Self::Draw => "the battle is a draw".into(),
            Self::FirstRollWin(side) => format!("the {side} wins the first roll"),
            Self::Refights(1) => "the battle is begun again once".into(),
            Self::Refights(n) => format!("the battle is begun again {n} times"),
            Self::Tier(side, tier) => format!("the {side} suffers a {tier} defeat"),
            Self::Rallied(side) => format!("the {side} loses and rallies"),
            Self::Scattered(side) => format!("the {side} loses and is scattered"),
            Self::NpcDeaths(side, n) => format!("the {side} loses {n} of its NPCs"),
            Self::UnitsWounded(side, kind, n) => {
                format!("the {side} has {n} of its {} wounded", kind.replace('_', " "))
            }
            Self::FateSpent(side, n) => format!("the {side} spends {n} of its Fate points"),
            Self::RerollsSpent(side, n) => format!("the {side} spends {n} of its rerolls"),
            Self::Fighter(side, key, bout) => format!("the {side}'s fighter {key} ends {bout}"),
            Self::Npc(side, key, fate) => format!("the {side}'s NPC {key} ends {fate}"),
            Self::WarWin(side) => format!("the {side} wins the war"),
            Self::WarUndecided => "the war is undecided".into(),
            Self::WarLength(1) => "the war lasts one battle".into(),
            Self::WarLength(n) => format!("the war lasts {n} battles"),
            Self::WarNpcDeaths(side, n) => format!("the {side} loses {n} of its NPCs in the war"),
            Self::WarNpc(side, key, fate) => format!("the {side}'s NPC {key} ends the war {fate}"),
            Self::Vp(side, n) => format!("the {side} scores {n} VP"),
            Self::Margin(n) => format!("the attacker's margin is {n} VP"),
            Self::PlayerDeaths(side, n) => format!("the {side} loses {n} of its players"),
            Self::Player(side, key, fate) => format!("the {side}'s player {key} ends {fate}"),
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(side) => write!(f, "{side}.win"),
            Self::Draw => write!(f, "draw"),
            Self::FirstRollWin(side) => write!(f, "{side}.first_roll_win"),
            Self::Refights(n) => write!(f, "refights.{n}"),
            Self::Tier(side, tier) => write!(f, "{side}.tier.{tier}"),
            Self::Rallied(side) => write!(f, "{side}.rallied"),
            Self::Scattered(side) => write!(f, "{side}.scattered"),
            Self::NpcDeaths(side, n) => write!(f, "{side}.npc_deaths.{n}"),
            Self::Npc(side, key, fate) => write!(f, "{side}.npc.{}.{fate}", Step(key)),
            Self::UnitsWounded(side, kind, n) => {
                write!(f, "{side}.{}.{n}", Step(&format!("{kind}_wounded")))
            }
            Self::FateSpent(side, n) => write!(f, "{side}.fate_spent.{n}"),
            Self::RerollsSpent(side, n) => write!(f, "{side}.rerolls_spent.{n}"),
            Self::Fighter(side, key, bout) => write!(f, "{side}.fighter.{}.{bout}", Step(key)),
            Self::WarWin(side) => write!(f, "war.{side}.win"),
            Self::WarUndecided => write!(f, "war.undecided"),
            Self::WarLength(n) => write!(f, "war.length.{n}"),
            Self::WarNpcDeaths(side, n) => write!(f, "war.{side}.npc_deaths.{n}"),
            Self::WarNpc(side, key, fate) => write!(f, "war.{side}.npc.{}.{fate}", Step(key)),
            Self::Vp(side, n) => write!(f, "{side}.vp.{n}"),
            Self::Margin(n) => write!(f, "margin.{n}"),
            Self::PlayerDeaths(side, n) => write!(f, "{side}.player_deaths.{n}"),
            Self::Player(side, key, fate) => write!(f, "{side}.player.{}.{fate}", Step(key)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_back() {
        for name in [
            "draw",
            "margin.-3",
            "defender.tier.midi",
            "war.attacker.npc.Old Tam.captured",
            r#"attacker.npc."St. John".dead"#,
        ] {
            assert_eq!(Metric::parse(name).unwrap().to_string(), name);
        }
    }

    #[test]
    fn near_misses_are_not_metrics() {
        for name in ["attacker.wins", "attacker.npc.St. John.dead", "refights.-1", "war.win"] {
            assert_eq!(Metric::parse(name), None, "{name}");
        }
    }
}
