//! What each modifier is worth, as ranked tables and a chart.

use super::SpendingPlan;
use super::shortlist::Shortlist;
use crate::analysis::Subject;
use crate::analysis::report::{MOST_BARS, listed};
use crate::engine::effects::{Effect, Impact, Worth};
use crate::metric::{BySide, Metric};
use crate::render::chart::{Chart, Plot, Tornado, TornadoBar};
use crate::render::labels;
use crate::render::percent::{Percent, Points};
use crate::render::table::figures::{change_cells, change_columns, odds_cells, odds_columns};
use crate::render::table::{Column, Document, Table, TableCell};
use crate::text::words::{Word, counted, grouped, heading};

/// The most plans for spending that people are shown for a side, besides its own.
const MOST_PLANS: usize = 6;

#[derive(Debug)]
pub(super) struct ImpactReport<'a> {
    pub(super) subject: &'a Subject,
    /// The number of the cell that was asked about.
    pub(super) cell: usize,
    pub(super) metric: Metric,
    pub(super) impact: Impact,
    pub(super) plans: BySide<Vec<SpendingPlan>>,
}

impl ImpactReport<'_> {
    /// For people: the rows that matter, unless they want `all`.
    pub(super) fn for_people(&self, all: bool) -> Document {
        let Shortlist { within_reach, others } = Shortlist::of(&self.impact, all);
        let left_out = self.impact.effects.len() - within_reach.len() - others.len();
        let caption = if within_reach.is_empty() { "" } else { "What else moves the odds" };
        let mut tables = vec![
            self.table("What each side could do tonight", within_reach),
            self.table(caption, others),
        ];
        tables.splice(0..0, self.plans(if all { usize::MAX } else { MOST_PLANS }));
        let mut document = self.document(tables);
        if left_out > 0 {
            let changes = counted(left_out as u64, "other change", "other changes");
            document.notes.insert(0, format!("--all also lists {changes}."));
        }
        document
    }

    /// For programs.
    pub(super) fn for_programs(&self) -> Document {
        let modifiers = self.table("", &self.impact.effects);
        self.document([modifiers].into_iter().chain(self.plans(usize::MAX)).collect())
    }

    /// What each side could do tonight, if that changes anything, or else the largest changes.
    pub(super) fn chart(&self) -> Option<Chart> {
        let Shortlist { mut within_reach, others } = Shortlist::of(&self.impact, false);
        within_reach.retain(|effect| effect.rank() > 0);
        let (effects, which) = match within_reach.is_empty() {
            true => (others, "The largest changes."),
            false => (within_reach, "What each side could do tonight."),
        };
        let has_draws = self.impact.has_draws();
        let change = |Effect { what_if, difference, worth, defeats, .. }: &Effect| {
            let defeats = defeats.filter(|(_, change)| has_draws && change.is_real());
            let defeats = defeats.map(|(_, change)| format!("defeats {}", Points::from(change)));
            TornadoBar {
                label: format!("{} {}", heading(what_if.side.word()), what_if.words),
                points: (*difference).into(),
                note: Vec::from_iter(worth.map(in_words).into_iter().chain(defeats)).join(", "),
            }
        };
        let real = effects.into_iter().filter(|effect| effect.rank() > 0);
        let changes: Vec<_> = real.take(MOST_BARS).map(change).collect();
        let scenario = &self.subject.scenario;
        let cell = labels::cell(scenario, &scenario.cell(self.cell).indices, |_| true);
        let cell = cell.map(|values| format!(" {values}.")).unwrap_or_default();
        (!changes.is_empty()).then(|| Chart {
            title: format!("What moves the chance that {}", self.metric.in_words()),
            subtitle: format!("{}.{cell} {which}", scenario.name()),
            footnote: self.notes().join(" "),
            plot: Plot::Tornado(Tornado {
                x_name: "Change in that chance (percentage points)".into(),
                baseline: format!("As it stands: {}", Percent::from(self.impact.baseline)),
                changes,
            }),
        })
    }

    fn document(&self, tables: Vec<Table>) -> Document {
        let (event, odds) = (self.metric.in_words(), Percent::from(self.impact.baseline));
        let defeats = self.impact.defeats.filter(|_| self.impact.has_draws());
        let defeats = defeats.map(|odds| format!(" That it loses: {}.", Percent::from(odds)));
        let baseline = format!(
            "As it stands, the chance that {event} is {odds}.{}",
            defeats.unwrap_or_default()
        );
        let which = self.subject.scenario.describe(self.cell).map(|cell| {
            match self.subject.scenario.cell_count() as u64 {
                1 => format!("At {cell}."),
                cells => {
                    format!("One cell of {}: {cell}. Choose another with --set.", grouped(cells))
                }
            }
        });
        Document {
            title: format!("What each modifier is worth: {}", self.subject.scenario.name()),
            paragraphs: which.into_iter().chain([baseline]).collect(),
            tables,
            notes: self.notes(),
            ..Document::default()
        }
    }

    fn table<'a>(&self, caption: &str, effects: impl IntoIterator<Item = &'a Effect>) -> Table {
        let column = |key: &str, heading: &str, is_shown: bool| match is_shown {
            true => Column::new(key, heading),
            false => Column::data_only(key),
        };
        let (has_draws, is_a_win) = (self.impact.has_draws(), self.metric.winner().is_some());
        let side = self.metric.side().map(|side| heading(side.word())).unwrap_or_default();
        let [wins, loses] = ["wins", "loses"].map(|verb| format!("{side} {verb}"));
        let mut columns =
            vec![Column::new("side", "Side"), Column::new("modifier", "Modifier").wrapped_at(52)];
        columns.extend(["metric", "before"].map(Column::data_only));
        columns.extend(odds_columns("after", if is_a_win { &wins } else { "Odds" }));
        columns.extend(change_columns("change", "Change"));
        columns.push(column("dice", "Worth", self.has_dice()));
        columns.extend(
            ["dice_beyond", "path", "value", "also", "within_reach"].map(Column::data_only),
        );
        columns.push(column("defeats", &loses, has_draws));
        columns.push(column("defeats_change", "Change", has_draws));
        columns.push(Column::data_only("defeats_change_margin"));
        let mut table = Table::new("modifiers", caption, columns);
        for Effect { what_if, odds, difference, defeats, worth } in effects {
            let (edit, others) = (&what_if.edits[0], &what_if.edits[1..]);
            let mut row = vec![what_if.side.word().into(), what_if.words.as_str().into()];
            row.push(self.metric.to_string().into());
            row.push(Percent::from(self.impact.baseline).into());
            row.extend(odds_cells(Some(*odds)));
            row.extend(change_cells(Some(*difference)));
            row.extend(worth.map_or([TableCell::Empty, TableCell::Empty], worth_cells));
            row.push(edit.path.to_string().into());
            row.push(
                edit.value.as_ref().map_or(TableCell::Empty, |value| value.to_string().into()),
            );
            row.push(if others.is_empty() { TableCell::Empty } else { listed(others).into() });
            row.push(what_if.is_within_reach.to_string().into());
            row.push(defeats.map_or(TableCell::Empty, |(odds, _)| Percent::from(odds).into()));
            row.extend(change_cells(defeats.map(|(_, change)| change)));
            table.push(row);
        }
        table
    }

    /// `None` if neither side has anything to spend in a war.
    fn plans(&self, most: usize) -> Option<Table> {
        let mut columns =
            vec![Column::new("side", "Side"), Column::new("plan", "Plan").wrapped_at(52)];
        columns.extend(odds_columns("wins", "Wins the war"));
        columns.extend(change_columns("change", "Change"));
        columns.extend(odds_columns("defeats", "Loses it"));
        columns.push(Column::data_only("edits"));
        let mut table = Table::new("spending", "When to spend, the best plan first", columns);
        for (side, plans) in self.plans.iter() {
            for plan in SpendingPlan::shortlist(plans, most) {
                let mut row = vec![side.word().into(), plan.words.as_str().into()];
                row.extend(odds_cells(Some(plan.wins)));
                row.extend(match plan.edits.is_empty() {
                    true => [TableCell::Absent("as it stands".into()), TableCell::Empty],
                    false => change_cells(Some(plan.gain)),
                });
                row.extend(odds_cells(Some(plan.defeats)));
                row.push(listed(&plan.edits).into());
                table.push(row);
            }
        }
        self.plans.0.iter().any(|plans| !plans.is_empty()).then_some(table)
    }

    fn has_dice(&self) -> bool {
        self.impact.effects.iter().any(|effect| effect.worth.is_some())
    }

    fn notes(&self) -> Vec<String> {
        let dice = "Worth is in bonus dice for the side named, read off between whole dice.";
        self.has_dice().then(|| dice.into()).into_iter().chain([self.subject.method()]).collect()
    }
}

fn worth_cells(worth: Worth) -> [TableCell; 2] {
    match worth {
        Worth::Dice { dice, .. } => {
            [TableCell::Number { shown: in_words(worth), value: dice }, TableCell::Empty]
        }
        Worth::Beyond(dice) => {
            [TableCell::Absent(in_words(worth)), TableCell::Integer(dice.into())]
        }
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
