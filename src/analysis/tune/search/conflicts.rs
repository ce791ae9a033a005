//! Which targets pull against each other.

use std::collections::BTreeSet;

/// Sets of targets that no edition met together, from which none can be left out. `met` has, for
/// each edition, whether it met each target. No target is in two sets.
pub(super) fn among(met: &BTreeSet<Vec<bool>>, targets: usize) -> Vec<Vec<usize>> {
    let were_met = |set: &[usize]| met.iter().any(|met| set.iter().all(|&target| met[target]));
    let (mut rest, never_met): (Vec<_>, Vec<_>) = (0..targets).partition(|&one| were_met(&[one]));
    let mut conflicts: Vec<_> = never_met.into_iter().map(|target| vec![target]).collect();
    while !rest.is_empty() && !were_met(&rest) {
        let mut conflict = rest.clone();
        for target in rest.iter().rev() {
            let others: Vec<_> = conflict.iter().copied().filter(|one| one != target).collect();
            if !were_met(&others) {
                conflict = others;
            }
        }
        rest.retain(|target| !conflict.contains(target));
        conflicts.push(conflict);
    }
    conflicts
}
