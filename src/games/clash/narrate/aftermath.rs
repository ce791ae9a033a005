//! Telling step 6: bouts, the Die of Fate, sparing and capture.

use super::Telling;
use crate::games::Face;
use crate::games::clash::rules::defeat::Defeat;
use crate::games::clash::rules::help::{Fight, FightOutcome, Fighter, Help, Stance, bout};
use crate::metric::{Bout, BySide, Fate, Metric, Side, Tier};
use crate::text::words::counted;

impl Telling<'_> {
    pub(super) fn aftermath(&mut self, defeat: Option<Defeat>) {
        self.scene("After the battle");
        for side in Side::BOTH {
            for (entry, &help) in self.clash.plan.hosts[side].help.iter().enumerate() {
                if let (Help::Fighter(fighter), false) = (help, self.armies[side].fallen[entry]) {
                    self.fight_bout(side, entry, fighter);
                }
            }
        }
        let mut doomed = BySide::new(|side| self.roll_fates(side, defeat));
        let mortal = defeat.filter(|defeat| defeat.tier == Tier::Mortal);
        if let Some(defeat) = mortal {
            self.spare(defeat, &mut doomed);
        }
        for (side, doomed) in doomed.iter() {
            for &npc in doomed {
                self.befall(side, npc, Fate::Dead);
            }
        }
        if let Some(Defeat { loser, .. }) = mortal {
            for npc in self.still_here(loser) {
                self.befall(loser, npc, Fate::Captured);
            }
        }
    }

    fn fight_bout(&mut self, side: Side, entry: usize, fighter: Fighter) {
        let key = &self.clash.armies[side].help[entry].0;
        let who = format!("{key} ({})", self.armies[side].name);
        let fight =
            fighter.fight.filter(|fight| self.armies[side.enemy()].npcs[fight.opponent].is_none());
        let bout = match fight {
            Some(fight) => self.full_fight(&who, side.enemy(), fight),
            None => {
                let hits = self.strike(&who, fighter.own, "the foe", fighter.foe);
                bout(hits, self.strike("The foe", fighter.foe, key, fighter.own))
            }
        };
        self.narrator.say(format!("{who} is {bout}."));
        self.armies[side].fallen[entry] = bout == Bout::Fallen;
        self.record_if_first(Metric::Fighter(side, key.clone(), bout));
    }

    fn full_fight(
        &mut self,
        who: &str,
        enemy: Side,
        Fight { opponent, chance, outcome }: Fight,
    ) -> Bout {
        let won = self.narrator.happens(chance);
        let (result, foe) = (if won { "wins" } else { "loses" }, self.npc(enemy, opponent));
        self.narrator.say(format!("{who} {result} the Fight! with {foe}."));
        if !won {
            return Bout::Fallen;
        }
        match outcome {
            FightOutcome::Dead => self.befall(enemy, opponent, Fate::Dead),
            FightOutcome::Captured => self.befall(enemy, opponent, Fate::Captured),
        }
        Bout::Unhurt
    }

    fn strike(&mut self, who: &str, striker: Stance, whom: &str, target: Stance) -> bool {
        let attack = self.narrator.roll(striker.die, striker.attack);
        let defence = self.narrator.roll(target.die, target.defence);
        let (struck, parried) = (Face::successes(&attack), Face::successes(&defence));
        let text = format!("{who} attacks with {}D", striker.attack);
        self.narrator.show(text, attack, counted(struck, "success", "successes"));
        let result =
            format!("{struck} to {parried}: {}", if struck > parried { "a hit" } else { "a miss" });
        self.narrator.show(format!("and {whom} defends with {}D", target.defence), defence, result);
        struck > parried
    }

    /// Returns the NPCs whom the die dooms.
    fn roll_fates(&mut self, side: Side, defeat: Option<Defeat>) -> Vec<usize> {
        let (rules, defeat) =
            (&self.clash.plan.rules, defeat.map(|defeat| (defeat.loser, defeat.tier)));
        let modifier = match rules.fate_modifier(side, defeat) {
            0 => String::new(),
            modifier => format!(" at {modifier:+}"),
        };
        let mut npcs = self.still_here(side);
        npcs.retain(|&npc| {
            let pips = self.narrator.d6();
            let doomed = pips <= rules.deadly_faces(side, defeat);
            let text = format!("{} rolls the Die of Fate{modifier}", self.npc(side, npc));
            let face = Face { pips, success: !doomed, added: false };
            self.narrator.show(
                text,
                vec![face],
                if doomed { "struck down" } else { "lives" }.into(),
            );
            doomed
        });
        npcs
    }

    fn spare(&mut self, defeat: Defeat, doomed: &mut BySide<Vec<usize>>) {
        let (winner, mut lives) = (defeat.loser.enemy(), defeat.lives_to_spare as usize);
        for side in self.clash.plan.hosts[winner].spare.order(winner) {
            let spared = lives.min(doomed[side].len());
            lives -= spared;
            for npc in doomed[side].drain(..spared) {
                let (merciful, npc) = (&self.armies[winner].name, self.npc(side, npc));
                self.narrator.say(format!("{merciful} spends a success to spare {npc}."));
            }
        }
    }

    fn befall(&mut self, side: Side, npc: usize, fate: Fate) {
        self.armies[side].npcs[npc] = Some(fate);
        self.narrator.say(format!("{} is {fate}.", self.npc(side, npc)));
    }

    fn still_here(&self, side: Side) -> Vec<usize> {
        let fates = &self.armies[side].npcs;
        (0..fates.len()).filter(|&npc| fates[npc].is_none()).collect()
    }

    /// An NPC's name and side. Those known only by number are called "NPC 3".
    fn npc(&self, side: Side, npc: usize) -> String {
        let name = &self.clash.armies[side].npcs[npc];
        let prefix = if name.parse::<u32>().is_ok() { "NPC " } else { "" };
        format!("{prefix}{name} ({})", self.armies[side].name)
    }
}
