//! How a battle ends: the scores of its last roll, and what it has cost each side by then.

use super::contest::Contest;
use super::refights::{Played, RollsOfAKind};
use super::rolls::SideRoll;
use super::stops::{Stops, Term};
use super::verdicts::Finish;
use crate::dice::exact::{self, dot, mark_certainty};
use crate::games::clash::rules::advance::Cost;
use crate::metric::{BySide, Side};

const A: Side = Side::Attacker;
const D: Side = Side::Defender;

/// The chances of each thing by itself.
#[derive(Default)]
pub(super) struct Endings {
    pub(super) finishes: Vec<(Finish, f64)>,
    /// That each side wins the roll under way.
    pub(super) first_roll: BySide<f64>,
    /// By how many more there are.
    pub(super) refights: Vec<f64>,
    pub(super) costs: BySide<Vec<(Cost, f64)>>,
}

pub(super) fn apart(contest: &Contest, counts_costs: bool) -> Endings {
    let (played, scores) = (Played::out(contest), scores(contest));
    let refights = contest.refights_left.0.iter().sum::<u32>() as usize;
    let mut endings = Endings { refights: vec![0.0; refights + 1], ..Endings::default() };
    for kind in &played.kinds {
        let (verdicts, roll) = (played.verdicts(kind), kind.roll.0.each_ref().map(|it| &**it));
        let has_costs = BySide(roll.map(|roll| counts_costs && roll.costs.len() > 1));
        let is_last = has_costs.0.contains(&true).then(|| verdicts.is_last(kind.can_refight));
        let mut meeting = Meeting::new(scores, has_costs, is_last.unwrap_or_default());
        let ends = meeting.add_all(kind);
        let results = verdicts.sort(&meeting.pairs);
        let finishes = results.iter().enumerate().flat_map(|(index, chance)| {
            verdicts.finishes(index, kind.can_refight).map(|(it, share)| (it, chance * share))
        });
        let before = endings.finishes.len();
        endings.finishes.extend(finishes.filter(|&(_, chance)| chance > 0.0));
        let ended: f64 = endings.finishes[before..].iter().map(|(_, chance)| chance).sum();
        for (side, roll) in Side::BOTH.into_iter().zip(roll) {
            let mut costs: Vec<_> = roll.costs.iter().map(|&cost| (cost, 0.0)).collect();
            costs[0].1 = if has_costs[side] { 0.0 } else { ended };
            for branch in roll.branches.iter().filter(|_| has_costs[side]) {
                let chance = branch.stops.dot(&ends[side][branch.from]);
                costs[branch.to % roll.costs.len()].1 += chance.max(0.0);
            }
            endings.costs[side].extend(costs);
        }
        // A subtraction seldom leaves exactly 0, so `ended` says whether a roll can be the last.
        for &(refights, chance) in kind.stopping.iter().filter(|_| ended > 0.0) {
            endings.refights[refights] += chance.max(f64::MIN_POSITIVE);
        }
        if kind.last_loser.is_none() {
            let mut won = [0.0; 3];
            for (index, chance) in results.iter().enumerate() {
                won[verdicts.result(index).winner().map_or(2, |side| side as usize)] += chance;
            }
            mark_certainty(&mut won);
            endings.first_roll = BySide([won[0], won[1]]);
        }
    }
    endings
}

/// The chances of how a battle ends together with what it has cost both sides. Once an army is
/// scattered no later battle feels the cost, so that is taken to be nothing.
pub(super) struct CostlyEndings {
    costs: BySide<Vec<Cost>>,
    /// With each side's cost by its index, since a war keeps many of these.
    finishes: Vec<(Finish, BySide<u32>, f64)>,
}

impl CostlyEndings {
    pub(super) fn iter(&self) -> impl Iterator<Item = (Finish, BySide<Cost>, f64)> {
        self.finishes.iter().map(|&(finish, costs, chance)| {
            (finish, BySide::new(|side| self.costs[side][costs[side] as usize]), chance)
        })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.finishes[..])
            + size_of::<Cost>() * (self.costs[A].len() + self.costs[D].len())
    }
}

pub(super) fn together(contest: &Contest) -> CostlyEndings {
    let (played, scores) = (Played::out(contest), scores(contest));
    let costs = BySide::new(|side| played.kinds[0].roll[side].costs.clone());
    // For each pair of costs and each result, its chance if the loser rallies and if not.
    let mut chances: Vec<Vec<[(Finish, f64); 2]>> =
        vec![Vec::new(); costs[A].len() * costs[D].len()];
    for kind in &played.kinds {
        let verdicts = played.verdicts(kind);
        for (cost, pairs) in pairs_by_costs(kind, scores).iter().enumerate() {
            for (index, chance) in verdicts.sort(pairs).into_iter().enumerate() {
                let finishes = verdicts.finishes(index, kind.can_refight);
                if chances[cost].len() == index {
                    chances[cost].push(finishes.map(|(finish, _)| (finish, 0.0)));
                }
                for (way, (finish, share)) in finishes.into_iter().enumerate() {
                    let felt = if finish.scatters() { 0 } else { cost };
                    chances[felt][index][way].1 += chance * share;
                }
            }
        }
    }
    let width = costs[D].len() as u32;
    let all = (0..).zip(chances).flat_map(|(cost, sums)| {
        let both = BySide([cost / width, cost % width]);
        sums.into_iter().flatten().map(move |(finish, chance)| (finish, both, chance))
    });
    CostlyEndings { finishes: all.filter(|&(.., chance)| chance > 0.0).collect(), costs }
}

fn scores(contest: &Contest) -> BySide<usize> {
    BySide::new(|side| contest.hands[side].scores)
}

/// The chance of each pair of final scores, for each pair of costs that the rolls leave. A table is
/// empty if they cannot leave those.
fn pairs_by_costs(kind: &RollsOfAKind, scores: BySide<usize>) -> Vec<Vec<f64>> {
    let costs = BySide::new(|side| kind.roll[side].costs.len());
    let (mut tables, size) = (vec![Vec::new(); costs[A] * costs[D]], scores[A] * scores[D]);
    for states in kind.joint.terms() {
        let by_cost = BySide::new(|side| mixed_by_cost(&kind.roll[side], &states[side]));
        let mut terms: Vec<_> = by_cost[A].iter().flat_map(Stops::terms).collect();
        terms.sort_unstable();
        terms.dedup();
        terms.retain(|&term| by_cost[D].iter().any(|stops| !stops.in_term(term).is_empty()));
        for term in terms {
            let BySide([attacks, defences]) = BySide::new(|side| {
                let each = by_cost[side].iter().map(|stops| factors(stops, term, side, scores));
                each.enumerate().filter_map(|(cost, it)| Some((cost, it?))).collect::<Vec<_>>()
            });
            for (attackers, attack) in &attacks {
                for (defenders, defence) in &defences {
                    let pairs = &mut tables[attackers * costs[D] + defenders];
                    pairs.resize(size, 0.0);
                    for ((sum, attack), defence) in pairs.iter_mut().zip(attack).zip(defence) {
                        *sum += attack * defence;
                    }
                }
            }
        }
    }
    tables
}

/// A side's stops over all its `states`, by the cost that they leave.
fn mixed_by_cost(roll: &SideRoll, states: &[f64]) -> Vec<Stops> {
    let mut mixed = vec![Stops::default(); roll.costs.len()];
    for branch in roll.branches.iter().filter(|branch| states[branch.from] != 0.0) {
        mixed[branch.to % roll.costs.len()].add_scaled(&branch.stops, states[branch.from]);
    }
    mixed
}

/// One side's factor in a term, for each pair of scores. The attacker's has the term's sign.
fn factors(stops: &Stops, term: Term, side: Side, scores: BySide<usize>) -> Option<Vec<f64>> {
    let rows = Some(stops.in_term(term)).filter(|rows| !rows.is_empty())?;
    let mut table = vec![0.0; scores[A] * scores[D]];
    for (stop, chances) in stops.rows(rows) {
        for (attack, row) in table.chunks_exact_mut(scores[D]).enumerate() {
            if side == D {
                let met = stop.own_scores(attack, scores[D]);
                exact::add_scaled(&mut row[met.clone()], &chances[met], 1.0);
            } else if chances[attack] != 0.0 {
                let met = &mut row[stop.enemy_scores(attack, scores[D])];
                met.iter_mut().for_each(|sum| *sum += term.sign() * chances[attack]);
            }
        }
    }
    Some(table)
}

/// The two sides' stops, met over all the rolls of one kind.
struct Meeting {
    scores: BySide<usize>,
    /// How often each pair of scores comes up. The attacker's picks the row.
    pairs: Vec<f64>,
    /// For each side whose costs are counted, the chance that the roll is the last, with a row for
    /// each of that side's own scores.
    is_last: BySide<Option<Vec<f64>>>,
}

impl Meeting {
    fn new(scores: BySide<usize>, has_costs: BySide<bool>, is_last: Vec<f64>) -> Self {
        let column = |defence| is_last[defence..].iter().step_by(scores[D]).copied();
        let turned = has_costs[D].then(|| (0..scores[D]).flat_map(column).collect());
        let is_last = BySide([has_costs[A].then_some(is_last), turned]);
        Self { scores, pairs: vec![0.0; scores[A] * scores[D]], is_last }
    }

    /// Returns, for each state, the chance that the battle ends if the side comes to each stop.
    fn add_all(&mut self, kind: &RollsOfAKind) -> BySide<Vec<Stops>> {
        let mut ends = BySide::new(|side| {
            vec![
                Stops::default();
                self.is_last[side].as_ref().map_or(0, |_| kind.roll[side].stops.len())
            ]
        });
        for states in kind.joint.terms() {
            let weights = |side: Side| {
                states[side].iter().copied().enumerate().filter(|&(_, weight)| weight != 0.0)
            };
            let mut mixed = BySide::<Stops>::default();
            for side in Side::BOTH {
                weights(side).for_each(|(state, it)| {
                    mixed[side].add_scaled(&kind.roll[side].stops[state], it)
                });
            }
            for side in Side::BOTH {
                let ending = self.meet(&mixed, side);
                for (state, weight) in weights(side).filter(|_| !ending.is_empty()) {
                    ends[side][state].add_scaled(&ending, weight);
                }
            }
        }
        ends
    }

    /// For the attacker, adds to `pairs` the scores that the stops end on. For a side whose costs are
    /// counted, returns the chance that the battle ends if it comes to each of its stops.
    fn meet(&mut self, stops: &BySide<Stops>, side: Side) -> Stops {
        let (enemy, is_last) = (side.enemy(), self.is_last[side].as_ref());
        let mut ending = is_last.map(|_| stops[side].zeroed()).unwrap_or_default();
        let width = self.scores[enemy];
        let mut factors = vec![0.0; width];
        for term in stops[side].terms().filter(|_| side == A || is_last.is_some()) {
            let (own, others) = (stops[side].in_term(term), stops[enemy].in_term(term));
            let own_rows = stops[side].rows(own.clone());
            let highest =
                own_rows.clone().filter_map(|(_, row)| row.iter().rposition(|&it| it != 0.0));
            let scores = if others.is_empty() { 0 } else { highest.max().map_or(0, |it| it + 1) };
            for score in 0..scores {
                // The enemy's factor for each of its scores, when this side ends on `score`.
                factors.fill(0.0);
                for (stop, chances) in stops[enemy].rows(others.clone()) {
                    let met = stop.own_scores(score, width);
                    exact::add_scaled(&mut factors[met.clone()], &chances[met], term.sign());
                }
                for (index, (stop, chances)) in own.clone().zip(own_rows.clone()) {
                    let met = stop.enemy_scores(score, width);
                    let (factors, row) = (&factors[met.clone()], score * width + met.start);
                    if side == A && chances[score] != 0.0 {
                        exact::add_scaled(&mut self.pairs[row..], factors, chances[score]);
                    }
                    if let Some(is_last) = is_last {
                        ending.set(index, score, dot(factors, &is_last[row..][..factors.len()]));
                    }
                }
            }
        }
        ending
    }
}
