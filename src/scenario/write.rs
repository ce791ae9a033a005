//! A scenario written out again as one file that stands alone.

use super::{Expectation, Scenario};
use crate::setting::{Table, Value};
use crate::text::path::{Path, Quoted};

impl Scenario {
    /// Every value in force outside the grid, defaults included.
    pub(crate) fn resolved(&self) -> Table {
        let mut settings = self.settings.clone();
        settings.set(&Path::of(&["name"]), &Value::Text(self.name().into()));
        // A table that the grid completes is there too, with its defaults.
        for column in self.grid.columns() {
            settings
                .set(&column.path.parent().unwrap_or_default(), &Value::Table(Table::default()));
        }
        settings.resolved()
    }

    /// TOML that loads as this scenario, with `settings` for its values outside the grid: either
    /// [`Self::settings`] or [`Self::resolved`]. Rows from a cases file are not in it.
    pub(crate) fn to_toml(&self, settings: &Table) -> String {
        let mut lines = vec![format!("system = \"{}\"", self.game.system())];
        write_table(&mut lines, settings, "");
        let sweeps: Vec<_> = self
            .grid
            .axes
            .iter()
            .filter_map(|axis| Some((axis.path()?, &axis.columns[0].values)))
            .collect();
        if !sweeps.is_empty() {
            lines.push("\n[grid]".into());
        }
        for (path, values) in sweeps {
            let values: Vec<_> = values.iter().flatten().collect();
            lines.push(format!(
                "{} = {}",
                Quoted(&path.to_string()),
                as_range(&values).unwrap_or_else(|| as_list(&values))
            ));
        }
        for expectation in &self.expectations {
            write_expectation(&mut lines, expectation);
        }
        lines.join("\n") + "\n"
    }
}

fn write_table(lines: &mut Vec<String>, table: &Table, header: &str) {
    let is_table = |value: &Value| matches!(value, Value::Table(_));
    if !header.is_empty() && (table.is_empty() || !table.iter().all(|(_, value)| is_table(value))) {
        lines.push(format!("\n[{header}]"));
    }
    lines.extend(
        table
            .iter()
            .filter(|(_, value)| !is_table(value))
            .map(|(key, value)| value.assigned_to(key)),
    );
    for (key, value) in table.iter() {
        if let Value::Table(inner) = value {
            let dot = if header.is_empty() { "" } else { "." };
            write_table(lines, inner, &format!("{header}{dot}{}", Table::toml_key(key)));
        }
    }
}

fn write_expectation(lines: &mut Vec<String>, expectation: &Expectation) {
    lines.push("\n[[expect]]".into());
    lines.extend(expectation.name.iter().map(|name| format!("name = {}", Quoted(name))));
    lines.push(format!("metric = {}", Quoted(&expectation.metric.to_string())));
    let condition = |(path, values): &(Path, Vec<Value>)| match &values[..] {
        [value] => value.assigned_to(&path.to_string()),
        values => format!(
            "{} = {}",
            Quoted(&path.to_string()),
            as_list(&values.iter().collect::<Vec<_>>())
        ),
    };
    if !expectation.conditions.is_empty() {
        lines.push(format!(
            "where = {{ {} }}",
            expectation.conditions.iter().map(condition).collect::<Vec<_>>().join(", ")
        ));
    }
    for (key, bound) in [("min", expectation.min), ("max", expectation.max)] {
        lines.extend(bound.map(|bound| Value::Number(bound).assigned_to(key)));
    }
}

fn as_list(values: &[&Value]) -> String {
    format!("[{}]", values.iter().map(|value| value.to_toml()).collect::<Vec<_>>().join(", "))
}

/// A long, evenly spaced axis as a range, since listed it might not fit in a scenario file.
fn as_range(values: &[&Value]) -> Option<String> {
    use crate::setting::number::Decimal;
    let decimals: Vec<_> = values
        .iter()
        .map(|value| Decimal::parse(&format!("{:e}", value.as_number()?)))
        .collect::<Option<_>>()?;
    let power = decimals.iter().map(|decimal| decimal.power).min()?.min(0);
    let units: Vec<_> =
        decimals.iter().map(|decimal| decimal.scaled(-power)).collect::<Option<_>>()?;
    let step = units.get(1)? - units[0];
    let is_range =
        units.len() > 5 && step != 0 && units.windows(2).all(|pair| pair[1] - pair[0] == step);
    let step = Value::Number(Decimal { digits: step, power }.to_f64());
    is_range.then(|| {
        format!("{{ from = {}, to = {}, step = {step} }}", values[0], values[values.len() - 1])
    })
}
