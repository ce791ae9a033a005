//! How a side's linked tests can come out.

use crate::dice::exact;
use crate::games::clash::rules::help::Link;

/// A side's linked tests, part of the way through a battle.
#[derive(Hash)]
pub(super) struct Links {
    pub(super) to_roll: Vec<Link>,
    pub(super) so_far: Results,
}

/// How many tests have been passed and failed. The rest met their obstacles exactly.
#[derive(Clone, Copy, Hash)]
pub(super) struct Results {
    pub(super) passed: u32,
    pub(super) failed: u32,
}

impl Links {
    /// The results that there can be once all are rolled, and the chance of each.
    pub(super) fn outcomes(&self) -> (Vec<Results>, Vec<f64>) {
        // By how many are passed, then by how many are failed.
        let width = self.to_roll.len() + 1;
        let mut chances = vec![0.0; width * width];
        chances[0] = 1.0;
        for (done, test) in self.to_roll.iter().enumerate() {
            let mut results = [0.0; 3];
            for (count, chance) in (0..).zip(exact::pool(test.skill.die(), test.skill.exponent, 0))
            {
                results[(test.result(count) as i8 + 1) as usize] += chance;
            }
            let [fails, meets, passes] = results;
            for passed in (0..=done).rev() {
                for index in (passed * width..=passed * width + done - passed).rev() {
                    chances[index + 1] += chances[index] * fails;
                    chances[index + width] += chances[index] * passes;
                    chances[index] *= meets;
                }
            }
        }
        let results = |index: u32| Results {
            passed: self.so_far.passed + index / width as u32,
            failed: self.so_far.failed + index % width as u32,
        };
        (0..).map(results).zip(chances).filter(|&(_, chance)| chance > 0.0).unzip()
    }
}
