//! `{ from, to, step }`: an axis counted in exact decimals, so that it cannot drift.

use crate::dice::{Ability, Shade};
use crate::setting::number::{self, Decimal};
use crate::setting::{Key, Kind, Problem, Raw, RawEntry, Value};
use crate::text::spelling;

const KEYS: [&str; 3] = ["from", "to", "step"];
const FORM: &str = "write { from = 1, to = 5 }, with a step if it is not 1";

pub(super) struct Range {
    /// In units of ten to the `power`.
    from: i128,
    step: i128,
    power: i32,
    len: u128,
    form: RangeForm,
}

#[derive(Clone, Copy, PartialEq)]
enum RangeForm {
    Whole,
    Number,
    Ability(Shade),
}

/// Whether a table on the axis of `key` is a range, rather than weights or keys.
pub(super) fn is_meant(entries: &[RawEntry], key: &Key) -> bool {
    match key.kind {
        _ if key.shorthand.is_some() => has_an_end(entries),
        Kind::Weighted { .. } => entries.iter().all(|entry| number::whole(&entry.key).is_err()),
        _ => !key.is_table(),
    }
}

/// Whether a table has any of a range's keys.
pub(super) fn has_an_end(entries: &[RawEntry]) -> bool {
    entries.iter().any(|entry| spelling::find(&entry.key, KEYS.into_iter()).is_some())
}

impl Range {
    pub(super) fn read(entries: &[RawEntry], kind: &Kind) -> Result<Self, Problem> {
        let mut parts = [None; 3];
        for RawEntry { key, value, .. } in entries {
            let index = spelling::find(key, KEYS.into_iter())
                .filter(|&index| parts[index].is_none())
                .ok_or_else(|| {
                    Problem::new(format!("unexpected key {} in a range", spelling::excerpt(key)))
                        .help(spelling::suggestion(key, KEYS.into_iter()))
                })?;
            parts[index] = Some(value);
        }
        let [Some(from), Some(to), step] = parts else {
            return Err(Problem::new("a range needs `from` and `to`").help(FORM));
        };
        let ((form, from), (last_form, to)) = (end(from, kind)?, end(to, kind)?);
        if form != last_form && last_form != RangeForm::Whole {
            return Err(
                Problem::new("a range cannot change shade").help("list the abilities instead")
            );
        }
        Self::new(form, from, to, step.map_or(Ok(1.0), |step| read_step(step, form))?)
    }

    fn new(form: RangeForm, from: f64, to: f64, step: f64) -> Result<Self, Problem> {
        let too_fine =
            || Problem::new("this range has too many digits").help("use rounder numbers");
        // The shortest spelling of a float is the decimal that was written.
        let decimals = [from, to, step].map(|number| Decimal::parse(&format!("{number:e}")));
        let power =
            decimals.iter().flatten().map(|decimal| decimal.power).min().unwrap_or(0).min(0);
        let [Some(from), Some(to), Some(step)] = decimals.map(|decimal| decimal?.scaled(-power))
        else {
            return Err(too_fine());
        };
        if step == 0 {
            return Err(Problem::new("a step of 0 never arrives").help(FORM));
        }
        let distance = to.checked_sub(from).ok_or_else(too_fine)?;
        if distance != 0 && (distance < 0) != (step < 0) {
            let help = if distance < 0 {
                "to count down, give a negative step"
            } else {
                "to count up, give a positive step"
            };
            return Err(
                Problem::new("this axis is empty: its step leads away from `to`").help(help)
            );
        }
        Ok(Self { from, step, power, len: (distance / step).unsigned_abs() + 1, form })
    }

    pub(super) fn len(&self) -> u128 {
        self.len
    }

    pub(super) fn values(&self) -> impl Iterator<Item = Value> {
        (0..self.len as i128).map(|index| {
            let digits = self.from + index * self.step;
            match self.form {
                RangeForm::Whole => Value::Whole(digits as i64),
                RangeForm::Number => Value::Number(Decimal { digits, power: self.power }.to_f64()),
                RangeForm::Ability(shade) => {
                    Value::Ability(Ability { shade, exponent: digits as u32 })
                }
            }
        })
    }
}

/// One end of a range, which the key must accept.
fn end(raw: &Raw, kind: &Kind) -> Result<(RangeForm, f64), Problem> {
    match kind.read(raw) {
        Ok(Value::Whole(number)) => Ok((RangeForm::Whole, number as f64)),
        Ok(Value::Number(number)) => Ok((RangeForm::Number, number)),
        Ok(Value::Ability(ability)) => {
            Ok((RangeForm::Ability(ability.shade), ability.exponent.into()))
        }
        Ok(_) => Err(Problem::new("only numbers and abilities can have a range")
            .help("list the values instead")),
        Err(problem) => Err(problem),
    }
}

fn read_step(raw: &Raw, form: RangeForm) -> Result<f64, Problem> {
    let text =
        raw.as_text().ok_or_else(|| Problem::new(format!("{raw} is not a step")).help(FORM))?;
    match form {
        RangeForm::Number => number::fraction(text),
        RangeForm::Whole | RangeForm::Ability(_) => number::whole(text).map(|step| step as f64),
    }
    .map_err(|problem| problem.or_help("the step must keep to values that this key takes"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    fn numbers(from: f64, to: f64, step: f64) -> Result<Vec<f64>, Problem> {
        Ok(Range::new(RangeForm::Number, from, to, step)?
            .values()
            .filter_map(|v| v.as_number())
            .collect())
    }

    #[test]
    fn fractional_steps_do_not_drift() {
        assert_eq!(numbers(0.0, 0.7, 0.1).unwrap(), [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]);
        assert_eq!(numbers(1.0, 0.0, -0.3).unwrap(), [1.0, 0.7, 0.4, 0.1]);
    }

    #[test]
    fn a_range_that_never_arrives_is_refused() {
        for (from, to, step) in
            [(0.0, 1.0, 0.0), (1.0, 0.0, 0.5), (0.0, 1.0, -2.0), (0.0, 1.0, 1e-300)]
        {
            assert!(Range::new(RangeForm::Number, from, to, step).is_err());
        }
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn a_range_has_exactly_the_thousandths_it_names(from in 0..1000_u32, to in 0..1000_u32, step in 1..300_u32) {
            let (from, to, thousandths) = (from.min(to), from.max(to), |n: u32| f64::from(n) / 1000.0);
            let expected: Vec<_> = (from..=to).step_by(step as usize).map(thousandths).collect();
            prop_assert_eq!(numbers(thousandths(from), thousandths(to), thousandths(step)), Ok(expected));
        }
    }
}
