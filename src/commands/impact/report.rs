//! What each modifier is worth, as a ranked table and a tornado chart.

use crate::commands::common::asked::{
    Asked, MOST_BARS, change_cells, change_columns, listed, odds_cells, odds_columns,
};
use crate::engine::effects::{Effect, Impact, Worth};
use crate::metric::Metric;
use crate::render::chart::{Change, Chart, Plot, Tornado};
use crate::render::percent::Percent;
use crate::render::table::{Cell, Column, Document, Table};
use crate::text::words::{Word, counted, grouped, heading};

#[derive(Debug)]
pub(crate) struct ImpactReport<'a> {
    pub(crate) asked: Asked<'a>,
    /// The number of the cell that was asked about.
    pub(crate) cell: usize,
    pub(crate) metric: Metric,
    pub(crate) impact: Impact,
}

impl ImpactReport<'_> {
    pub(crate) fn document(&self) -> Document {
        let (event, odds) = (self.metric.in_words(), Percent::from(self.impact.baseline));
        let baseline = format!("As it stands, the chance that {event} is {odds}.");
        let which = self.asked.scenario.describe(self.cell).map(|cell| {
            match self.asked.scenario.cell_count() as u64 {
                1 => format!("At {cell}."),
                cells => {
                    format!("One cell of {}: {cell}. Choose another with --set.", grouped(cells))
                }
            }
        });
        Document {
            title: format!("What each modifier is worth: {}", self.asked.scenario.name()),
            paragraphs: which.into_iter().chain([baseline]).collect(),
            tables: vec![self.table()],
            notes: self.notes(),
        }
    }

    /// The largest real changes; `None` if there are none.
    pub(crate) fn chart(&self) -> Option<Chart> {
        let effects = &self.impact.effects;
        let change = |Effect { modifier, difference, worth, .. }: &Effect| Change {
            label: format!("{} {}", heading(modifier.side.word()), modifier.words),
            points: (*difference).into(),
            note: worth.map(in_words).unwrap_or_default(),
        };
        let real = effects.iter().filter(|effect| effect.difference.is_real());
        let changes: Vec<_> = real.take(MOST_BARS).map(change).collect();
        let mut subtitle = format!("{}.", self.asked.scenario.name());
        if let Some(cell) = self.asked.scenario.describe(self.cell) {
            subtitle += &format!(" At {cell}.");
        }
        if changes.len() < effects.len() {
            subtitle += &format!(" The {} largest of {} changes.", changes.len(), effects.len());
        }
        (!changes.is_empty()).then(|| Chart {
            title: format!("What moves the chance that {}", self.metric.in_words()),
            subtitle,
            footnote: self.notes().join(" "),
            plot: Plot::Tornado(Tornado {
                x_name: "Change in that chance (percentage points)".into(),
                baseline: format!("As it stands: {}", Percent::from(self.impact.baseline)),
                changes,
            }),
        })
    }

    fn table(&self) -> Table {
        let mut columns = vec![Column::new("side", "Side"), Column::new("modifier", "Modifier")];
        columns.extend(["metric", "before"].map(Column::data_only));
        columns.extend(odds_columns("after", "Odds"));
        columns.extend(change_columns("change", "Change"));
        columns.push(match self.has_dice() {
            true => Column::new("dice", "Worth"),
            false => Column::data_only("dice"),
        });
        columns.extend(["dice_beyond", "path", "value", "also"].map(Column::data_only));
        let mut table = Table::new("modifiers", "", columns);
        for Effect { modifier, odds, difference, worth } in &self.impact.effects {
            let (edit, others) = (&modifier.edits[0], &modifier.edits[1..]);
            let mut row = vec![modifier.side.word().into(), modifier.words.as_str().into()];
            row.push(self.metric.to_string().into());
            row.push(Percent::from(self.impact.baseline).into());
            row.extend(odds_cells(Some(*odds)));
            row.extend(change_cells(Some(*difference)));
            row.extend(worth.map_or([Cell::Empty, Cell::Empty], worth_cells));
            row.push(edit.path.to_string().into());
            row.push(edit.value.as_ref().map_or(Cell::Empty, |value| value.to_string().into()));
            row.push(if others.is_empty() { Cell::Empty } else { listed(others).into() });
            table.push(row);
        }
        table
    }

    fn has_dice(&self) -> bool {
        self.impact.effects.iter().any(|effect| effect.worth.is_some())
    }

    fn notes(&self) -> Vec<String> {
        let dice = "Worth is in bonus dice for the side named, read off between whole dice.";
        let method = self.asked.method();
        self.has_dice().then(|| dice.into()).into_iter().chain([method]).collect()
    }
}

fn worth_cells(worth: Worth) -> [Cell; 2] {
    match worth {
        Worth::Dice { dice, .. } => {
            [Cell::Number { shown: in_words(worth), value: dice }, Cell::Empty]
        }
        Worth::Beyond(dice) => [Cell::Absent(in_words(worth)), Cell::Integer(dice.into())],
    }
}

fn in_words(worth: Worth) -> String {
    let sign = |is_gain| if is_gain { '+' } else { '-' };
    let whole = |dice: i32| format!("{}{}", sign(dice >= 0), counted(dice.abs(), "die", "dice"));
    match worth {
        Worth::Beyond(dice) => format!("beyond {}", whole(dice)),
        // A tenth is worth showing while the margin rules out some of its ten values.
        Worth::Dice { dice, margin: 0.5.. } => format!("about {}", whole(dice.round() as i32)),
        Worth::Dice { dice, .. } if dice.abs() < 0.05 => format!("{}<0.1 dice", sign(dice > 0.0)),
        Worth::Dice { dice, .. } => format!("{dice:+.1} dice"),
    }
}
