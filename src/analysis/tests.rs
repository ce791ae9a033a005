//! What every analysis promises a front end: progress, stopping, and answers that can be applied.

use std::sync::{Arc, Mutex};

use super::*;
use crate::engine::{Budget, Progress};
use crate::scenario::{Diagnostic, Loader};

const EVEN: &str = r#"
    system = "clash"
    attacker.general = { strategy = "B4", will = 4 }
    defender.general = { strategy = "B4", will = 4 }
    expect = [{ metric = "attacker.win", min = 0.45, max = 0.55 }, { metric = "draw", max = 0.5 }]
"#;

fn subject(more: &str) -> Subject {
    Subject::new(Loader::new().parse("even", format!("{EVEN}{more}")).unwrap())
}

/// What `analyse` gives on one thread, if it is cancelled once so many `tasks` are done.
fn stopped_after(
    tasks: f64,
    mut subject: Subject,
    analyse: impl FnOnce(Subject) -> Result<Report, Diagnostic> + Send,
) -> Result<Report, Diagnostic> {
    let budget = Arc::new(Budget::unlimited());
    subject.evaluator = subject.evaluator.with_budget(budget.clone()).with_progress(
        Progress::with_listener(move |done, _| {
            if done >= tasks {
                budget.cancel();
            }
        }),
    );
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| analyse(subject))
}

#[test]
fn a_stopped_analysis_gives_some_of_the_whole_answers_rows_and_no_others() {
    type Analyse = fn(Subject) -> Result<Report, Diagnostic>;
    let analyses: [(f64, Analyse); 4] = [
        (9.0, |one| impact(&one, None, true)),
        (25.0, |one| solve(&one, "attacker.general.strategy", None, 0.5)),
        (6.0, |one| check(&[one.clone(), one], None)),
        (5.0, |one| {
            let coin = subject(&format!("rules.tie = 'coin'\n{GRID}")).scenario;
            compare(&[[one.clone(), Subject { scenario: coin, ..one }]], &Terms::default())
        }),
    ];
    const GRID: &str = "grid.'defender.dragons' = [0, 1, 2, 3]";
    for (tasks, analyse) in analyses {
        let whole = analyse(subject(GRID)).unwrap();
        let part = stopped_after(tasks, subject(GRID), analyse).unwrap();
        assert!(part.is_partial && !whole.is_partial);
        let [part, whole] = [part, whole].map(|report| report.to_text(Format::Csv));
        assert!((2..whole.lines().count()).contains(&part.lines().count()), "{part}");
        assert!(part.lines().all(|row| whole.contains(row)), "{part}");
        assert!(stopped_after(0.0, subject(GRID), analyse).is_err());
    }
}

#[test]
fn a_stopped_review_claims_only_what_it_has_proved() {
    let report = stopped_after(30.0, subject(""), |one| review(&one, false)).unwrap();
    let text = report.to_text(Format::Text);
    assert!(report.is_partial && text.contains("wins 32.19%"), "{text}");
    assert!(!["cannot occur", "No one change", "move nothing"].iter().any(|it| text.contains(it)));
}

#[test]
fn orders_have_no_partial_answer() {
    let both = subject("grid = { 'attacker.dragons' = [0, 1], 'defender.dragons' = [0, 1] }");
    assert!(orders(&both).is_ok());
    assert!(stopped_after(3.0, both, |one| orders(&one)).is_err());
}

#[test]
fn each_remedy_is_that_of_its_row() {
    let report = review(&subject(""), false).unwrap();
    assert!(report.remedies.len() > 5);
    for Remedy { table, row, edits } in &report.remedies {
        let mut views = report.summary.tables.iter().map(|one| serde_json::json!(one.view()));
        let cells = views.find(|view| view["key"] == *table).unwrap()["rows"][row].clone();
        let mut texts = cells.as_array().unwrap().iter().filter_map(|cell| cell[0].as_str());
        assert!(texts.any(|text| text.starts_with(&edits[0].to_string())), "{cells}");
    }
}

#[test]
fn tune_tells_its_best_so_far_and_keeps_it_when_stopped() {
    let vary = ["rules.tie=coin,attacker", "rules.damage_bonus=0..9"].map(String::from);
    let heard = Mutex::new(Vec::new());
    let report = stopped_after(f64::INFINITY, subject(""), |mut one| {
        let budget = Arc::new(Budget::unlimited());
        one.evaluator = one.evaluator.with_budget(budget.clone());
        let on_best = &|best: &BestSoFar| {
            heard.lock().unwrap().push(best.clone());
            budget.cancel();
        };
        tune(&[one], &Tuning { on_best, ..Tuning::of(&vary) })
    });
    let (report, heard) = (report.unwrap(), heard.into_inner().unwrap());
    let [BestSoFar { changes, edition, met: 2, targets: 2 }] = &heard[..] else {
        panic!("{heard:?}")
    };
    assert_eq!(report::listed(changes), r#"rules.tie = "coin""#);
    assert!(report.is_partial && report.passed);
    for edition in [edition, report.edition().unwrap()] {
        let tuned = Loader::new().rules_text("tuned", edition).parse("even", EVEN).unwrap();
        assert!(check(&[Subject::new(tuned)], None).unwrap().passed);
    }
}

#[test]
fn a_glance_shows_the_values_near_the_present_one_or_where_the_odds_step() {
    let cell = subject("attacker.bonus_dice = 2").scenario.cell(0);
    let glance = |path| {
        let path = crate::text::path::Path::parse(path).unwrap();
        let domain = Domain::new(&cell, &path, cell.keys().at(&path).unwrap()).unwrap();
        domain.glance().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(glance("attacker.bonus_dice"), "-3 -2 -1 0 1 2 3 4 5 6 7");
    assert_eq!(glance("attacker.troops"), "499 500 501 999 1000 1001 1999 2000 2001");
}
