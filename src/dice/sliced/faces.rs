//! Fair dice from coins. No random bit serves two dice or two battles.

use super::circuit::{NodeKind, Wire};
use super::tray::Row;
use super::{Circuit, Lanes, Number};
use crate::dice::{Die, Shade};

/// Some dice in each lane. Their number and their kind can differ from lane to lane.
#[derive(Clone, Copy)]
pub(crate) struct DiceLanes<'c> {
    pub(crate) count: Number<'c>,
    /// The lanes in which a 3 succeeds, and those in which a 2 does. `None` if all are black.
    lighter: Option<[Lanes<'c>; 2]>,
    /// `None` if no lane's can be.
    pub(crate) open_ended: Option<Lanes<'c>>,
}

/// What some dice show, with any that their sixes added.
#[derive(Clone, Copy)]
pub(crate) struct ShowingLanes<'c> {
    pub(crate) successes: Number<'c>,
    pub(crate) failures: Number<'c>,
    /// Only those that added no die.
    pub(crate) sixes: Number<'c>,
    pub(crate) ones: Number<'c>,
    /// The ones that were a die's first face.
    pub(crate) first_ones: Number<'c>,
}

impl<'c> DiceLanes<'c> {
    pub(crate) fn new(count: Number<'c>, die: Die) -> Self {
        Self::by_case(count, &[(count.circuit.all(), die)])
    }

    /// Dice of each case's kind in its lanes. Lanes that are in no case may roll any kind.
    pub(crate) fn by_case(count: Number<'c>, cases: &[(Lanes<'c>, Die)]) -> Self {
        let circuit = count.circuit;
        let having = |has: fn(Die) -> bool| match cases.iter().filter(|case| has(case.1)).count() {
            0 => None,
            all if all == cases.len() => Some(circuit.all()),
            _ => Some(circuit.any_of(cases.iter().map(|&(lanes, die)| lanes.only_if(has(die))))),
        };
        let white = having(|die| die.shade == Shade::White).unwrap_or(circuit.none());
        let lighter = having(|die| die.shade != Shade::Black).map(|lighter| [lighter, white]);
        Self { count, lighter, open_ended: having(|die| die.open_ended) }
    }

    /// Other dice of the same shades.
    pub(crate) fn again(self, count: Number<'c>, open_ended: Option<Lanes<'c>>) -> Self {
        Self { count, open_ended, ..self }
    }

    /// These dice in some lanes, and `other` in the rest.
    pub(crate) fn or_else(self, lanes: Lanes<'c>, other: Self) -> Self {
        let none = lanes.circuit.none();
        let lighter = self.lighter.or(other.lighter).map(|_| {
            let [own, other] =
                [self.lighter, other.lighter].map(|lighter| lighter.unwrap_or([none; 2]));
            [0, 1].map(|face| lanes.choose(own[face], other[face]))
        });
        let open_ended = (self.open_ended.or(other.open_ended)).map(|_| {
            lanes.choose(self.open_ended.unwrap_or(none), other.open_ended.unwrap_or(none))
        });
        Self { count: lanes.choose_number(self.count, other.count), lighter, open_ended }
    }

    /// Rolls them, when only their successes matter.
    pub(crate) fn successes(self) -> Number<'c> {
        let circuit = self.count.circuit;
        let each = (1..=self.count.most()).map(|die| self.count.at_least(die));
        match (self.open_ended, self.lighter) {
            (None, None) => circuit.count(each.map(|rolling| rolling & circuit.coin())),
            _ => self.roll().successes,
        }
    }

    /// Rolls them, and looks at every face.
    pub(crate) fn roll(self) -> ShowingLanes<'c> {
        let (circuit, dice) = (self.count.circuit, self.count.most());
        // Sixes have no limit, so the rare batch in which they pass this is played again.
        let room =
            ((dice + dice / 2 + 11).cast_unsigned().next_power_of_two() << circuit.extra_bits) - 1;
        let can_add = self.open_ended.is_some() && dice > 0;
        let most_successes = if can_add { room.cast_signed() } else { dice };
        let overflow = (dice > 0).then(|| self.add_roll(most_successes.ilog2() as u8 + 1));
        let take = |row, most| {
            let plane = |bit| circuit.add_with(NodeKind::Take(row, bit as u8), Wire::NONE);
            circuit.number_of_planes(0, most, plane)
        };
        let showing = ShowingLanes {
            successes: take(Row::Successes, most_successes),
            failures: take(Row::Failures, dice),
            sixes: take(Row::Sixes, dice),
            ones: take(Row::Ones, dice),
            first_ones: take(Row::FirstOnes, dice),
        };
        circuit.overflows.borrow_mut().extend(overflow.filter(|_| can_add).map(Lanes::tally));
        showing
    }

    /// Returns the lanes whose successes outgrow so many planes.
    pub(super) fn add_roll(self, planes: u8) -> Lanes<'c> {
        let (circuit, count) = (self.count.circuit, self.count.with_bounds(0, self.count.most()));
        for bit in 0..count.width() {
            circuit.add_with(NodeKind::Plane, count.plane(bit).wire);
        }
        let [on_three, on_two] = self.lighter.unwrap_or([circuit.none(); 2]);
        let kind = [on_three, on_two, self.open_ended.unwrap_or(circuit.none())];
        circuit.add(NodeKind::Roll(planes), kind.map(|lanes| lanes.wire))
    }
}

impl Circuit {
    /// Gives a d6 for each call, and the lanes in which its face is low enough. `low[k]` is the
    /// lanes in which face `k + 1` is, and lies within the one before.
    pub(crate) fn low_die<'c>(&'c self, low: [Lanes<'c>; 6]) -> impl Fn() -> Lanes<'c> {
        // In each lane one half of the die is all low or all high. A coin picks the half, and only
        // the mixed half needs a third: that is low if one face is, and the rest if two are.
        let mostly_low = low[3];
        let [one, two, three] = [0, 1, 2].map(|face| mostly_low.choose(low[face + 3], low[face]));
        let is_mixed = one & !three;
        move || {
            let half = self.coin();
            (half & is_mixed).third() ^ half.choose(two, mostly_low)
        }
    }
}
