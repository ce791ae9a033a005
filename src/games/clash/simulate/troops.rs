//! Which army is the larger, once a war has cost them troops.
//!
//! Shares of troops are compared exactly, which is no work for gates. So each lane keeps the place
//! of its war's history in a list, and a history's [`Balance`] is worked out when first reached.

use std::collections::HashMap;

use super::roll::Verdict;
use crate::dice::sliced::{Bits, LANES, Lanes, Ledger};
use crate::games::clash::rules::losses::Defeats;
use crate::games::clash::rules::numbers::Balance;
use crate::games::clash::rules::plan::{Attrition, Plan};
use crate::metric::{BySide, Side, Tier};
use crate::text::words::Word;

/// Events below this are defeats that shift the balance: the attacker's by tier, then the defender's.
const EVEN_LOSSES: u32 = 12;
/// Comes just before the result of a war's first battle.
const NEW_WAR: u32 = EVEN_LOSSES + 1;

/// The lanes that have each of [`Balance::ALL`].
pub(super) fn balances<'c>(plan: &Plan, first_battle: Lanes<'c>) -> [Lanes<'c>; 7] {
    let circuit = first_battle.circuit;
    let at_first = plan.first_setting().balance.map_or(0, Balance::index);
    let later = circuit.number_of_planes(0, 6, |bit| circuit.look_up(bit as u32));
    let balance = first_battle.choose_number(circuit.number(at_first as i32), later);
    std::array::from_fn(|index| balance.equals(index as i32))
}

/// Tells the ledger how the battle ended in each lane that marches on.
pub(super) fn record<'c>(
    attrition: &Attrition,
    verdict: &Verdict<'c>,
    marches_on: Lanes<'c>,
    first_battle: Lanes<'c>,
) {
    (marches_on & first_battle).record(NEW_WAR);
    let mut even = marches_on;
    for (loser, tiers) in verdict.tiers.iter() {
        for (&tier, &lanes) in Tier::ALL.iter().zip(tiers) {
            if attrition.losses.shifts_balance(tier) {
                (marches_on & lanes).record(6 * loser as u32 + tier as u32);
                even &= !lanes;
            }
        }
    }
    even.record(EVEN_LOSSES);
}

/// A war so far. A defeat of each side at the same tier cancel out, and are not kept.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct History {
    battles: u32,
    defeats: Defeats,
}

/// A history's place in the list, and below that its balance's index, in three bits.
type HistoryCode = u32;
/// The war that has not begun, to which no battle leads.
const UNKNOWN: HistoryCode = 0;

pub(super) struct Troops<'a> {
    plan: &'a Plan,
    histories: Vec<History>,
    /// For each history and event, the history that follows.
    after: Vec<[HistoryCode; 16]>,
    entries: HashMap<History, HistoryCode>,
    /// Each lane's history, by its place.
    places: Box<[u32; LANES]>,
    /// The bits of each lane's balance.
    planes: [Bits; 3],
}

impl<'a> Troops<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            histories: vec![History::default()],
            after: vec![[UNKNOWN; 16]],
            entries: HashMap::new(),
            places: Box::new([0; LANES]),
            planes: [[0; LANES / 64]; 3],
        }
    }

    #[cold]
    fn work_out(&mut self, place: usize, event: usize) -> HistoryCode {
        let mut history = self.histories[place];
        history.battles += 1;
        if let Some(&loser) = Side::BOTH.get(event / 6) {
            match &mut history.defeats[loser.enemy()][event % 6] {
                0 => history.defeats[loser][event % 6] += 1,
                enemys => *enemys -= 1,
            }
        }
        let entry = *self.entries.entry(history).or_insert_with(|| {
            let setting =
                self.plan.setting(history.battles + 1, BySide::default(), &history.defeats);
            self.histories.push(history);
            self.after.push([UNKNOWN; 16]);
            ((self.histories.len() - 1) << 3 | setting.balance.map_or(0, Balance::index))
                as HistoryCode
        });
        self.after[place][event] = entry;
        entry
    }
}

impl Ledger for Troops<'_> {
    fn record(&mut self, event: u32, lanes: &Bits) {
        for (word, &lanes) in lanes.iter().enumerate() {
            let (mut left, mut planes) = (lanes, [0_u64; 3]);
            while left != 0 {
                let bit = left.trailing_zeros();
                let lane = word * 64 + bit as usize;
                left &= left - 1;
                if event == NEW_WAR {
                    self.places[lane] = 0;
                    continue;
                }
                let place = self.places[lane] as usize;
                let entry = match self.after[place][event as usize] {
                    UNKNOWN => self.work_out(place, event as usize),
                    known => known,
                };
                self.places[lane] = entry >> 3;
                for (plane, bits) in planes.iter_mut().enumerate() {
                    *bits |= u64::from(entry >> plane & 1) << bit;
                }
            }
            for (known, bits) in self.planes.iter_mut().zip(planes) {
                known[word] = (known[word] & !lanes) | bits;
            }
        }
    }

    fn look_up(&self, fact: u32) -> &Bits {
        &self.planes[fact as usize]
    }
}
