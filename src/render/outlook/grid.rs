//! A whole grid's win odds, one row a cell.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{Contest, Figure, readings, readings_in_brief};
use crate::engine::Evaluator;
use crate::metric::Side;
use crate::render::table::{Cell, Column, Document, Table};
use crate::scenario::Scenario;
use crate::text::words::heading;

struct Row {
    /// The cell's place on each axis, and then each side's pool if the game has one.
    inputs: Vec<Cell>,
    contest: Contest,
    method: String,
}

pub(crate) fn document(scenario: &Scenario, evaluator: &Evaluator) -> Document {
    let rows: Vec<_> = scenario.cells().map(|cell| Row::new(scenario, evaluator, cell)).collect();
    let first = scenario.cell(0);
    let neither = rows.iter().find_map(|row| Some(row.contest.possible_neither()?.label.clone()));
    let stake = if first.battle.is_war() { " the war" } else { "" };

    let mut headings = scenario.columns();
    headings.extend(first.battle.figures().first().map(|(name, _)| heading(name) + "s"));
    headings.extend(["Attacker", "Defender"].map(|side| format!("{side} wins{stake}")));
    headings.extend(neither);
    let mut table = Table::new("cells", "", headings.iter().map(|text| Column::new(text, text)));
    let mut methods = BTreeSet::new();
    for Row { inputs, contest, method } in rows {
        let figures = [contest.attacker, contest.defender, contest.neither.chance];
        let number = |Figure { probability, shown }| Cell::Number { shown, value: probability };
        table.push(inputs.into_iter().chain(figures.map(number)));
        methods.insert(method);
    }

    let mut fixed = readings(&first);
    fixed.retain(|reading| !scenario.columns().contains(&reading.path));
    let mut notes: Vec<_> = methods.into_iter().collect();
    notes.extend(fixed.iter().any(|reading| reading.notable).then(|| readings_in_brief(&fixed)));
    notes =
        vec![notes.join(" "), "For one cell in full, pin each axis with --set PATH=VALUE.".into()];
    Document { title: scenario.name(), paragraphs: Vec::new(), tables: vec![table], notes }
}

impl Row {
    fn new(scenario: &Scenario, evaluator: &Evaluator, cell: crate::scenario::Cell) -> Self {
        let mut inputs: Vec<_> = scenario.labels(&cell).into_iter().map(Cell::from).collect();
        if let Some((_, pools)) = cell.battle.figures().first() {
            inputs.push(format!("{} v {}", pools[Side::Attacker], pools[Side::Defender]).into());
        }
        let odds = evaluator.odds(cell);
        let contest = Contest::of_war(&odds).unwrap_or_else(|| Contest::of_battle(&odds));
        Self { inputs, contest, method: crate::render::method::of_odds(&odds) }
    }
}
