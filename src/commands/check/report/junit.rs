//! A check as JUnit XML: a suite for each file, and a test case for each expectation.

use super::{CheckReport, CheckedFile, bounds, faults, omissions, title};
use crate::commands::check::checklist::{Reading, Standing};
use crate::commands::check::verdict::Verdict;
use crate::render::percent::Percent;
use crate::text::escape::xml;
use crate::text::words::grouped;

/// The suite of the files that could not be checked.
const ERRORS: &str = "not checked";

/// Some test cases, and how many of them ended in each way.
#[derive(Default)]
struct Suite {
    cases: Vec<String>,
    failures: usize,
    errors: usize,
    skipped: usize,
}

impl CheckReport {
    pub(crate) fn junit(&self) -> String {
        let mut suites: Vec<_> = self.files.iter().map(|file| (&*file.file, suite(file))).collect();
        if !self.errors.is_empty() {
            let cases = self.errors.iter().map(|error| error_case(error)).collect();
            suites.push((ERRORS, Suite { cases, errors: self.errors.len(), ..Suite::default() }));
        }
        let tests: usize = suites.iter().map(|(_, suite)| suite.cases.len()).sum();
        let (failures, errors) = (self.unmet(), self.errors.len());
        let mut lines = vec![
            r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned(),
            format!(
                r#"<testsuites name="warodds check" tests="{tests}" failures="{failures}" errors="{errors}">"#
            ),
        ];
        for (name, Suite { cases, failures, errors, skipped }) in suites {
            let (name, tests) = (xml(name), cases.len());
            lines.push(format!(
                r#"  <testsuite name="{name}" tests="{tests}" failures="{failures}" errors="{errors}" skipped="{skipped}">"#
            ));
            lines.extend(cases);
            lines.push("  </testsuite>".into());
        }
        lines.push("</testsuites>\n".into());
        lines.join("\n")
    }
}

fn suite(file: &CheckedFile) -> Suite {
    if file.standings.is_empty() {
        let skipped = r#"<skipped message="the file has no [[expect]]"/>"#;
        let cases = vec![case(&file.file, "expectations", Some(skipped.into()))];
        return Suite { cases, skipped: 1, ..Suite::default() };
    }
    let mut suite = Suite::default();
    // Numbered, because readers of JUnit merge test cases that have one name.
    for (number, standing) in (1..).zip(&file.standings) {
        let expectation = &standing.expectation;
        let name = format!("{number}. {}: {}", title(expectation), bounds(expectation));
        let failure = failure(file, standing);
        suite.failures += usize::from(failure.is_some());
        suite.cases.push(case(&file.file, &name, failure));
    }
    suite
}

fn failure(file: &CheckedFile, standing: &Standing) -> Option<String> {
    let expectation = &standing.expectation;
    let line = |reading: &Reading| {
        let (metric, value) = (&expectation.metric, Percent::from(reading.estimate));
        let place = file.scenario.describe(reading.cell).map(|cell| format!(" at {cell}"));
        let basis = match (reading.estimate.battles(), reading.verdict) {
            (None, _) => format!("exactly {}", value.value),
            (Some(battles), Verdict::Undecided) => {
                format!("undecided after {} battles", grouped(battles))
            }
            (Some(battles), _) => format!("from {} battles", grouped(battles)),
        };
        let (place, bounds) = (place.unwrap_or_default(), bounds(expectation));
        format!("{metric} is {value} ({basis}){place}; expected {bounds}")
    };
    let message = line(faults(standing).next()?);
    let lines = faults(standing).map(line).chain(omissions(standing));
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
    let start = format!(r#"    <testcase classname="{}" name="{}""#, xml(class), xml(name));
    match ending {
        Some(ending) => format!("{start}>\n      {ending}\n    </testcase>"),
        None => format!("{start}/>"),
    }
}
