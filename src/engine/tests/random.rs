//! Random legal scenarios that between them use every key.

use std::fmt::{Display, Write};
use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::metric::{BySide, Side, Tier};
use crate::scenario::{Loader, Scenario};
use crate::text::words::Word;

const FORTIFICATIONS: [&str; 6] =
    ["none", "hedged_manor", "wooden_fort", "castle", "walled_city", "ditch"];
const FLAGS: [&str; 7] = [
    "breached",
    "right_terrain",
    "right_weather",
    "home_territory",
    "choice_of_field",
    "ambush",
    "hunger",
];
const FACTS: [&str; 8] = [
    "fortified",
    "outnumbered",
    "castle",
    "breached",
    "reputation",
    "elephants",
    "ambush",
    "home_territory",
];

pub(crate) struct Writer {
    random: Xoshiro256PlusPlus,
    text: String,
    /// Few enough dice to follow every way in which they can fall.
    is_small: bool,
}

impl Writer {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            text: String::new(),
            is_small: false,
        }
    }

    pub(crate) fn small(seed: u64) -> Self {
        Self { is_small: true, ..Self::new(seed) }
    }

    /// The first scenario from `write` whose first battle is solved within so many `steps`.
    pub(crate) fn solvable(mut self, steps: f64, write: fn(Self) -> Self) -> Scenario {
        loop {
            let next = Self { is_small: self.is_small, ..Self::new(self.random.random()) };
            let scenario = write(next).load();
            if scenario.cell(0).battle.solving_steps() <= steps {
                return scenario;
            }
        }
    }

    pub(crate) fn clash(mut self) -> Self {
        self.set("system", "'clash'");
        for (key, words) in [
            ("tie", &["defender", "attacker", "draw", "coin"][..]),
            ("floor", &["skill", "pool"]),
            ("shades", &["ignored", "health"]),
            ("leaderless", &["loses", "fights_on"]),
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
        self.own_rules();
        let has_own_track = self.random.random_ratio(1, 3);
        for &tier in Tier::ALL {
            if has_own_track && self.random.random() {
                self.within(&format!("rules.tiers.{tier}.at"), 0..=8);
                let share = self.pick(&[0.0, 0.3, 0.5, 1.0]);
                self.set(&format!("rules.tiers.{tier}.per_steadfastness"), share);
            }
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
    pub(crate) fn war(mut self) -> Self {
        let battles = self.pick(&[1, 2, 3, 5, 20]);
        self.set("war.max_battles", battles);
        for tier in &Tier::ALL[..5] {
            self.sometimes(&format!("rules.tiers.{tier}.wound_dice"), 0..=4);
        }
        if self.random.random() {
            for tier in Tier::ALL {
                for key in ["troop_loss", "winner_loss"] {
                    let loss = self.pick(&[0.0, 0.1, 0.25, 0.5, 0.7]);
                    self.set(&format!("rules.tiers.{tier}.{key}"), loss);
                }
            }
        }
        for battle in 1..=battles.min(4) {
            for (table, one_in) in [("battle", 2), ("from", 4)] {
                if self.random.random_ratio(1, one_in) {
                    let side = self.pick(&Side::BOTH);
                    self.circumstances(&format!("war.{table}.{battle}.{side}"));
                }
            }
        }
        self
    }

    pub(crate) fn banners(mut self) -> Self {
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

    pub(crate) fn load(self) -> Scenario {
        Loader::new()
            .parse("random", &self.text)
            .unwrap_or_else(|error| panic!("{error}\n{}", self.text))
    }

    /// Declares two modifiers, a fortification and a kind of unit.
    fn own_rules(&mut self) {
        for name in ["ambush", "hunger"] {
            self.effects(&format!("rules.modifiers.{name}"));
            self.word(&format!("rules.modifiers.{name}.always"), &["neither", "defender", "both"]);
        }
        self.within("rules.fortification.ditch.dice", 0..=3);
        self.flag("rules.fortification.ditch.caps_numbers");
        self.within("rules.units.elephants.dice", 1..=self.most(3));
        self.word("rules.units.elephants.shade", &["black", "grey", "white"]);
        self.flag("rules.units.elephants.open_ended");
        self.flag("rules.units.elephants.can_be_wounded");
    }

    fn effects(&mut self, path: &str) {
        self.within(&format!("{path}.dice"), -3..=self.most(3));
        self.sometimes(&format!("{path}.steadfastness"), -4..=3);
        self.word(&format!("{path}.lasts"), &["battle", "first_roll"]);
        for key in ["needs", "unless"] {
            if self.random.random_ratio(1, 3) {
                let (whose, fact) = (self.pick(&["own", "enemy"]), self.pick(&FACTS));
                self.set(&format!("{path}.{key}"), format!("['{whose}.{fact}']"));
            }
        }
    }

    /// A general or a successor, who may be the NPC numbered `npc`.
    fn general(&mut self, path: &str, npc: Option<u32>) {
        if let Some(npc) = npc.filter(|_| self.random.random()) {
            self.set(&format!("{path}.name"), format!("'N{npc}'"));
        }
        if self.random.random_ratio(1, 6) {
            self.set(&format!("{path}.strategy"), "'none'");
            self.ability(&format!("{path}.perception"));
        } else {
            self.ability(&format!("{path}.strategy"));
        }
        self.ability(&format!("{path}.will"));
        self.sometimes(&format!("{path}.wises"), 0..=3);
        self.flag(&format!("{path}.reputation"));
        self.word(&format!("{path}.spare"), &["enemy", "own", "all", "none"]);
        for flag in ["open_ended", "doubled", "call_on"] {
            let is_set = self.random.random_ratio(1, 5);
            self.set(&format!("{path}.{flag}"), is_set);
        }
        if self.random.random() {
            for key in ["persona", "fate", "deeds", "forks"] {
                self.sometimes(&format!("{path}.{key}"), 0..=2);
            }
            let wounds = self.pick(&[
                "[]",
                "['superficial']",
                "['midi', 'superficial']",
                "['superficial', 'superficial', 'superficial']",
                "['traumatic']",
            ]);
            self.set(&format!("{path}.wounds"), wounds);
        }
    }

    fn army(&mut self, side: Side, npcs: BySide<u32>) {
        self.circumstances(side.word());
        let names: Vec<_> = (1..=npcs[side]).map(|npc| format!("N{npc}")).collect();
        self.set(&format!("{side}.npcs"), format!("{names:?}"));
        for (kind, most) in [("dragons", 4), ("elephants", 2)] {
            if self.random.random_ratio(1, 3) {
                let units = self.random.random_range(0..=self.most(most));
                self.set(&format!("{side}.{kind}"), units);
                self.sometimes(&format!("{side}.resting.{kind}"), 0..=units / 2);
            }
        }
        self.sometimes(&format!("{side}.steadfastness"), 1..=14);
        self.sometimes(&format!("{side}.wound_dice"), 0..=2);
        let npc = |number| Some(number).filter(|&number| number <= npcs[side]);
        self.general(&format!("{side}.general"), npc(1));
        if self.random.random() {
            self.general(&format!("{side}.successor"), npc(2));
        }
        for entry in 1..=self.random.random_range(0..=self.most(4) as u32) {
            let path = format!("{side}.help.{}{entry}", self.pick(&['h', 'h', 'N']));
            self.ability(&format!("{path}.skill"));
            if self.random.random() {
                self.set(&format!("{path}.kind"), "'orate'");
                if self.random.random() {
                    self.within(&format!("{path}.ob"), 1..=4);
                    self.sometimes(&format!("{path}.bonus_dice"), -3..=2);
                }
                if npcs[side] > 0 && self.random.random() {
                    let giver = self.random.random_range(1..=npcs[side]);
                    self.set(&format!("{path}.npc"), format!("'N{giver}'"));
                }
                continue;
            }
            self.set(&format!("{path}.kind"), "'weapon'");
            self.ability(&format!("{path}.foe"));
            self.sometimes(&format!("{path}.defence"), 0..=1);
            self.sometimes(&format!("{path}.foe_defence"), 0..=1);
            if entry <= npcs[side.enemy()] && self.random.random() {
                self.set(&format!("{path}.fight"), format!("'N{entry}'"));
                self.chance(&format!("{path}.fight_chance"));
                self.word(&format!("{path}.fight_outcome"), &["dead", "captured"]);
            }
        }
    }

    fn circumstances(&mut self, path: &str) {
        let troops = self.pick(&[1000, 1500, 2000, 5000]);
        self.set(&format!("{path}.troops"), troops);
        self.word(&format!("{path}.fortification"), &FORTIFICATIONS);
        self.sometimes(&format!("{path}.bonus_dice"), -6..=self.most(6));
        if self.random.random_ratio(1, 4) {
            self.effects(&format!("{path}.modifiers.Ruling"));
        }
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

    /// The top of a range that adds dice.
    fn most(&self, usually: i32) -> i32 {
        if self.is_small { usually.min(2) } else { usually }
    }

    fn within(&mut self, path: &str, range: RangeInclusive<i32>) {
        let number = self.random.random_range(range);
        self.set(path, number);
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
        let most = if self.is_small { 3 } else { 8 };
        let (shade, exponent) =
            (self.pick(&['B', 'B', 'G', 'W']), self.random.random_range(1..=most));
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
