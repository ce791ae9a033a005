//! One metric as one or two controls vary: a line, or a heatmap.

use rayon::prelude::*;

use super::answer::{Answer, Offer, OfferedAction};
use super::book::Library;
use super::changes::{Assignment, edit_in_words};
use super::controls::ControlRange;
use super::edit::EditedBook;
use crate::analysis::{Report, Subject};
use crate::games::Edit;
use crate::metric::{Estimate, Metric, Side};
use crate::page::message::Refusal;
use crate::render::chart::{
    Chart, ChartAxis, Colour, Heatmap, Lines, Plot, Scale, Series, TargetLine,
};
use crate::render::percent::Percent;
use crate::render::table::{Column, Document, Table, TableCell};
use crate::render::{labels, method};
use crate::scenario::{Axis, Cell, Diagnostic, Rewrite, Scenario, parse_metric};
use crate::setting::{Problem, Value};
use crate::text::path::Path;

/// About how many values a control is given, if it is alone and if it is one of two.
const MOST_VALUES: [usize; 2] = [26, 13];
const TABLE: &str = "points";
const EVEN: f64 = 0.5;

/// One control, and the values that it is given.
struct Swept {
    path: Path,
    values: Vec<Value>,
}

/// One value of each control. If the battle cannot be so, it has no odds.
struct Point {
    edits: Vec<Edit>,
    chance: Option<Estimate>,
    /// The attacker's chance less the defender's, if the metric is a side's win.
    lead: f64,
}

pub(super) fn sweep(
    library: &Library,
    along: Vec<ControlRange>,
    metric: String,
) -> Result<Answer, Refusal> {
    let subject = library.subject_in_view()?;
    let Subject { scenario, evaluator, .. } = &subject;
    let (cell, metric) = (library.cell(scenario), parse_metric(&metric)?);
    let swept = read(scenario, &along)?;
    let wins = Side::BOTH.map(|side| metric.scope().win(side));
    let asked: Vec<_> = [metric.clone()]
        .into_iter()
        .chain(wins.into_iter().filter(|_| metric.winner().is_some()))
        .collect();
    let point = |edits: Vec<Edit>| {
        let chances =
            cell.edited(&edits).map(|cell| evaluator.chances(&cell, &asked)).unwrap_or_default();
        let chance = |index: usize| chances.get(index).copied().flatten();
        let lead = chance(1).zip(chance(2)).map_or(0.0, |(a, d)| a.probability() - d.probability());
        Point { edits, chance: chance(0), lead }
    };
    let edits = combinations(&cell, &swept);
    evaluator.progress().expect(edits.len());
    let points: Vec<_> = edits.into_par_iter().map(point).collect();
    library.work.spend(0)?;
    if points.iter().all(|point| point.chance.is_none()) {
        let none = || Problem::new("the battle has no such result at any of these values");
        let fault = cell.edited(&points[0].edits).err().unwrap_or_else(none);
        return Err(Refusal::for_form(&fault.into(), scenario.keys()));
    }

    let is_fixed = |axis: &Axis| swept.iter().all(|swept| axis.path() != Some(&swept.path));
    let place = labels::cell(scenario, &cell.indices, is_fixed).map(|place| format!(" ({place})"));
    let chart = Chart {
        title: labels::metric(scenario, &metric),
        subtitle: scenario.name() + &place.unwrap_or_default(),
        footnote: method::sentence(scenario, evaluator.engine_used()),
        plot: plot(scenario, &metric, &swept, &points),
    };
    let tables = vec![table(scenario, &metric, &swept, &points)];
    let summary = Document { tables, ..Document::default() };
    let offer = |(row, point): (usize, &Point)| {
        let words = point.edits.iter().map(|edit| edit_in_words(scenario.keys(), edit));
        let (changes, words) = (Assignment::all(&point.edits), Vec::from_iter(words).join("; "));
        point.chance.map(|_| Offer {
            table: TABLE.into(),
            row,
            action: OfferedAction::Visit { changes, words },
        })
    };
    let report = Report::new([summary.clone(), summary], [chart], subject.warnings());
    Ok(Answer::of(&report, points.iter().enumerate().filter_map(offer).collect()))
}

/// Makes the controls axes of the battle's own grid.
pub(super) fn keep(library: &Library, along: &[ControlRange]) -> Result<EditedBook, Refusal> {
    let (battle, scenario) = (library.battle()?, library.subject_in_view()?.scenario);
    let swept = read(&scenario, along)?;
    let mut text = Rewrite::new(&battle.text, scenario.keys())?;
    for Edit { path, value } in assumed(&library.cell(&scenario), &swept) {
        value.iter().for_each(|value| text.set(&path, &value.to_toml()));
    }
    for Swept { path, values } in swept {
        let values = Vec::from_iter(values.iter().map(Value::to_toml)).join(", ");
        let in_grid = ["grid".into()].into_iter().chain(path.steps().iter().cloned());
        text.set(&in_grid.collect(), &format!("[{values}]"));
    }
    let mut edited = EditedBook::of(library);
    edited.write(&battle.file, text.to_string());
    Ok(edited)
}

fn read(scenario: &Scenario, along: &[ControlRange]) -> Result<Vec<Swept>, Refusal> {
    let most = match along {
        [_] => MOST_VALUES[0],
        [first, second] if first.path != second.path => MOST_VALUES[1],
        _ => return Err(Problem::new("choose one control, or two different ones").into()),
    };
    let read = |range: &ControlRange| {
        let (path, key) = scenario.find_path(&range.path)?;
        match range.values(key, most).map_err(|problem| problem.at(path.clone()))? {
            values if values.is_empty() => Err(Problem::new("tick at least one value").at(path)),
            values => Ok(Swept { path, values }),
        }
    };
    let swept: Result<_, Problem> = along.iter().map(read).collect();
    swept.map_err(|problem| Refusal::for_form(&Diagnostic::from(problem), scenario.keys()))
}

/// What must be given as well, for the controls to mean anything, such as the enemy's troops.
fn assumed(cell: &Cell, swept: &[Swept]) -> Vec<Edit> {
    let needs = swept.iter().filter_map(|swept| cell.battle.breakpoints(&swept.path));
    let is_left = |edit: &Edit| swept.iter().all(|swept| swept.path != edit.path);
    needs.flat_map(|needs| needs.assumed).filter(is_left).collect()
}

/// The edits for each point, with the first control varying fastest.
fn combinations(cell: &Cell, swept: &[Swept]) -> Vec<Vec<Edit>> {
    let widen = |points: Vec<Vec<Edit>>, Swept { path, values }: &Swept| {
        let edits =
            values.iter().map(|value| Edit { path: path.clone(), value: Some(value.clone()) });
        let with = |edit: Edit| {
            points.iter().map(move |point| [&point[..], std::slice::from_ref(&edit)].concat())
        };
        edits.flat_map(with).collect()
    };
    let points = swept.iter().fold(vec![Vec::new()], widen);
    let assumed = assumed(cell, swept);
    points.into_iter().map(|edits| [edits, assumed.clone()].concat()).collect()
}

fn table(scenario: &Scenario, metric: &Metric, swept: &[Swept], points: &[Point]) -> Table {
    let control = |Swept { path, .. }: &Swept| {
        [Column::data_only(path.to_string()), Column::shown_only(scenario.keys().label_of(path))]
    };
    let odds =
        [Column::data_only("metric"), Column::new("probability", labels::metric(scenario, metric))];
    let columns =
        swept.iter().flat_map(control).chain(odds).chain(["low", "high"].map(Column::data_only));
    let mut table = Table::new(TABLE, "Every point", columns);
    for Point { edits, chance, .. } in points {
        let value = |Edit { path, value }: &Edit| {
            let both = |value: &Value| [value.to_string(), labels::setting(scenario, path, value)];
            value.as_ref().map(both).unwrap_or_default().map(TableCell::from)
        };
        let mut row = Vec::from_iter(edits[..swept.len()].iter().flat_map(value));
        row.push(metric.to_string().into());
        row.push(
            chance
                .map_or(TableCell::Absent("does not apply".into()), |it| Percent::from(it).into()),
        );
        row.extend(
            chance.iter().flat_map(|it| <[f64; 2]>::from(it.interval())).map(TableCell::in_full),
        );
        table.push(row);
    }
    table
}

fn plot(scenario: &Scenario, metric: &Metric, swept: &[Swept], points: &[Point]) -> Plot {
    let axis = |Swept { path, values }: &Swept| {
        let name = scenario.keys().label_of(path);
        match values.iter().map(Value::as_number).collect::<Option<Vec<_>>>() {
            Some(numbers) => ChartAxis::numbers(name, numbers),
            None => ChartAxis::categories(
                name,
                values.iter().map(|it| labels::setting(scenario, path, it)),
            ),
        }
    };
    let (x, name) = (axis(&swept[0]), labels::metric(scenario, metric));
    let values: Vec<_> = points.iter().map(|point| point.chance.map(Into::into)).collect();
    if let Some(second) = swept.get(1) {
        let scale = match metric.winner() {
            Some(_) => Scale::Favour(points.iter().map(|point| point.lead).collect()),
            None => Scale::Chance(name),
        };
        return Plot::Heatmap(Heatmap { x, y: axis(second), scale, values });
    }
    let colour = match metric.side() {
        Some(Side::Attacker) => Colour::ATTACKER,
        Some(Side::Defender) => Colour::DEFENDER,
        None => Colour::category(2),
    };
    // The line would flatten a chance that is always far below it.
    let comes_near =
        points.iter().filter_map(|point| point.chance).any(|it| it.probability() > EVEN / 2.0);
    let even = TargetLine { value: EVEN, label: "Even odds".into(), crossings: Vec::new() };
    Plot::Lines(Lines {
        x,
        y_name: "Chance".into(),
        legend_title: String::new(),
        series: vec![Series::new("", colour, values)],
        steps: false,
        target: (comes_near || metric.winner().is_some()).then_some(even),
    })
}
