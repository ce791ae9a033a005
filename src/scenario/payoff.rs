//! `[payoff]`: what the attacker gains and the defender loses, for `orders`.

use rayon::prelude::*;

use super::diagnostic::{Diagnostic, Origin};
use super::{Cell, Scenario};
use crate::metric::{Metric, Side};
use crate::setting::{Problem, Raw, RawEntry, Value, number};
use crate::text::path::Path;
use crate::text::spelling;

const MAX_WEIGHT: f64 = 1e12;
const FORM: &str = "write [payoff], then lines such as \"attacker.win\" = 1";

/// One line of `[payoff]`.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub(crate) stake: Stake,
    pub(crate) weight: f64,
}

/// What a weight is multiplied by.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stake {
    Chance(Metric),
    /// A number of the scenario, such as the banners sent.
    Value(Path),
}

impl Scenario {
    pub(crate) fn has_own_payoff(&self) -> bool {
        self.payoff.is_some()
    }

    /// Its `[payoff]`, or else the attacker's chance to win less the defender's.
    pub(crate) fn payoff_terms(&self) -> Result<Vec<Term>, Diagnostic> {
        let Some((raw, origin)) = &self.payoff else {
            let wins = self.cell(0).win_metrics();
            let term =
                |side: Side, weight| Term { stake: Stake::Chance(wins[side].clone()), weight };
            return Ok(vec![term(Side::Attacker, 1.0), term(Side::Defender, -1.0)]);
        };
        let mut terms = Vec::new();
        match raw {
            Raw::Table(entries) if !entries.is_empty() => {
                self.read_terms("", entries, origin, &mut terms).map(|()| terms)
            }
            _ => Err(origin.report(fault("this gives no weights".into()).help(FORM))),
        }
    }

    /// `prefix` is the name so far, where dotted keys have made tables.
    fn read_terms(
        &self,
        prefix: &str,
        entries: &[RawEntry],
        origin: &Origin,
        terms: &mut Vec<Term>,
    ) -> Result<(), Diagnostic> {
        let read = |RawEntry { key, span, value }: &RawEntry| {
            let (name, origin) = (format!("{prefix}{key}"), origin.at(span));
            if let Raw::Table(inner) = value
                && !inner.is_empty()
            {
                return self.read_terms(&format!("{name}."), inner, &origin, terms);
            }
            let term = self.read_term(&name, value).map_err(|problem| origin.report(problem))?;
            if terms.iter().any(|known| known.stake == term.stake) {
                let problem = fault("this is given twice, in two spellings".into());
                return Err(origin.report(problem.help("remove one of them")));
            }
            terms.push(term);
            Ok(())
        };
        Diagnostic::collect(entries.iter().map(read)).map(drop)
    }

    fn read_term(&self, name: &str, weight: &Raw) -> Result<Term, Problem> {
        let text = weight
            .as_text()
            .ok_or_else(|| fault(format!("{weight} is not a weight")).help(FORM))?;
        let weight = number::fraction(text)?;
        if weight.abs() > MAX_WEIGHT {
            let cause = format!("a weight is past the limit of {MAX_WEIGHT:e}");
            return Err(fault(cause).help("scale them all down"));
        }
        let stake = match (Metric::parse(name), self.find_path(name)) {
            (Some(_), _) => Stake::Chance(self.find_metric(name)?),
            (None, Ok((path, _))) => {
                if self.cells().any(|cell| cell.amount(&path).is_none()) {
                    return Err(fault(format!("{path} is not a number in every cell"))
                        .help("give weights to chances, numbers and flags"));
                }
                Stake::Value(path)
            }
            (None, Err(unknown_key)) => {
                let metrics = self.cell(self.cell_count() - 1).battle.metrics();
                let names: Vec<_> = metrics.iter().map(Metric::to_string).collect();
                return Err(match spelling::nearest(name, names.iter().map(String::as_str)) {
                    Some(meant) => unknown_key.help(format!("did you mean {meant}?")),
                    None => unknown_key,
                });
            }
        };
        Ok(Term { stake, weight })
    }
}

impl Cell {
    /// The value at a path as a number: 0 or 1 for a flag, an ability's exponent, the length of a
    /// list, or the mean of some weighted numbers or of an unknown.
    pub(crate) fn amount(&self, path: &Path) -> Option<f64> {
        let drawn = self.battle.cases().filter(|_| self.is_unknown(path));
        match drawn {
            Some(cases) => cases.mean_of(|settings| amount(settings.get(path)?)),
            None => amount(self.get(path)?),
        }
    }
}

fn amount(value: Value) -> Option<f64> {
    match value {
        Value::Flag(flag) => Some(flag.into()),
        Value::Ability(ability) => Some(ability.exponent.into()),
        Value::List(names) => Some(names.len() as f64),
        Value::Weights(weights) => {
            let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
            Some(weights.iter().map(|&(number, weight)| number as f64 * weight / total).sum())
        }
        other => other.as_number(),
    }
}

fn fault(cause: String) -> Problem {
    Problem::new(cause).at(Path::of(&["payoff"]))
}
