//! What it costs to solve a war exactly: beside simulating it, and as it grows.

use warodds::{Method, Odds, Run, Scenario};

use crate::workloads::{LONG_WAR, load, project_file, without_losses};
use crate::{Benchmark, pool};

/// A solver should take less time than simulating so many wars does.
const RIVAL_WARS: u64 = 20_000_000;
/// The wars that are really simulated. Their time is scaled up.
const SIMULATED_WARS: u64 = 1_000_000;

/// Solving one war, and the work that this is compared with.
pub(crate) struct Comparison {
    pub(crate) name: String,
    war: Scenario,
    /// A smaller war to solve. With none, the same war is simulated.
    smaller: Option<Scenario>,
}

pub(crate) fn all() -> Vec<Comparison> {
    let cases = std::fs::read_dir(project_file("tests/cases")).unwrap();
    let mut files: Vec<_> = cases
        .map(|entry| format!("tests/cases/{}", entry.unwrap().file_name().display()))
        .filter(|file| file.ends_with(".toml"))
        .filter(|file| std::fs::read_to_string(project_file(file)).unwrap().contains("[war]"))
        .collect();
    files.sort();
    let against_simulating = |file: String| Comparison {
        name: format!("exact war: {}, to 20 million simulated", file.replace('/', " ")),
        war: load(&file, &[]),
        smaller: None,
    };
    let against_smaller = |name: &str, sizes: [(u32, u32); 2]| {
        let [war, smaller] = sizes.map(|(npcs, battles)| {
            let mut values = without_losses();
            values.extend(["attacker", "defender"].map(|side| format!("{side}.npcs={npcs}")));
            values.push(format!("war.max_battles={battles}"));
            load(LONG_WAR, &values.iter().map(String::as_str).collect::<Vec<_>>())
        });
        Comparison { name: format!("exact war: {name}"), war, smaller: Some(smaller) }
    };
    let files = std::iter::once("scenarios/war.toml".to_owned()).chain(files);
    let growth = [
        against_smaller("16 idle NPCs a side, to 2", [(16, 6), (2, 6)]),
        against_smaller("100 battles, to 10", [(2, 100), (2, 10)]),
    ];
    files.map(against_simulating).chain(growth).collect()
}

impl Comparison {
    /// Its own work and its rival's, as `NAME/own` and `NAME/rival`. A grid counts as one piece of work.
    pub(crate) fn benchmarks(&self) -> [Benchmark<'_>; 2] {
        let odds = move |war, method| -> Vec<Odds> {
            pool(1).install(|| Run::new(war).method(method).results().unwrap().collect())
        };
        let simulated = Method::Battles(SIMULATED_WARS);
        for war in std::iter::once(&self.war).chain(&self.smaller) {
            for (exact, simulated) in odds(war, Method::Exact).iter().zip(odds(war, simulated)) {
                let [chance, share] = [exact, &simulated]
                    .map(|odds| odds.get("war.attacker.win").unwrap().probability());
                let error = (chance * (1.0 - chance) / SIMULATED_WARS as f64).sqrt();
                assert!(
                    (share - chance).abs() <= 5.0 * error,
                    "{}: {share}, not {chance}",
                    self.name
                );
            }
        }
        // Both count their work in the same unit, so the ratio of their rates is that of their times.
        let [own, rival] = ["own", "rival"].map(|part| format!("{}/{part}", self.name));
        let own = Benchmark::new(own, RIVAL_WARS, move || odds(&self.war, Method::Exact));
        let rival = match &self.smaller {
            Some(war) => Benchmark::new(rival, RIVAL_WARS, move || odds(war, Method::Exact)),
            None => Benchmark::new(rival, SIMULATED_WARS, move || odds(&self.war, simulated)),
        };
        [own, rival]
    }

    /// The milliseconds that a rate of its benchmarks stands for.
    pub(crate) fn milliseconds(rate: f64) -> f64 {
        1e3 * RIVAL_WARS as f64 / rate
    }
}
