//! Changing a list's items, so that each comment stays with the item that it is about.
//!
//! To `toml_edit`, the comment after an item's comma is part of the next item.

use toml_edit::{Array, RawString, Value};

/// An item with the space and comments around it.
#[derive(Clone)]
struct Row {
    /// From the end of the line before, or from the comma before if that is on the same line.
    above: String,
    value: Value,
    /// The rest of its line.
    beside: String,
}

pub(super) fn has_many_lines(list: &Array) -> bool {
    gaps(list).iter().any(|gap| gap.contains('\n'))
}

/// Gives `list` these items. One that it has already keeps its lines, as does one that is renamed.
pub(super) fn refill(list: &mut Array, items: &Array) {
    let indent = gaps(list).into_iter().find_map(|gap| Some(gap[gap.rfind('\n')?..].to_owned()));
    change_rows(list, |rows| {
        let mut rows: Vec<_> = rows.into_iter().map(Some).collect();
        let mut take =
            |item| rows.iter_mut().find_map(|row| row.take_if(|row| is_same(&row.value, item)));
        let kept: Vec<_> = items.iter().map(&mut take).collect();
        let is_as_long = rows.len() == items.len();
        let row = |(index, (item, kept)): (usize, (&Value, Option<Row>))| {
            let renamed = || Some(Row { value: item.clone(), ..rows.get(index)?.clone()? });
            kept.or_else(|| renamed().filter(|_| is_as_long)).unwrap_or_else(|| Row {
                above: indent.clone().unwrap_or_default(),
                value: item.clone(),
                beside: String::new(),
            })
        };
        items.iter().zip(kept).enumerate().map(row).collect()
    });
}

pub(super) fn retain(list: &mut Array, keep: impl Fn(&Value) -> bool) {
    if !list.iter().all(&keep) {
        change_rows(list, |rows| rows.into_iter().filter(|row| keep(&row.value)).collect());
    }
}

fn change_rows(list: &mut Array, change: impl FnOnce(Vec<Row>) -> Vec<Row>) {
    let gaps = gaps(list);
    let gaps: Vec<_> = gaps.iter().map(|gap| gap.split_at(gap.find('\n').unwrap_or(0))).collect();
    let row = |(index, value): (usize, &Value)| Row {
        above: gaps[index].1.into(),
        value: value.clone(),
        beside: gaps[index + 1].0.into(),
    };
    let rows = change(list.iter().enumerate().map(row).collect());
    let (mut line_end, closing) = (gaps[0].0.to_owned(), gaps[list.len()].1);
    list.clear();
    for Row { above, value, beside } in rows {
        list.push_formatted(value.decorated(join(&line_end, &above), ""));
        line_end = beside;
    }
    list.set_trailing(join(&line_end, closing));
}

/// What stands before each item, and then before the closing bracket, without the commas.
fn gaps(list: &Array) -> Vec<String> {
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or("").to_owned();
    let befores = list.iter().map(|item| text(item.decor().prefix()));
    let befores = befores.chain([text(Some(list.trailing()))]);
    let afters = list.iter().map(|item| text(item.decor().suffix()));
    [String::new()].into_iter().chain(afters).zip(befores).map(|(a, b)| a + &b).collect()
}

/// A comment must end its line.
fn join(line_end: &str, next: &str) -> String {
    let needs_a_break = line_end.contains('#') && !next.starts_with('\n');
    format!("{line_end}{}{next}", if needs_a_break { "\n" } else { "" })
}

fn is_same(a: &Value, b: &Value) -> bool {
    let bare = |value: &Value| value.clone().decorated("", "").to_string();
    a.as_str().zip(b.as_str()).map_or_else(|| bare(a) == bare(b), |(a, b)| a == b)
}
