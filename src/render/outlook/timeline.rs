//! A war battle by battle: whether each is fought, who wins it, and who has won the war by then.

use std::collections::BTreeMap;
use std::iter::once;

use serde::Serialize;
use serde_json::{Value, json};

use super::json::with_interval;
use super::{Contest, Figure};
use crate::metric::{BySide, Estimate, Metric, Side};
use crate::render::chart::{ChartAxis, Colour, Columns, PlottedValue, Series};
use crate::render::table::{Column, Table, TableCell};

/// Each side's win, the attacker's first, and then neither's.
type Ends = [Estimate; 3];

const NEITHER: usize = 2;

/// Every battle that can be fought, or was seen. Empty if there is no war.
#[derive(Clone, Debug)]
pub(crate) struct Timeline(Vec<BattleOdds>);

#[derive(Clone, Copy, Debug)]
struct BattleOdds {
    number: u32,
    fought: Estimate,
    /// Together with its being fought.
    result: Ends,
    /// Of the war, once this battle has had its turn.
    standing: Ends,
}

/// One battle of a [`Timeline`], worded.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TimelineRow {
    /// Its number, from 1.
    pub(crate) battle: u32,
    pub(crate) fought: Figure,
    /// Who wins it, if it is fought.
    pub(crate) result: Contest,
    /// Who has won the war by its end.
    pub(crate) standing: Contest,
}

impl Timeline {
    /// From one cell's metrics, which may be those given a result.
    pub(crate) fn of<'a>(rows: impl Iterator<Item = (&'a Metric, Estimate)>) -> Self {
        let never = Estimate::exact(0.0);
        let (mut results, mut wins, mut war) = (BTreeMap::new(), Vec::new(), [never; 3]);
        let mut can_end_at_once = false;
        for (metric, chance) in rows {
            let mut record = |number, end: usize| {
                results.entry(number).or_insert([never; 3])[end] = chance;
            };
            match *metric {
                Metric::WarBattleWin(number, side) => record(number, side as usize),
                Metric::WarBattleDraw(number) => record(number, NEITHER),
                Metric::WarWinIn(side, length) => wins.push((side, length, chance)),
                Metric::WarWin(side) => war[side as usize] = chance,
                Metric::WarUndecided => war[NEITHER] = chance,
                Metric::WarLength(0) => can_end_at_once = chance.probability() > 0.0,
                _ => {}
            }
        }
        // No row has the wars that are won without a battle.
        for side in Side::BOTH.into_iter().filter(|_| can_end_at_once) {
            let fought = wins.iter().filter(|win| win.0 == side).map(|win| win.2);
            wins.push((side, 0, war[side as usize].except(fought.fold(never, Estimate::or))));
        }
        let battle = |(number, result): (u32, Ends)| {
            let mut standing = [never, never, war[NEITHER]];
            for &(side, length, chance) in &wins {
                let end = if length <= number { side as usize } else { NEITHER };
                standing[end] = standing[end].or(chance);
            }
            // Both are sums of the same wars, so dividing makes a sure thing exactly sure.
            let fought = sum(result).given(sum(standing))?;
            (fought.probability() > 0.0).then_some(BattleOdds { number, fought, result, standing })
        };
        Self(results.into_iter().filter_map(battle).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn rows(&self) -> Vec<TimelineRow> {
        let row = |battle: &BattleOdds| {
            Some(TimelineRow {
                battle: battle.number,
                fought: battle.fought.into(),
                result: Contest::of_ends(battle.result, "Draw")?,
                standing: Contest::of_ends(battle.standing, "Undecided")?,
            })
        };
        self.0.iter().filter_map(row).collect()
    }

    /// For people only.
    pub(crate) fn table(&self) -> Table {
        let rows = self.rows();
        let draw = Column::shown_only("Draw");
        let columns = [
            Column::shown_only("Battle"),
            Column::shown_only("Fought"),
            Column::shown_only("Attacker wins it"),
            Column::shown_only("Defender wins it"),
            if TimelineRow::any_draw(&rows) { draw } else { draw.hidden() },
            Column::shown_only("Attacker has won the war"),
            Column::shown_only("Defender has won the war"),
        ];
        let mut table = Table::new("timeline", "Battle by battle", columns);
        for row in &rows {
            let figures = row.figures().map(TableCell::from);
            table.push(once(TableCell::Integer(row.battle.into())).chain(figures));
        }
        table
    }

    /// Field names are a promise.
    pub(crate) fn to_json(&self) -> Value {
        let ends = |ends: Ends, neither: &str| -> Value {
            let share = |end: Estimate| json!(end.given(sum(ends)).map(with_interval));
            ["attacker", "defender", neither].into_iter().zip(ends.map(share)).collect()
        };
        let battle = |&BattleOdds { number, fought, result, standing }: &BattleOdds| {
            json!({
                "battle": number,
                "fought": with_interval(fought),
                "if_fought": ends(result, "draw"),
                "war_by_then": ends(standing, "undecided"),
            })
        };
        self.0.iter().map(battle).collect()
    }

    /// Who has won the war by each battle, to be stacked.
    pub(crate) fn standings(&self, sides: &BySide<String>) -> Columns {
        self.columns(sides, "Undecided", "Chance to have won the war", |battle| battle.standing)
    }

    /// Who wins each battle, to be stacked as high as its chance to be fought.
    pub(crate) fn results(&self, sides: &BySide<String>) -> Columns {
        self.columns(sides, "Draw", "Chance that it is fought and won", |battle| battle.result)
    }

    fn columns(
        &self,
        sides: &BySide<String>,
        neither: &str,
        y_name: &str,
        ends: fn(&BattleOdds) -> Ends,
    ) -> Columns {
        let series = |(end, name, colour): (usize, &str, Colour)| {
            let values = || self.0.iter().map(|battle| ends(battle)[end]);
            (end != NEITHER || values().any(|chance| chance.probability() > 0.0))
                .then(|| Series::new(name, colour, values().map(PlottedValue::from)))
        };
        // The sides grow towards each other, from the bottom and from the top.
        let stack = [
            (0, &*sides[Side::Attacker], Colour::ATTACKER),
            (NEITHER, neither, Colour::NEUTRAL),
            (1, &*sides[Side::Defender], Colour::DEFENDER),
        ];
        Columns {
            x: ChartAxis::numbers("Battle", self.0.iter().map(|battle| f64::from(battle.number))),
            y_name: y_name.into(),
            legend_title: String::new(),
            series: stack.into_iter().filter_map(series).collect(),
        }
    }
}

impl TimelineRow {
    /// In the order of every table: fought; each side's win of it; a draw; each side's of the war.
    pub(super) fn figures(&self) -> [&Figure; 6] {
        let Self { fought, result, standing, .. } = self;
        let (draw, [won, lost]) = (&result.neither.chance, [&result.attacker, &result.defender]);
        [fought, won, lost, draw, &standing.attacker, &standing.defender]
    }

    pub(super) fn any_draw(rows: &[Self]) -> bool {
        rows.iter().any(|row| row.result.possible_neither().is_some())
    }
}

fn sum([attacker, defender, neither]: Ends) -> Estimate {
    attacker.or(defender).or(neither)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_of_the_wars_that_get_that_far_and_a_standing_of_all() {
        let counts = [
            ("war.undecided", 10),
            ("war.battle.1.attacker.win", 60),
            ("war.battle.1.defender.win", 40),
            ("war.battle.2.attacker.win", 10),
            ("war.battle.2.defender.win", 30),
            ("war.battle.2.draw", 10),
            ("war.battle.3.attacker.win", 0),
            ("war.attacker.win_in.1", 30),
            ("war.attacker.win_in.2", 10),
            ("war.defender.win_in.1", 20),
            ("war.defender.win_in.2", 30),
        ];
        let rows = counts.map(|(row, n)| (Metric::parse(row).unwrap(), Estimate::counted(n, 100)));
        let timeline = Timeline::of(rows.iter().map(|(metric, chance)| (metric, *chance)));
        let chances = |row: &TimelineRow| row.figures().map(|figure| figure.probability);
        assert_eq!(
            timeline.rows().iter().map(chances).collect::<Vec<_>>(),
            [[1.0, 0.6, 0.4, 0.0, 0.3, 0.2], [0.5, 0.2, 0.6, 0.2, 0.4, 0.5]]
        );
    }
}
