//! Random legal scenarios that between them use every key.

use std::fmt::{Display, Write};
use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::metric::{BySide, Side, Tier};
use crate::scenario::{Loader, Scenario};
use crate::text::words::Word;

const FORTIFICATIONS: [&str; 5] = ["none", "hedged_manor", "wooden_fort", "castle", "walled_city"];
const FLAGS: [&str; 5] =
    ["breached", "right_terrain", "right_weather", "home_territory", "choice_of_field"];

pub(super) struct Writer {
    random: Xoshiro256PlusPlus,
    text: String,
}

impl Writer {
    pub(super) fn new(seed: u64) -> Self {
        Self { random: Xoshiro256PlusPlus::seed_from_u64(seed), text: String::new() }
    }

    pub(super) fn clash(mut self) -> Self {
        self.set("system", "'clash'");
        for (key, words) in [
            ("tie", &["defender", "attacker", "draw"][..]),
            ("damage", &["successes", "margin"]),
            ("breach", &["lifts_cap", "removes_dice"]),
            ("dragon_wound", &["first_roll", "any_roll"]),
            ("wises", &["each", "once"]),
            ("fate_applies_to", &["loser", "both"]),
        ] {
            self.word(&format!("rules.{key}"), words);
        }
        self.flag("rules.field_to_victor");
        self.sometimes("rules.refights", 0..=4);
        self.sometimes("rules.damage_bonus", -6..=12);
        self.sometimes("rules.fate_dies_on", 0..=7);
        self.sometimes("rules.dice.choice_of_field", 0..=5);
        for &tier in Tier::ALL {
            self.sometimes(&format!("rules.tiers.{tier}.fate"), -4..=3);
            if tier != Tier::Mortal {
                self.sometimes(&format!("rules.tiers.{tier}.rally_ob"), 0..=4);
            }
        }
        let npcs = BySide::new(|_| self.pick(&[0, 1, 2, 3, 5, 11]));
        for side in Side::BOTH {
            self.army(side, npcs);
        }
        self
    }

    /// Makes a clash into a war.
    pub(super) fn war(mut self) -> Self {
        let battles = self.pick(&[1, 2, 3, 5, 20]);
        self.set("war.max_battles", battles);
        for tier in &Tier::ALL[..5] {
            self.sometimes(&format!("rules.tiers.{tier}.wound_dice"), 0..=4);
        }
        for battle in 1..=battles.min(4) {
            if self.random.random() {
                let side = self.pick(&Side::BOTH);
                self.posture(&format!("war.battle.{battle}.{side}"));
            }
        }
        self
    }

    pub(super) fn banners(mut self) -> Self {
        self.set("system", "'banners'");
        let initiative = self.pick(&[
            "'attacker'",
            "'defender'",
            "'none'",
            "'fewer_banners'",
            "0.3",
            "0.5",
            "1",
        ]);
        self.set("initiative", initiative);
        self.word("rules.tie", &["draw", "defender", "attacker", "coin"]);
        self.sometimes("rules.modifiers.zeal.vp", -4..=4);
        self.word("rules.modifiers.zeal.always", &["attacker", "both", "neither"]);
        self.word("rules.lords", &["each", "once"]);
        for key in ["attacker", "defender", "initiative", "multiple", "lord", "infiltrator"] {
            self.sometimes(&format!("rules.vp.{key}"), 0..=5);
        }
        self.chance("defender.forewarned");
        for side in Side::BOTH {
            self.set(&format!("{side}.region"), format!("'{side} home'"));
            self.set(&format!("{side}.other_regions"), format!("['{side} march']"));
            self.weights(&format!("{side}.banners"), i32::from(side == Side::Attacker)..=9);
            self.weights(&format!("{side}.bonus_vp"), -8..=3);
            if self.random.random() {
                self.flag(&format!("{side}.zeal"));
            }
            self.sometimes(&format!("{side}.modifiers.Ruling"), -3..=3);
            for key in ["kills", "frees", "executes", "releases"] {
                self.chance(&format!("{side}.{key}"));
            }
            for player in 0..self.random.random_range(0..7) {
                let (owner, place) =
                    (self.pick(&[side, side, side.enemy()]), self.pick(&["home", "home", "march"]));
                self.set(
                    &format!("{side}.players.p{player}.travel"),
                    format!("['{owner} {place}']"),
                );
                self.chance(&format!("{side}.players.p{player}.chance"));
                self.flag(&format!("{side}.players.p{player}.lord"));
            }
        }
        self
    }

    pub(super) fn load(self) -> Scenario {
        Loader::new()
            .parse("random", &self.text)
            .unwrap_or_else(|error| panic!("{error}\n{}", self.text))
    }

    fn army(&mut self, side: Side, npcs: BySide<u32>) {
        self.posture(side.word());
        self.set(&format!("{side}.npcs"), npcs[side]);
        self.sometimes(&format!("{side}.dragons"), 0..=4);
        self.sometimes(&format!("{side}.steadfastness"), 1..=14);
        self.sometimes(&format!("{side}.general.wises"), 0..=3);
        self.ability(&format!("{side}.general.strategy"));
        self.ability(&format!("{side}.general.will"));
        self.flag(&format!("{side}.general.open_ended"));
        self.flag(&format!("{side}.general.reputation"));
        self.word(&format!("{side}.general.spare"), &["enemy", "own", "all", "none"]);
        for entry in 1..=self.random.random_range(0..5) {
            let path = format!("{side}.help.h{entry}");
            self.ability(&format!("{path}.skill"));
            if self.random.random() {
                self.set(&format!("{path}.kind"), "'orate'");
                self.sometimes(&format!("{path}.ob"), 1..=4);
                if npcs[side] > 0 {
                    self.sometimes(&format!("{path}.npc"), 1..=npcs[side] as i32);
                }
                continue;
            }
            self.set(&format!("{path}.kind"), "'weapon'");
            self.ability(&format!("{path}.foe"));
            self.sometimes(&format!("{path}.defence"), 0..=1);
            self.sometimes(&format!("{path}.foe_defence"), 0..=1);
            if entry <= npcs[side.enemy()] && self.random.random() {
                self.set(&format!("{path}.fight"), entry);
                self.chance(&format!("{path}.fight_chance"));
                self.word(&format!("{path}.fight_outcome"), &["dead", "captured"]);
            }
        }
    }

    fn posture(&mut self, path: &str) {
        let troops = self.pick(&[1000, 1500, 2000, 5000]);
        self.set(&format!("{path}.troops"), troops);
        self.word(&format!("{path}.fortification"), &FORTIFICATIONS);
        self.sometimes(&format!("{path}.bonus_dice"), -6..=6);
        for flag in FLAGS {
            self.flag(&format!("{path}.{flag}"));
        }
    }

    fn set(&mut self, path: &str, value: impl Display) {
        writeln!(self.text, "{path} = {value}").unwrap();
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())]
    }

    fn sometimes(&mut self, path: &str, range: RangeInclusive<i32>) {
        let number = self.random.random_range(range);
        if self.random.random() {
            self.set(path, number);
        }
    }

    fn word(&mut self, path: &str, words: &[&str]) {
        let word = self.pick(words);
        self.set(path, format!("'{word}'"));
    }

    fn flag(&mut self, path: &str) {
        let flag: bool = self.random.random();
        self.set(path, flag);
    }

    fn chance(&mut self, path: &str) {
        let chance = self.pick(&[0.0, 0.01, 0.25, 0.3, 0.5, 0.7, 0.999, 1.0]);
        self.set(path, chance);
    }

    fn ability(&mut self, path: &str) {
        let (shade, exponent) = (self.pick(&['B', 'B', 'G', 'W']), self.random.random_range(1..=8));
        self.set(path, format!("'{shade}{exponent}'"));
    }

    fn weights(&mut self, path: &str, numbers: RangeInclusive<i32>) {
        let sure = self.random.random_range(numbers.clone());
        let mut entries = vec![format!("{sure} = 1")];
        for number in numbers.filter(|&number| number != sure) {
            if self.random.random_ratio(1, 6) {
                entries.push(format!("{number} = {}", self.pick(&[0.0, 0.1, 1.0, 3.0])));
            }
        }
        self.set(path, format!("{{ {} }}", entries.join(", ")));
    }
}
