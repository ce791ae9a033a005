//! The simulator, the solver and the narrator, checked against each other on random scenarios.

pub(crate) mod random;

use std::collections::HashMap;

use std::io::Write;

use proptest::prelude::*;

use super::{Engine, Evaluator, Method, Odds};
use crate::dice::sliced::InstructionSet;
use crate::metric::{Estimate, Metric, Side};
use crate::scenario::{Loader, Scenario};
use crate::seeded;
use random::Writer;

/// The most steps that solving a random battle may take.
const QUICK: f64 = 1e8;

fn odds(scenario: &Scenario, method: Method) -> Odds {
    let engine = Engine { method, seed: 1, instruction_set: InstructionSet::best() };
    Evaluator::strict(engine).odds_with_risks(scenario.cell(0))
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
            _ => {}
        }
    }
    for (family, sum) in sums {
        let expected = if family.contains(" less ") { 0.0 } else { 1.0 };
        assert!((sum - expected).abs() < 1e-12, "{family} adds up to {sum}");
    }
}

fn check_simulation(scenario: &Scenario) {
    let (exact, simulated) =
        (odds(scenario, Method::Exact), odds(scenario, Method::Battles(400_001)));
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

fn check_stories(scenario: &Scenario, method: Method) {
    const STORIES: u64 = 4000;
    let odds = odds(scenario, method);
    check_sums(&odds);
    let mut counts: HashMap<_, u64> = odds.rows().map(|(metric, _)| (metric.clone(), 0)).collect();
    for metric in (0..STORIES).flat_map(|seed| odds.cell.battle.narrate(seed).happened) {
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
        check_simulation(&Loader::new().parse("limits", text).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn simulated_clashes_agree_with_exact_odds(seed: u64) {
        check_simulation(&Writer::new(seed).solvable(QUICK, Writer::clash));
    }

    #[test]
    fn simulated_conflicts_agree_with_exact_odds(seed: u64) {
        check_simulation(&Writer::new(seed).banners().load());
    }

    #[test]
    fn a_scenario_written_out_loads_as_the_same_battle(seed: u64) {
        for scenario in [Writer::new(seed).clash().war().load(), Writer::new(seed).banners().load()] {
            let again = Loader::new().parse("again", scenario.to_toml(&scenario.resolved())).unwrap();
            prop_assert_eq!(again.cell(0).battle.fingerprint(), scenario.cell(0).battle.fingerprint());
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn narrated_battles_happen_as_often_as_the_solver_says(seed: u64) {
        check_stories(&Writer::new(seed).solvable(QUICK, Writer::clash), Method::Exact);
        check_stories(&Writer::new(seed).banners().load(), Method::Exact);
    }

    #[test]
    fn narrated_wars_agree_with_simulated_ones(seed: u64) {
        check_stories(&Writer::new(seed).clash().war().load(), Method::Battles(200_000));
    }

    #[test]
    fn a_wars_first_battle_has_the_odds_of_a_single_one(seed: u64) {
        let war = Writer::new(seed).solvable(QUICK, |it| it.clash().war());
        let alone = war.cell(0).changed(|settings| {
            let leaves = settings.table().leaves();
            for table in ["war.from.1.", "war.battle.1."] {
                for (path, value) in leaves.iter().filter(|(path, _)| path.to_string().starts_with(table)) {
                    settings.set(&path.steps()[3..].iter().cloned().collect(), value);
                }
            }
            settings.remove(&["war".into()]);
        });
        let engine = Engine { method: Method::Exact, seed: 1, instruction_set: InstructionSet::best() };
        let simulated = odds(&war, Method::Battles(200_000));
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
        for scenario in [Writer::new(seed).clash().war().load(), Writer::new(seed).banners().load()]
        {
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
