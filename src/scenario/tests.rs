//! Damaged scenarios: each is refused with a place and a suggestion, or else runs.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::Loader;
use crate::dice::sliced::{Batch, InstructionSet};
use crate::seeded;

const SAMPLES: [&str; 5] = [
    include_str!("../../scenarios/council.toml"),
    include_str!("../../scenarios/war.toml"),
    include_str!("../../scenarios/infiltration.toml"),
    include_str!("../../scenarios/surprise-attack.toml"),
    include_str!("../../scenarios/walls-and-numbers.toml"),
];

const PIECES: [&str; 36] = [
    "",
    "0",
    "1",
    "-1",
    "16",
    "64",
    "1e9",
    "1e400",
    "nan",
    "-0.0",
    "0.5",
    "9223372036854775807",
    "true",
    "[]",
    "{}",
    "[[]]",
    "[{}]",
    "{ 1 = 1 }",
    "{ from = 1, to = 2 }",
    "1979-05-27",
    "\"\"",
    "\"W16\"",
    "\"é.\\n\"",
    "\"\u{202e}\"",
    "attacker",
    "defender",
    "grid",
    "war",
    "help",
    "npcs",
    "general",
    "expect",
    "where",
    ".",
    "\"",
    "\n",
];

fn check(loader: &Loader, text: &[u8]) {
    let scenario = match loader.parse("damaged.toml", text) {
        Ok(scenario) => scenario,
        Err(error) => {
            let shown = error.to_string();
            assert!(shown.starts_with("damaged.toml") || shown.starts_with("--set"), "{shown}");
            return assert!(error.help().is_some(), "{shown}");
        }
    };
    let battle = scenario.cell(scenario.cell_count() - 1).battle;
    let batch = Batch { seed: 1, number: 0, battles: 3, instruction_set: InstructionSet::best() };
    assert_eq!(battle.simulator(None).run(batch).by_metric[..3].iter().sum::<u64>(), 3);
    if let Some(chances) = battle.solve(crate::games::Extent::Wins, None, &mut 1e9) {
        assert!((chances[..3].iter().sum::<f64>() - 1.0).abs() < 1e-12);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_changed_word_panics(
        sample in select(&SAMPLES[..]),
        edits in prop::collection::vec((any::<Index>(), select(&PIECES[..])), 1..3),
    ) {
        let code: String = sample.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect();
        let mut words: Vec<_> = code.split_inclusive([' ', '\n', '.']).map(String::from).collect();
        for (index, piece) in edits {
            let word = index.get_mut(&mut words);
            *word = format!("{piece}{}", word.pop().unwrap_or(' '));
        }
        check(&Loader::new(), words.concat().as_bytes());
    }

    #[test]
    fn no_changed_byte_panics(sample in select(&SAMPLES[..]), index: Index, byte: u8) {
        let mut bytes = sample.as_bytes().to_vec();
        *index.get_mut(&mut bytes) = byte;
        check(&Loader::new(), &bytes);
    }

    #[test]
    fn no_override_panics(
        sample in select(&SAMPLES[..]),
        path in prop::collection::vec(select(&PIECES[22..]), 1..4),
        value in select(&PIECES[..]),
    ) {
        check(&Loader::new().set(format!("{}={value}", path.join("."))), sample.as_bytes());
    }
}
