//! One cell's odds given a result: a row for every metric that goes with it.

use super::Question;
use crate::commands::common::answer::Excel;
use crate::commands::common::options::FormatArg;
use crate::commands::common::{Failure, console, meter};
use crate::metric::{Estimate, Metric};
use crate::render::outlook::Timeline;
use crate::render::percent::Percent;
use crate::render::table::figures::odds_cells;
use crate::render::table::{Column, Document, Table};
use crate::render::{labels, method, warnings};
use crate::setting::Problem;

pub(super) fn print(
    Question { scenario, evaluator, .. }: &Question,
    result: &Metric,
    format: FormatArg,
    excel: Excel,
) -> Result<(), Failure> {
    let cell = scenario.cell(0);
    evaluator.progress().expect(2);
    let (chance, rows) = meter::show(evaluator.progress(), || {
        (evaluator.chance(&cell, result), evaluator.rows_given_result(&cell, result))
    });
    let Some(chance) = chance.filter(|chance| chance.probability() > 0.0) else {
        let problem = Problem::new(format!("{result} never happened, so no odds can be given it"));
        return Err(problem.help("leave out --given to see what does happen").into());
    };
    let columns = [
        Column::data_only("metric"),
        Column::shown_only("Result"),
        Column::new("probability", "Chance"),
        Column::data_only("low"),
        Column::data_only("high"),
    ];
    let mut table = Table::new("metrics", "", columns);
    let rows = || rows.iter().map(|(metric, chance)| (metric, *chance));
    let timeline = Timeline::of(rows());
    // People have these in the timeline.
    let is_in_timeline = |metric: &Metric| {
        !timeline.is_empty()
            && (metric.battle().is_some() || matches!(metric, Metric::WarWinIn(..)))
    };
    let is_listed = |&(metric, chance): &(&Metric, Estimate)| {
        format == FormatArg::Csv || chance.probability() > 0.0 && !is_in_timeline(metric)
    };
    for (metric, chance) in rows().filter(is_listed) {
        let names = [metric.to_string().into(), labels::metric(scenario, metric).into()];
        table.push(names.into_iter().chain(odds_cells(Some(chance))));
    }
    let document = Document {
        title: scenario.name(),
        warnings: warnings::of(scenario),
        paragraphs: vec![format!("Given that {} ({}).", result.in_words(), Percent::from(chance))],
        tables: vec![table, timeline.table()],
        notes: vec![method::sentence(scenario, evaluator.engine_used())],
    };
    console::print_data(|out| {
        if format == FormatArg::Csv {
            out.write_all(excel.mark().as_bytes())?;
        }
        document.write(format.into(), out)
    })
}
