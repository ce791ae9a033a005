//! A pool's successes at each point where its general may stop spending.
//!
//! What a general would spend next depends only on their own dice. The enemy decides only how far
//! along that course they go, so a pool can be worked out alone.

use std::collections::BTreeMap;

use super::choices::Choices;
use crate::dice::exact::{self, add_scaled, share_of_faces};
use crate::dice::{Die, Shade};
use crate::games::clash::rules::artha::{Artha, Pool, Showing};

/// How a pool came to its successes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Course {
    pub(super) spent: Artha,
    /// What it had before each spending, the latest first.
    pub(super) earlier: [Option<u32>; 2],
    /// The most that it could come to, if a reroll could be hopeless.
    pub(super) ceiling: Option<u32>,
    /// Whether nothing more can be spent.
    pub(super) is_last: bool,
}

/// For each course, the chance of each number of successes, were the general behind at every look.
pub(super) type Courses = BTreeMap<Course, Vec<f64>>;

/// Rolls `dice` into `pool`, and follows all that can be spent on it, up to `length` successes.
pub(super) fn courses(
    pool: Pool,
    dice: u32,
    shade: Shade,
    length: usize,
    choices: &Choices,
) -> Courses {
    let (keep_both, Showing { successes, failures, .. }) =
        (choices.needs_both_earlier(), pool.showing);
    let ceiling =
        (choices.keeps_hopeless && pool.has_a_ceiling()).then_some(successes + failures + dice);
    let (mut courses, mut thrown) = (Courses::new(), BTreeMap::new());
    let mut waiting = vec![(Course { ceiling, ..Course::default() }, pool, dice, 1.0)];
    while !waiting.is_empty() {
        // The successes are the index in each row, and are 0 in its key.
        let mut landed: BTreeMap<(Course, Pool), Vec<f64>> = BTreeMap::new();
        for (course, mut pool, dice, chance) in waiting.drain(..) {
            let so_far = std::mem::take(&mut pool.showing.successes) as usize;
            let kind = Pool { showing: Showing::default(), ..pool };
            for (faces, successes) in
                thrown.entry((kind, dice)).or_insert_with(|| throw(kind, dice, shade, length))
            {
                let mut pool = pool;
                pool.add(*faces);
                let row = landed.entry((course, pool)).or_insert_with(|| vec![0.0; length]);
                add_scaled(&mut row[so_far..], successes, chance);
            }
        }
        for ((course, mut pool), row) in landed {
            let spend = pool.next_spend();
            let stop = Course { is_last: spend.is_none(), ..course };
            add_scaled(courses.entry(stop).or_insert_with(|| vec![0.0; length]), &row, 1.0);
            let Some(spend) = spend else { continue };
            let (dice, spent) = (pool.spend(spend), course.spent.plus(spend.into()));
            for (successes, chance) in (0..).zip(row).filter(|&(_, chance)| chance > 0.0) {
                let earlier = [Some(successes), course.earlier[0].filter(|_| keep_both)];
                pool.showing.successes = successes;
                waiting.push((
                    Course { spent, earlier, ceiling, is_last: false },
                    pool,
                    dice,
                    chance,
                ));
            }
        }
    }
    courses
}

/// The chances of some dice's successes, for each count of failures and of sixes. A count that
/// nothing more can be spent on is left at 0.
fn throw(pool: Pool, dice: u32, shade: Shade, length: usize) -> Vec<(Showing, Vec<f64>)> {
    let die = Die { shade, open_ended: pool.open_ended };
    if !pool.faces_matter() {
        return vec![(Showing::default(), exact::pool(die, dice, length))];
    }
    let share = |test: fn(Die, u32) -> bool| share_of_faces(|face| test(die, face));
    let binomial = |dice: u32, chance| exact::events((0..dice).map(|_| chance));
    // Each die ends on a face that does not explode, whatever sixes came before it.
    let ends = share(|die, face| !die.explodes(face));
    let fails = share(|die, face| !die.succeeds(face)) / ends;
    let explosions = exact::explosions(die, dice, length);
    let mut rows: BTreeMap<Showing, Vec<f64>> = BTreeMap::new();
    for (failures, chance) in (0..).zip(binomial(dice, fails)) {
        let hits = dice - failures;
        let counted = if pool.may_spend_fate { hits } else { 0 };
        for (sixes, share) in
            (0..).zip(binomial(counted, share(|_, face| face == 6) / share(Die::succeeds)))
        {
            let faces = Showing {
                successes: 0,
                failures: if pool.may_reroll { failures } else { 0 },
                sixes,
            };
            let row = rows.entry(faces).or_insert_with(|| vec![0.0; length]);
            add_scaled(
                row.get_mut(hits as usize..).unwrap_or_default(),
                &explosions,
                chance * share,
            );
        }
    }
    rows.into_iter().collect()
}
