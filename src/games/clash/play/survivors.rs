//! The next evening's scenario, carried over as a war would carry it.

use crate::games::clash::Clash;
use crate::games::clash::advice::troops::NOMINAL_TROOPS;
use crate::games::clash::rules::help::Help;
use crate::games::clash::walk::Position;
use crate::metric::Side;
use crate::setting::{Settings, Value};
use crate::text::path::{Name, Path};
use crate::text::words::{Word, grouped};

/// `position` is between two battles, or after the last. Returns what a GM should know.
pub(super) fn carry_over(
    clash: &Clash,
    position: &Position,
    settings: &mut Settings,
) -> Vec<String> {
    let mut next = NextEvening { clash, position, settings, notes: Vec::new() };
    next.overrides();
    next.troops();
    for side in Side::BOTH {
        next.characters(side);
        next.command(side);
        next.wounds(side);
    }
    next.notes
}

struct NextEvening<'a> {
    clash: &'a Clash,
    position: &'a Position<'a>,
    settings: &'a mut Settings,
    notes: Vec<String>,
}

impl NextEvening<'_> {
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

    /// Takes each side's losses off its troops, wherever they are given.
    fn troops(&mut self) {
        let left = |side, troops| self.clash.losses.survivors(side, troops, &self.position.defeats);
        let own_troops = |side: Side| Path::of(&[side.word(), "troops"]);
        let has_none = self.settings.get(&own_troops(Side::Attacker)).is_none();
        if has_none && left(Side::Attacker, NOMINAL_TROOPS) != left(Side::Defender, NOMINAL_TROOPS)
        {
            for side in Side::BOTH {
                self.settings.set(&own_troops(side), &Value::Whole(NOMINAL_TROOPS.into()));
            }
            self.notes.push(format!(
                "No troops were given, so both armies are taken to have begun with {}.",
                grouped(NOMINAL_TROOPS)
            ));
        }
        for (path, value) in self.settings.table().leaves() {
            if let ([.., side, key], Value::Whole(troops)) = (path.steps(), value)
                && **key == *"troops"
                && let Some(side) = Side::from_word(side)
            {
                self.settings.set(&path, &Value::Whole(left(side, troops as u32).max(1).into()));
            }
        }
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
            if !self.position.still_helps(side, entry) {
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
        let (army, generals) = (self.position.in_war[side], &self.clash.plan.armies[side].generals);
        if army.commander > 0 {
            self.take(&general);
            if let Some(sheet) = self.take(&successor) {
                self.settings.set(&general, &sheet);
            }
        } else if generals
            .get(1)
            .and_then(|successor| successor.npc)
            .is_some_and(|npc| self.position.fate(side, npc).is_some())
        {
            self.take(&successor);
        }
        if self.position.fit_to_command(side).is_none() {
            self.take(&general.join("name"));
            self.notes.push(format!("{} has nobody left to command it. Its last general's numbers stand until you give it another.", self.clash.name(side)));
        }
        // A call-on costs nothing, so it is taken to have gone before any Deeds point.
        let deeds = self.clash.rosters[side].generals[army.commander].deeds;
        if army.held.rerolls <= deeds {
            self.take(&general.join("call_on"));
        }
        self.count(&general.join("deeds"), army.held.rerolls.min(deeds));
        self.count(&general.join("fate"), army.held.fate);
        self.take(&general.join("persona"));
        self.take(&general.join("doubled"));
    }

    fn wounds(&mut self, side: Side) {
        /// The limit of the key. No pool has so many dice to lose.
        const MOST_WOUND_DICE: u32 = 100;
        let army = self.position.in_war[side];
        self.count(&Path::of(&[side.word(), "wound_dice"]), army.wound_dice.min(MOST_WOUND_DICE));
        for (kind, resting) in self.clash.rosters[side].units.iter().zip(army.resting) {
            self.count(&Path::of(&[side.word(), "resting", kind]), resting);
        }
    }

    /// Sets a count whose default is 0, unless it is that already.
    fn count(&mut self, path: &Path, count: u32) {
        let count = Value::Whole(count.into());
        if self.settings.get(path).as_ref() != Some(&count) {
            self.settings.set(path, &count);
        }
    }

    fn take(&mut self, path: &Path) -> Option<Value> {
        let value = self.settings.table().at(path).cloned();
        self.settings.remove(path.steps());
        value
    }
}
