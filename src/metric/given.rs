//! Which results a chance can be given.

use super::{Metric, Scope};

impl Metric {
    /// Whether any chance can be given it.
    pub(crate) fn is_a_result(&self) -> bool {
        matches!(self, Self::Win(_)) || Self::WarDecided.can_be_given(self)
    }

    /// Whether its chance can be had given `result`.
    ///
    /// | Given | Goes with |
    /// | --- | --- |
    /// | A battle's win | Its tiers, rallies and characters' fates |
    /// | A war's win, or that it is decided | The war's end |
    /// | Battle N's result, or that it is fought | The war's end, and battle N and later ones |
    pub(crate) fn can_be_given(&self, result: &Self) -> bool {
        let of_the_war_from = |first: u32| {
            self.scope() == Scope::War && self.battle().is_none_or(|battle| battle >= first)
        };
        match result {
            Self::Win(_) => self.scope() == Scope::Battle && (self.is_defeat() || self.is_fate()),
            Self::WarWin(_) | Self::WarDecided => {
                self.scope() == Scope::War && self.battle().is_none()
            }
            Self::WarBattleWin(battle, _) | Self::WarBattleDraw(battle) => of_the_war_from(*battle),
            Self::OrMore(least) => matches!(**least, Self::WarLength(n) if of_the_war_from(n)),
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_goes_only_with_what_is_settled_no_earlier() {
        for (metric, result, goes) in [
            ("either.tier.mortal", "attacker.win", true),
            ("attacker.npc.Tam.dead", "defender.win", true),
            ("refights.1", "attacker.win", false),
            ("war.attacker.npc.Tam.dead", "attacker.win", false),
            ("war.either.tier.mortal", "attacker.win", false),
            ("war.length.mean", "war.attacker.win", true),
            ("war.attacker.win", "war.decided", true),
            ("war.battle.1.draw", "war.decided", false),
            ("attacker.win", "war.decided", false),
            ("war.length.2", "war.undecided", false),
            ("war.attacker.win", "war.battle.1.defender.win", true),
            ("war.battle.2.draw", "war.battle.2.draw", true),
            ("war.battle.1.draw", "war.battle.2.draw", false),
            ("war.battle.3.attacker.win", "war.length.3.or_more", true),
            ("war.battle.2.attacker.win", "war.length.3.or_more", false),
            ("war.attacker.win", "war.length.3", false),
            ("war.attacker.win", "war.attacker.battles_won.1.or_more", false),
        ] {
            let [own, given] = [metric, result].map(|name| Metric::parse(name).unwrap());
            assert_eq!(own.can_be_given(&given), goes, "{metric} given {result}");
        }
    }
}
