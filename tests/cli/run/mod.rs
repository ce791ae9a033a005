//! `warodds run`.

mod answers;
mod batches;
mod charts;
mod failures;
mod files;
mod hostile_text;
mod report;
mod reproducibility;
mod users_files;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::duel::DUEL;
use crate::launcher::Desk;

/// Options for a test that is about neither the dice nor the charts.
const QUICK: [&str; 2] = ["--exact", "--no-charts"];

/// A desk with `duel.toml` on it: the [`DUEL`] with an NPC on each side, and then `more`.
fn duel(more: &str) -> Desk {
    let npcs = "attacker.npcs = ['Ser Aldric']\ndefender.npcs = ['Lady Maren']\n";
    let desk = Desk::new();
    desk.write("duel.toml", format!("{DUEL}{npcs}{more}"));
    desk
}

fn arguments<'a>(scenario: &'a str, options: &[&'a str]) -> Vec<&'a str> {
    [&["run", scenario], options].concat()
}

/// A row of a CSV file, by heading.
pub(crate) type Row = BTreeMap<String, String>;

pub(crate) fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn number(row: &Row, heading: &str) -> f64 {
    row[heading].parse().unwrap()
}

fn column(rows: &[Row], heading: &str) -> Vec<f64> {
    rows.iter().map(|row| number(row, heading)).collect()
}

/// Every file below a folder, hidden ones too, by its `/`-separated name.
fn snapshot(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            let inner = snapshot(&entry.path()).into_iter();
            files.extend(inner.map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)));
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

/// Names the files that differ, rather than printing their bytes.
#[track_caller]
fn assert_same_files(a: &BTreeMap<String, Vec<u8>>, b: &BTreeMap<String, Vec<u8>>) {
    let differing: Vec<_> = a.keys().chain(b.keys()).filter(|&n| a.get(n) != b.get(n)).collect();
    assert!(differing.is_empty(), "{differing:?}");
}
