//! The survivors of random wars, held to the odds that play showed.

use proptest::prelude::*;

use super::ClashPlaythrough;
use crate::engine::tests::random::{Sort, Writer};
use crate::games::clash::Clash;
use crate::games::{Entry, Extent, Playthrough};
use crate::metric::{Metric, Scope};
use crate::scenario::Loader;
use crate::seeded;

/// What the survivors call a metric of the whole war, if they have it, after so many battles.
fn renumbered(metric: &Metric, fought: u32) -> Option<Metric> {
    let later = |battle: u32| battle.checked_sub(fought).filter(|&battle| battle > 0);
    Some(match *metric {
        Metric::WarLength(length) => Metric::WarLength(later(length)?),
        Metric::WarWinIn(side, length) => Metric::WarWinIn(side, later(length)?),
        Metric::WarBattleWin(battle, side) => Metric::WarBattleWin(later(battle)?, side),
        Metric::WarBattleDraw(battle) => Metric::WarBattleDraw(later(battle)?),
        Metric::WarBattlesWon(..) | Metric::WarNpcDeaths(..) => return None,
        _ => Some(metric.clone()).filter(|metric| metric.scope() == Scope::War)?,
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn survivors_have_the_very_odds_that_play_showed_at_every_break(seed: u64) {
        let scenario = Writer::new(Sort::War, seed).small().solvable(Extent::War, 2e7);
        let cell = scenario.cell(0);
        let clash = Clash::check(&cell.view()).unwrap();
        let mut playthrough = ClashPlaythrough::new(&clash, seed);
        while playthrough.enter(&Entry::Roll).is_ok() {
            if playthrough.battle_just_ended().is_none() {
                continue;
            }
            let survivors = cell.changed(|settings| drop(playthrough.carry_over(settings).unwrap())).unwrap();
            let text = scenario.to_toml(survivors.settings());
            let survivors = Loader::new().parse("survivors", &text).unwrap().cell(0).battle;
            prop_assert_eq!(survivors.is_war(), playthrough.question().is_some());
            if !survivors.is_war() {
                break;
            }
            let odds = survivors.solve(Extent::War, None, &mut { f64::MAX }).unwrap();
            let (metrics, mut compared) = (survivors.metrics(), 0);
            for row in playthrough.chances(seed).metrics {
                let metric = renumbered(&row.metric, playthrough.battle_number() - 1);
                if let Some(index) = metrics.iter().position(|it| Some(it) == metric.as_ref()) {
                    let (shown, found) = (row.overall.probability(), odds[index]);
                    let before = scenario.own_text();
                    prop_assert!((shown - found).abs() < 1e-9, "{}: {shown}, then {found}, from\n{before}\nto\n{text}", row.metric);
                    compared += 1;
                }
            }
            prop_assert!(compared > 15);
        }
    }
}
