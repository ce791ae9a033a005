//! One battle or war, rolled die by die and told as it goes.

mod aftermath;
mod roll;

use super::Clash;
use super::rules::defeat::Defeat;
use crate::games::{Narrator, Story};
use crate::metric::{BySide, Fate, Metric, Side};
use crate::text::path::Name;
use crate::text::words::{Word, counted, heading};

/// What one side carries from battle to battle.
struct Army {
    name: String,
    wound_dice: u32,
    /// Dragons wounded in the last battle, who miss this one.
    resting_dragons: u32,
    wounded_dragons: u32,
    npcs: Vec<Option<Fate>>,
    /// For each help entry, whether it is a fighter who has fallen.
    fallen: Vec<bool>,
}

struct Telling<'a> {
    clash: &'a Clash,
    narrator: Narrator,
    armies: BySide<Army>,
    /// The number of this battle, from 1.
    battle: u32,
}

/// How a battle's last roll left the loser.
#[derive(Clone, Copy)]
struct Loss {
    defeat: Defeat,
    rallied: bool,
}

pub(super) fn narrate(clash: &Clash, seed: u64) -> Story {
    let armies = BySide::new(|side| Army {
        name: clash.name(side),
        wound_dice: 0,
        resting_dragons: 0,
        wounded_dragons: 0,
        npcs: vec![None; clash.plan.hosts[side].npcs],
        fallen: vec![false; clash.plan.hosts[side].help.len()],
    });
    let mut telling = Telling { clash, narrator: Narrator::new(seed), armies, battle: 1 };
    let verdict = match clash.plan.max_battles {
        Some(max_battles) => telling.war(max_battles),
        None => {
            let loss = telling.battle();
            telling.verdict(loss)
        }
    };
    telling.narrator.finish(verdict)
}

impl Telling<'_> {
    fn battle(&mut self) -> Option<Loss> {
        let loss = self.fight();
        self.aftermath(loss.map(|loss| loss.defeat));
        if self.battle == 1 {
            self.record_battle(loss);
        }
        loss
    }

    fn war(&mut self, max_battles: u32) -> String {
        let winner = loop {
            let loss = self.battle();
            self.scene("The outcome");
            self.narrator.say(self.verdict(loss));
            match loss {
                Some(Loss { defeat, rallied: false }) => break Some(defeat.loser.enemy()),
                _ if self.battle == max_battles => break None,
                _ => self.march_on(loss),
            }
        };
        self.narrator.record(winner.map_or(Metric::WarUndecided, Metric::WarWin));
        self.narrator.record(Metric::WarLength(self.battle));
        for side in Side::BOTH {
            self.record_npcs(side, Metric::WarNpcDeaths, Metric::WarNpc);
        }
        let length = counted(self.battle, "battle", "battles");
        match winner {
            Some(side) => format!("{} won the war in {length}.", self.armies[side].name),
            None => format!("The war was undecided after {length}."),
        }
    }

    fn march_on(&mut self, loss: Option<Loss>) {
        if let Some(Loss { defeat, .. }) = loss {
            self.armies[defeat.loser].wound_dice +=
                self.clash.plan.rules.tier(defeat.tier).wound_dice;
        }
        for army in &mut self.armies.0 {
            army.resting_dragons = std::mem::take(&mut army.wounded_dragons);
        }
        self.battle += 1;
    }

    fn verdict(&self, loss: Option<Loss>) -> String {
        let Some(Loss { defeat, rallied }) = loss else { return "The battle was a draw.".into() };
        let (winner, loser) =
            (&self.armies[defeat.loser.enemy()].name, &self.armies[defeat.loser].name);
        let end = if rallied { "rallied" } else { "scattered" };
        format!(
            "{winner} won. {loser} suffered a {} defeat and {end}.",
            heading(defeat.tier.word())
        )
    }

    fn scene(&mut self, title: &str) {
        match self.clash.plan.max_battles {
            Some(_) => {
                self.narrator.scene(format!("Battle {}: {}", self.battle, title.to_lowercase()))
            }
            None => self.narrator.scene(title),
        }
    }

    /// Records a metric that, in a war, describes the first battle only.
    fn record_if_first(&mut self, metric: Metric) {
        if self.battle == 1 {
            self.narrator.record(metric);
        }
    }

    fn record_battle(&mut self, loss: Option<Loss>) {
        match loss {
            None => self.narrator.record(Metric::Draw),
            Some(Loss { defeat: Defeat { loser, tier, .. }, rallied }) => {
                self.narrator.record(Metric::Win(loser.enemy()));
                self.narrator.record(Metric::Tier(loser, tier));
                self.narrator.record(if rallied {
                    Metric::Rallied(loser)
                } else {
                    Metric::Scattered(loser)
                });
            }
        }
        for side in Side::BOTH {
            self.narrator.record(Metric::UnitsWounded(
                side,
                "dragons".into(),
                self.armies[side].wounded_dragons,
            ));
            self.record_npcs(side, Metric::NpcDeaths, Metric::Npc);
        }
    }

    fn record_npcs(
        &mut self,
        side: Side,
        deaths: fn(Side, u32) -> Metric,
        fate_of: fn(Side, Name, Fate) -> Metric,
    ) {
        let fates = &self.armies[side].npcs;
        let dead = fates.iter().filter(|&&fate| fate == Some(Fate::Dead)).count();
        self.narrator.record(deaths(side, dead as u32));
        for (name, fate) in self.clash.armies[side].npcs.iter().zip(fates) {
            if let &Some(fate) = fate {
                self.narrator.record(fate_of(side, name.clone(), fate));
            }
        }
    }
}
