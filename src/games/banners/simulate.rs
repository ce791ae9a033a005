//! The simulator: a conflict as a circuit, in which every lane makes its own draws.

use super::Conflict;
use super::rules::modifiers::Revealed;
use super::rules::outcomes::{Outcomes, SideOutcomes};
use super::rules::plan::{Plan, Weighted};
use super::rules::scoring::{Initiative, Post};
use crate::dice::sliced::{Circuit, Lanes, Number, Simulator, Tally};
use crate::metric::{BySide, Fate, Side};

pub(super) fn simulator(conflict: &Conflict, only_won_by: Option<Side>) -> Simulator<'_> {
    Simulator::new(move |circuit| {
        let mut outcomes = Outcomes::new(conflict, Tally::NEVER);
        circuit.play(|lanes| {
            play(conflict, lanes, only_won_by, &mut outcomes);
            circuit.none()
        });
        outcomes.rows(conflict).into_iter().map(|(_, tally)| tally).collect()
    })
}

fn play(
    conflict: &Conflict,
    lanes: Lanes,
    only_won_by: Option<Side>,
    outcomes: &mut Outcomes<Tally>,
) {
    let (plan, scores) = (&conflict.plan, conflict.scores());
    let draws = Draws::new(plan, lanes.circuit);
    let vp = draws.victory_points();
    let won = plan.rules.tie.winners(lanes, vp);
    outcomes.draw = (lanes ^ won[Side::Attacker] ^ won[Side::Defender]).tally();
    outcomes.margins =
        (vp[Side::Attacker] + -vp[Side::Defender]).tally_values(lanes, &scores.margins);
    let counted = only_won_by.map_or(lanes, |winner| won[winner]);
    for side in Side::BOTH {
        let own = &mut outcomes.sides[side];
        own.win = won[side].tally();
        own.vp = vp[side].tally_values(lanes, &scores.vp[side]);
        draws.decide_fates(side, won, counted, own);
    }
}

/// Each value of an unknown number, with the lanes that drew it.
fn draw<'c, T: Copy>(circuit: &'c Circuit, unknown: &Weighted<T>) -> Vec<(Lanes<'c>, T)> {
    let mut undrawn = circuit.all();
    let draw = |(value, chance)| {
        let lanes = undrawn.happens(chance);
        undrawn ^= lanes;
        (lanes, value)
    };
    unknown.in_turn().into_iter().map(draw).collect()
}

/// How the unknowns that both sides face came out in each lane.
struct Draws<'a, 'c> {
    circuit: &'c Circuit,
    plan: &'a Plan,
    banners: BySide<Vec<(Lanes<'c>, u32)>>,
    /// For each player, where their papers hold.
    travelled: BySide<Vec<Lanes<'c>>>,
}

impl<'a, 'c> Draws<'a, 'c> {
    fn new(plan: &'a Plan, circuit: &'c Circuit) -> Self {
        let banners = BySide::new(|side| draw(circuit, &plan.houses[side].banners));
        let travelled = BySide::new(|side| {
            plan.houses[side]
                .players
                .iter()
                .map(|player| circuit.all().happens(player.chance))
                .collect()
        });
        Self { circuit, plan, banners, travelled }
    }

    fn victory_points(&self) -> BySide<Number<'c>> {
        let (circuit, plan, rules) = (self.circuit, self.plan, &self.plan.rules);
        let by_own_banners = |side: Side, value: &dyn Fn(u32) -> u32| {
            circuit.pick(self.banners[side].iter().map(|&(lanes, it)| (lanes, value(it) as i32)))
        };
        let lords = |side| {
            let indices = by_own_banners(side, &|banners| plan.most_lords(side, banners));
            let present = circuit.count(self.players(side, Post::Lord));
            present.exceeds(indices).choose_number(indices, present)
        };
        let revealed = Revealed {
            on: circuit,
            plan,
            banners: BySide::new(|side| by_own_banners(side, &|banners| banners)),
            initiative: self.initiative(),
            lords: BySide::new(lords),
            infiltrators: BySide::new(|side| circuit.count(self.players(side, Post::Infiltrator))),
        };
        BySide::new(|side| {
            circuit.sum([
                self.by_banners(|banners| rules.standing_vp(side, banners) as i32),
                circuit.pick(draw(circuit, &plan.houses[side].bonus_vp)),
                revealed.initiative[side].times(rules.initiative_vp),
                revealed.lords[side] * rules.lord_vp,
                revealed.infiltrators[side] * rules.infiltrator_vp,
                revealed.modifiers_vp(side),
            ])
        })
    }

    /// A number that depends on both sides' banners.
    fn by_banners(&self, value: impl Fn(BySide<u32>) -> i32) -> Number<'c> {
        let BySide([attacker, defender]) = &self.banners;
        let against = |attackers| {
            self.circuit
                .pick(defender.iter().map(|&(lanes, it)| (lanes, value(BySide([attackers, it])))))
        };
        Number::select(self.circuit, attacker.iter().map(|&(lanes, it)| (lanes, against(it))))
    }

    /// Where each side has it.
    fn initiative(&self) -> BySide<Lanes<'c>> {
        let BySide([attacker, defender]) = match self.plan.initiative {
            Initiative::Settled(lead) => BySide::new(|side| {
                self.by_banners(|banners| (lead.holder(banners) == Some(side)).into()).at_least(1)
            }),
            Initiative::Unknown(chance) => {
                let attacker = self.circuit.all().happens(chance);
                BySide([attacker, !attacker])
            }
        };
        let forewarned = (!defender).happens(self.plan.forewarned);
        BySide([attacker & !forewarned, defender | forewarned])
    }

    /// Where each of a side's players with this post is there.
    fn players(&self, side: Side, post: Post) -> impl Iterator<Item = Lanes<'c>> {
        let players = self.plan.houses[side].players.iter().zip(&self.travelled[side]);
        players.filter(move |(player, _)| player.post == post).map(|(_, &lanes)| lanes)
    }

    fn decide_fates(
        &self,
        side: Side,
        won: BySide<Lanes<'c>>,
        counted: Lanes<'c>,
        outcomes: &mut SideOutcomes<Tally>,
    ) {
        let (own, enemy) = (&self.plan.houses[side], &self.plan.houses[side.enemy()]);
        let players = own.players.iter().zip(&self.travelled[side]).zip(&mut outcomes.players);
        let dead = players.filter_map(|((player, &travelled), tallies)| {
            let (taken, death, rescuable, release) = match player.post {
                Post::Elsewhere => return None,
                Post::Infiltrator => (travelled, enemy.executes, won[side], own.releases),
                Post::Lord | Post::Follower => {
                    (travelled & won[side.enemy()], enemy.kills, self.circuit.all(), enemy.frees)
                }
            };
            let dead = taken.happens(death);
            let released = (taken & !dead & rescuable).happens(release);
            tallies[Fate::Dead as usize] = (counted & dead).tally();
            tallies[Fate::Captured as usize] = (counted & (taken ^ dead ^ released)).tally();
            tallies[Fate::Released as usize] = (counted & released).tally();
            Some(dead)
        });
        self.circuit.count(dead).tally_into(counted, &mut outcomes.deaths);
    }
}
