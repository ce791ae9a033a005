//! An opposed roll of black dice, die by die, in which both generals may spend Artha.

use super::Random;
use super::clash::d6;

/// Fate points and rerolls.
#[derive(Clone, Copy, Default)]
pub(crate) struct Artha {
    pub(crate) fate: u32,
    pub(crate) rerolls: u32,
}

#[derive(Default)]
struct Pool {
    successes: u32,
    failures: u32,
    sixes: u32,
    open_ended: bool,
    rerolled: bool,
}

impl Pool {
    #[inline(always)]
    fn roll(&mut self, random: &mut Random, mut dice: u32) {
        while dice > 0 {
            let face = d6(random);
            self.successes += u32::from(face >= 4);
            self.failures += u32::from(face < 4);
            self.sixes += u32::from(face == 6);
            dice -= u32::from(!(self.open_ended && face == 6));
        }
    }
}

/// Each side's successes, once the one that is behind can spend no more. Ties are the defender's.
#[inline]
pub(super) fn roll(
    random: &mut Random,
    dice: [u32; 2],
    held: [Artha; 2],
    spent: [&mut Artha; 2],
) -> [u32; 2] {
    let mut pools = [Pool::default(), Pool::default()];
    for side in 0..2 {
        pools[side].roll(random, dice[side]);
    }
    loop {
        let behind = usize::from(pools[0].successes > pools[1].successes);
        let (pool, held, spent) = (&mut pools[behind], held[behind], &mut *spent[behind]);
        let dice = if spent.fate < held.fate && !pool.open_ended && pool.sixes > 0 {
            (pool.open_ended, spent.fate) = (true, spent.fate + 1);
            pool.sixes
        } else if spent.rerolls < held.rerolls && !pool.rerolled && pool.failures > 0 {
            (pool.rerolled, spent.rerolls) = (true, spent.rerolls + 1);
            pool.failures
        } else {
            return pools.map(|pool| pool.successes);
        };
        pool.roll(random, dice);
    }
}
