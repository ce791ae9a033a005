//! When a general spends Persona, the doubling, Fate and rerolls in a war, and when else they could.

use crate::games::clash::rules::artha::Habit;
use crate::games::clash::rules::plan::Plan;
use crate::games::clash::rules::situation::Situation;
use crate::games::sheet::joined;
use crate::games::{Edit, Spending};
use crate::metric::Side;
use crate::setting::{Value, View};
use crate::text::path::Path;
use crate::text::words::{Word, capitalized};

/// What is spent on one battle's first roll: its key, its name, and whether a battle has it.
type FirstRoll = (&'static str, &'static str, fn(&Situation) -> bool);

const FIRST_ROLL: [FirstRoll; 2] = [
    ("persona", "Persona", |situation| situation.persona > 0),
    ("doubled", "the doubling", |situation| situation.doubled),
];

/// A wider gap is so seldom made up that its habit is much the same as always spending.
const WIDEST_GAP: i32 = 4;

/// The first general's choices. A successor keeps their own habit.
struct Spender<'a> {
    plan: &'a Plan,
    scenario: &'a View<'a>,
    side: Side,
    battles: u32,
}

/// A value that an override gives to the general.
struct Override {
    battle: u32,
    path: Path,
    value: Value,
}

pub(crate) fn find(plan: &Plan, scenario: &View, side: Side) -> Option<Spending> {
    let spender = Spender { plan, scenario, side, battles: plan.max_battles()? };
    let first_rolls = FIRST_ROLL.iter().filter_map(|what| spender.first_roll(what));
    let (words, alternatives): (Vec<_>, Vec<_>) =
        first_rolls.chain(spender.habit()).map(|part| (part.words, part.alternatives)).unzip();
    let (words, alternatives) = (capitalized(&words.join("; ")), alternatives.concat());
    (!alternatives.is_empty()).then_some(Spending { words, alternatives })
}

impl Spender<'_> {
    /// Each spending of it, moved to each battle that has none.
    fn first_roll(&self, &(key, name, is_spent): &FirstRoll) -> Option<Spending> {
        let (spent, free): (Vec<_>, Vec<_>) = (1..=self.battles)
            .partition(|&battle| is_spent(self.plan.situation(battle, self.side)));
        let plural = if spent.len() > 1 { "s" } else { "" };
        let words =
            format!("{name} in battle{plural} {}", joined(spent.iter().map(u32::to_string))?);
        let mut held = self.overrides("battle", key);
        let is_overridden =
            held.iter().chain(&self.overrides("from", key)).any(|given| given.battle == 1);
        let path = |battle| match battle {
            1 if !is_overridden => self.own(key),
            _ => self.in_override("battle", battle, key),
        };
        if !is_overridden {
            let value = self.scenario.table(self.side.word()).table("general").get(key);
            held.push(Override { battle: 1, path: self.own(key), value });
        }
        held.retain(|given| spent.contains(&given.battle));
        let moves = held.iter().flat_map(|given| {
            free.iter().map(|&battle| {
                let here = Edit { path: given.path.clone(), value: None };
                vec![here, Edit { path: path(battle), value: Some(given.value.clone()) }]
            })
        });
        Some(Spending { words, alternatives: moves.collect() })
    }

    /// Each other habit from the battle where spending begins, and the same from each other battle.
    fn habit(&self) -> Option<Spending> {
        let artha = self.plan.armies[self.side].generals[0].artha;
        let held = [(artha.fate, "Fate"), (artha.rerolls, "rerolls")].into_iter();
        let held = joined(held.filter(|&(count, _)| count > 0).map(|(_, name)| name.to_string()))?;
        let habits: Vec<_> =
            (1..=self.battles).map(|battle| self.plan.situation(battle, self.side).habit).collect();
        let first = habits.iter().position(|&habit| habit != Habit::NEVER);
        let (habit, from) = first.map_or((Habit::ALWAYS, 1), |it| (habits[it], it as u32 + 1));
        let since = if from > 1 { format!(", from battle {from}") } else { String::new() };
        let when = match habit.within() {
            _ if first.is_none() => "never spent".into(),
            _ if habits[from as usize..].iter().any(|&later| later != habit) => "as written".into(),
            None => format!("whenever behind{since}"),
            Some(0) => format!("only on a lost tie{since}"),
            Some(gap) => format!("when at most {gap} behind{since}"),
        };
        let others = [Habit::ALWAYS].into_iter().chain((0..=WIDEST_GAP).map(Habit));
        let plans = others
            .map(|other| (other, from))
            .chain((1..=self.battles).map(|battle| (habit, battle)))
            .chain([(Habit::NEVER, 1)]);
        let alternatives = plans.map(|(habit, from)| self.adopt(habit, from)).collect();
        Some(Spending { words: format!("{held} {when}"), alternatives })
    }

    /// Spends nothing until battle `from`, and then by `habit`.
    fn adopt(&self, habit: Habit, from: u32) -> Vec<Edit> {
        let set = |path, habit: Habit| Edit { path, value: Some(Value::Text(habit.word())) };
        let old = ["battle", "from"].into_iter().flat_map(|table| self.overrides(table, "spends"));
        let mut edits: Vec<_> = old.map(|given| Edit { path: given.path, value: None }).collect();
        edits.push(set(self.own("spends"), if from == 1 { habit } else { Habit::NEVER }));
        edits.extend((from > 1).then(|| set(self.in_override("from", from, "spends"), habit)));
        edits
    }

    /// Those under `war.battle` or `war.from`.
    fn overrides(&self, table: &str, key: &str) -> Vec<Override> {
        let given = |battle: u32| {
            let (war, number) = (self.scenario.table("war"), battle.to_string());
            let value = war
                .table(table)
                .table(&number)
                .table(self.side.word())
                .table("general")
                .optional(key);
            Some(Override { battle, path: self.in_override(table, battle, key), value: value? })
        };
        (1..=self.battles).filter_map(given).collect()
    }

    fn own(&self, key: &str) -> Path {
        Path::of(&[self.side.word(), "general", key])
    }

    fn in_override(&self, table: &str, battle: u32, key: &str) -> Path {
        Path::of(&["war", table, &battle.to_string(), self.side.word(), "general", key])
    }
}
