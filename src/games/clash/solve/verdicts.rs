//! What each pair of final scores comes to.

use std::ops::Range;

use crate::dice::Die;
use crate::dice::exact;
use crate::games::Tie;
use crate::games::clash::rules::defeat::{Defeat, Stakes};
use crate::games::clash::rules::plan::Phase;
use crate::games::clash::walk::Position;
use crate::metric::{BySide, Side, Tier};
use crate::text::words::Word;

/// How a battle's rolls end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Finish {
    /// Absent for a draw.
    pub(super) defeat: Option<(Side, Tier)>,
    pub(super) lives_to_spare: usize,
    pub(super) rallied: bool,
}

/// All that decides what one roll's scores come to.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) struct Judge {
    pub(super) stakes: Stakes,
    /// Each side's dice to rally, and the obstacle after each tier but Mortal.
    rallies: BySide<(Die, u32, [u32; 5])>,
    most_lives: usize,
}

/// Results go by their indices: a draw, then each side's defeats by tier and by lives to spare.
/// Tables have a number for each pair of scores: the attacker's picks the row.
pub(super) struct Verdicts {
    judge: Judge,
    scores: BySide<usize>,
    /// The pairs of scores in runs that come to the same: how many, and the results of the two faces
    /// of a coin, which mostly agree.
    runs: Vec<(usize, [u16; 2])>,
    /// The chances that each side passes and fails the rally, for each tier but Mortal.
    rallies: BySide<[(f64, f64); 5]>,
}

impl Finish {
    pub(super) fn of(defeat: Option<Defeat>, rallied: bool, most_lives: usize) -> Self {
        let mortal = defeat.filter(|defeat| defeat.tier == Tier::Mortal);
        Self {
            defeat: defeat.map(|defeat| (defeat.loser, defeat.tier)),
            lives_to_spare: mortal.map_or(0, |it| most_lives.min(it.lives_to_spare as usize)),
            rallied,
        }
    }

    pub(super) fn scatters(self) -> bool {
        self.defeat.is_some() && !self.rallied
    }

    pub(super) fn winner(self) -> Option<Side> {
        self.defeat.map(|(loser, _)| loser.enemy())
    }
}

impl Judge {
    pub(super) fn new(position: &Position, phase: Phase, most_lives: usize) -> Self {
        let rallies = BySide::new(|side| {
            let (general, rules) = (position.general(side), &position.plan.rules);
            let ob = |tier| general.rally_ob(rules.tier(Tier::ALL[tier]).rally_ob.unwrap_or(0));
            let dice = position.strength(side).rally[phase as usize] as u32;
            (general.rally_die(), dice, std::array::from_fn(ob))
        });
        Self { stakes: position.stakes(phase), rallies, most_lives }
    }

    /// How many defeats one side has among the results.
    fn defeats(&self) -> usize {
        Tier::ALL.len() + self.most_lives
    }
}

impl Verdicts {
    pub(super) fn new(judge: Judge, scores: BySide<usize>) -> Self {
        let mut results = Vec::with_capacity(scores.0.iter().product());
        for attack in 0..scores[Side::Attacker] as u32 {
            results.extend((0..scores[Side::Defender] as u32).map(|defence| {
                let scores = BySide([attack, defence]);
                let lost_by = |loser: Side| {
                    let defeat = judge.stakes.defeat(loser, scores);
                    let lives = Finish::of(Some(defeat), false, judge.most_lives).lives_to_spare;
                    (1 + loser as usize * judge.defeats() + defeat.tier as usize + lives) as u16
                };
                match judge.stakes.behind(scores) {
                    Some(loser) => [lost_by(loser); 2],
                    None if judge.stakes.tie == Tie::Coin => Side::BOTH.map(lost_by),
                    None => [0; 2],
                }
            }));
        }
        let rallies = BySide(judge.rallies.0.map(|(die, dice, obs)| rallies(die, dice, obs)));
        let runs = results.chunk_by(PartialEq::eq).map(|run| (run.len(), run[0])).collect();
        Self { judge, scores, runs, rallies }
    }

    /// The chance of each result, given that of each pair of scores.
    pub(super) fn sort(&self, mut pairs: &[f64]) -> Vec<f64> {
        let mut chances = vec![0.0; 1 + 2 * self.judge.defeats()];
        for &(length, [heads, tails]) in &self.runs {
            let Some(run) = pairs.split_off(..length) else { break };
            // Inclusion and exclusion can leave a rounding error below 0.
            let chance = run.iter().map(|chance| chance.max(0.0)).sum::<f64>();
            if heads == tails {
                chances[heads as usize] += chance;
            } else {
                chances[heads as usize] += chance / 2.0;
                chances[tails as usize] += chance / 2.0;
            }
        }
        chances
    }

    /// The defeat at an index among the results, as if it scattered the loser.
    pub(super) fn result(&self, index: usize) -> Finish {
        let defeat =
            index.checked_sub(1).map(|it| (it / self.judge.defeats(), it % self.judge.defeats()));
        let mortal = Tier::Mortal as usize;
        Finish {
            defeat: defeat.map(|(loser, step)| (Side::BOTH[loser], Tier::ALL[step.min(mortal)])),
            lives_to_spare: defeat.map_or(0, |(_, step)| step.saturating_sub(mortal)),
            rallied: false,
        }
    }

    /// The ways that a result ends the battle, each with its share. The rest is begun again.
    pub(super) fn finishes(&self, index: usize, can_refight: BySide<bool>) -> [(Finish, f64); 2] {
        let finish = self.result(index);
        let (rallies, stops) = match finish.defeat {
            None | Some((_, Tier::Mortal)) => (0.0, 1.0),
            Some((loser, Tier::Superficial)) if can_refight[loser] => {
                (0.0, self.rallies[loser][0].1)
            }
            Some((loser, tier)) => self.rallies[loser][tier as usize],
        };
        [(Finish { rallied: true, ..finish }, rallies), (finish, stops)]
    }

    /// The chance that a roll is the last, for each pair of scores.
    pub(super) fn is_last(&self, can_refight: BySide<bool>) -> Vec<f64> {
        let ends = |index| self.finishes(index, can_refight).iter().map(|(_, share)| share).sum();
        let ends: Vec<f64> = (0..=2 * self.judge.defeats()).map(ends).collect();
        let mut table = Vec::with_capacity(self.scores.0.iter().product());
        for &(length, [heads, tails]) in &self.runs {
            table.resize(table.len() + length, (ends[heads as usize] + ends[tails as usize]) / 2.0);
        }
        table
    }

    /// Each score that `loser` can begin again from, with the winner's scores and the chance.
    pub(super) fn ways_to_refight(&self, loser: Side) -> Vec<(usize, Range<usize>, f64)> {
        let (stakes, (passes, _), mut ways) =
            (&self.judge.stakes, self.rallies[loser][0], Vec::new());
        for lost_on in 0..self.scores[loser] {
            let is_superficial = |&won_on: &usize| {
                let scores =
                    BySide::new(|side| if side == loser { lost_on } else { won_on } as u32);
                won_on < self.scores[loser.enemy()]
                    && stakes.defeat(loser, scores).tier == Tier::Superficial
            };
            if stakes.tie == Tie::Coin && is_superficial(&lost_on) {
                ways.push((lost_on, lost_on..lost_on + 1, passes / 2.0));
            }
            let least = lost_on + stakes.lead_against(loser) as usize;
            let most = (least..).take_while(is_superficial).last();
            ways.extend(most.map(|most| (lost_on, least..most + 1, passes)));
        }
        ways
    }
}

/// The chances that some dice pass, and fail, a rally at each obstacle.
pub(super) fn rallies<const N: usize>(die: Die, dice: u32, obs: [u32; N]) -> [(f64, f64); N] {
    let successes = exact::pool(die, dice, 0);
    obs.map(|ob| {
        let (failing, passing) = successes.split_at(successes.len().min(ob as usize));
        (passing.iter().sum(), failing.iter().sum())
    })
}
