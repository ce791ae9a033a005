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
        /// An event whose chance is a result. `docs/outputs.md` defines each.
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Metric {
            $($($(#[$doc])* $event $(($($type),+))?,)+)+
            /// A count or score, or any higher one.
            OrMore(Box<Metric>),
        }

        impl Metric {
            /// Hands `read` its row of the table. For [`Self::OrMore`], that of the least count.
            pub(super) fn with_row<T>(&self, read: impl FnOnce(Row) -> T) -> T {
                match self {
                    $($(Self::$event $(($($field),+))? => read(Row {
                        scope: Scope::$scope,
                        name: $name,
                        meaning: $meaning,
                        parts: &[$($((stringify!($field), $field.part())),+)?],
                    }),)+)+
                    Self::OrMore(least) => least.with_row(read),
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
    }
}

const OR_MORE: &str = "or_more";

impl Metric {
    /// Reads a metric's name. Case matters only in the user's own keys.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let path = Path::parse(text).ok()?;
        let plain = |steps| match Self::from_steps(steps)? {
            // The built-in kind is one of our words, not one of the user's.
            Self::UnitsWounded(side, kind, n) if kind.eq_ignore_ascii_case("dragons") => {
                Some(Self::UnitsWounded(side, "dragons".into(), n))
            }
            metric => Some(metric),
        };
        match path.steps().split_last()? {
            (last, least) if last.eq_ignore_ascii_case(OR_MORE) => plain(least)?.or_more(),
            _ => plain(path.steps()),
        }
    }

    pub(crate) fn scope(&self) -> Scope {
        self.with_row(|row| row.scope)
    }

    /// The side that it is about, if it names one.
    pub(crate) fn side(&self) -> Option<Side> {
        self.find_part(|part| if let PatternPart::Side(side) = part { Some(side) } else { None })
    }

    /// The count or score that it names, if it names one.
    pub(crate) fn count(&self) -> Option<i64> {
        self.find_part(|part| if let PatternPart::Count(count) = part { Some(count) } else { None })
    }

    /// Whether it is the fate of one named character.
    pub(crate) fn is_fate(&self) -> bool {
        self.find_part(|part| matches!(part, PatternPart::Fate(_)).then_some(())).is_some()
    }

    /// The event as a clause that can follow "the chance that".
    pub(crate) fn in_words(&self) -> String {
        let or_more = matches!(self, Self::OrMore(_));
        self.with_row(|row| {
            let is_one = self.count() == Some(1) && !or_more;
            let meaning = row.meaning.replace("(s)", if is_one { "" } else { "s" });
            pattern::fill(&meaning, row.parts, |part| match part {
                PatternPart::Count(count) if or_more => format!("{count} or more"),
                PatternPart::Key(key) if !self.is_fate() => key.replace('_', " "),
                part => part.to_string(),
            })
        })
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
        self.with_row(|row| pattern::spell(f, row.name, row.parts))?;
        if matches!(self, Self::OrMore(_)) { write!(f, ".{OR_MORE}") } else { Ok(()) }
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
            "margin.-3.or_more",
            "defender.tier.midi",
            "either.tier.midi.or_worse",
            "war.attacker.npc.Old Tam.captured",
            r#"attacker.npc."St. John".dead"#,
            r#"attacker."St. Bernards_wounded".2.or_more"#,
        ] {
            assert_eq!(Metric::parse(name).unwrap().to_string(), name);
        }
    }

    #[test]
    fn case_matters_only_in_the_users_keys() {
        let read = |name| Metric::parse(name).unwrap().to_string();
        assert_eq!(read("ATTACKER.NPC.Tam.Dead"), "attacker.npc.Tam.dead");
        assert_eq!(read("Attacker.Dragons_Wounded.1"), "attacker.dragons_wounded.1");
    }

    #[test]
    fn near_misses_are_not_metrics() {
        for name in [
            "attacker.wins",
            "attacker.npc.St. John.dead",
            "refights.-1",
            "war.win",
            "either.win",
            "attacker.win.or_more",
            "attacker.tier.midi.or_more",
            "refights.1.or_worse",
            "refights.1.or_more.or_more",
        ] {
            assert_eq!(Metric::parse(name), None, "{name}");
        }
    }

    #[test]
    fn a_meaning_agrees_with_its_count() {
        let label = |name| Metric::parse(name).unwrap().label();
        assert_eq!(label("war.length.1"), "War lasts 1 battle");
        assert_eq!(label("war.length.1.or_more"), "War lasts 1 or more battles");
        assert_eq!(label("attacker.npc.{fate}(s).dead"), "Attacker's NPC {fate}(s) ends dead");
    }
}
