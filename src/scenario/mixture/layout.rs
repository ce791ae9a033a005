//! One list of metrics for battles that each have their own.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Case;
use crate::metric::Metric;

/// The metrics of any of the cases, in the order that a battle with them all would have. Each case
/// is told where its own stand.
pub(super) fn unite(cases: &mut [Case]) -> Arc<[Metric]> {
    let mut seen = HashSet::new();
    let mut lists: Vec<_> = cases.iter().map(|case| case.metrics.clone()).collect();
    lists.retain(|list| seen.insert(list.clone()));
    let all = union(&lists);
    let index: HashMap<_, _> = all.iter().zip(0..).collect();
    let lay_out = |own: &Arc<[Metric]>| {
        let rows: Arc<[usize]> = own.iter().map(|metric| index[metric]).collect();
        let is_certain = |metric: &Metric| {
            metric.untouched().as_ref() == Some(metric)
                && !own.iter().any(|row| row.counts_the_same(metric))
        };
        let certain: Arc<[usize]> = (0..all.len()).filter(|&row| is_certain(&all[row])).collect();
        (own.clone(), (rows, certain))
    };
    let layouts: HashMap<_, _> = lists.iter().map(lay_out).collect();
    for case in cases {
        // Cases with the same metrics share one list of them.
        let (metrics, (rows, certain)) =
            layouts.get_key_value(&case.metrics).expect("it was listed");
        (case.metrics, case.rows, case.certain_rows) =
            (metrics.clone(), rows.clone(), certain.clone());
    }
    all.into()
}

/// The rows of one count stay together, and rise. A run of new rows goes before the next known one.
fn union(lists: &[Arc<[Metric]>]) -> Vec<Metric> {
    let is_same = |a: &Metric, b: &Metric| a == b || a.count().is_some() && a.counts_the_same(b);
    let mut families: Vec<Vec<Metric>> = Vec::new();
    for list in lists {
        let mut new = Vec::new();
        for family in list.chunk_by(is_same) {
            let Some(at) = families.iter().position(|known| is_same(&known[0], &family[0])) else {
                new.push(family.to_vec());
                continue;
            };
            families[at].extend_from_slice(family);
            families[at].sort();
            families[at].dedup();
            families.splice(at..at, new.drain(..));
        }
        families.append(&mut new);
    }
    families.concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_stay_in_order_and_a_battles_rows_before_a_wars() {
        let list =
            |names: &str| names.split(' ').map(|name| Metric::parse(name).unwrap()).collect();
        let lists = [
            list("draw margin.0 margin.4 attacker.npc.Ann.dead war.undecided war.length.1"),
            list("draw margin.-1 margin.2 attacker.npc.Bo.dead war.undecided war.length.2"),
        ];
        let names: Vec<_> = union(&lists).iter().map(Metric::to_string).collect();
        assert_eq!(
            names.join(" "),
            "draw margin.-1 margin.0 margin.2 margin.4 attacker.npc.Ann.dead attacker.npc.Bo.dead \
             war.undecided war.length.1 war.length.2"
        );
    }
}
