//! A sum of many numbers in every lane, with as few gates as can be.

use super::{Circuit, Lanes};

/// A sum in progress. Each column holds up to two sets of lanes, and a third sends a carry on:
///
/// ```text
/// twos  ones          twos             ones
///       a b  + c  →   majority(a,b,c)  odd(a,b,c)
/// ```
pub(super) struct Adder<'c, const COLUMNS: usize>([[Lanes<'c>; 2]; COLUMNS]);

impl<'c, const COLUMNS: usize> Adder<'c, COLUMNS> {
    pub(super) fn new(circuit: &'c Circuit) -> Self {
        Self([[circuit.none(); 2]; COLUMNS])
    }

    /// Adds 2 to the power of `bit` in these lanes. No total reaches past the last column.
    pub(super) fn add(&mut self, bit: usize, lanes: Lanes<'c>) {
        match self.0.get(bit).filter(|_| !lanes.is_none()) {
            None => {}
            Some(&[a, b]) if b.is_none() => self.0[bit] = [lanes, a],
            Some(&[a, b]) => {
                let carry = a.majority(b, lanes);
                self.0[bit] = [a.odd(b, lanes), lanes.circuit.none()];
                self.add(bit + 1, carry);
            }
        }
    }

    /// A plane of the total. They must be asked for in turn, from the lowest.
    pub(super) fn settle(&mut self, bit: usize) -> Lanes<'c> {
        let [a, b] = self.0[bit];
        let (carry, sum) = (a & b, a ^ b);
        self.add(bit + 1, carry);
        sum
    }
}
