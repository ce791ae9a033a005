//! A check as JUnit XML: a suite for each file, and a test case for each target.
//!
//! Some readers require `time`. It is always 0, so that the same check gives the same bytes.

use crate::analysis::check::{Check, Checked, omissions};
use crate::engine::targets::{Judged, Standing, Verdict};
use crate::render::target::{bounds, place, title, value};
use crate::store::{FileKind, Ownership};
use crate::text::escape::xml;
use crate::text::words::grouped;

/// How the report's root element begins, and no other program's does.
const MARK: &str = r#"<testsuites name="warodds check""#;

pub(super) const KIND: FileKind = FileKind {
    name: "a JUnit report that warodds wrote",
    ownership: |file| {
        let root = file.text.lines().find(|line| !line.starts_with("<?xml"));
        Ownership::replaceable_if(root.is_some_and(|root| root.starts_with(MARK)))
    },
};

/// The suite of the files that could not be checked.
const ERRORS: &str = "not checked";

/// Some test cases, and how many of them ended in each way.
#[derive(Default)]
struct Suite {
    cases: Vec<String>,
    warnings: Vec<String>,
    failures: usize,
    errors: usize,
    skipped: usize,
}

pub(super) fn junit(check: &Check) -> String {
    let mut suites: Vec<_> =
        check.files.iter().map(|file| (&*file.subject.file, suite(file))).collect();
    if !check.errors.is_empty() {
        let cases = check.errors.iter().map(|error| error_case(error)).collect();
        suites.push((ERRORS, Suite { cases, errors: check.errors.len(), ..Suite::default() }));
    }
    let tests: usize = suites.iter().map(|(_, suite)| suite.cases.len()).sum();
    let (failures, errors) = (check.unmet(), check.errors.len());
    let mut lines = vec![
        r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned(),
        format!(r#"{MARK} tests="{tests}" failures="{failures}" errors="{errors}" time="0">"#),
    ];
    for (name, Suite { cases, warnings, failures, errors, skipped }) in suites {
        let (name, tests) = (xml(name), cases.len());
        lines.push(format!(
                r#"  <testsuite name="{name}" tests="{tests}" failures="{failures}" errors="{errors}" skipped="{skipped}" time="0">"#
            ));
        lines.extend(cases);
        if !warnings.is_empty() {
            let warnings: Vec<_> =
                warnings.iter().map(|line| xml(&format!("warning: {line}")).to_string()).collect();
            lines.push(format!("    <system-err>{}</system-err>", warnings.join("\n")));
        }
        lines.push("  </testsuite>".into());
    }
    lines.push("</testsuites>\n".into());
    lines.join("\n")
}

fn suite(file: &Checked) -> Suite {
    let (class, warnings) = (class_name(&file.subject.file), file.subject.warnings().collect());
    if file.standings.is_empty() {
        let skipped = r#"<skipped message="the file has no [[expect]]"/>"#;
        let cases = vec![case(&class, "expectations", Some(skipped.into()))];
        return Suite { cases, warnings, skipped: 1, ..Suite::default() };
    }
    let mut suite = Suite { warnings, ..Suite::default() };
    // Numbered, because readers of JUnit merge test cases that have one name.
    for (number, standing) in (1..).zip(&file.standings) {
        let expectation = &standing.expectation;
        let name = format!("{number}. {}: {}", title(expectation), bounds(expectation));
        let failure = failure(file, standing);
        suite.failures += usize::from(failure.is_some());
        suite.cases.push(case(&class, &name, failure));
    }
    suite
}

/// Viewers take a class name for a Java one, and show only what follows its last dot.
fn class_name(file: &str) -> String {
    let stem = file.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("toml"));
    let stem = stem.map_or(file, |(stem, _)| stem);
    let parts = stem.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
    parts.map(|part| part.replace('.', "_")).collect::<Vec<_>>().join(".")
}

fn failure(file: &Checked, standing: &Standing) -> Option<String> {
    let expectation = &standing.expectation;
    let mut unnamed = expectation.clone();
    (unnamed.name, unnamed.conditions) = (None, Vec::new());
    let subject = title(&unnamed);
    let line = |&Judged { cell, measurement, verdict, .. }: &Judged| {
        let basis = match (measurement.battles.map(grouped), verdict) {
            (None, _) => format!("exactly {}", measurement.value),
            (Some(battles), Verdict::Undecided) => format!("undecided after {battles} battles"),
            (Some(battles), _) => format!("from {battles} battles"),
        };
        let place = place(&file.subject.scenario, standing, cell);
        let at = if place.is_empty() { "" } else { " at " };
        let (value, bounds) = (value(expectation, measurement), bounds(expectation));
        format!("{subject} is {value} ({basis}){at}{place}; expected {bounds}")
    };
    let message = line(standing.faults().next()?);
    let lines = standing.faults().map(line).chain(omissions(standing));
    Some(element("failure", &standing.verdict().to_string(), &message, lines))
}

fn error_case(error: &str) -> String {
    let message = error.lines().next().unwrap_or_default();
    let error = element("error", "bad input", message, error.lines().map(String::from));
    case(ERRORS, message, Some(error))
}

fn element(tag: &str, kind: &str, message: &str, lines: impl Iterator<Item = String>) -> String {
    let body = lines.map(|line| xml(&line)).collect::<Vec<_>>().join("\n");
    format!(r#"<{tag} type="{kind}" message="{}">{body}</{tag}>"#, xml(message))
}

fn case(class: &str, name: &str, ending: Option<String>) -> String {
    let start =
        format!(r#"    <testcase classname="{}" name="{}" time="0""#, xml(class), xml(name));
    match ending {
        Some(ending) => format!("{start}>\n      {ending}\n    </testcase>"),
        None => format!("{start}/>"),
    }
}
