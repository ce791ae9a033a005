//! Fair dice from coins. No random bit serves two dice or two battles.

use super::{Circuit, Lanes, Number};
use crate::dice::{Die, Shade};

/// The tries at an open-ended roll that share one update of its counts.
const TRIES_A_ROUND: usize = 3;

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

/// The lanes in which one die shows each kind of face.
#[derive(Clone, Copy)]
struct FaceLanes<'c> {
    success: Lanes<'c>,
    failure: Lanes<'c>,
    six: Lanes<'c>,
    one: Lanes<'c>,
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
        match (self.open_ended, self.lighter) {
            (None, None) => circuit.count(self.each().map(|rolling| rolling & circuit.coin())),
            _ => self.roll().successes,
        }
    }

    /// Rolls them, and looks at every face.
    pub(crate) fn roll(self) -> ShowingLanes<'c> {
        if let Some(open_ended) = self.open_ended
            && self.count.most() > 0
        {
            return self.roll_in_turn(open_ended);
        }
        let faces: Vec<_> = self.each().map(|rolling| self.face(rolling)).collect();
        let count = |kind: fn(&FaceLanes<'c>) -> Lanes<'c>| {
            self.count.circuit.count(faces.iter().map(kind))
        };
        let (successes, ones) = (count(|face| face.success), count(|face| face.one));
        let (failures, sixes) = (self.count.without(successes), count(|face| face.six));
        ShowingLanes { successes, failures, sixes, ones, first_ones: ones }
    }

    /// For each die that any lane has, the lanes that have it.
    fn each(self) -> impl Iterator<Item = Lanes<'c>> {
        (1..=self.count.most()).map(move |die| self.count.at_least(die))
    }

    /// A coin picks a half of the die, and a third that half's outer face.
    ///
    /// ```text
    /// face    1  2  3  4  5  6
    /// high    0  0  0  1  1  1
    /// outer   1  0  0  0  0  1
    /// ```
    fn face(self, rolling: Lanes<'c>) -> FaceLanes<'c> {
        let (high, outer) = (rolling.circuit.coin(), rolling.third());
        let low_success = self.lighter.map_or(rolling.circuit.none(), |[on_three, on_two]| {
            !outer & (on_two | (on_three & rolling.circuit.coin()))
        });
        let success = rolling & (high | low_success);
        FaceLanes { success, failure: rolling ^ success, six: outer & high, one: outer & !high }
    }

    /// One try at a die. Two of the eight ways that three coins can fall show no face.
    ///
    /// ```text
    /// face     1  2  3  4  5  6  -  -
    /// top      0  0  0  0  1  1  1  1
    /// middle   0  0  1  1  0  0  1  1
    /// even     0  1  0  1  0  1  0  1
    /// ```
    fn try_face(self, rolling: Lanes<'c>) -> (Lanes<'c>, FaceLanes<'c>) {
        let circuit = rolling.circuit;
        let [top, middle, even] = [(); 3].map(|()| circuit.coin());
        let [on_three, on_two] = self.lighter.unwrap_or([circuit.none(); 2]);
        let shown = rolling & !(top & middle);
        let success = shown & (top | middle.choose(even | on_three, even & on_two));
        let failure = shown & !success;
        let one = failure & !even & !(middle & !on_three);
        (shown, FaceLanes { success, failure, six: shown & top & even, one })
    }

    /// Each lane works through its own dice, a try at a time, until it has none left.
    fn roll_in_turn(self, open_ended: Lanes<'c>) -> ShowingLanes<'c> {
        let circuit = open_ended.circuit;
        let (dice, zero) = (self.count.most() as u32, circuit.number(0));
        let count = self.count.within(0, dice as i32);
        // Sixes have no limit, so the rare batch in which they pass this is played again.
        let room = ((dice + dice / 2 + 11).next_power_of_two() << circuit.extra_bits) - 1;
        let (showing, overflowed) = circuit.repeat(|| {
            let (unrolled, was_added) = (count.carried(dice), circuit.none().carried());
            let (mut left, mut added) = (unrolled.now, was_added.now);
            let tries = [(); TRIES_A_ROUND].map(|()| {
                let (shown, face) = self.try_face(left.at_least(1));
                let (adds, first_one) = (face.six & open_ended, face.one & !added);
                added = shown.choose(adds, added);
                left = left.without((shown ^ adds).times(1));
                [face.success, face.failure, face.six & !open_ended, face.one, first_one]
            });
            unrolled.becomes(left);
            was_added.becomes(added);
            let total = |kind: usize, most| {
                let before = zero.carried(most);
                let total =
                    circuit.sum(tries.iter().map(|lanes| lanes[kind].times(1)).chain([before.now]));
                before.becomes(total);
                total
            };
            let successes = total(0, room);
            let [failures, sixes, ones, first_ones] =
                [1, 2, 3, 4].map(|kind| total(kind, dice).within(0, dice as i32));
            let overflow = circuit.none().carried();
            let overflowed = overflow.now | successes.at_least(room as i32 + 1);
            overflow.becomes(overflowed);
            let successes = successes.within(0, room as i32);
            (
                left.at_least(1),
                (ShowingLanes { successes, failures, sixes, ones, first_ones }, overflowed),
            )
        });
        let overflow = overflowed.tally();
        circuit.overflows.borrow_mut().push(overflow);
        showing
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
