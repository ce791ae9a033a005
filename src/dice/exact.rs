//! Exact distributions over counts: slices in which entry `n` is the chance of `n`.
//!
//! Only `+`, `-`, `*` and `/` are used, in a fixed order, so every processor gives the same bits.

use super::Die;

/// The chance that one roll's explosions are allowed to leave unfollowed. A battle has at most 82
/// rolls, which keeps the whole under 1e-15.
const UNFOLLOWED: f64 = 1e-17;

/// Adds `weight` times `source` to the front of `target`, as far as both reach.
pub(crate) fn add_scaled(target: &mut [f64], source: &[f64], weight: f64) {
    for (sum, chance) in target.iter_mut().zip(source) {
        *sum += weight * chance;
    }
}

/// The sum of the products of two rows of the same length.
pub(crate) fn dot(first: &[f64], second: &[f64]) -> f64 {
    // Four sums side by side do not wait for each other.
    let ((fours, rest), (other_fours, other_rest)) =
        (first.as_chunks::<4>(), second.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (four, other) in fours.iter().zip(other_fours) {
        (0..4).for_each(|index| sums[index] += four[index] * other[index]);
    }
    rest.iter().zip(other_rest).map(|(one, other)| one * other).chain(sums).sum()
}

/// The distribution of the sum of two independent counts, cut off after `length` entries.
pub(crate) fn sum_within(first: &[f64], second: &[f64], length: usize) -> Vec<f64> {
    let mut sum = vec![0.0; (first.len() + second.len() - 1).min(length)];
    for (count, &chance) in first.iter().enumerate().take(length) {
        if chance > 0.0 {
            add_scaled(&mut sum[count..], second, chance);
        }
    }
    sum
}

/// The distribution of the sum of two independent counts.
pub(crate) fn sum(first: &[f64], second: &[f64]) -> Vec<f64> {
    sum_within(first, second, usize::MAX)
}

/// Counts one more independent event of the given chance.
pub(crate) fn add_event(counts: &mut Vec<f64>, chance: f64) {
    counts.push(0.0);
    for count in (1..counts.len()).rev() {
        counts[count] = counts[count] * (1.0 - chance) + counts[count - 1] * chance;
    }
    counts[0] *= 1.0 - chance;
}

/// How many of some independent events happen.
pub(crate) fn events(chances: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut counts = vec![1.0];
    for chance in chances {
        add_event(&mut counts, chance);
    }
    counts
}

/// For each count from 0 to `most`, how many happen of so many events that have one chance.
pub(crate) fn binomials(most: usize, chance: f64) -> Vec<Vec<f64>> {
    let one_more = |counts: &Vec<f64>| {
        let mut counts = counts.clone();
        add_event(&mut counts, chance);
        Some(counts)
    };
    std::iter::successors(Some(vec![1.0]), one_more).take(most + 1).collect()
}

/// The share of a d6's faces that pass a test.
pub(crate) fn share_of_faces(test: impl Fn(u32) -> bool) -> f64 {
    (1..=6).filter(|&face| test(face)).count() as f64 / 6.0
}

/// The successes of `dice` dice, with explosions followed for `length` entries.
pub(crate) fn pool(die: Die, dice: u32, length: usize) -> Vec<f64> {
    let mut successes = vec![1.0];
    for _ in 0..dice {
        add_die(&mut successes, die, length);
    }
    successes
}

/// Rolls one more die into a pool's successes.
pub(crate) fn add_die(successes: &mut Vec<f64>, die: Die, length: usize) {
    if !die.open_ended {
        return add_event(successes, share_of_faces(|face| die.succeeds(face)));
    }
    let miss = share_of_faces(|face| !die.succeeds(face));
    let hit = share_of_faces(|face| die.succeeds(face) && !die.explodes(face));
    let again = share_of_faces(|face| die.explodes(face));
    successes.resize(length, 0.0);
    // A 6 is one success and then this same roll again, which is the entry just computed.
    let (mut without_below, mut with_below) = (0.0, 0.0);
    for chance in successes {
        let with = miss * *chance + hit * without_below + again * with_below;
        (without_below, with_below) = (*chance, with);
        *chance = with;
    }
}

/// How many dice the sixes among `dice` dice add, followed for `length` entries.
pub(crate) fn explosions(die: Die, dice: u32, length: usize) -> Vec<f64> {
    if !die.open_ended {
        return vec![1.0];
    }
    let none: f64 = (0..dice).map(|_| 5.0 / 6.0).product();
    let more = |&(sixes, chance): &(u32, f64)| {
        Some((sixes + 1, chance * f64::from(dice + sixes) / f64::from(6 * (sixes + 1))))
    };
    std::iter::successors(Some((0, none)), more).map(|(_, chance)| chance).take(length).collect()
}

/// How many sixes among `dice` open-ended dice must be followed to leave a negligible chance.
pub(crate) fn explosions_to_follow(dice: u32) -> usize {
    // The number of sixes is negative binomial. Once its terms fall by half or more at each step,
    // all that lies beyond a term is less than the term itself.
    let mut chance: f64 = (0..dice).map(|_| 5.0 / 6.0).product();
    let mut sixes = 0;
    loop {
        let step = f64::from(dice + sixes) / f64::from(6 * (sixes + 1));
        if step <= 0.5 && chance * step < UNFOLLOWED / 2.0 {
            return sixes as usize;
        }
        chance *= step;
        sixes += 1;
    }
}

/// Undoes rounding at the top of a set of chances that add up to 1, so that 1 means certain.
pub(crate) fn mark_certainty<'a>(chances: impl IntoIterator<Item = &'a mut f64>) {
    let mut possible: Vec<_> = chances.into_iter().filter(|chance| **chance > 0.0).collect();
    match &mut possible[..] {
        [only] if (**only - 1.0).abs() < 1e-12 => **only = 1.0,
        several => {
            for chance in several.iter_mut().filter(|chance| (1.0..1.0 + 1e-12).contains(**chance))
            {
                **chance = 1.0_f64.next_down();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Shade;

    #[test]
    fn black_dice_are_coins() {
        let die = Die { shade: Shade::Black, open_ended: false };
        assert_eq!(pool(die, 3, 0), [0.125, 0.375, 0.375, 0.125]);
    }

    #[test]
    fn open_ended_pools_keep_their_mass_and_mean() {
        for dice in [1, 2, 16, 216] {
            let die = Die { shade: Shade::Grey, open_ended: true };
            let successes = pool(die, dice, dice as usize + explosions_to_follow(dice) + 1);
            let mean: f64 = successes.iter().zip(0..).map(|(p, n)| p * f64::from(n)).sum();
            assert!((successes.iter().sum::<f64>() - 1.0).abs() < 1e-13);
            // Each die scores 2/3 and is rolled 6/5 times on average.
            assert!((mean - f64::from(dice) * 0.8).abs() < 1e-10);
        }
    }

    #[test]
    fn only_a_sure_thing_is_certain() {
        let (mut sure, mut likely) = ([0.0, 1.0 - 1e-16], [1e-40, 1.0]);
        mark_certainty(&mut sure);
        mark_certainty(&mut likely);
        assert_eq!(sure, [0.0, 1.0]);
        assert!(likely[1] < 1.0);
    }
}
