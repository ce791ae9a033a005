//! Where only one side has a choice: its plans from best to worst, and what scouting is worth.

use rayon::prelude::*;

use super::matrix_game::gain;
use super::report::OrdersReport;
use super::scouting::{Scouting, scout};
use crate::engine::Evaluator;
use crate::metric::{Estimate, Side};
use crate::render::labels;
use crate::render::percent::{Percent, Points};
use crate::render::table::{Column, Document, Table, TableCell};
use crate::scenario::Cell;
use crate::text::words::capitalized;

#[derive(Debug)]
pub(super) struct Plans<'a> {
    report: &'a OrdersReport<'a>,
    chooser: Side,
    /// The chooser's chance to win with each plan.
    wins: Vec<Estimate>,
    scouting: Vec<Scouting>,
}

impl<'a> Plans<'a> {
    /// The chooser's plans are then the grid's cells, in order.
    pub(super) fn weigh(
        report: &'a OrdersReport<'a>,
        chooser: Side,
        evaluator: &Evaluator,
    ) -> Self {
        let plans: Vec<_> = report.scenario.cells().collect();
        let win = |plan: &Cell| {
            let odds = evaluator.without_tasks().odds(plan.clone());
            odds.estimate(&plan.win_metrics()[chooser]).expect("every battle has a result")
        };
        let wins = plans.iter().map(win).collect();
        Self { report, chooser, wins, scouting: scout(&plans, chooser, &report.terms, evaluator) }
    }

    pub(super) fn for_people(&self) -> Document {
        self.document(vec![self.ranking(), self.scouting_table()])
    }

    /// With the tables that a choice for both sides has, and then `scouting`.
    pub(super) fn for_programs(&self) -> Document {
        let tables = self.report.for_programs().tables.into_iter();
        self.document(tables.chain([self.scouting_table()]).collect())
    }

    fn document(&self, tables: Vec<Table>) -> Document {
        let advice = self.scouting.iter().map(|scouting| self.advice(scouting));
        Document {
            title: format!("Best plan: {}", self.report.scenario.name()),
            paragraphs: [self.verdict()].into_iter().chain(advice).collect(),
            tables,
            notes: vec![self.report.payoff(), self.report.method()],
            ..Document::default()
        }
    }

    /// Best first.
    fn ranked(&self) -> Vec<usize> {
        let worth = |&plan: &usize| {
            gain(self.chooser, self.report.game.payoff(self.chooser, plan, 0).value)
        };
        let mut plans: Vec<_> = (0..self.wins.len()).collect();
        plans.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        plans
    }

    /// A named axis's label says all, where it is the only choice.
    fn name(&self, plan: usize) -> String {
        let Self { report, chooser, .. } = *self;
        match report.scenario.axes() {
            [only] if only.path().is_none() => report.values(chooser, plan),
            _ => report.name(chooser, plan),
        }
    }

    fn verdict(&self) -> String {
        let (report, chooser, ranked) = (self.report, self.chooser, self.ranked());
        let [best, next] = [0, 1].map(|rank| report.game.payoff(chooser, ranked[rank], 0));
        let rival = match (best.value - next.value).abs() {
            lead if lead > best.margin + next.margin + report.game.rounding() => String::new(),
            _ if best.margin + next.margin > 0.0 => {
                format!(" {} is within noise of it.", self.name(ranked[1]))
            }
            _ => format!(" {} is as good.", self.name(ranked[1])),
        };
        format!(
            "Only the {chooser} has a choice. Its best plan is {}, with a chance to win of {}.{rival}",
            self.name(ranked[0]),
            Percent::from(self.wins[ranked[0]]),
        )
    }

    fn advice(&self, scouting: &Scouting) -> String {
        let Scouting { unknown, worth, more_wins, best_plans, .. } = scouting;
        let (report, chooser) = (self.report, self.chooser);
        let title = report.scenario.axis_title(&unknown.axis);
        let subject = match title.split_once("'s ") {
            Some((side, what)) if unknown.axis.path().is_some() => {
                format!("the {}'s {what}", side.to_lowercase())
            }
            _ => title,
        };
        if let [(_, plan)] = best_plans[..] {
            let plan = report.values(chooser, plan);
            let beyond =
                if scouting.blind.margin.is_some() { "beyond noise" } else { "whatever it is" };
            return format!("Scouting {subject} is worth nothing: no plan beats {plan}, {beyond}.");
        }
        let wins = Points { value: more_wins.value, half_width: more_wins.margin };
        let gain = match report.scenario.has_own_payoff() || !wins.is_real() || wins.value < 0.0 {
            true => format!("is worth {} to the {chooser}", report.shown(worth.value)),
            false => format!(
                "adds {} to the chance to win",
                wins.to_string().trim_start_matches('+').replace("pts", "points")
            ),
        };
        let mut choices: Vec<(usize, Vec<String>)> = Vec::new();
        for (values, plan) in best_plans {
            let values = labels::values(report.scenario, &unknown.axis, values.clone());
            match choices.iter_mut().find(|(known, _)| known == plan) {
                Some((_, all)) => all.push(values),
                None => choices.push((*plan, vec![values])),
            }
        }
        let choice = |(plan, values): &(usize, Vec<String>)| {
            format!("{} if it finds {}", report.values(chooser, *plan), values.join(" or "))
        };
        format!(
            "Scouting {subject} {gain}: choose {}.",
            choices.iter().map(choice).collect::<Vec<_>>().join("; ")
        )
    }

    fn ranking(&self) -> Table {
        let (report, chooser) = (self.report, self.chooser);
        let titles = report.varying(chooser).map(|axis| report.axis_title(chooser, axis));
        let own =
            [format!("{} wins", capitalized(&chooser.to_string())), "Attacker's payoff".into()];
        let mut table = Table::new(
            "plans",
            format!("The {chooser}'s plans, best first"),
            titles.chain(own).map(Column::shown_only),
        );
        for plan in self.ranked() {
            let own = [
                Percent::from(self.wins[plan]).into(),
                report.number(report.game.payoff(chooser, plan, 0).value),
            ];
            table.push(report.parts(chooser, plan).map(|(_, value)| value.into()).chain(own));
        }
        table
    }

    fn scouting_table(&self) -> Table {
        let columns = [
            Column::data_only("unknown"),
            Column::shown_only("Unknown"),
            Column::new("blind", "Payoff if not scouted"),
            Column::new("informed", "If scouted"),
            Column::new("worth", "Worth"),
            Column::data_only("worth_margin"),
        ];
        let mut table = Table::new("scouting", "What scouting is worth", columns);
        for Scouting { unknown, blind, informed, worth, .. } in &self.scouting {
            let names = [unknown.axis.heading(), self.report.scenario.axis_title(&unknown.axis)];
            let payoffs = [blind, informed, worth].map(|payoff| self.report.number(payoff.value));
            let margin = TableCell::in_full(worth.margin.unwrap_or(0.0));
            table.push(names.map(TableCell::Text).into_iter().chain(payoffs).chain([margin]));
        }
        table
    }
}
