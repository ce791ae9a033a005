//! A change to try for each finding, found by trying changes until the finding goes away.

use super::finding::{Evidence, Finding, FindingKind, Remedy};
use super::probe::{Examiner, Probe};
use super::readings::{Switch, alternatives};
use crate::dice::Ability;
use crate::games::Edit;
use crate::metric::difference::ROUNDING;
use crate::metric::{Metric, Side};
use crate::setting::{Raw, Value};

/// The farthest that a number or an exponent is moved, either way.
const MOST_STEPS: i64 = 10;

/// The least change to the finding's key that clears it in the examiner's cell; or else another
/// reading that does; or else the change to its key that shrinks it most.
pub(super) fn find(examiner: Examiner, finding: &Finding) -> Option<Remedy> {
    let mut least: Option<(f64, Edit)> = None;
    for equals in candidates(examiner, finding) {
        let mut clearing = Vec::new();
        for edit in equals {
            let Ok(cell) = &examiner.cell.edited(std::slice::from_ref(&edit)) else { continue };
            let changed = Examiner { cell, ..examiner };
            let to_beat = least.as_ref().map_or(finding.size(), |&(size, _)| size);
            match size_left(changed, finding) {
                Some(0.0) => clearing.push((changed.cell.clone(), edit)),
                Some(size) if edit.path == finding.key && size < to_beat - ROUNDING => {
                    least = Some((size, edit))
                }
                _ => {}
            }
        }
        // Of several, the one that leaves the result of the battle most as it was.
        let results = Side::BOTH.map(Metric::Win);
        let upset = |cell| {
            let [was, is] =
                [examiner.cell, cell].map(|cell| examiner.evaluator.chances(cell, &results));
            let pairs = was.into_iter().flatten().zip(is.into_iter().flatten());
            let shifts = pairs.map(|(was, is)| was.probability() - is.probability());
            // What the wins gain together, draws lose.
            shifts.clone().map(f64::abs).sum::<f64>() + shifts.sum::<f64>().abs()
        };
        if let Some((_, edit)) = clearing.iter().min_by(|a, b| upset(&a.0).total_cmp(&upset(&b.0)))
        {
            return Some(Remedy { edit: edit.clone(), clears: true });
        }
    }
    least.map(|(_, edit)| Remedy { edit, clears: false })
}

/// Changes in sets of equal size, the smallest first.
fn candidates(examiner: Examiner, finding: &Finding) -> Vec<Vec<Edit>> {
    let (cell, path) = (examiner.cell, &finding.key);
    let set = |value| Edit { path: path.clone(), value: Some(value) };
    let steps = |value: &dyn Fn(i64) -> Option<Value>| -> Vec<Vec<Edit>> {
        let steps = (1..=MOST_STEPS).flat_map(|step| [step, -step]);
        steps.filter_map(value).map(|value| vec![set(value)]).collect()
    };
    let key = cell.keys().at(path).map(|key| key.for_lone_value());
    let mut sets = match (key, cell.get(path)) {
        (Some(key), Some(Value::Whole(held))) => {
            steps(&|step| key.read(&Raw::Text((held + step).to_string())).ok())
        }
        (Some(key), Some(Value::Ability(held))) => steps(&|step| {
            let exponent = u32::try_from(i64::from(held.exponent) + step).ok()?;
            let text = Ability { exponent, ..held }.to_string();
            key.read(&Raw::Text(text)).ok()
        }),
        (Some(key), Some(held)) => vec![alternatives(key, &held).into_iter().map(set).collect()],
        _ => Vec::new(),
    };
    let others = Switch::all(cell).into_iter().filter(|switch| switch.path != *path);
    sets.push(others.map(|switch| switch.edit()).collect());
    sets
}

/// The size of the same finding in another cell: 0 if it is gone, and `None` if it cannot be told.
fn size_left(examiner: Examiner, finding: &Finding) -> Option<f64> {
    let probes: Vec<_> =
        Probe::all(examiner.cell).filter(|probe| probe.topic() == finding.topic).collect();
    // A game drops a suspicion that its rules give no ground for. A modifier may only be renamed.
    if probes.is_empty() && matches!(finding.kind, FindingKind::Harmful | FindingKind::Idle) {
        return None;
    }
    let size = |evidence| match evidence {
        Evidence::Proves(left) | Evidence::Suggests(left)
            if left.identity() == finding.identity() =>
        {
            left.size()
        }
        _ => 0.0,
    };
    Some(probes.iter().flat_map(|probe| examiner.examine(probe)).map(size).fold(0.0, f64::max))
}
