//! Circuits held to ordinary arithmetic and to exact odds.

use std::sync::Mutex;

use super::circuit::{NodeKind, Wire};
use super::simulator::compile;
use super::*;
use crate::dice::{Chance, Die, Shade};

fn batch(battles: u32) -> Batch {
    Batch { seed: 1, number: 0, battles, instruction_set: InstructionSet::best() }
}

/// Adds up, for each lane, the values of the events that are recorded in it: `1 << (event % 32)`
/// to the number at `event / 32`.
struct Readout<'a>(&'a Mutex<Vec<[i32; 16]>>);

impl Ledger for Readout<'_> {
    fn record(&mut self, event: u32, lanes: &Bits) {
        for (lane, numbers) in self.0.lock().unwrap().iter_mut().enumerate() {
            numbers[event as usize / 32] |=
                ((lanes[lane / 64] >> (lane % 64) & 1) as i32) << (event % 32);
        }
    }

    fn look_up(&self, _: u32) -> &Bits {
        unreachable!("these circuits only record")
    }
}

/// What some numbers, all from -100 to 400, come to in each lane.
fn read_out(numbers: impl Fn(&Circuit) -> Vec<Number> + Sync) -> Vec<[i32; 16]> {
    let lanes = Mutex::new(vec![[0; 16]; LANES]);
    let describe = |circuit: &Circuit| {
        for (place, number) in (0..).zip(numbers(circuit)) {
            for bit in 0..9 {
                let having = (-100..=400).filter(|value| (value + 100) >> bit & 1 == 1);
                circuit.any_of(having.map(|value| number.equals(value))).record(32 * place + bit);
            }
        }
        Vec::new()
    };
    Simulator::new(describe).with_ledger(|| Readout(&lanes)).run(batch(1));
    lanes
        .into_inner()
        .unwrap()
        .into_iter()
        .map(|numbers| numbers.map(|number| number - 100))
        .collect()
}

/// Any number from `least` up, in so many bits.
fn uniform(circuit: &Circuit, least: i32, bits: u32) -> Number<'_> {
    circuit.number_of_planes(least, least + (1 << bits) - 1, |_| circuit.coin())
}

#[test]
fn every_lane_does_ordinary_arithmetic() {
    for (least, bits, other_least, other_bits) in
        [(0, 4, 0, 4), (3, 3, -5, 5), (7, 0, 2, 3), (1, 5, 9, 0)]
    {
        let lanes = read_out(|circuit| {
            let (a, b, some) = (
                uniform(circuit, least, bits),
                uniform(circuit, other_least, other_bits),
                circuit.coin(),
            );
            let picked = circuit.pick([(some, 12), (!some, -3)]);
            let tests = [a.exceeds(b), a.at_least(6)].map(|lanes| lanes.times(1));
            let mut all = vec![a, b, some.times(1), a + b, a + -b, a.minus(b), a * 11, a.halved()];
            all.extend([a.no_less_than(b), some.choose_number(a, b), picked, tests[0], tests[1]]);
            all
        });
        for [a, b, some, results @ .., _, _, _] in lanes {
            let (chosen, picked) = if some == 1 { (a, 12) } else { (b, -3) };
            let (exceeds, reaches) = ((a > b).into(), (a >= 6).into());
            assert_eq!(
                results,
                [
                    a + b,
                    a - b,
                    (a - b).max(0),
                    a * 11,
                    a / 2,
                    a.max(b),
                    chosen,
                    picked,
                    exceeds,
                    reaches
                ]
            );
        }
    }
}

#[test]
fn a_loop_hands_on_all_its_values_at_once() {
    // Each lane takes its own number of steps along a Fibonacci sequence, and swaps two coins.
    let lanes = read_out(|circuit| {
        let (steps, coins) = (uniform(circuit, 0, 3), [circuit.coin(), circuit.coin()]);
        let results = circuit.repeat(|| {
            let (left, [first, second]) = (steps.carried(7), coins.map(Lanes::carried));
            let [low, high] = [0, 1].map(|start| circuit.number(start).carried(31));
            let moving = left.now.at_least(1);
            low.becomes(moving.choose_number(high.now, low.now));
            high.becomes(moving.choose_number(low.now + high.now, high.now));
            left.becomes(left.now.without(moving.times(1)));
            first.becomes(second.now);
            second.becomes(first.now);
            (moving, [low.now, first.now.times(1), second.now.times(1)])
        });
        [steps, coins[0].times(1), coins[1].times(1)].into_iter().chain(results).collect()
    });
    for [steps, first, second, results @ ..] in lanes {
        // Seven rounds move some lane, and so are followed by another.
        assert_eq!(results[..3], [[0, 1, 1, 2, 3, 5, 8, 13][steps as usize], second, first]);
    }
}

#[test]
fn every_battle_is_played_once_and_to_its_end() {
    let simulator = Simulator::new(|circuit| {
        let mut tallies = Vec::new();
        circuit.play(|fresh| {
            let unfinished = circuit.none().carried();
            let playing = fresh | unfinished.now;
            let going_on = playing & circuit.coin();
            unfinished.becomes(going_on);
            tallies = vec![fresh.tally(), (playing ^ going_on).tally()];
            going_on
        });
        tallies
    });
    for battles in [1, 63, 4096, 4097, 20_001] {
        assert_eq!(simulator.run(batch(battles)).by_metric, [u64::from(battles); 2]);
    }
}

/// Holds each set of lanes to its chance, within five standard errors.
fn assert_chances(sets: impl Fn(&Circuit) -> Vec<Lanes> + Sync, chances: &[f64]) {
    const BATTLES: u32 = 1 << 20;
    let simulator = Simulator::new(|circuit| {
        let mut tallies = Vec::new();
        circuit.play(|fresh| {
            tallies = sets(circuit).into_iter().map(|lanes| (fresh & lanes).tally()).collect();
            circuit.none()
        });
        tallies
    });
    let counts = simulator.run(batch(BATTLES)).by_metric;
    assert_eq!(counts.len(), chances.len());
    for (count, chance) in counts.into_iter().zip(chances) {
        let expected = chance * f64::from(BATTLES);
        assert!(
            (count as f64 - expected).abs() <= 5.0 * (expected * (1.0 - chance)).sqrt(),
            "{count} for {chance}"
        );
    }
}

#[test]
fn things_happen_as_often_as_their_chance() {
    let chances = [0.0, 0.001, 0.03125, 0.3, 0.375, 0.5, 0.96875, 0.999, 1.0];
    assert_chances(
        |circuit| chances.map(|chance| circuit.all().happens(Chance::new(chance))).into(),
        &chances,
    );
}

#[test]
fn every_kind_of_die_shows_each_face_fairly() {
    for (shade, successes) in [(Shade::Black, 3.0), (Shade::Grey, 4.0), (Shade::White, 5.0)] {
        for open_ended in [false, true] {
            let (sixes, twice) =
                if open_ended { (0.0, successes / 36.0) } else { (1.0 / 6.0, 0.0) };
            let last_faces = if open_ended { 5.0 } else { 6.0 };
            assert_chances(
                |circuit| {
                    let die = DiceLanes::new(circuit.number(1), Die { shade, open_ended }).roll();
                    let some = [die.successes, die.failures, die.sixes, die.ones, die.first_ones];
                    some.iter()
                        .map(|count| count.at_least(1))
                        .chain([die.successes.at_least(2)])
                        .collect()
                },
                &[
                    successes / 6.0,
                    (6.0 - successes) / last_faces,
                    sixes,
                    1.0 / last_faces,
                    1.0 / 6.0,
                    twice,
                ],
            );
        }
    }
}

#[test]
fn the_faces_of_a_roll_add_up_to_each_lanes_own_dice() {
    for open_ended in [false, true] {
        let lanes = read_out(|circuit| {
            let dice = uniform(circuit, 0, 5);
            let all = DiceLanes::new(dice, Die { shade: Shade::Grey, open_ended }).roll();
            vec![dice, all.successes, all.failures, all.sixes, all.ones, all.first_ones]
        });
        for [dice, successes, failures, sixes, ones, first_ones, ..] in lanes {
            assert!(first_ones <= ones && ones <= failures && failures <= dice);
            match open_ended {
                true => assert!(successes + failures >= dice && sixes == 0),
                false => assert!(successes + failures == dice && sixes <= successes),
            }
        }
    }
}

#[test]
fn successes_that_outgrow_their_planes_are_noticed() {
    // Three planes hold no more than 7.
    let describe = |circuit: &Circuit| {
        let dice =
            DiceLanes::new(circuit.number(12), Die { shade: Shade::White, open_ended: false });
        dice.put_on_the_tray();
        vec![circuit.add_with(NodeKind::Roll(3), Wire::NONE).tally()]
    };
    let share = Simulator::new(describe).run(batch(1)).by_metric[0] as f64 / LANES as f64;
    let die = Die { shade: Shade::White, open_ended: false };
    let chance: f64 = crate::dice::exact::pool(die, 12, 0)[8..].iter().sum();
    assert!((share - chance).abs() < 5.0 * (chance * (1.0 - chance) / LANES as f64).sqrt());
}

#[test]
fn a_low_die_is_low_on_any_number_of_faces() {
    assert_chances(
        |circuit| {
            (0..=6)
                .map(|low| {
                    circuit.low_die(std::array::from_fn(|face| circuit.all_if(face < low)))()
                })
                .collect()
        },
        &[0, 1, 2, 3, 4, 5, 6].map(|low| f64::from(low) / 6.0),
    );
}

#[test]
fn a_batch_that_overflows_is_played_again_with_the_same_dice() {
    // 163 white dice have room for 255 successes, which no test could pass. This circuit
    // pretends that it has room for only 169, unless it is given more bits.
    let describe = |circuit: &Circuit| {
        let dice =
            DiceLanes::new(circuit.number(163), Die { shade: Shade::White, open_ended: true });
        let successes = dice.successes();
        let overflow = successes.at_least(170 << circuit.extra_bits).tally();
        circuit.overflows.borrow_mut().push(overflow);
        vec![successes.at_least(163).tally()]
    };
    let simulator = Simulator::new(describe);
    let [narrow, wider] = [0, 1].map(|bits| simulator.try_run(&compile(&describe, bits), batch(1)));
    assert!(narrow.is_none());
    assert_eq!(wider.unwrap().by_metric, simulator.run(batch(1)).by_metric);
}
