//! Which targets pull against each other.

use std::collections::BTreeSet;

/// Sets of targets that no edition met together, from which none can be left out. `met` has, for
/// each edition, whether it met each target. No target is in two sets, and earlier ones are preferred.
pub(super) fn among(met: &BTreeSet<Vec<bool>>, targets: usize) -> Vec<Vec<usize>> {
    // A target is open while some edition meets it and it is in no conflict.
    let mut is_open: Vec<_> = (0..targets).map(|one| met.iter().any(|met| met[one])).collect();
    let mut conflicts: Vec<_> =
        (0..targets).filter(|&one| !is_open[one]).map(|one| vec![one]).collect();
    // Each edition with the first open target that it misses, which only ever moves on.
    let mut editions: Vec<_> = met.iter().map(|met| (met, 0)).collect();
    while !editions.is_empty() {
        for (met, first_miss) in &mut editions {
            match (*first_miss..targets).find(|&one| is_open[one] && !met[one]) {
                Some(one) => *first_miss = one,
                None => return conflicts,
            }
        }
        // The edition that gets farthest shows a target that the conflict cannot do without.
        let (mut conflict, mut unrefuted) = (Vec::new(), editions.clone());
        while let Some(target) = unrefuted.iter().map(|&(_, first_miss)| first_miss).max() {
            unrefuted.retain(|(met, _)| met[target]);
            is_open[target] = false;
            conflict.push(target);
        }
        conflict.reverse();
        conflicts.push(conflict);
    }
    conflicts
}
