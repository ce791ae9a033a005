//! A scenario written out again as one file that stands alone.

use super::axis::AxisColumn;
use super::{NamedAxis, Scenario, UnknownEntry};
use crate::setting::{Key, Raw, RawEntry, Value, ValueTable};
use crate::text::path::{Path, Quoted};

impl Scenario {
    /// Every value in force outside the grid, defaults included.
    pub(crate) fn resolved(&self) -> ValueTable {
        let mut settings = self.settings.clone();
        settings.set(&Path::of(&["name"]), &Value::Text(self.name().into()));
        // A table that the grid completes is there too, with its defaults.
        let drawn = self.grid.unknowns.iter().filter(|unknown| unknown.axis.path().is_some());
        for column in self.grid.columns().chain(drawn.flat_map(|unknown| &unknown.axis.columns)) {
            settings.set(
                &column.path.parent().unwrap_or_default(),
                &Value::Table(ValueTable::default()),
            );
        }
        let mut resolved = settings.resolved();
        // Where the grid can change who always has a modifier, no default holds for every cell.
        let can_set_always = |column: &AxisColumn| {
            let path = column.reach(self.keys());
            let is_table = self.keys().at(&path).is_some_and(Key::is_table);
            path.overlaps(&Path::of(&["rules", "modifiers"]))
                && (is_table || path.steps().ends_with(&["always".into()]))
        };
        let drawn = self.grid.unknowns.iter().flat_map(|unknown| &unknown.axis.columns);
        if self.grid.columns().chain(drawn).any(can_set_always) {
            for (path, _) in resolved.leaves() {
                let follows = self.keys().at(&path).is_some_and(|key| key.default_from.is_some());
                if follows && self.settings().at(&path).is_none() {
                    resolved.remove(path.steps());
                }
            }
        }
        resolved
    }

    /// TOML that loads as this scenario, with `settings` for its values outside the grid: either
    /// [`Self::settings`] or [`Self::resolved`]. Rows from a cases file are not in it.
    pub(crate) fn to_toml(&self, settings: &ValueTable) -> String {
        let mut lines = vec![format!("system = \"{}\"", self.game.system())];
        let pin =
            |axis: &NamedAxis| Some(Value::Text(axis.pinned.clone()?).assigned_to(&axis.name));
        lines.extend(self.named_axes.iter().filter_map(pin));
        write_table(&mut lines, settings, Some(self.keys()), "");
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
            lines.push(format!("{} = {}", Quoted(&path.to_string()), axis_values(&values)));
        }
        self.named_axes.iter().for_each(|axis| write_named_axis(&mut lines, axis));
        if !self.unknowns.is_empty() {
            lines.push("\n[unknown]".into());
            lines.extend(self.unknowns.iter().map(UnknownEntry::to_toml));
        }
        match &self.payoff {
            Some((Raw::Table(entries), _)) => {
                lines.push("\n[payoff]".into());
                lines.extend(entries.iter().map(RawEntry::to_toml));
            }
            Some((other, _)) => lines.insert(1, format!("payoff = {}", other.to_toml())),
            None => {}
        }
        for expectation in &self.expectations {
            lines.push("\n[[expect]]".into());
            lines.extend(expectation.to_toml());
        }
        lines.join("\n") + "\n"
    }
}

fn write_table(lines: &mut Vec<String>, table: &ValueTable, keys: Option<&Key>, header: &str) {
    let is_lone = |(_, value): (_, &Value)| value.as_table().is_none();
    // The user's own entries keep their order, so a table before a lone value is written in line.
    let is_open = keys.is_some_and(|keys| keys.entry().or(keys.new_row()).is_some());
    let last_lone = table.iter().map(is_lone).enumerate().filter(|&(_, it)| it && is_open).last();
    let (in_line, apart): (Vec<_>, Vec<_>) = (table.iter().enumerate())
        .partition(|&(index, entry)| is_lone(entry) || Some((index, true)) < last_lone);
    if !header.is_empty() && (apart.is_empty() || !in_line.is_empty()) {
        lines.push(format!("\n[{header}]"));
    }
    lines.extend(in_line.into_iter().map(|(_, (key, value))| value.assigned_to(key)));
    for (_, (key, value)) in apart {
        let dot = if header.is_empty() { "" } else { "." };
        let (header, keys) = (
            format!("{header}{dot}{}", ValueTable::toml_key(key)),
            keys.and_then(|it| it.child(key)),
        );
        value.as_table().into_iter().for_each(|inner| write_table(lines, inner, keys, &header));
    }
}

fn write_named_axis(lines: &mut Vec<String>, axis: &NamedAxis) {
    lines.push(format!("\n[axes.{}]", ValueTable::toml_key(&axis.name)));
    for (label, values) in &axis.choices {
        let values = values.iter().map(|(path, value)| (path.to_string().into(), value.clone()));
        lines.push(Value::Table(values.collect()).assigned_to(label));
    }
}

/// Some values as an axis or an unknown takes them.
pub(super) fn axis_values(values: &[&Value]) -> String {
    as_range(values).unwrap_or_else(|| as_list(values))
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
