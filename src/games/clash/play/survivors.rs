//! A war's state written as a scenario, so that play can go on from there another day.

use crate::games::clash::Clash;
use crate::games::clash::rules::facts::Meaning;
use crate::games::clash::rules::help::Help;
use crate::games::clash::rules::keys::MAX_WOUND_DICE;
use crate::games::clash::rules::standing::Standing;
use crate::games::clash::walk::Position;
use crate::games::condition::Facts;
use crate::games::logic::{Plain, log};
use crate::metric::{Side, Tier};
use crate::setting::{Problem, Settings, Value};
use crate::text::path::{Name, Path};
use crate::text::words::Word;

/// `position` is between two battles, or after the last. Returns what a GM should know.
pub(super) fn carry_over(
    clash: &Clash,
    position: &Position,
    settings: &mut Settings,
) -> Result<Vec<String>, Problem> {
    let mut survivors = Survivors { clash, position, settings, notes: Vec::new() };
    Side::BOTH.into_iter().for_each(|side| survivors.flags(side));
    survivors.overrides();
    for side in Side::BOTH {
        survivors.so_far(side);
        survivors.troops(side);
        survivors.characters(side);
        survivors.command(side);
    }
    survivors.wounds()?;
    Ok(survivors.notes)
}

struct Survivors<'a> {
    clash: &'a Clash,
    position: &'a Position<'a>,
    settings: &'a mut Settings,
    notes: Vec<String>,
}

impl Survivors<'_> {
    /// What events have set holds against the overrides that are already in force.
    fn flags(&mut self, side: Side) {
        for flag in self.clash.plan.forces.set_by_events[side].iter() {
            let (key, is_set) =
                (self.clash.flag_key(flag), self.position.war.flags[side].has(flag));
            for battle in 1..=self.position.war.fought {
                self.take(&Path::of(&["war", "from", &battle.to_string(), side.word(), key]));
            }
            self.change(&Path::of(&[side.word(), key]), Value::Flag(is_set));
        }
    }

    /// Numbers a war's overrides from the next battle, and keeps its end where it was.
    fn overrides(&mut self) {
        let Some(max_battles) = self.clash.plan.max_battles() else { return };
        if self.position.next.is_none() {
            return self.end_war();
        }
        let fought = self.position.battle - 1;
        self.settings
            .set(&Path::of(&["war", "max_battles"]), &Value::Whole((max_battles - fought).into()));
        for (key, lasts) in [("from", true), ("battle", false)] {
            let table = Path::of(&["war", key]);
            let Some(Value::Table(before)) = self.take(&table) else { continue };
            for battle in (1..=max_battles).filter(|&battle| lasts || battle > fought) {
                if let Some(overrides) = before.get(&battle.to_string()) {
                    self.settings.set(
                        &table.join(battle.saturating_sub(fought).max(1).to_string()),
                        overrides,
                    );
                }
            }
        }
    }

    /// A war that is over is not fought again. What it changed for good stays with the armies.
    fn end_war(&mut self) {
        let Some(Value::Table(war)) = self.take(&Path::of(&["war"])) else { return };
        let lasting = (1..=self.position.battle)
            .filter_map(|battle| war.at(&Path::of(&["from", &battle.to_string()]))?.as_table());
        for (path, value) in lasting.flat_map(|overrides| overrides.leaves()) {
            self.settings.set(&path, &value);
        }
        self.notes.push("The war is over, so this is a single battle.".into());
    }

    /// What conditions can ask about the battles that are over, and the units that events added.
    fn so_far(&mut self, side: Side) {
        let (state, table) = (&self.position.war, Path::of(&["so_far", side.word()]));
        let standing = Standing::after_battle(Plain, &self.clash.plan, state);
        let counts = [
            (Path::of(&["so_far", "fought"]), standing.count(side, &Meaning::Fought)),
            (table.join("wins"), standing.count(side, &Meaning::Wins)),
            (table.join("npcs_lost"), standing.count(side, &Meaning::NpcsLost)),
        ];
        let kinds =
            self.clash.unit_kinds.iter().map(|kind| table.join("gained").join(kind.clone()));
        for (path, count) in counts.into_iter().chain(kinds.zip(state.gained[side])) {
            self.give(&path, (count != 0).then(|| Value::Whole(count.into())));
        }
        let tier = (state.last_tier[side] as usize).checked_sub(1);
        self.give(&table.join("last_tier"), tier.map(|tier| Value::Text(Tier::WORDS[tier].into())));
    }

    /// The share that is left, unrounded. Where a plain count says as much, it is that instead.
    fn troops(&mut self, side: Side) {
        let (share, troops) = (self.position.war.share[side], Path::of(&[side.word(), "troops"]));
        let is_asked = self.position.next.is_some()
            || self.clash.plan.facts_read().any(|fact| fact == (side, Meaning::TroopsLeft));
        let given = self.settings.get(&troops).and_then(|given| given.as_number());
        let left = given.filter(|_| !is_asked).map(|given| log::amount(log::of(given) + share));
        let left = left.filter(|left| left.fract() == 0.0 && Some(*left) <= given);
        if let Some(left) = left {
            self.change(&troops, Value::Whole(left as i64));
        }
        let share = (share != 0 && left.is_none()).then(|| Value::Number(log::amount(share)));
        self.give(&Path::of(&["so_far", side.word(), "troops_left"]), share);
    }

    /// The dead and the captured go, with their help and any Fight! against them.
    fn characters(&mut self, side: Side) {
        let (roster, army) = (&self.clash.rosters[side], Path::of(&[side.word()]));
        let is_here = |&(npc, _): &(usize, &Name)| self.position.fate(side, npc).is_none();
        let npcs: Vec<_> =
            roster.npcs.iter().enumerate().filter(is_here).map(|(_, name)| name.clone()).collect();
        if npcs.len() < roster.npcs.len() {
            self.settings.set(&army.join("npcs"), &Value::List(npcs.into()));
        }
        for (entry, (key, _)) in roster.help.iter().enumerate() {
            let path = army.join("help").join(key.clone());
            if !self.position.war.still_helps(Plain, &self.clash.plan, side, entry) {
                self.take(&path);
            } else if !matches!(self.clash.plan.armies[side].help[entry], Help::Fighter(_))
                || self.position.fight(side, entry).is_none()
            {
                for key in ["fight", "fight_chance", "fight_outcome"] {
                    self.take(&path.join(key));
                }
            }
        }
    }

    /// Who commands, and the Artha that they have left.
    fn command(&mut self, side: Side) {
        let [general, successor] =
            ["general", "successor"].map(|key| Path::of(&[side.word(), key]));
        let (plan, state) = (&self.clash.plan, &self.position.war);
        if state.commander[side] > 0 {
            self.take(&general);
            if let Some(sheet) = self.take(&successor) {
                self.settings.set(&general, &sheet);
            }
            // The overrides for a general were the first one's.
            for (path, _) in self.settings.table().leaves() {
                if let [war, _, _, army, key, _] = path.steps()
                    && [&**war, &**army, &**key] == ["war", side.word(), "general"]
                {
                    self.settings.remove(&path.steps()[..5]);
                }
            }
        } else if plan.armies[side].generals.len() > 1 && state.has_lost(Plain, plan, side, 1) {
            self.take(&successor);
        }
        let (fate, rerolls) = (state.fate[side], state.rerolls[side]);
        self.take(&general.join("persona"));
        self.take(&general.join("doubled"));
        if state.is_leaderless(Plain, plan, side) {
            self.take(&general.join("name"));
            self.notes.push(format!(
                "{} has nobody left to command it. Its last general's numbers stand until you give it another.",
                self.clash.name(side)
            ));
            // Only an army that fights on in the same war has the use of their Artha.
            if self.position.next.is_none() {
                return ["fate", "deeds", "call_on"]
                    .iter()
                    .for_each(|&key| self.give(&general.join(key), None));
            }
        }
        // A call-on costs nothing, so it is taken to have gone before any Deeds point.
        let deeds = self.clash.rosters[side].generals[state.commander[side] as usize].deeds as i32;
        if rerolls <= deeds {
            self.take(&general.join("call_on"));
        }
        self.change(&general.join("deeds"), Value::Whole(rerolls.min(deeds).into()));
        self.change(&general.join("fate"), Value::Whole(fate.into()));
    }

    /// Wounded units rest, as far as the next battle has any.
    fn wounds(&mut self) -> Result<(), Problem> {
        let (state, kinds) = (&self.position.war, &self.clash.unit_kinds);
        let resting = |side: Side, kind: &Name| Path::of(&[side.word(), "resting", kind]);
        for side in Side::BOTH {
            let wound_dice = state.wound_dice[side];
            if wound_dice > MAX_WOUND_DICE {
                let cause = format!(
                    "{} has lost {wound_dice} dice, past a scenario's limit of {MAX_WOUND_DICE}",
                    self.clash.name(side)
                );
                return Err(
                    Problem::new(cause).help("keep the dice so far, and play on from those")
                );
            }
            self.change(&Path::of(&[side.word(), "wound_dice"]), Value::Whole(wound_dice.into()));
            kinds.iter().for_each(|kind| self.change(&resting(side, kind), Value::Whole(0)));
        }
        let next = Clash::check(&self.settings.view())?;
        for (side, army) in next.plan.armies.iter() {
            for ((kind, wounded), count) in
                kinds.iter().zip(state.resting[side]).zip(army.first_units)
            {
                self.change(&resting(side, kind), Value::Whole(wounded.min(count as i32).into()));
            }
        }
        Ok(())
    }

    /// Sets a value, unless it is that already, if only by default.
    fn change(&mut self, path: &Path, value: Value) {
        if self.settings.get(path).as_ref() != Some(&value) {
            self.settings.set(path, &value);
        }
    }

    /// Sets a value, or leaves it out.
    fn give(&mut self, path: &Path, value: Option<Value>) {
        match value {
            Some(value) => self.settings.set(path, &value),
            None => self.settings.remove(path.steps()),
        }
    }

    fn take(&mut self, path: &Path) -> Option<Value> {
        let value = self.settings.table().at(path).cloned();
        self.settings.remove(path.steps());
        value
    }
}
