//! The three kinds of logic, held to each other on one rule that uses every operation.

use super::{BitSet, Bounds, Logic, Plain, Span, log};
use crate::dice::sliced::{Batch, InstructionSet, Simulator};

const VALUES: std::ops::Range<i32> = -3..13;

fn rule<L: Logic>(on: L, number: L::Int) -> L::Int {
    let mut set = on.set(BitSet::from_iter([1]));
    on.put(&mut set, 69, on.exceeds(number, on.number(2) + -number));
    let share = on.select_log(on.cases(number).map(|(is, n)| (is, log::of(f64::from(n + 4)))));
    let is_large = on.log_at_least(share + -on.log(log::of(3.0)), log::of(2.0));
    on.sum([
        on.clamp(-number + on.number(5), -2, 6),
        on.look_up(number, |n| n * n % 7),
        on.choose(on.has(&set, 69) & on.has(&set, 1), number, on.number(-9)),
        on.when(is_large | on.equals(number, -2), 20),
    ])
}

#[test]
fn bounds_cover_every_plain_answer() {
    for least in VALUES {
        assert_eq!(rule(Bounds, Span::only(least)), Span::only(rule(Plain, least)));
        for most in least..VALUES.end {
            let range = Bounds.range(rule(Bounds, Span { least, most }));
            assert!((least..=most).all(|number| range.contains(&rule(Plain, number))));
        }
    }
}

#[test]
fn every_lane_gets_the_plain_answer() {
    let simulator = Simulator::new(|circuit| {
        let mut tallies = Vec::new();
        circuit.play(|lanes| {
            let bits = (0..4).map(|bit| circuit.coin().times(1 << bit));
            let number = circuit.sum(bits) + VALUES.start;
            let answer = rule(circuit, number);
            for value in VALUES {
                let right = number.equals(value) & answer.equals(rule(Plain, value));
                tallies.push((lanes & right).tally());
            }
            circuit.none()
        });
        tallies
    });
    let batch =
        Batch { seed: 1, number: 0, battles: 4096, instruction_set: InstructionSet::best() };
    assert_eq!(simulator.run(batch).by_metric.iter().sum::<u64>(), 4096);
}
