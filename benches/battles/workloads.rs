//! The benchmark battles, each as a scenario for the engine and again by hand for the baseline.

use std::collections::HashMap;

use rand::distr::Bernoulli;
use warodds::{Loader, Method, Run, Scenario};

use crate::baseline::Baseline;
use crate::baseline::banners::{Conflict, House, Post};
use crate::baseline::clash::{Army, Champion, Clash};

pub(crate) struct Workload {
    pub(crate) name: &'static str,
    pub(crate) scenario: Scenario,
    pub(crate) baseline: Box<dyn Baseline>,
    /// Each metric's chance, and the trials behind it if it is not exact.
    answers: HashMap<String, (f64, Option<f64>)>,
}

pub(crate) fn project_file(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

impl Workload {
    fn new(
        name: &'static str,
        file: &str,
        loader: &Loader,
        baseline: impl Baseline + 'static,
    ) -> Self {
        let scenario = loader.load(project_file(file)).unwrap();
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
        Self { name, scenario, baseline: Box::new(baseline), answers }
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
    let plain = Loader::new();
    let first_cell =
        Loader::new().set("rules.tie=draw").set("rules.lords=each").set("rules.vp.infiltrator=2");
    vec![
        Workload::new("siege", "tests/cases/siege.toml", &plain, siege()),
        Workload::new("even field", "benches/scenarios/even-field.toml", &plain, even_field()),
        Workload::new("rout", "benches/scenarios/rout.toml", &plain, rout()),
        Workload::new("war", "tests/cases/war.toml", &plain, war()),
        Workload::new("banners", "tests/cases/banner-intrigue.toml", &first_cell, intrigue()),
    ]
}

fn army(strategy: u32, steadfastness: u32, dice: u32, npcs: usize) -> Army {
    let npcs = (1..=npcs).map(|npc| npc.to_string()).collect();
    Army { strategy, steadfastness, dice: vec![dice], npcs, ..Army::default() }
}

fn siege() -> Clash {
    let attacker =
        Army { choice_of_field: true, dragons: 2, link: Some((4, 2, None)), ..army(5, 6, 6, 4) };
    Clash { armies: [attacker, Army { link: Some((3, 2, None)), ..army(4, 5, 6, 4) }], war: None }
}

fn even_field() -> Clash {
    Clash { armies: [army(4, 4, 0, 0), army(4, 4, 0, 0)], war: None }
}

fn rout() -> Clash {
    Clash {
        armies: [
            Army { choice_of_field: true, dragons: 3, ..army(6, 5, 4, 64) },
            army(3, 3, 0, 64),
        ],
        war: None,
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
    Clash { armies: [attacker, defender], war: Some([0, 1, 2, 3, 4]) }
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
