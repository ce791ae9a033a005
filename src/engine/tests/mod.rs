//! The simulator, the solver and the narrator, checked against each other on random scenarios.

pub(crate) mod random;

use std::collections::HashMap;

use std::io::Write;

use proptest::prelude::*;

use super::{Engine, Evaluator, Method, Odds};
use crate::dice::sliced::{Batch, InstructionSet};
use crate::games::Extent;
use crate::metric::{Estimate, Metric, Side};
use crate::scenario::{Loader, Scenario};
use crate::seeded;
use crate::setting::{Settings, Value};
use crate::text::path::Path;
use random::{Sort, Writer};

/// The most steps that solving a random battle may take.
const QUICK: f64 = 1e8;

fn odds(scenario: &Scenario, method: Method, seed: u64) -> Odds {
    let engine = Engine { method, seed, instruction_set: InstructionSet::best() };
    Evaluator::strict(engine).odds_with_risks(scenario.cell(0))
}

fn solvable(sort: Sort, seed: u64) -> Scenario {
    Writer::new(sort, seed).solvable(Extent::War, QUICK)
}

/// How far a share of `battles` can stray from `chance`. By Bernstein's inequality it strays
/// farther less than 2 exp(-21) of the time, so a million such checks rarely raise a false alarm.
fn reach(chance: f64, battles: u64) -> f64 {
    let battles = battles as f64;
    (42.0 * chance * (1.0 - chance) / battles).sqrt() + 14.0 / battles
}

fn check(seen: Estimate, truth: Estimate, metric: &Metric, scenario: &Scenario) {
    let (share, chance) = (seen.probability(), truth.probability());
    let allowed = match (seen.battles(), truth.battles()) {
        // What is impossible or certain leaves no room for luck.
        (Some(_), None) if chance == 0.0 || chance == 1.0 => 0.0,
        (battles, others) => {
            battles.into_iter().chain(others).map(|battles| reach(chance, battles)).sum()
        }
    };
    let text = || scenario.to_toml(scenario.settings());
    assert!((share - chance).abs() <= allowed, "{metric}: {seen:?} for {truth:?} in\n{}", text());
}

/// Whose chances add up to 1 with this metric's. A character's fates need not.
fn distribution(metric: &Metric) -> Option<String> {
    let name = metric.to_string();
    match metric {
        Metric::Win(_) | Metric::Draw => Some("result".into()),
        Metric::WarWin(_) | Metric::WarUndecided => Some("war".into()),
        Metric::FirstRollWin(_) | Metric::Tier(..) | Metric::Rallied(_) | Metric::Scattered(_) => {
            None
        }
        Metric::WarBattleWin(..)
        | Metric::WarBattleDraw(_)
        | Metric::WarWinIn(..)
        | Metric::WarTier(..) => None,
        Metric::Npc(..) | Metric::WarNpc(..) | Metric::Player(..) => None,
        _ => name.rsplit_once('.').map(|(family, _)| family.into()),
    }
}

fn check_sums(odds: &Odds) {
    let mut sums: HashMap<String, f64> = HashMap::new();
    let mut add = |family: String, amount| *sums.entry(family).or_default() += amount;
    for (metric, estimate) in odds.rows() {
        let chance = estimate.probability();
        assert!((0.0..=1.0).contains(&chance), "{metric} is {chance}");
        distribution(metric).into_iter().for_each(|family| add(family, chance));
        match *metric {
            Metric::Tier(side, _) => add(format!("{side} tiers less defeats"), chance),
            Metric::Rallied(side) | Metric::Scattered(side) => {
                add(format!("{side} tiers less defeats"), -chance);
                add(format!("{side} rallies less defeats"), chance);
            }
            Metric::Win(side) if odds.estimate(&Metric::Rallied(side)).is_some() => {
                add(format!("{} rallies less defeats", side.enemy()), -chance);
            }
            Metric::WarWin(side) => add(format!("{side} wars won less by length"), chance),
            Metric::WarWinIn(side, _) => add(format!("{side} wars won less by length"), -chance),
            _ => {}
        }
    }
    for (family, sum) in sums {
        let expected = if family.contains(" less ") { 0.0 } else { 1.0 };
        assert!((sum - expected).abs() < 1e-12, "{family} adds up to {sum}");
    }
}

fn check_simulation(scenario: &Scenario, seed: u64) {
    let (exact, simulated) =
        (odds(scenario, Method::Exact, seed), odds(scenario, Method::Battles(400_001), seed));
    check_sums(&exact);
    check_sums(&simulated);
    for ((metric, truth), (_, seen)) in exact.rows().zip(simulated.rows()) {
        check(seen, truth, metric, scenario);
        if matches!(metric, Metric::Vp(..) | Metric::Margin(_)) {
            assert!(truth.probability() > 0.0, "{metric} is listed but cannot occur");
        }
        for winner in Side::BOTH {
            if let Some(seen) = simulated.given(metric, winner) {
                check(seen, exact.given(metric, winner).unwrap(), metric, scenario);
            }
        }
    }
}

fn check_stories(scenario: &Scenario, method: Method, seed: u64) {
    const STORIES: u64 = 4000;
    let odds = odds(scenario, method, seed);
    check_sums(&odds);
    let mut counts: HashMap<_, u64> = odds.rows().map(|(metric, _)| (metric.clone(), 0)).collect();
    for metric in (0..STORIES).flat_map(|story| odds.cell.battle.narrate(seed ^ story).happened) {
        *counts.get_mut(&metric).expect("a story has only metrics that the cell defines") += 1;
    }
    for (metric, truth) in odds.rows() {
        check(Estimate::counted(counts[metric], STORIES), truth, metric, scenario);
    }
}

#[test]
fn simulation_agrees_with_exact_odds_at_the_limits() {
    let help: String =
        (0..63).map(|n| format!("help.h{n} = {{ kind = 'wise', skill = 5 }}\n")).collect();
    let army = |side, strategy| {
        format!(
            "[{side}]\ndragons = 16\nnpcs = 64\nbonus_dice = 20\nsteadfastness = 40\n{help}\
             general = {{ strategy = '{strategy}', will = 1, open_ended = true, spare = 'all' }}\n"
        )
    };
    let armies = army("attacker", "W16") + &army("defender", "W15");
    let players = |side| -> String {
        let region = |n: usize| ["A", "D"][n % 2];
        (0..64)
            .map(|n| {
                format!("{side}.players.p{n} = {{ travel = '{}', chance = 0.3 }}\n", region(n))
            })
            .collect()
    };
    for text in [
        format!(
            "system = 'clash'\nrules = {{ refights = 20, damage = 'margin', damage_bonus = 20 }}\n{armies}"
        ),
        format!(
            "system = 'banners'\nrules.vp.multiple = 20\n{}{}\
             attacker.region = 'A'\nattacker.kills = 0.5\nattacker.banners = {{ 1 = 1, 10000 = 1 }}\n\
             defender.region = 'D'\ndefender.executes = 0.5\ndefender.banners = {{ 0 = 1, 10000 = 1 }}",
            players("attacker"),
            players("defender"),
        ),
    ] {
        check_simulation(&Loader::new().parse("limits", text).unwrap(), 7);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn simulated_clashes_agree_with_exact_odds(seed: u64) {
        check_simulation(&solvable(Sort::Battle, seed), seed);
    }

    #[test]
    fn simulated_conflicts_agree_with_exact_odds(seed: u64) {
        check_simulation(&solvable(Sort::Banners, seed), seed);
    }

    #[test]
    fn simulated_wars_agree_with_exact_odds(seed: u64) {
        check_simulation(&solvable(Sort::War, seed), seed);
    }

    #[test]
    fn a_scenario_written_out_loads_as_the_same_battle(seed: u64) {
        for scenario in [Sort::War, Sort::Banners].map(|sort| Writer::new(sort, seed).scenario()) {
            let again = Loader::new().parse("again", scenario.to_toml(&scenario.resolved())).unwrap();
            prop_assert_eq!(again.cell(0).battle.fingerprint(), scenario.cell(0).battle.fingerprint());
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn narrated_battles_happen_as_often_as_the_solver_says(seed: u64) {
        check_stories(&solvable(Sort::Battle, seed), Method::Exact, seed);
        check_stories(&solvable(Sort::Banners, seed), Method::Exact, seed);
    }

    #[test]
    fn narrated_wars_agree_with_simulated_ones(seed: u64) {
        check_stories(&Writer::new(Sort::War, seed).scenario(), Method::Battles(200_000), seed);
    }

    #[test]
    fn both_engines_give_the_same_chances_together_with_a_wars_result(seed: u64) {
        const WARS: u64 = 100_000;
        let war = solvable(Sort::War, seed);
        let (battle, batch) = (war.cell(0).battle, Batch { seed, number: 0, battles: WARS as u32, instruction_set: InstructionSet::best() });
        let results = ["war.attacker.win", "war.decided", "war.battle.1.defender.win", "war.battle.2.attacker.win", "war.battle.1.draw", "war.length.2.or_more"];
        for given in results.map(|name| Metric::parse(name).unwrap()) {
            let exact = battle.solve(Extent::War, Some(&given), &mut { f64::MAX }).unwrap();
            let counts = battle.simulator(Some(&given)).run(batch).by_metric;
            for ((metric, truth), count) in battle.metrics().iter().zip(exact).zip(counts) {
                if metric.can_be_given(&given) {
                    check(Estimate::counted(count, WARS), Estimate::exact(truth), metric, &war);
                }
            }
        }
    }

    #[test]
    fn wars_with_the_same_fingerprint_have_the_same_odds(seed: u64) {
        let (war, mut known) = (solvable(Sort::War, seed).cell(0), HashMap::new());
        for troops in [400, 499, 740, 760, 999, 1001, 1400, 1600, 2100, 2400, 3100, 4500, 9000, 11_000] {
            let set = |all: &mut Settings| all.set(&Path::of(&["attacker", "troops"]), &Value::Whole(troops));
            let Ok(cell) = war.changed(set) else { continue };
            let odds = cell.battle.solve(Extent::War, None, &mut { QUICK });
            prop_assert_eq!(&*known.entry(cell.battle.fingerprint()).or_insert(odds.clone()), &odds);
        }
    }

    #[test]
    fn a_wars_first_battle_has_the_odds_of_a_single_one(seed: u64) {
        let war = Writer::new(Sort::War, seed).solvable(Extent::Battle, QUICK);
        let alone = war.cell(0).changed(|settings| {
            let leaves = settings.table().leaves();
            for table in ["war.from.1.", "war.battle.1."] {
                for (path, value) in leaves.iter().filter(|(path, _)| path.to_string().starts_with(table)) {
                    settings.set(&path.steps()[3..].iter().cloned().collect(), value);
                }
            }
            settings.remove(&["war".into()]);
            // More may be resting than an override leaves, which only a war allows.
            for (path, _) in leaves.iter().filter(|(path, _)| path.to_string().contains(".resting.")) {
                let kind = Path::of(&[&path.steps()[0], &path.steps()[2]]);
                if settings.get(path).unwrap().as_number() > settings.get(&kind).unwrap().as_number() {
                    settings.set(path, &settings.get(&kind).unwrap());
                }
            }
        });
        let engine = Engine { method: Method::Exact, seed, instruction_set: InstructionSet::best() };
        let simulated = odds(&war, Method::Battles(200_000), seed);
        for (metric, truth) in Evaluator::strict(engine).odds(alone.unwrap()).rows() {
            check(simulated.estimate(metric).unwrap(), truth, metric, &war);
        }
    }
}

/// Holds an instruction set to the portable code, or says that this processor cannot.
fn gives_the_portable_counts(instruction_set: InstructionSet) {
    if instruction_set > InstructionSet::best() {
        // The test harness hides what `eprintln!` prints.
        writeln!(std::io::stderr(), "skipped: this processor has no {instruction_set}").unwrap();
        return;
    }
    for seed in 0..24 {
        for scenario in [Sort::War, Sort::Banners].map(|sort| Writer::new(sort, seed).scenario()) {
            let counts = |instruction_set| {
                let engine = Engine { method: Method::Battles(10_007), seed, instruction_set };
                Evaluator::strict(engine).odds(scenario.cell(0)).estimates
            };
            assert_eq!(counts(InstructionSet::Portable), counts(instruction_set), "seed {seed}");
        }
    }
}

#[test]
fn avx2_gives_the_portable_counts() {
    gives_the_portable_counts(InstructionSet::Avx2);
}

#[test]
fn avx512_gives_the_portable_counts() {
    gives_the_portable_counts(InstructionSet::Avx512);
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn who_wins_is_the_same_whether_or_not_the_rest_is_asked(seed: u64, is_war: bool) {
        let (sort, extent) =
            if is_war { (Sort::War, Extent::WarWins) } else { (Sort::Battle, Extent::Wins) };
        let scenario = Writer::new(sort, seed).solvable(Extent::War, QUICK);
        let battle = scenario.cell(0).battle;
        let [wins, all] = [extent, Extent::War].map(|it| battle.solve(it, None, &mut { f64::MAX }));
        let rows = battle.metrics().into_iter().zip(wins.unwrap()).zip(all.unwrap());
        for ((metric, alone), with_all) in rows.filter(|((row, _), _)| Extent::of(row) == extent) {
            let text = scenario.to_toml(scenario.settings());
            prop_assert!((alone - with_all).abs() < 1e-12, "{metric}: {alone} in\n{text}");
        }
    }
}
