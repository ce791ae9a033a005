//! Circuits held to ordinary arithmetic and to exact odds.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::circuit::{NodeKind, Wire};
use super::simulator::compile;
use super::*;
use crate::dice::{Chance, Die, Shade};

fn batch(battles: u32) -> Batch {
    Batch { seed: 1, number: 0, battles, instruction_set: InstructionSet::best() }
}

/// What some numbers, all from -100 to 400, come to in every fifth lane. A batch's dice do not
/// depend on its size, so one more battle adds to the tallies just what the next lane holds.
fn read_out(numbers: impl Fn(&Circuit) -> Vec<Number> + Sync) -> Vec<[i32; 16]> {
    const BITS: usize = 9;
    let simulator = Simulator::new(|circuit| {
        let admitted = circuit.add_with(NodeKind::Admit, Wire::ALL);
        let numbers = numbers(circuit).into_iter().map(|number| number.with_bounds(-100, 400));
        let planes = numbers.flat_map(|number| (0..BITS).map(move |bit| number.plane(bit)));
        planes.map(|plane| (admitted & plane).tally()).collect()
    });
    let read = |lane| {
        let [before, after] = [lane, lane + 1].map(|size| simulator.run(batch(size)).by_metric);
        let mut numbers = [-100; 16];
        for (plane, (before, after)) in before.into_iter().zip(after).enumerate() {
            numbers[plane / BITS] += ((after - before) as i32) << (plane % BITS);
        }
        numbers
    };
    (0..LANES as u32).step_by(5).map(read).collect()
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
            let mut all = vec![a, b, some.times(1), a + b, a + -b, a.less(b), a * 11, a.halved()];
            all.extend([a.clamp(2, 9), some.choose_number(a, b), picked, tests[0], tests[1]]);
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
                    a.clamp(2, 9),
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
fn a_number_equals_only_its_own_value() {
    let lanes = read_out(|circuit| {
        let number = uniform(circuit, -3, 4);
        let equal = |value| number.equals(value).times(1);
        vec![number, equal(5), circuit.sum((-20..20).map(equal))]
    });
    for [number, is_five, matches, ..] in lanes {
        assert_eq!([is_five, matches], [(number == 5).into(), 1]);
    }
}

#[test]
fn counting_by_number_agrees_with_asking_for_each_value() {
    // Few values and many; from most lanes down to a handful; spread out, and heaped at one end.
    for (bits, coins, is_heaped) in
        [(3, 1, false), (7, 0, false), (7, 1, false), (7, 5, false), (7, 11, false), (7, 1, true)]
    {
        let simulator = Simulator::new(|circuit| {
            let admitted = circuit.add_with(NodeKind::Admit, Wire::ALL);
            let lanes = (0..coins).fold(admitted, |lanes, _| lanes & circuit.coin());
            let plane = |bit| match bit {
                1 => circuit.all(),
                2 => !circuit.coin(),
                _ => (0..if is_heaped { bit } else { 0 })
                    .fold(circuit.coin(), |rare, _| rare & circuit.coin()),
            };
            let number = circuit.number_of_planes(3, (1 << bits) + 2, plane);
            let mut tallies = vec![Tally::NEVER; (1 << bits) + 5];
            number.tally_into(lanes, &mut tallies);
            let each =
                (0..tallies.len() as i32).map(|value| (lanes & number.equals(value)).tally());
            tallies.into_iter().chain(each).collect()
        });
        let counts = simulator.run(batch(4000)).by_metric;
        let (together, each) = counts.split_at(counts.len() / 2);
        assert_eq!(together, each, "{bits} bits, {coins} coins");
        assert!(coins > 5 || each.iter().sum::<u64>() > 50);
    }
}

#[test]
fn the_same_logic_is_one_gate_however_it_is_written() {
    let circuit = Circuit::new(0);
    let [a, b, c] = [(); 3].map(|()| circuit.coin());
    assert_eq!((a & !b).wire, (!(b | !a)).wire);
    assert_eq!((a ^ b).wire, (!b ^ !a).wire);
    assert_eq!(a.majority(b, c).wire, (!(!c).majority(!a, !b)).wire);
    assert_eq!(a.choose(b, circuit.none()).wire, (b & a).wire);
    assert_eq!([(a & !a).wire, (a | !a).wire, (a & a).wire], [Wire::NONE, Wire::ALL, a.wire]);
}

/// Random logic on five coins: some of its sets, each with the ways that the coins can fall to be in it.
fn random_logic(circuit: &Circuit, seed: u64) -> Vec<(Lanes<'_>, u32)> {
    let mut random = SplitMix64::seed_from_u64(seed);
    let coins = [0xaaaa_aaaa, 0xcccc_cccc, 0xf0f0_f0f0, 0xff00_ff00, 0xffff_0000_u32];
    let mut sets = Vec::from(coins.map(|ways| (circuit.coin(), ways)));
    sets.push((circuit.none(), 0));
    for _ in 0..40 {
        let [(a, x), (b, y), (c, z)] = [(); 3].map(|()| {
            let (lanes, ways) = sets[random.random_range(0..sets.len())];
            if random.random() { (lanes, ways) } else { (!lanes, !ways) }
        });
        sets.push(match random.random_range(0..8) {
            0..=2 => (a & b, x & y),
            3 => (a | b, x | y),
            4 => (a ^ b, x ^ y),
            5 => (a.odd(b, c), x ^ y ^ z),
            6 => (a.majority(b, c), (x & y) | (y & z) | (z & x)),
            _ => (a.choose(b, c), (x & y) | (!x & z)),
        });
    }
    sets.into_iter().step_by(3).collect()
}

#[test]
fn sharing_joining_and_dropping_gates_changes_no_count() {
    let by_way = Simulator::new(|circuit| {
        let coins = uniform(circuit, 0, 5);
        (0..32).map(|way| coins.equals(way).tally()).collect()
    });
    let by_way = by_way.run(batch(1)).by_metric;
    for seed in 0..2000 {
        let circuit = Circuit::new(0);
        let expected = random_logic(&circuit, seed).into_iter().map(|(_, ways)| {
            (0..32).filter(|way| ways >> way & 1 == 1).map(|way| by_way[way]).sum::<u64>()
        });
        let simulator = Simulator::new(|circuit| {
            random_logic(circuit, seed).into_iter().map(|(lanes, _)| lanes.tally()).collect()
        });
        assert_eq!(simulator.run(batch(1)).by_metric, Vec::from_iter(expected), "{seed}");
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
            left.becomes(left.now.less_part(moving.times(1)));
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
fn sixes_add_no_first_faces_to_many_dice() {
    // Nine dice take several rounds of tries, so runs of sixes cross from one round to the next.
    let mut chances = vec![(5.0_f64 / 6.0).powi(9)];
    for ones in 0..5 {
        chances.push(chances[ones] * (9 - ones) as f64 / (5 * (ones + 1)) as f64);
    }
    assert_chances(
        |circuit| {
            let die = Die { shade: Shade::Black, open_ended: true };
            let showing = DiceLanes::new(circuit.number(9), die).roll();
            (0..=5).map(|ones| showing.first_ones.equals(ones)).collect()
        },
        &chances,
    );
}

#[test]
fn successes_that_outgrow_their_planes_are_noticed() {
    // Three planes hold no more than 7.
    let describe = |circuit: &Circuit| {
        let dice =
            DiceLanes::new(circuit.number(12), Die { shade: Shade::White, open_ended: false });
        vec![dice.add_roll(3).tally()]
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
