//! What a whole grid shows, in sentences: the range of the odds, where the fight is fair, which
//! axis matters most, and who is most at risk.

use super::Record;
use super::balance::{Balance, EVEN_IN_WORDS};
use super::labels::{character, describe_cell, label, title, varying};
use super::quantity::{fate, neither, result};
use crate::engine::Odds;
use crate::metric::{BySide, Estimate, Fate, Metric, Scope, Side};
use crate::render::percent::Percent;
use crate::text::words::{counted, grouped};

/// Exact chances that differ by less are equal but for rounding.
const ROUNDING: f64 = 1e-9;
const NAMES_LISTED: usize = 3;

pub(super) struct Findings<'a> {
    record: &'a Record<'a>,
    /// The attacker's chance to win.
    lowest: Best<Estimate>,
    highest: Best<Estimate>,
    /// How many cells have each of [`Balance::ALL`].
    balances: [u64; 4],
    /// By each side's share of the wins, among the cells that somebody can win.
    closest: Best<[Estimate; 3]>,
    /// For each place on each axis, each side's chances to win added up. Empty for a lone axis.
    sums: Vec<Vec<BySide<f64>>>,
    widest_margin: Option<f64>,
    /// The characters with the highest chance of death, and that chance.
    most_at_risk: Best<(Estimate, Vec<String>)>,
    most_scattered: Best<(Estimate, Side)>,
}

/// How far one side's average chance to win moves along an axis.
pub(super) struct Swing {
    pub(super) axis: usize,
    side: Side,
    size: f64,
    /// The places where it is lowest and highest, each with the average there.
    ends: [(usize, f64); 2],
}

/// The first cell with the highest score so far, by its places, and something about it.
struct Best<T>(Option<(f64, Vec<usize>, T)>);

impl<T> Best<T> {
    fn offer(&mut self, score: f64, odds: &Odds, about: impl FnOnce() -> T) {
        if self.0.as_ref().is_none_or(|(best, ..)| score > *best) {
            self.0 = Some((score, odds.cell.indices.clone(), about()));
        }
    }
}

impl<'a> Findings<'a> {
    pub(super) fn new(record: &'a Record<'a>) -> Self {
        let has_rivals = varying(record.scenario).len() > 1;
        let axes = record.scenario.axes().iter().filter(|_| has_rivals);
        Self {
            record,
            lowest: Best(None),
            highest: Best(None),
            balances: [0; 4],
            closest: Best(None),
            sums: axes.map(|axis| vec![BySide::default(); axis.len()]).collect(),
            widest_margin: None,
            most_at_risk: Best(None),
            most_scattered: Best(None),
        }
    }

    pub(super) fn add(&mut self, odds: &Odds) {
        let result @ [attacker, defender, _] = result(odds, Scope::War);
        let wins = BySide([attacker, defender].map(Estimate::probability));
        self.lowest.offer(-attacker.probability(), odds, || attacker);
        self.highest.offer(attacker.probability(), odds, || attacker);
        self.balances[Balance::of(result).index()] += 1;
        let decided = attacker.probability() + defender.probability();
        if decided > 0.0 {
            let lead = (attacker.probability() - defender.probability()) / decided;
            self.closest.offer(-lead.abs(), odds, || result);
        }
        for (sums, &place) in self.sums.iter_mut().zip(&odds.cell.indices) {
            sums[place] = BySide::new(|side| sums[place][side] + wins[side]);
        }
        if attacker.battles().is_some() {
            self.widest_margin = Some(attacker.margin().max(self.widest_margin.unwrap_or(0.0)));
        }
        self.add_risks(odds);
    }

    fn add_risks(&mut self, odds: &Odds) {
        let scope = if odds.cell.battle.is_war() { Scope::War } else { Scope::Battle };
        let deaths = odds.rows().filter_map(|(metric, chance)| match fate(scope, metric)? {
            (side, name, Fate::Dead) if chance.probability() > 0.0 => Some((side, name, chance)),
            _ => None,
        });
        let chances = deaths.clone().map(|(.., chance)| chance);
        if let Some(worst) = chances.max_by(|a, b| a.probability().total_cmp(&b.probability())) {
            // Comrades often run the same risk, and noise must not single one of them out.
            let is_level = |chance: Estimate| chance.interval().1 + ROUNDING >= worst.interval().0;
            let level = deaths.filter(|&(.., chance)| is_level(chance));
            let metrics = || odds.rows().map(|(metric, _)| metric);
            let names = level.map(|(side, name, _)| character(side, name, metrics()));
            self.most_at_risk.offer(worst.probability(), odds, || (worst, names.collect()));
        }
        for (metric, chance) in odds.rows().filter(|(_, chance)| chance.probability() > 0.0) {
            if let Metric::Scattered(side) = *metric {
                self.most_scattered.offer(chance.probability(), odds, || (chance, side));
            }
        }
    }

    /// The range of the attacker's odds.
    pub(super) fn headline(&self) -> String {
        let span = match [&self.lowest, &self.highest].map(|end| end.0.as_ref().map(|end| end.2)) {
            [Some(low), Some(high)] if self.has_range() => {
                format!("runs from {} to {}", figure(low), figure(high))
            }
            [_, high] => format!("is {} in all", high.map(figure).unwrap_or_default()),
        };
        let cells = grouped(self.record.scenario.cell_count() as u64);
        format!("Over {cells} cells, the attacker's chance to win{} {span}.", self.record.stake())
    }

    /// Where the ends of the headline's range lie, if it has two.
    pub(super) fn ends(&self) -> Vec<String> {
        let ends = [("Lowest", &self.lowest), ("Highest", &self.highest)].into_iter();
        let line = |(word, end): (_, &Best<_>)| {
            Some(format!("{word} at {}.", describe_cell(self.record.scenario, &end.0.as_ref()?.1)))
        };
        ends.filter(|_| self.has_range()).filter_map(line).collect()
    }

    /// The rest, each a short paragraph.
    pub(super) fn sentences(&self) -> Vec<String> {
        let is_grid = self.record.scenario.cell_count() > 1;
        [is_grid.then(|| self.fairness()), self.main_axis(), self.risk()]
            .into_iter()
            .flatten()
            .collect()
    }

    fn has_range(&self) -> bool {
        let shown = |end: &Best<Estimate>| end.0.as_ref().map(|end| figure(end.2));
        shown(&self.lowest) != shown(&self.highest)
    }

    fn fairness(&self) -> String {
        let cells = self.record.scenario.cell_count() as u64;
        let clause = |(balance, count): (Balance, u64)| {
            let place = match count {
                0 => return None,
                _ if count == cells => "every cell".into(),
                _ => counted(count, "cell", "cells"),
            };
            Some(format!("{} in {place}", balance.in_words(self.record.has_war)))
        };
        let clauses: Vec<_> =
            Balance::ALL.into_iter().zip(self.balances).filter_map(clause).collect();
        let mut sentences = vec![format!("The fight {}.", listed(&clauses))];
        sentences.extend((self.balances[Balance::Even.index()] > 0).then(|| EVEN_IN_WORDS.into()));
        sentences.extend(self.closest());
        sentences.join(" ")
    }

    fn closest(&self) -> Option<String> {
        let (_, indices, [attacker, defender, rest]) = self.closest.0.as_ref()?;
        let mut odds = format!("{} to {}", figure(*attacker), figure(*defender));
        if rest.probability() > 0.0 {
            let neither = neither(self.record.scopes()[0]).to_lowercase();
            odds += &format!(", with {neither} {}", figure(*rest));
        }
        Some(format!("The closest is {odds} ({}).", describe_cell(self.record.scenario, indices)))
    }

    /// The axis along which either side's chance, averaged over the other axes, moves farthest.
    pub(super) fn widest_swing(&self) -> Option<Swing> {
        let mut widest: Option<Swing> = None;
        for (axis, sums) in self.sums.iter().enumerate() {
            let cells = (self.record.scenario.cell_count() / sums.len()) as f64;
            for side in Side::BOTH {
                let means = || sums.iter().map(|sum| sum[side] / cells).enumerate();
                let low = means().min_by(|a, b| a.1.total_cmp(&b.1))?;
                let high = means().min_by(|a, b| b.1.total_cmp(&a.1))?;
                let size = high.1 - low.1;
                if widest.as_ref().is_none_or(|widest| size > widest.size + ROUNDING) {
                    widest = Some(Swing { axis, side, size, ends: [low, high] });
                }
            }
        }
        widest
    }

    fn main_axis(&self) -> Option<String> {
        let (scenario, Swing { axis, side, size, ends }) =
            (self.record.scenario, self.widest_swing()?);
        if size <= self.widest_margin.map_or(ROUNDING, |margin| 2.0 * margin) {
            return Some("Averaged over the others, no axis clearly moves the odds.".into());
        }
        let [low, high] = ends.map(|(place, value)| {
            let mean = Percent { value, half_width: self.widest_margin };
            format!("{} ({})", figure(mean), label(scenario, axis, place))
        });
        Some(format!(
            "The axis that matters most is {}. Averaged over the rest of the grid, the {side}'s \
             chance to win{} goes from {low} to {high}.",
            title(scenario, axis),
            self.record.stake(),
        ))
    }

    fn risk(&self) -> Option<String> {
        let at_worst =
            |chance: Estimate, indices| match describe_cell(self.record.scenario, indices) {
                cell if cell.is_empty() => format!("is {}", figure(chance)),
                cell => format!("reaches {} ({cell})", figure(chance)),
            };
        let Some((_, indices, (chance, names))) = &self.most_at_risk.0 else {
            let (_, indices, (chance, side)) = self.most_scattered.0.as_ref()?;
            let when = if self.record.has_war { " in the first battle" } else { "" };
            return Some(format!(
                "Most at risk is the {side}'s army. Its chance of being scattered{when} {}.",
                at_worst(*chance, indices)
            ));
        };
        let who = match &names[..] {
            [name] => format!("is {name}"),
            _ if names.len() <= NAMES_LISTED => format!("are {}", listed(names)),
            _ => format!("are {} and {} others", names[..2].join(", "), names.len() - 2),
        };
        let when = if self.record.has_war { " by the war's end" } else { "" };
        let whose = if names.len() > 1 { "For any one of them, the" } else { "Their" };
        Some(format!(
            "Most at risk {who}. {whose} chance of dying{when} {}.",
            at_worst(*chance, indices)
        ))
    }
}

/// Such as `a, b and c`.
fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// A figure within a sentence, where words such as "not seen" would not read. The sentence on the
/// method, which stands beside these, gives the margin.
fn figure(chance: impl Into<Percent>) -> String {
    let chance: Percent = chance.into();
    let about = if chance.half_width.is_some() { "about " } else { "" };
    match chance.value {
        ..=0.0 => format!("{about}0%"),
        1.0.. => format!("{about}100%"),
        _ => chance.bare(),
    }
}
