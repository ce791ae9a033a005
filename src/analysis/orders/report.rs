//! Best play as documents and a chart. `docs/reference.md` defines the columns.

use super::choices::Choices;
use super::matrix_game::{BestPlay, MatrixGame, Order, Payoff};
use crate::engine::Engine;
use crate::metric::Side;
use crate::render::chart::{Chart, ChartAxis, Matrix, Plot};
use crate::render::percent::Percent;
use crate::render::table::{Column, Document, Table, TableCell};
use crate::render::{labels, method};
use crate::scenario::{Scenario, Stake, Term};
use crate::text::words::{Word, counted, heading};

/// The most orders of a side that the chart has room for.
const CHARTED: usize = 24;

#[derive(Debug)]
pub(super) struct OrdersReport<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) engine: Engine,
    pub(super) choices: Choices,
    pub(super) terms: Vec<Term>,
    pub(super) game: MatrixGame,
    pub(super) solution: BestPlay,
}

impl OrdersReport<'_> {
    pub(super) fn for_people(&self) -> Document {
        self.document(Side::BOTH.map(|side| self.side_table(side)).into())
    }

    pub(super) fn for_programs(&self) -> Document {
        self.document(vec![self.orders_table(), self.payoffs_table()])
    }

    pub(super) fn chart(&self) -> Chart {
        let [rows, columns] = Side::BOTH.map(|side| self.charted(side));
        let axis = |side: Side, orders: &[usize]| {
            let label = |&order: &usize| match self.solution.orders[side][order].share {
                0.0 => self.values(side, order),
                share => format!("{} ({})", self.values(side, order), exact(share).short()),
            };
            let titles: Vec<_> =
                self.varying(side).map(|axis| self.axis_title(side, axis)).collect();
            let name = format!("{}'s orders: {}", heading(side.word()), titles.join(", "));
            ChartAxis::categories(name.trim_end_matches([':', ' ']), orders.iter().map(label))
        };
        let is_played = |side: Side, order: usize| self.solution.orders[side][order].share > 0.0;
        let cell = |row: usize, column: usize| {
            let is_played = is_played(Side::Attacker, row) && is_played(Side::Defender, column);
            (self.game.payoff(Side::Attacker, row, column).value, is_played)
        };
        let cells = rows.iter().rev().flat_map(|&row| columns.iter().map(move |&c| cell(row, c)));
        let mut subtitle = self.value()
            + " Outlined pairs come up in best play, with each side's shares in brackets.";
        for (side, shown) in Side::BOTH.into_iter().zip([rows.len(), columns.len()]) {
            let all = self.choices.count(side);
            if shown < all {
                subtitle += &format!(" The {side}'s best {shown} of {all} orders are shown.");
            }
        }
        let bottom_up: Vec<_> = rows.iter().rev().copied().collect();
        Chart {
            title: self.title(),
            subtitle,
            footnote: format!("{} {}", self.payoff(), self.method()),
            plot: Plot::Matrix(Matrix {
                x: axis(Side::Defender, &columns),
                y: axis(Side::Attacker, &bottom_up),
                value_name: "The attacker's payoff".into(),
                cells: cells.collect(),
            }),
        }
    }

    fn document(&self, tables: Vec<Table>) -> Document {
        let findings = Side::BOTH.into_iter().flat_map(|side| self.findings(side));
        let mut notes = vec![self.payoff(), self.method()];
        if self.solution.value.margin > 0.0 {
            notes.push(
                "The shares are best for the simulated payoffs. An order counts as dominated only \
                 by more than noise."
                    .into(),
            );
        }
        let paragraphs = [self.value()].into_iter().chain(findings).collect();
        Document { title: self.title(), paragraphs, tables, notes, ..Document::default() }
    }

    fn title(&self) -> String {
        format!("Best orders: {}", self.scenario.name())
    }

    pub(super) fn method(&self) -> String {
        method::sentence(self.scenario, self.engine)
    }

    fn value(&self) -> String {
        let Payoff { value, margin } = self.solution.value;
        let margin =
            if margin > 0.0 { format!(" ±{:.*}", self.decimals(), margin) } else { String::new() };
        format!(
            "With best play on both sides, the attacker's payoff is {}{margin}.",
            self.shown(value)
        )
    }

    pub(super) fn payoff(&self) -> String {
        let term = |Term { stake, weight, .. }: &Term| match stake {
            Stake::Chance(metric) => format!("{weight:+} if {}", metric.in_words()),
            Stake::Value(path) => format!("{weight:+} × {}", self.scenario.keys().label_of(path)),
        };
        let terms: Vec<_> = self.terms.iter().map(term).collect();
        format!("The attacker gains, and the defender loses: {}.", terms.join("; "))
    }

    /// What a designer wants to hear of: a choice that is none, or an option that nobody would take.
    fn findings(&self, side: Side) -> Vec<String> {
        let orders = &self.solution.orders[side];
        let those = |test: fn(&Order) -> bool| -> Vec<usize> {
            (0..orders.len()).filter(|&order| test(&orders[order])).collect()
        };
        let (played, kept) = (those(|o| o.share > 0.0), those(|o| o.dominated_by.is_none()));
        let (all, dominated) = (orders.len(), orders.len() - kept.len());
        let dominated = counted(dominated as u64, "is dominated", "are dominated");
        let mut findings = vec![match (&played[..], &kept[..]) {
            _ if all == 1 => return vec![format!("The {side} has no choice.")],
            (_, &[only]) => format!(
                "One order is always best for the {side}, whatever the enemy does: {}.",
                self.name(side, only)
            ),
            (&[only], _) => format!(
                "The {side} does best to give the same order every time ({}). Of its {all} orders, {dominated}.",
                self.name(side, only)
            ),
            _ => {
                format!("The {side} should mix {} of its {all} orders; {dominated}.", played.len())
            }
        }];
        let mut useless = Vec::new();
        for axis in self.varying(side).filter(|_| kept.len() > 1) {
            let values = &self.scenario.axes()[axis];
            let is_kept = |position| {
                kept.iter().any(|&o| self.choices.position(side, o, axis) == Some(position))
            };
            let values: Vec<_> = (0..values.len())
                .filter(|&position| !is_kept(position))
                .map(|position| labels::value(self.scenario, values, position))
                .collect();
            if !values.is_empty() {
                useless.push(format!("{} = {}", self.axis_title(side, axis), values.join(" or ")));
            }
        }
        if !useless.is_empty() {
            findings.push(format!("Never worth choosing for the {side}: {}.", useless.join("; ")));
        }
        findings
    }

    fn side_table(&self, side: Side) -> Table {
        let titles = self.varying(side).map(|axis| self.axis_title(side, axis));
        let own = ["Share", "Against the mix", "Best reply", "Dominated by"].map(String::from);
        let columns = titles.chain(own).map(Column::shown_only);
        let mut table = Table::new(side.word(), format!("The {side}'s orders"), columns);
        for (number, order) in self.solution.orders[side].iter().enumerate() {
            let share = match order.share {
                0.0 => "never".into(),
                1.0 => "always".into(),
                share => exact(share).to_string(),
            };
            let own = [
                TableCell::Number { shown: share, value: order.share },
                self.number(order.against_the_mix),
                self.values(side.enemy(), order.best_reply).into(),
                order
                    .dominated_by
                    .map_or(TableCell::Empty, |better| self.values(side, better).into()),
            ];
            table.push(self.parts(side, number).map(|(_, value)| value.into()).chain(own));
        }
        table
    }

    fn orders_table(&self) -> Table {
        let own = ["side", "share", "dominated", "value"];
        let more = ["value_margin", "order", "against_mix", "best_reply", "dominated_by"];
        let axes =
            self.scenario.axes().iter().map(|axis| Column::of_axis(axis.heading(), "").hidden());
        let columns = axes.chain(own.into_iter().chain(more).map(Column::data_only));
        let mut table = Table::new("orders", "", columns);
        let Payoff { value, margin } = self.solution.value;
        for (side, orders) in self.solution.orders.iter() {
            for (number, order) in orders.iter().enumerate() {
                let own = [
                    side.word().into(),
                    TableCell::in_full(order.share),
                    TableCell::Flag(order.dominated_by.is_some()),
                    TableCell::in_full(value),
                    TableCell::in_full(margin),
                    TableCell::Integer(number as i64),
                    TableCell::in_full(order.against_the_mix),
                    TableCell::Integer(order.best_reply as i64),
                    order
                        .dominated_by
                        .map_or(TableCell::Empty, |better| TableCell::Integer(better as i64)),
                ];
                let axes = 0..self.scenario.axes().len();
                table.push(axes.map(|axis| self.label(side, number, axis)).chain(own));
            }
        }
        table
    }

    fn payoffs_table(&self) -> Table {
        let columns = ["attacker", "defender", "payoff", "margin"].map(Column::data_only);
        let mut table = Table::new("payoffs", "", columns);
        for row in 0..self.choices.count(Side::Attacker) {
            for column in 0..self.choices.count(Side::Defender) {
                let Payoff { value, margin } = self.game.payoff(Side::Attacker, row, column);
                let orders = [row, column].map(|order| TableCell::Integer(order as i64));
                table.push(orders.into_iter().chain([value, margin].map(TableCell::in_full)));
            }
        }
        table
    }

    /// A side's orders in their own order, less the worst if there are too many.
    fn charted(&self, side: Side) -> Vec<usize> {
        let orders = &self.solution.orders[side];
        let loss = |order: &Order| (order.against_the_mix - self.solution.value.value).abs();
        let mut best: Vec<_> = (0..orders.len()).collect();
        best.sort_by(|&a, &b| {
            let (a, b) = (&orders[a], &orders[b]);
            b.share.total_cmp(&a.share).then(loss(a).total_cmp(&loss(b)))
        });
        best.truncate(CHARTED);
        best.sort_unstable();
        best
    }

    /// The axes along which a side has more than one value.
    pub(super) fn varying(&self, side: Side) -> impl Iterator<Item = usize> {
        self.choices.axes_of(side).filter(|&axis| self.scenario.axes()[axis].len() > 1)
    }

    pub(super) fn axis_title(&self, side: Side, axis: usize) -> String {
        let title = self.scenario.axis_title(&self.scenario.axes()[axis]);
        title.strip_prefix(&format!("{}'s ", heading(side.word()))).map_or(title.clone(), heading)
    }

    fn label(&self, side: Side, order: usize, axis: usize) -> TableCell {
        let position = self.choices.position(side, order, axis);
        position
            .map_or(TableCell::Empty, |position| self.scenario.axes()[axis].label(position).into())
    }

    /// Each of an order's axes, with its value there.
    pub(super) fn parts(&self, side: Side, order: usize) -> impl Iterator<Item = (usize, String)> {
        self.varying(side).filter_map(move |axis| {
            let position = self.choices.position(side, order, axis)?;
            Some((axis, labels::value(self.scenario, &self.scenario.axes()[axis], position)))
        })
    }

    /// Such as "4, Leads".
    pub(super) fn values(&self, side: Side, order: usize) -> String {
        self.parts(side, order).map(|(_, value)| value).collect::<Vec<_>>().join(", ")
    }

    /// Such as "Banners = 4, Ann = Leads".
    pub(super) fn name(&self, side: Side, order: usize) -> String {
        let part = |(axis, value)| format!("{} = {value}", self.axis_title(side, axis));
        self.parts(side, order).map(part).collect::<Vec<_>>().join(", ")
    }

    /// Four figures of the spread of the payoffs, but none that noise has swamped.
    fn decimals(&self) -> usize {
        let step = (self.game.spread() / 2000.0).max(self.solution.value.margin);
        (0..12).find(|&decimals| step * 10_f64.powi(decimals as i32) >= 1.0).unwrap_or(2)
    }

    pub(super) fn shown(&self, payoff: f64) -> String {
        if payoff == 0.0 { "0".into() } else { format!("{payoff:+.*}", self.decimals()) }
    }

    pub(super) fn number(&self, value: f64) -> TableCell {
        TableCell::Number { shown: self.shown(value), value }
    }
}

fn exact(value: f64) -> Percent {
    Percent { value, half_width: None }
}
