//! The benchmark battles, each as a scenario for the engine and again by hand for the baseline.

use std::collections::HashMap;

use rand::distr::Bernoulli;
use warodds::{Loader, Method, Run, Scenario};

use crate::baseline::Baseline;
use crate::baseline::artha::Artha;
use crate::baseline::banners::{Conflict, House, Post};
use crate::baseline::clash::{Army, Champion, Clash};

pub(crate) struct Workload {
    pub(crate) name: &'static str,
    pub(crate) scenario: Scenario,
    pub(crate) rival: Rival,
    /// Each metric's chance, and the trials behind it if it is not exact.
    answers: HashMap<String, (f64, Option<f64>)>,
}

/// What a workload's rate is compared with.
pub(crate) enum Rival {
    /// The same battle, played die by die.
    Loop(Box<dyn Baseline>),
    /// Another workload, which lacks the rules that this one tries.
    Workload(&'static str),
}

impl<B: Baseline + 'static> From<B> for Rival {
    fn from(baseline: B) -> Self {
        Self::Loop(Box::new(baseline))
    }
}

pub(crate) fn project_file(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// One of the project's scenarios, with some values set as by `--set`.
pub(crate) fn load(file: &str, values: &[&str]) -> Scenario {
    values
        .iter()
        .fold(Loader::new(), |loader, value| loader.set(*value))
        .load(project_file(file))
        .unwrap()
}

impl Workload {
    fn new(name: &'static str, file: &str, values: &[&str], rival: impl Into<Rival>) -> Self {
        let scenario = load(file, values);
        let answers = match Run::new(&scenario).method(Method::Exact).results() {
            Ok(mut exact) => exact
                .next()
                .unwrap()
                .iter()
                .map(|(name, odds)| (name, (odds.probability(), None)))
                .collect(),
            // A war has no exact odds, so its known answers stand in.
            Err(_) => {
                let known =
                    std::fs::read_to_string(project_file(&file.replace(".toml", ".csv"))).unwrap();
                let rows = known.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>());
                rows.map(|row| (row[1].to_owned(), (row[2].parse().unwrap(), row[3].parse().ok())))
                    .collect()
            }
        };
        Self { name, scenario, rival: rival.into(), answers }
    }

    /// Panics unless every count is within five standard errors, and three counts, of its answer.
    pub(crate) fn check(&self, counts: &[(String, u64)], battles: u64) {
        assert!(counts.len() > 20, "{} counted too few metrics", self.name);
        for (metric, count) in counts {
            let ((chance, trials), battles) =
                (self.answers.get(metric).copied().unwrap_or_default(), battles as f64);
            let error =
                (chance * (1.0 - chance) * (1.0 / battles + trials.map_or(0.0, f64::recip))).sqrt();
            let share = *count as f64 / battles;
            assert!(
                (share - chance).abs() <= 5.0 * error + 3.0 / battles,
                "{}: {metric} is {share}, not {chance}",
                self.name
            );
        }
    }
}

pub(crate) fn all() -> Vec<Workload> {
    let narrow = ["rules.tie=draw", "rules.lords=each", "rules.vp.infiltrator=2"];
    let wide = [
        "rules.tie=draw",
        "rules.lords=each",
        "rules.vp.infiltrator=13",
        "rules.vp.multiple=20",
        "rules.vp.lord=7",
    ];
    let most_artha = [
        "attacker.general.fate=2",
        "attacker.general.call_on=true",
        "defender.general.fate=1",
        "defender.general.deeds=1",
    ];
    let intrigue_file = "tests/cases/banner-intrigue.toml";
    vec![
        Workload::new("siege", "tests/cases/siege.toml", &[], siege()),
        Workload::new("even field", "benches/scenarios/even-field.toml", &[], even_field()),
        Workload::new("rout", "benches/scenarios/rout.toml", &[], rout()),
        Workload::new(
            "own rules",
            "benches/scenarios/own-rules.toml",
            &[],
            Rival::Workload("siege"),
        ),
        Workload::new("artha", "tests/cases/artha.toml", &most_artha, artha()),
        Workload::new("war", "tests/cases/war.toml", &[], war()),
        Workload::new("losses", "tests/cases/losses.toml", &[], losses()),
        Workload::new("banners", intrigue_file, &narrow, intrigue()),
        Workload::new("wide banners", intrigue_file, &wide, Rival::Workload("banners")),
    ]
}

fn army(strategy: u32, steadfastness: u32, dice: u32, npcs: usize) -> Army {
    let npcs = (1..=npcs).map(|npc| npc.to_string()).collect();
    Army { strategy, steadfastness, dice: vec![dice], npcs, ..Army::default() }
}

fn siege() -> Clash {
    let attacker =
        Army { choice_of_field: true, dragons: 2, link: Some((4, 2, None)), ..army(5, 6, 6, 4) };
    Clash {
        armies: [attacker, Army { link: Some((3, 2, None)), ..army(4, 5, 6, 4) }],
        ..Clash::default()
    }
}

fn even_field() -> Clash {
    Clash { armies: [army(4, 4, 0, 0), army(4, 4, 0, 0)], ..Clash::default() }
}

fn rout() -> Clash {
    Clash {
        armies: [
            Army { choice_of_field: true, dragons: 3, ..army(6, 5, 4, 64) },
            army(3, 3, 0, 64),
        ],
        ..Clash::default()
    }
}

fn war() -> Clash {
    let attacker = Army {
        dice: vec![1; 4],
        dragons: 2,
        npcs: vec!["Ser Aldric".into(), "Maester Wyn".into()],
        helper: Some((2, 1)),
        champion: Some(Champion { opponent: 0, chance: 0.3 }),
        ..army(5, 5, 0, 0)
    };
    let defender = Army {
        dice: vec![2, 2, 5, 2],
        choice_of_field: true,
        npcs: vec!["Lady Maren".into(), "Old Tam".into()],
        link: Some((5, 2, Some(0))),
        ..army(6, 5, 0, 0)
    };
    Clash { armies: [attacker, defender], war: Some([0, 1, 2, 3, 4]), ..Clash::default() }
}

fn artha() -> Clash<true, false> {
    let attacker = Army {
        npcs: vec!["Ida".into()],
        persona: 1,
        artha: Artha { fate: 2, rerolls: 1 },
        ..army(4, 4, 0, 0)
    };
    let defender = Army { artha: Artha { fate: 1, rerolls: 1 }, ..army(4, 4, 2, 0) };
    Clash { armies: [attacker, defender], ..Clash::default() }
}

fn losses() -> Clash<false, true> {
    let attacker = Army {
        dice: vec![0, 0, 0, 1],
        troops: vec![6000.0; 4],
        dragons: 1,
        npcs: vec!["Ida".into()],
        ..army(5, 4, 0, 0)
    };
    let defender =
        Army { dice: vec![2; 4], troops: vec![4000.0, 4000.0, 9000.0, 9000.0], ..army(6, 5, 0, 0) };
    let keeps = [[0.9, 0.95], [0.75, 0.9], [0.5, 1.0], [1.0; 2], [1.0; 2]];
    Clash { armies: [attacker, defender], war: Some([0; 5]), keeps }
}

fn intrigue() -> Conflict {
    let chance = |chance| Bernoulli::new(chance).unwrap();
    let house =
        |banners: &[i32], bonus_vp: &[i32], players: [(_, _, f64); 3], choices: [f64; 4]| {
            let [kills, frees, executes, releases] = choices.map(chance);
            let players = players.map(|(name, post, travels)| (name, post, chance(travels))).into();
            House {
                banners: banners.into(),
                bonus_vp: bonus_vp.into(),
                players,
                kills,
                frees,
                executes,
                releases,
            }
        };
    let attackers = [
        ("Vasilisa", Post::Lord, 0.8),
        ("Ivan", Post::Lord, 1.0),
        ("Koschei", Post::Infiltrator, 0.4),
    ];
    let defenders = [
        ("Marya", Post::Lord, 0.5),
        ("Herald", Post::Follower, 1.0),
        ("Finist", Post::Infiltrator, 0.2),
    ];
    let houses = [
        house(&[1, 4, 4, 6], &[0], attackers, [0.25, 0.0, 0.5, 0.9]),
        house(&[0, 2, 2, 2, 2, 2, 3, 3], &[-1, 0, 0, 2], defenders, [0.1, 0.2, 0.7, 1.0]),
    ];
    Conflict { houses, initiative: chance(0.6), forewarned: chance(0.3) }
}
