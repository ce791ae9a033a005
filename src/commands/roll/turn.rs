//! A referee's whole turn: every row of a cases file rolled once, as a table.

use std::iter::once;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use crate::metric::{Bout, Fate, Metric, Scope, Side};
use crate::render::story::SEEDS;
use crate::render::table::{Column, Document, Table, TableCell};
use crate::render::{method, warnings};
use crate::scenario::{Cell, Scenario};
use crate::text::words::{Word, heading};

/// How one row came out. For a war, all of it is about the war's end.
struct Settled {
    name: String,
    sides: [String; 2],
    winner: Option<Side>,
    is_war: bool,
    scores: Option<[i64; 2]>,
    /// Of the last defeat, and who suffered it.
    tier: Option<(Side, &'static str)>,
    dead: Vec<String>,
    captured: Vec<String>,
    /// What the unknowns were, if there are any.
    drawn: Option<String>,
    seed: u64,
}

/// Each row has a seed of its own, with which it can be told in full.
pub(super) fn settle(scenario: &Scenario, seed: u64) -> Document {
    let first = match scenario.cell_count() {
        1 => seed,
        _ => Xoshiro256PlusPlus::seed_from_u64(seed).next_u64() % SEEDS,
    };
    let roll = |cell: Cell| Settled::roll(scenario, &cell, first + cell.index as u64);
    let rows: Vec<_> = scenario.cells().map(roll).collect();
    let mut table = Table::new("rolls", "", columns(&rows));
    rows.into_iter().for_each(|row| table.push(row.into_cells()));
    let notes = [
        format!("Seed {seed}: add --seed {seed} to roll the same turn again."),
        "For one row die by die, add --set name=ROW and that row's own --seed.".into(),
    ];
    Document {
        title: scenario.name(),
        warnings: warnings::of(scenario),
        tables: vec![table],
        notes: notes.into_iter().chain(method::edition(scenario)).collect(),
        ..Document::default()
    }
}

/// Programs get every column, and people those that have anything in them.
fn columns(rows: &[Settled]) -> [Column; 14] {
    let shown_if = |column: Column, has: fn(&Settled) -> bool| match rows.iter().any(has) {
        true => column,
        false => column.hidden(),
    };
    [
        Column::new("name", "Case"),
        Column::new("attacker", "Attacker"),
        Column::new("defender", "Defender"),
        Column::data_only("winner"),
        Column::shown_only("Winner"),
        Column::data_only("attacker_vp"),
        Column::data_only("defender_vp"),
        shown_if(Column::shown_only("VP"), |row| row.scores.is_some()),
        Column::data_only("tier"),
        shown_if(Column::shown_only("Defeat"), |row| row.tier.is_some()),
        shown_if(Column::new("dead", "Dead").wrapped_at(30), |row| !row.dead.is_empty()),
        shown_if(Column::new("captured", "Captured").wrapped_at(30), |row| {
            !row.captured.is_empty()
        }),
        shown_if(Column::new("drawn", "Was unknown").wrapped_at(40), |row| row.drawn.is_some()),
        Column::new("seed", "Seed"),
    ]
}

impl Settled {
    fn roll(scenario: &Scenario, cell: &Cell, seed: u64) -> Self {
        let is_war = cell.battle.is_war();
        let mut happened = cell.battle.narrate(seed).happened;
        happened.retain(|metric| (metric.scope() == Scope::War) == is_war);
        let sides = cell.battle.sheets().0.map(|sheet| sheet.name);
        let score = |side| {
            let is_own = |metric: &&Metric| matches!(metric, Metric::Vp(own, _) if *own == side);
            happened.iter().find(is_own)?.count()
        };
        let those = |wanted: Fate| {
            let who = |metric: &Metric| match metric {
                Metric::Npc(side, name, fate)
                | Metric::WarNpc(side, name, fate)
                | Metric::Player(side, name, fate)
                    if *fate == wanted =>
                {
                    Some(format!("{name} ({})", sides[*side as usize]))
                }
                Metric::Fighter(side, name, Bout::Fallen) if wanted == Fate::Dead => {
                    Some(format!("{name} ({})", sides[*side as usize]))
                }
                _ => None,
            };
            let mut names: Vec<_> = happened.iter().filter_map(who).collect();
            names.dedup();
            names
        };
        let tier = happened.iter().find_map(|metric| match *metric {
            Metric::Tier(side, tier) | Metric::WarTier(side, tier) => Some((side, tier.word())),
            _ => None,
        });
        let values: Vec<_> = cell.battle.drawn(seed).into_iter().map(|(_, value)| value).collect();
        Self {
            name: match scenario.axes().first().filter(|axis| axis.is_cases()) {
                Some(cases) => cases.label(cell.indices[0]),
                None => scenario.name(),
            },
            winner: happened.iter().find_map(Metric::winner),
            is_war,
            scores: score(Side::Attacker).zip(score(Side::Defender)).map(<[i64; 2]>::from),
            tier,
            dead: those(Fate::Dead),
            captured: those(Fate::Captured),
            drawn: cell.battle.cases().map(|cases| cases.describe(&values)),
            sides,
            seed,
        }
    }

    fn into_cells(self) -> impl Iterator<Item = TableCell> {
        let text = |text: Option<String>| text.map_or(TableCell::Empty, TableCell::Text);
        let listed = |names: &[String]| text((!names.is_empty()).then(|| names.join("; ")));
        let neither = if self.is_war { "undecided" } else { "draw" };
        let winner = self.winner.map_or(heading(neither), |side| self.sides[side as usize].clone());
        let scores = [0, 1]
            .map(|side| self.scores.map_or(TableCell::Empty, |vp| TableCell::Integer(vp[side])));
        // An undecided war's last battle may have been lost by either side.
        let defeat = self.tier.map(|(loser, tier)| match self.winner == Some(loser.enemy()) {
            true => heading(tier),
            false => format!("{} ({})", heading(tier), self.sides[loser as usize]),
        });
        let outcome = [
            text(self.scores.map(|[attacker, defender]| format!("{attacker} v {defender}"))),
            text(self.tier.map(|(_, tier)| tier.into())),
            text(defeat),
            listed(&self.dead),
            listed(&self.captured),
            text(self.drawn),
            TableCell::Integer(self.seed as i64),
        ];
        let names = once(self.name).chain(self.sides);
        let winners = [self.winner.map_or(neither, Side::word).into(), winner];
        names.chain(winners).map(TableCell::Text).chain(scores).chain(outcome)
    }
}
