//! Best play in a game where two sides choose at once, and one's gain is the other's loss.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use crate::metric::difference::ROUNDING;
use crate::metric::{BySide, Side};

/// The most that a reply may gain on a solution, as a share of the spread of the payoffs.
const TOLERANCE: f64 = 1e-6;

/// What a pair of orders is worth to the attacker.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Payoff {
    pub(super) value: f64,
    /// How far the true value may be from it: 0 if it is exact.
    pub(super) margin: f64,
}

/// A payoff for each pair of orders. Each side's orders are numbered from 0.
#[derive(Debug)]
pub(super) struct MatrixGame {
    orders: BySide<usize>,
    /// A row for each of the attacker's orders, one after another.
    payoffs: Vec<Payoff>,
    /// Payoffs that are nearer than this are equal.
    rounding: f64,
}

#[derive(Debug)]
pub(super) struct BestPlay {
    /// What the attacker gains on average, when both play their mix.
    pub(super) value: Payoff,
    pub(super) orders: BySide<Vec<Order>>,
}

/// What best play makes of one order.
#[derive(Debug)]
pub(super) struct Order {
    /// How often its side should give it.
    pub(super) share: f64,
    /// What the attacker gains if it is given against the enemy's mix.
    pub(super) against_the_mix: f64,
    /// The enemy's best order against it.
    pub(super) best_reply: usize,
    /// An order of its own side that is never worse and sometimes better, and is not dominated.
    pub(super) dominated_by: Option<usize>,
}

impl MatrixGame {
    pub(super) fn new(orders: BySide<usize>, payoffs: Vec<Payoff>) -> Self {
        let largest = payoffs.iter().map(|payoff| payoff.value.abs()).fold(0.0, f64::max);
        Self { orders, payoffs, rounding: largest * ROUNDING }
    }

    /// The payoff when `side` gives `order` and its enemy gives `reply`.
    pub(super) fn payoff(&self, side: Side, order: usize, reply: usize) -> Payoff {
        let (row, column) = if side == Side::Attacker { (order, reply) } else { (reply, order) };
        self.payoffs[row * self.orders[Side::Defender] + column]
    }

    /// Fails if the linear program cannot be solved to within the tolerance.
    pub(super) fn solve(&self) -> Result<BestPlay, String> {
        let dominated_by = BySide::new(|side| self.dominators(side));
        let kept = BySide::new(|side| {
            (0..self.orders[side]).filter(|&order| dominated_by[side][order].is_none()).collect()
        });
        let mixes = BySide::try_new(|side| self.best_mix(side, &kept))?;
        let orders: BySide<Vec<_>> = BySide::new(|side| {
            let order = |order: usize| Order {
                share: mixes[side][order],
                against_the_mix: (mixes[side.enemy()].iter().enumerate())
                    .map(|(reply, share)| share * self.payoff(side, order, reply).value)
                    .sum(),
                best_reply: self.best_reply(side, order, &kept[side.enemy()]),
                dominated_by: dominated_by[side][order],
            };
            (0..self.orders[side]).map(order).collect()
        });
        let value: f64 =
            orders[Side::Attacker].iter().map(|order| order.share * order.against_the_mix).sum();
        let slack = TOLERANCE * self.spread() + self.rounding;
        let beats_it = |side, order: &Order| gain(side, order.against_the_mix - value) > slack;
        if orders.iter().any(|(side, orders)| orders.iter().any(|order| beats_it(side, order))) {
            return Err("the mix that was found can be beaten".into());
        }
        // A game's value moves no farther than its payoffs do.
        let margin = self.payoffs.iter().map(|payoff| payoff.margin).fold(0.0, f64::max);
        let value = if value.abs() <= self.rounding { 0.0 } else { value };
        Ok(BestPlay { value: Payoff { value, margin }, orders })
    }

    /// Payoffs that are nearer than this are equal.
    pub(super) fn rounding(&self) -> f64 {
        self.rounding
    }

    /// From the lowest payoff to the highest.
    pub(super) fn spread(&self) -> f64 {
        let values = || self.payoffs.iter().map(|payoff| payoff.value);
        values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)
    }

    fn dominators(&self, side: Side) -> Vec<Option<usize>> {
        let total = |order| {
            let payoffs =
                (0..self.orders[side.enemy()]).map(|reply| self.payoff(side, order, reply));
            gain(side, payoffs.map(|payoff| payoff.value).sum())
        };
        // An order can be dominated only by one with a higher total, so those are settled first.
        let mut strongest_first: Vec<_> =
            (0..self.orders[side]).map(|order| (total(order), order)).collect();
        strongest_first.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut dominators, mut undominated) = (vec![None; self.orders[side]], Vec::new());
        for (_, order) in strongest_first {
            match undominated.iter().find(|&&better| self.dominates(side, better, order)) {
                Some(&better) => dominators[order] = Some(better),
                None => undominated.push(order),
            }
        }
        dominators
    }

    /// A difference that noise could explain leaves it open whether `better` is never worse.
    fn dominates(&self, side: Side, better: usize, order: usize) -> bool {
        let mut is_sometimes_better = false;
        for reply in 0..self.orders[side.enemy()] {
            let [high, low] = [better, order].map(|order| self.payoff(side, order, reply));
            let lead = gain(side, high.value - low.value);
            if lead > high.margin + low.margin + self.rounding {
                is_sometimes_better = true;
            } else if lead.abs() > self.rounding {
                return false;
            }
        }
        is_sometimes_better
    }

    /// The first of the `replies` that does best against an order.
    fn best_reply(&self, side: Side, order: usize, replies: &[usize]) -> usize {
        let worth = |reply| gain(side.enemy(), self.payoff(side, order, reply).value);
        let better =
            |best, reply| if worth(reply) > worth(best) + self.rounding { reply } else { best };
        replies.iter().copied().fold(replies[0], better)
    }

    /// The shares that make the least that `side` can be held to as large as possible.
    fn best_mix(&self, side: Side, kept: &BySide<Vec<usize>>) -> Result<Vec<f64>, String> {
        // The solver's tolerances suit numbers of about 1.
        let (origin, unit) = (self.payoffs[0].value, self.spread().max(f64::MIN_POSITIVE));
        let scaled =
            |order, reply| gain(side, self.payoff(side, order, reply).value - origin) / unit;
        let mut program = Problem::new(OptimizationDirection::Maximize);
        let least = program.add_var(1.0, (-2.0, 2.0));
        let shares: Vec<_> =
            kept[side].iter().map(|&order| (order, program.add_var(0.0, (0.0, 1.0)))).collect();
        let whole: Vec<_> = shares.iter().map(|&(_, share)| (share, 1.0)).collect();
        program.add_constraint(whole, ComparisonOp::Eq, 1.0);
        for &reply in &kept[side.enemy()] {
            let gains = shares.iter().map(|&(order, share)| (share, scaled(order, reply)));
            let surplus: Vec<_> = [(least, -1.0)].into_iter().chain(gains).collect();
            program.add_constraint(surplus, ComparisonOp::Ge, 0.0);
        }
        let outcome = program.solve().map_err(|error| error.to_string())?;
        let solution = outcome.solution().ok_or("the solver stopped early")?;
        let mut mix = vec![0.0; self.orders[side]];
        for (order, share) in shares {
            mix[order] = Some(solution.var_value(share)).filter(|&s| s > ROUNDING).unwrap_or(0.0);
        }
        let total: f64 = mix.iter().sum();
        Ok(mix.into_iter().map(|share| share / total).collect())
    }
}

/// What the attacker's gain is to `side`.
pub(super) fn gain(side: Side, attackers: f64) -> f64 {
    if side == Side::Attacker { attackers } else { -attackers }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    fn game(rows: &[Vec<f64>], margin: f64) -> MatrixGame {
        let payoffs = rows.concat().into_iter().map(|value| Payoff { value, margin }).collect();
        MatrixGame::new(BySide([rows.len(), rows[0].len()]), payoffs)
    }

    /// Games of any scale. Those with few different payoffs are full of ties.
    fn games() -> impl Strategy<Value = Vec<Vec<f64>>> {
        let shapes = (1..14_usize, 1..14_usize, prop::sample::select(&[1, 3, 1000][..]), -6..6);
        shapes.prop_flat_map(|(rows, columns, most, power)| {
            let payoff = (-most..=most).prop_map(move |n: i32| f64::from(n) * 10_f64.powi(power));
            vec(vec(payoff, columns), rows)
        })
    }

    #[test]
    fn a_lead_within_the_noise_dominates_nothing() {
        let rows = [vec![0.5, 0.9], vec![0.49, 0.2]];
        let dominators = |margin| game(&rows, margin).dominators(Side::Attacker);
        assert_eq!([dominators(0.0), dominators(0.01)], [[None, Some(0)], [None, None]]);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn no_pure_reply_beats_the_mix(rows in games()) {
            let BestPlay { value, orders: BySide([attacker, defender]) } = game(&rows, 0.0).solve().unwrap();
            let slack = 1e-9 * rows.concat().iter().fold(0.0, |most, payoff| payoff.abs().max(most));
            for mix in [&attacker, &defender] {
                prop_assert!(mix.iter().all(|order| order.share >= 0.0));
                prop_assert!((mix.iter().map(|order| order.share).sum::<f64>() - 1.0).abs() < 1e-12);
            }
            for row in &rows {
                let gain: f64 = row.iter().zip(&defender).map(|(p, order)| p * order.share).sum();
                prop_assert!(gain <= value.value + slack);
            }
            for column in 0..defender.len() {
                let gain: f64 = rows.iter().zip(&attacker).map(|(row, order)| row[column] * order.share).sum();
                prop_assert!(gain >= value.value - slack);
            }
        }

        #[test]
        fn dominated_orders_and_best_replies_are_as_defined(rows in games()) {
            let solution = game(&rows, 0.0).solve().unwrap();
            let beats = |a: &Vec<f64>, b: &Vec<f64>| a != b && a.iter().zip(b).all(|(a, b)| a >= b);
            for (row, order) in rows.iter().zip(&solution.orders[Side::Attacker]) {
                match order.dominated_by {
                    Some(better) => prop_assert!(beats(&rows[better], row) && order.share == 0.0),
                    None => prop_assert!(!rows.iter().any(|other| beats(other, row))),
                }
                prop_assert!(row.iter().all(|&payoff| payoff >= row[order.best_reply]));
            }
        }
    }
}
