//! Every metric: its name, as CSV, JSON, `[[expect]]` and `--metric` spell it, and its meaning.
//!
//! A metric is an event in a [`Scope`]. To add one, add a row here and count it in each engine.

use super::Side;
use super::pattern::{self, PatternField, PatternPart};
use crate::text::path::{Name, Path};
use crate::text::words::{heading, words};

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

/// What a metric is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// One battle: in a war, the first.
    Battle,
    War,
}

impl Scope {
    pub(crate) fn win(self, side: Side) -> Metric {
        match self {
            Self::Battle => Metric::Win(side),
            Self::War => Metric::WarWin(side),
        }
    }
}

/// Declares [`Metric`] from rows of `Variant(fields) = "name", "meaning";` under each scope.
macro_rules! metrics {
    ($($scope:ident { $(
        $(#[$doc:meta])* $event:ident $(($($field:ident: $type:ty),+))? = $name:literal, $meaning:literal;
    )+ })+) => {
        /// An event whose chance is a result. `docs/reference.md` defines each.
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Metric {
            $($($(#[$doc])* $event $(($($type),+))?,)+)+
            /// A count or score, or any higher one.
            OrMore(Box<Metric>),
            /// A count or score, or any lower one.
            OrFewer(Box<Metric>),
            /// A count or score, or any higher one up to the number.
            UpTo(Box<Metric>, i64),
            /// The mean of a count or score, which is held as its row for 0. It is no chance.
            Mean(Box<Metric>),
        }

        impl Metric {
            /// Hands `read` its row of the table. For a range or a mean, that of its count.
            pub(super) fn with_row<T>(&self, read: impl FnOnce(Row) -> T) -> T {
                match self {
                    $($(Self::$event $(($($field),+))? => read(Row {
                        scope: Scope::$scope,
                        name: $name,
                        meaning: $meaning,
                        parts: &[$($((stringify!($field), $field.part())),+)?],
                    }),)+)+
                    Self::OrMore(count)
                    | Self::OrFewer(count)
                    | Self::UpTo(count, _)
                    | Self::Mean(count) => count.with_row(read),
                }
            }

            fn from_steps(steps: &[Name]) -> Option<Self> {
                $($(if let Some(_texts) = &mut pattern::capture($name, steps)
                    $($(&& let Some($field) = _texts.next().and_then(<$type>::read))+)?
                {
                    return Some(Self::$event $(($($field),+))?);
                })+)+
                None
            }
        }
    };
}

/// One row of the table, with a metric's own values for its fields.
pub(super) struct Row<'a> {
    pub(super) scope: Scope,
    pub(super) name: &'static str,
    pub(super) meaning: &'static str,
    pub(super) parts: &'a [(&'static str, PatternPart<'a>)],
}

metrics! {
    Battle {
        Win(side: Side) = "{side}.win", "the {side} wins";
        Draw = "draw", "the battle is a draw";
        FirstRollWin(side: Side) = "{side}.first_roll_win", "the {side} wins the first roll";
        Refights(n: u32) = "refights.{n}", "the battle is begun again {n} time(s)";
        Tier(side: Side, tier: Tier) = "{side}.tier.{tier}", "the {side} suffers a {tier} defeat";
        Rallied(side: Side) = "{side}.rallied", "the {side} loses and rallies";
        Scattered(side: Side) = "{side}.scattered", "the {side} loses and is scattered";
        NpcDeaths(side: Side, n: u32) = "{side}.npc_deaths.{n}", "the {side} loses {n} of its NPCs";
        Npc(side: Side, name: Name, fate: Fate) =
            "{side}.npc.{name}.{fate}", "the {side}'s NPC {name} ends {fate}";
        /// By the key of a kind of unit, such as `dragons`.
        UnitsWounded(side: Side, kind: Name, n: u32) =
            "{side}.{kind}_wounded.{n}", "the {side} has {n} of its {kind} wounded";
        FateSpent(side: Side, n: u32) =
            "{side}.fate_spent.{n}", "the {side} spends {n} Fate point(s)";
        RerollsSpent(side: Side, n: u32) =
            "{side}.rerolls_spent.{n}", "the {side} spends {n} reroll(s)";
        Fighter(side: Side, name: Name, bout: Bout) =
            "{side}.fighter.{name}.{bout}", "the {side}'s fighter {name} ends {bout}";
        Vp(side: Side, n: i32) = "{side}.vp.{n}", "the {side} scores {n} VP";
        Margin(n: i32) = "margin.{n}", "the attacker's margin is {n} VP";
        PlayerDeaths(side: Side, n: u32) =
            "{side}.player_deaths.{n}", "the {side} loses {n} of its players";
        Player(side: Side, name: Name, fate: Fate) =
            "{side}.player.{name}.{fate}", "the {side}'s player {name} ends {fate}";

        // No engine counts these: `derived` adds them up from those above.
        TierOrWorse(side: Side, tier: Tier) =
            "{side}.tier.{tier}.or_worse", "the {side} suffers a {tier} defeat or worse";
        EitherTier(tier: Tier) = "either.tier.{tier}", "the loser suffers a {tier} defeat";
        EitherTierOrWorse(tier: Tier) =
            "either.tier.{tier}.or_worse", "the loser suffers a {tier} defeat or worse";
        EitherRallied = "either.rallied", "the loser rallies";
        EitherScattered = "either.scattered", "the loser is scattered";
    }
    War {
        WarWin(side: Side) = "war.{side}.win", "the {side} wins the war";
        WarUndecided = "war.undecided", "the war is undecided";
        WarLength(n: u32) = "war.length.{n}", "the war lasts {n} battle(s)";
        WarNpcDeaths(side: Side, n: u32) =
            "war.{side}.npc_deaths.{n}", "the {side} loses {n} of its NPCs in the war";
        WarNpc(side: Side, name: Name, fate: Fate) =
            "war.{side}.npc.{name}.{fate}", "the {side}'s NPC {name} ends the war {fate}";
        WarBattleWin(n: u32, side: Side) =
            "war.battle.{n}.{side}.win", "the {side} wins battle {n}";
        WarBattleDraw(n: u32) = "war.battle.{n}.draw", "battle {n} is a draw";
        WarWinIn(side: Side, n: u32) =
            "war.{side}.win_in.{n}", "the {side} wins the war in {n} battle(s)";
        WarBattlesWon(side: Side, n: u32) =
            "war.{side}.battles_won.{n}", "the {side} wins {n} battle(s)";
        WarTier(side: Side, tier: Tier) =
            "war.{side}.tier.{tier}", "the {side} ends the war with a {tier} defeat";
        /// Rounded down to a multiple of 10, and at most 100.
        WarTroopsLeft(side: Side, percent: u32) =
            "war.{side}.troops_left.{percent}", "the {side} ends with {percent} percent of its troops";

        // Derived, as for a battle.
        WarDecided = "war.decided", "the war is decided";
        WarTierOrWorse(side: Side, tier: Tier) =
            "war.{side}.tier.{tier}.or_worse", "the {side} ends the war with a {tier} defeat or worse";
        WarEitherTier(tier: Tier) = "war.either.tier.{tier}", "the war ends with a {tier} defeat";
        WarEitherTierOrWorse(tier: Tier) =
            "war.either.tier.{tier}.or_worse", "the war ends with a {tier} defeat or worse";
    }
}

const OR_MORE: &str = "or_more";
const OR_FEWER: &str = "or_fewer";
const TO: &str = "to";
const MEAN: &str = "mean";

impl Metric {
    /// Reads a metric's name. Case matters only in the user's own keys.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let path = Path::parse(text).ok()?;
        let plain = |steps: &[Name]| match Self::from_steps(steps)? {
            // The built-in kind is one of our words, not one of the user's.
            Self::UnitsWounded(side, kind, n) if kind.eq_ignore_ascii_case("dragons") => {
                Some(Self::UnitsWounded(side, "dragons".into(), n))
            }
            metric => Some(metric),
        };
        let count = |steps: &[Name]| plain(steps).filter(|row| row.count().is_some()).map(Box::new);
        match path.steps() {
            [row @ .., last] if last.eq_ignore_ascii_case(OR_MORE) => count(row).map(Self::OrMore),
            [row @ .., last] if last.eq_ignore_ascii_case(OR_FEWER) => {
                count(row).map(Self::OrFewer)
            }
            [family @ .., last] if last.eq_ignore_ascii_case(MEAN) => {
                count(&[family, &["0".into()]].concat())
                    .filter(|row| row.has_mean())
                    .map(Self::Mean)
            }
            [row @ .., to, most]
                if to.eq_ignore_ascii_case(TO)
                    && let Ok(most) = most.parse() =>
            {
                let least = count(row).filter(|least| least.count() <= Some(most))?;
                Some(Self::UpTo(least, most))
            }
            steps => plain(steps),
        }
    }

    pub(crate) fn scope(&self) -> Scope {
        self.with_row(|row| row.scope)
    }

    /// The side that it is about, if it names one.
    pub(crate) fn side(&self) -> Option<Side> {
        self.find_part(|part| if let PatternPart::Side(side) = part { Some(side) } else { None })
    }

    /// The count or score that its name ends with, if any. A battle's number is not one.
    pub(crate) fn count(&self) -> Option<i64> {
        self.with_row(|row| match row.parts.last() {
            Some(&(_, PatternPart::Count(count))) if row.name.ends_with('}') => Some(count),
            _ => None,
        })
    }

    /// Whether it is the fate of one named character.
    pub(crate) fn is_fate(&self) -> bool {
        self.find_part(|part| matches!(part, PatternPart::Fate(_)).then_some(())).is_some()
    }

    /// The event as a clause that can follow "the chance that". For a mean, a noun phrase.
    pub(crate) fn in_words(&self) -> String {
        if let Self::Mean(count) = self {
            return count.mean_in_words();
        }
        let range_end = match self {
            Self::OrMore(_) => " or more".into(),
            Self::OrFewer(_) => " or fewer".into(),
            Self::UpTo(_, most) => format!(" to {most}"),
            _ => String::new(),
        };
        let is_one = self.count() == Some(1) && range_end.is_empty();
        self.with_row(|row| {
            let meaning = row.meaning.replace("(s)", if is_one { "" } else { "s" });
            pattern::fill(&meaning, row.parts, |part| match part {
                PatternPart::Count(count) => format!("{count}{range_end}"),
                PatternPart::Key(key) if !self.is_fate() => key.replace('_', " "),
                part => part.to_string(),
            })
        })
    }

    /// The mean of its count as a noun phrase, such as "the attacker's mean NPC deaths".
    fn mean_in_words(&self) -> String {
        let counted = match self {
            Self::Refights(_) => "number of refights".into(),
            Self::NpcDeaths(..) => "NPC deaths".into(),
            Self::UnitsWounded(_, kind, _) => format!("{} wounded", kind.replace('_', " ")),
            Self::FateSpent(..) => "Fate spent".into(),
            Self::RerollsSpent(..) => "rerolls spent".into(),
            Self::Vp(..) => "VP".into(),
            Self::Margin(_) => "margin in VP".into(),
            Self::PlayerDeaths(..) => "player deaths".into(),
            Self::WarLength(_) => "length of the war".into(),
            Self::WarNpcDeaths(..) => "NPC deaths in the war".into(),
            Self::WarBattlesWon(..) => "battles won".into(),
            other => other.to_string(),
        };
        let whose = self.side().map(|side| format!("{side}'s ")).unwrap_or_default();
        format!("the {whose}mean {counted}")
    }

    /// The event as a heading, such as "Attacker wins".
    pub(crate) fn label(&self) -> String {
        let words = self.in_words();
        let (first, rest) = words.trim_start_matches("the ").split_at(1);
        heading(first) + rest
    }

    fn find_part<T>(&self, pick: impl Fn(PatternPart) -> Option<T>) -> Option<T> {
        self.with_row(|row| row.parts.iter().find_map(|&(_, part)| pick(part)))
    }
}

impl std::fmt::Display for Metric {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.with_row(|row| {
            let family = row.name.rsplit_once('.').filter(|_| matches!(self, Self::Mean(_)));
            pattern::spell(f, family.map_or(row.name, |(family, _)| family), row.parts)
        })?;
        match self {
            Self::OrMore(_) => write!(f, ".{OR_MORE}"),
            Self::OrFewer(_) => write!(f, ".{OR_FEWER}"),
            Self::UpTo(_, most) => write!(f, ".{TO}.{most}"),
            Self::Mean(_) => write!(f, ".{MEAN}"),
            _ => Ok(()),
        }
    }
}
