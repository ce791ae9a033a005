//! The benchmark battles, each as a scenario for the engine and again by hand for the baseline.

use std::collections::HashMap;
use std::sync::OnceLock;

use rand::distr::Bernoulli;
use warodds::{Loader, Method, Run, Scenario};

use crate::baseline::Baseline;
use crate::baseline::artha::Artha;
use crate::baseline::banners::{Conflict, House, Post};
use crate::baseline::clash::{Army, Champion, Clash};
use crate::baseline::momentum::Momentum;

pub(crate) const LONG_WAR: &str = "benches/scenarios/long-war.toml";

/// The battles of a plain loop that stand in for exact odds that are out of reach.
const WITNESSED: u64 = 1 << 18;

pub(crate) struct Workload {
    pub(crate) name: &'static str,
    pub(crate) scenario: Scenario,
    /// How many of them the engine plays each time.
    pub(crate) battles: u64,
    /// The same battle, played die by die.
    pub(crate) plain_loop: Option<Box<dyn Baseline>>,
    /// Another workload, which lacks the rules that this one tries.
    pub(crate) simpler: Option<&'static str>,
    answers: OnceLock<Answers>,
}

struct Answers {
    chances: HashMap<String, f64>,
    /// The battles behind them, unless they are exact.
    trials: Option<f64>,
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

/// The values that take the losses out of [`LONG_WAR`].
pub(crate) fn without_losses() -> Vec<String> {
    let tiers = ["superficial", "light", "midi", "severe", "traumatic"];
    let losses =
        |tier| ["troop", "winner"].map(|whose| format!("rules.tiers.{tier}.{whose}_loss=0"));
    tiers.into_iter().flat_map(losses).collect()
}

impl Workload {
    fn new(name: &'static str, file: &str, values: &[&str]) -> Self {
        let (scenario, answers) = (load(file, values), OnceLock::new());
        Self { name, scenario, battles: 1 << 22, plain_loop: None, simpler: None, answers }
    }

    fn beside(self, plain_loop: impl Baseline + 'static) -> Self {
        Self { plain_loop: Some(Box::new(plain_loop)), ..self }
    }

    fn adding_to(self, simpler: &'static str) -> Self {
        Self { simpler: Some(simpler), ..self }
    }

    fn fewer(self) -> Self {
        Self { battles: self.battles / 16, ..self }
    }

    fn answers(&self) -> Answers {
        match (Run::new(&self.scenario).method(Method::Exact).results(), &self.plain_loop) {
            (Ok(mut exact), _) => {
                let odds = exact.next().unwrap();
                let chances = odds.iter().map(|(name, odds)| (name, odds.probability())).collect();
                Answers { chances, trials: None }
            }
            (Err(_), Some(plain_loop)) => {
                let (counts, trials) = (plain_loop.play(WITNESSED), WITNESSED as f64);
                let shares = counts.into_iter().map(|(name, count)| (name, count as f64 / trials));
                Answers { chances: shares.collect(), trials: Some(trials) }
            }
            (Err(error), None) => {
                panic!("{} has nothing to be checked against: {error}", self.name)
            }
        }
    }

    /// Panics unless every count is within five standard errors, and three counts, of its answer.
    pub(crate) fn check(&self, counts: &[(String, u64)], battles: u64) {
        let (Answers { chances, trials }, battles) =
            (self.answers.get_or_init(|| self.answers()), battles as f64);
        let per_trial = 1.0 / battles + trials.map_or(0.0, f64::recip);
        // Exact odds leave out only what cannot happen, but a plain loop also what it does not count.
        let known = |(metric, _): &&(String, u64)| trials.is_none() || chances.contains_key(metric);
        assert!(counts.iter().filter(known).count() > 20, "{} counted too few metrics", self.name);
        for (metric, count) in counts.iter().filter(known) {
            let (chance, share) =
                (chances.get(metric).copied().unwrap_or(0.0), *count as f64 / battles);
            let likeliest = if trials.is_some() { chance.midpoint(share) } else { chance };
            let error = (likeliest * (1.0 - likeliest) * per_trial).sqrt();
            assert!(
                (share - chance).abs() <= 5.0 * error + 3.0 * per_trial,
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
    let no_losses = without_losses();
    let no_losses: Vec<_> = no_losses.iter().map(String::as_str).collect();
    vec![
        Workload::new("siege", "tests/cases/siege.toml", &[]).beside(siege()),
        Workload::new("even field", "benches/scenarios/even-field.toml", &[]).beside(even_field()),
        Workload::new("rout", "benches/scenarios/rout.toml", &[]).beside(rout()),
        Workload::new("own rules", "benches/scenarios/own-rules.toml", &[]).adding_to("siege"),
        Workload::new("artha", "tests/cases/artha.toml", &most_artha).beside(artha()),
        Workload::new("war", "tests/cases/war.toml", &[]).beside(war()),
        Workload::new("losses", "tests/cases/losses.toml", &[]).beside(losses()),
        Workload::new("momentum", "tests/cases/momentum.toml", &[]).beside(Momentum),
        Workload::new("long war", LONG_WAR, &no_losses).beside(long_war()).fewer(),
        Workload::new("long war with losses", LONG_WAR, &[])
            .beside(long_war_with_losses())
            .adding_to("long war")
            .fewer(),
        Workload::new("banners", intrigue_file, &narrow).beside(intrigue()),
        Workload::new("wide banners", intrigue_file, &wide).adding_to("banners"),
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

fn long_war() -> Clash {
    let armies = [1, 0].map(|numbers| Army { dice: vec![numbers; 100], ..army(6, 6, 0, 0) });
    Clash { armies, war: Some([0; 5]), ..Clash::default() }
}

fn long_war_with_losses() -> Clash<false, true> {
    let army = |troops| Army { dice: vec![0; 100], troops: vec![troops; 100], ..army(6, 6, 0, 0) };
    let keeps = [[0.97, 0.99], [0.93, 0.98], [0.87, 0.96], [0.81, 0.95], [0.71, 0.92]];
    Clash { armies: [6000.0, 5000.0].map(army), war: Some([0; 5]), keeps }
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
