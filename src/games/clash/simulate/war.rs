//! A war's state in every lane, from one round to the next, and the war's tallies.

use super::aftermath::count_npcs;
use crate::dice::sliced::{Carried, Circuit, Lanes, Number, Tally};
use crate::games::Tie;
use crate::games::clash::rules::advance::{Ending, Verdict};
use crate::games::clash::rules::given::Given;
use crate::games::clash::rules::outcomes::{WarOutcomes, result};
use crate::games::clash::rules::plan::Plan;
use crate::games::clash::rules::state::WarState;
use crate::games::logic::{Bounds, Logic};
use crate::metric::{BySide, Side};

pub(super) struct WarLanes<'a, 'c> {
    circuit: &'c Circuit,
    plan: &'a Plan,
    /// Only what can vary is carried, and in no more bits than it needs.
    bounds: WarState<Bounds>,
    /// As each lane's battle began.
    pub(super) state: WarState<&'c Circuit>,
    marched_on: Carried<Lanes<'c>>,
}

impl<'a, 'c> WarLanes<'a, 'c> {
    /// `None` for a single battle.
    pub(super) fn begin(circuit: &'c Circuit, plan: &'a Plan) -> Option<Self> {
        plan.war.as_ref()?;
        let (mut bounds, mut state) =
            (plan.bounds().reduce(WarState::hull)?, plan.start.lifted(circuit));
        let (fields, spans) = (state.fields(), bounds.fields());
        for (count, span) in fields.counts.into_iter().zip(spans.counts) {
            *count = count.carried_within(span.least.into(), span.most.into()).now;
        }
        for (log, span) in fields.logs.into_iter().zip(spans.logs) {
            let rounding = circuit.rounding.get();
            let error = if span.least < span.most { rounding.error } else { 0 };
            let (least, most) = (rounding.of(span.least) - error, rounding.of(span.most) + error);
            *log = log.carried_within(least, most).now;
        }
        for (set, span) in fields.sets.into_iter().zip(spans.sets) {
            span.unsure().iter().for_each(|index| set[index] = set[index].carried().now);
        }
        Some(Self { circuit, plan, bounds, state, marched_on: circuit.none().carried() })
    }

    /// The lanes that are about to begin a later battle.
    pub(super) fn marched_on(&self) -> Lanes<'c> {
        self.marched_on.now
    }

    /// Carries over the battles that are `over`, whose characters' fates are in `state`. Tallies the
    /// wars that end with them, and returns those that go on.
    pub(super) fn end_round(
        self,
        mut state: WarState<&'c Circuit>,
        ending: &Ending<&'c Circuit>,
        [over, refights]: [Lanes<'c>; 2],
        given: Given,
        outcomes: &mut WarOutcomes<Tally>,
    ) -> Lanes<'c> {
        let circuit = self.circuit;
        let verdict =
            state.advance(circuit, self.plan, ending, |due, chance| (due & over).happens(chance));
        let marches_on = over & !verdict.is_over;
        let won = BySide::new(|side| circuit.any_of(ending.tiers[side.enemy()]));
        let can_draw = self.plan.rules.tie == Tie::Draw;
        let results = [won.0[0], won.0[1], (!won.0[0] & !won.0[1]).only_if(can_draw)];
        let counted =
            over & self.allowed(given, state.fought, results, [over, refights | marches_on]);
        for (index, lanes) in results.into_iter().enumerate() {
            let mut tallies = vec![Tally::NEVER; 1 + outcomes.battles.len()];
            state.fought.tally_into(counted & lanes, &mut tallies);
            for (battle, &tally) in outcomes.battles.iter_mut().zip(&tallies[1..]) {
                battle[index] = tally;
            }
        }
        let ended = counted & verdict.is_over & allows_end(given, state.fought, &verdict);
        count_end(&state, ending, &verdict, ended, outcomes);
        self.carry(state, marches_on, refights);
        marches_on
    }

    /// The lanes whose battles so far, this one included, are as `given` has them.
    fn allowed(
        &self,
        given: Given,
        battle: Number<'c>,
        results: [Lanes<'c>; 3],
        [over, goes_on]: [Lanes<'c>; 2],
    ) -> Lanes<'c> {
        let Given::Battle(number, winner) = given else { return self.circuit.all() };
        let was_otherwise = self.circuit.none().carried();
        let is_otherwise = over & battle.equals(number as i32) & !results[result(winner)];
        was_otherwise.becomes((was_otherwise.now | is_otherwise) & goes_on);
        !(was_otherwise.now | is_otherwise)
    }

    /// A lane takes `next` into a later battle, keeps its state for a refight, or else starts anew.
    fn carry(
        mut self,
        mut next: WarState<&'c Circuit>,
        marches_on: Lanes<'c>,
        refights: Lanes<'c>,
    ) {
        let (goes_on, mut start) = (marches_on | refights, self.plan.start.lifted(self.circuit));
        let (now, next, start) = (self.state.fields(), next.fields(), start.fields());
        for ((now, next), start) in now.counts.into_iter().zip(next.counts).zip(start.counts) {
            carry_number([*now, *next, *start], marches_on, goes_on);
        }
        for ((now, next), start) in now.logs.into_iter().zip(next.logs).zip(start.logs) {
            carry_number([*now, *next, *start], marches_on, goes_on);
        }
        let sets = now.sets.into_iter().zip(next.sets).zip(start.sets);
        for (((now, next), start), span) in sets.zip(self.bounds.fields().sets) {
            for index in span.unsure().iter() {
                let carried = marches_on.choose(next[index], now[index]);
                Carried { now: now[index] }.becomes(goes_on.choose(carried, start[index]));
            }
        }
        self.marched_on.becomes(marches_on);
    }
}

fn carry_number<'c, const PLANES: usize>(
    [now, next, start]: [Number<'c, PLANES>; 3],
    marches_on: Lanes<'c>,
    goes_on: Lanes<'c>,
) {
    let carried = marches_on.choose_number(next.within_that_of(now), now);
    Carried { now }.becomes(goes_on.choose_number(carried, start));
}

/// [`Given::allows_end`] in every lane.
fn allows_end<'c>(given: Given, length: Number<'c>, verdict: &Verdict<&'c Circuit>) -> Lanes<'c> {
    match given {
        Given::End { won, undecided } => {
            let [attacker, defender] = verdict.won.0;
            attacker.only_if(won.0[0])
                | defender.only_if(won.0[1])
                | (!attacker & !defender).only_if(undecided)
        }
        Given::Battle(least, _) | Given::Length(least) => length.at_least(least),
    }
}

fn count_end<'c>(
    state: &WarState<&'c Circuit>,
    ending: &Ending<&'c Circuit>,
    verdict: &Verdict<&'c Circuit>,
    ended: Lanes<'c>,
    outcomes: &mut WarOutcomes<Tally>,
) {
    let circuit = ended.circuit;
    outcomes.undecided = (ended & !circuit.any(verdict.won.0)).tally();
    state.fought.tally_into(ended, &mut outcomes.length);
    for side in Side::BOTH {
        let won = ended & verdict.won[side];
        outcomes.win[side] = won.tally();
        state.fought.tally_into(won, &mut outcomes.win_in[side]);
        state.wins[side].tally_into(ended, &mut outcomes.battles_won[side]);
        outcomes.tiers[side] = ending.tiers[side].map(|tier| (ended & tier).tally());
        count_npcs(state, side, &mut outcomes.npcs[side], ended);
        let (mut reached, mut higher) = (ended, state.has_tenths_left(circuit, side));
        for tally in &mut outcomes.troops_left[side] {
            let has_more = ended & higher.next().unwrap_or(circuit.none());
            (*tally, reached) = ((reached & !has_more).tally(), has_more);
        }
    }
}
