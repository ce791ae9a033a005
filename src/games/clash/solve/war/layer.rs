//! States with their chances, and the chances of what is only counted.

use std::hash::Hash;
use std::ops::Range;

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use crate::dice::exact::add_scaled;
use crate::games::clash::rules::outcomes::WarOutcomes;
use crate::metric::{BySide, Side, Tier};

/// A row of chances for each key. Keys stay in the order in which they first came, so sums are
/// always made in the same order, and give the same bits.
pub(super) struct Layer<K> {
    keys: IndexSet<K, FixedState>,
    rows: Vec<f64>,
    width: usize,
}

impl<K: Copy + Hash + Eq> Layer<K> {
    pub(super) fn new(width: usize) -> Self {
        Self { keys: IndexSet::default(), rows: Vec::new(), width }
    }

    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub(super) fn bytes(&self) -> usize {
        self.len() * size_of::<K>() + size_of_val(&self.rows[..])
    }

    /// A new key's starts as zeros.
    pub(super) fn row_of(&mut self, key: &K) -> &mut [f64] {
        let index = self.keys.get_index_of(key).unwrap_or_else(|| {
            self.rows.resize(self.rows.len() + self.width, 0.0);
            self.keys.insert_full(*key).0
        });
        self.at(index).1
    }

    pub(super) fn at(&mut self, index: usize) -> (&K, &mut [f64]) {
        (&self.keys[index], &mut self.rows[index * self.width..][..self.width])
    }

    /// Takes away all the rows there are, and leaves zeros.
    pub(super) fn take_rows(&mut self) -> Vec<f64> {
        let zeros = vec![0.0; self.rows.len()];
        std::mem::replace(&mut self.rows, zeros)
    }

    /// The keys that have any chance.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&K, &[f64])> {
        let all = self.keys.iter().zip(self.rows.chunks_exact(self.width));
        all.filter(|(_, row)| row[Layout::TOTAL] > 0.0)
    }
}

/// What a row holds: the state's chance, and then that of the state with each value of a count.
///
/// ```text
/// total | the last battle's defeat | battles won, by side | tables of NPCs who are left
/// ```
pub(super) struct Layout {
    won: BySide<Range<usize>>,
    pub(super) tables: Vec<Range<usize>>,
    pub(super) width: usize,
}

/// The total alone.
impl Default for Layout {
    fn default() -> Self {
        Self { won: BySide::default(), tables: Vec::new(), width: 1 }
    }
}

impl Layout {
    pub(super) const TOTAL: usize = 0;
    const DEFEATS: Range<usize> = 1..13;

    pub(super) fn new(battles: usize, table_sizes: Vec<usize>) -> Self {
        let mut width = Self::DEFEATS.end;
        let mut next = |size: usize| {
            width += size;
            width - size..width
        };
        let won = BySide::new(|_| next(battles + 1));
        Self { won, tables: table_sizes.into_iter().map(next).collect(), width }
    }

    pub(super) fn defeat(loser: Side, tier: Tier) -> usize {
        Self::DEFEATS.start + 6 * loser as usize + tier as usize
    }

    /// Makes a row of zeros certain of so many wins, and of every NPC in the tables being there.
    pub(super) fn start(&self, row: &mut [f64], wins: BySide<i32>) {
        row[Self::TOTAL] = 1.0;
        for (side, won) in self.won.iter().filter(|(_, won)| !won.is_empty()) {
            row[won.start + wins[side] as usize] = 1.0;
        }
        self.tables.iter().for_each(|table| row[table.end - 1] = 1.0);
    }

    /// Adds to `sum` a `chance` of `row`, after a battle with this loser and tier.
    pub(super) fn add_battle(
        &self,
        sum: &mut [f64],
        row: &[f64],
        defeat: Option<(Side, Tier)>,
        chance: f64,
    ) {
        sum[Self::TOTAL] += row[Self::TOTAL] * chance;
        if self.width == 1 {
            return;
        } else if let Some((loser, tier)) = defeat {
            sum[Self::defeat(loser, tier)] += row[Self::TOTAL] * chance;
        }
        for (side, won) in self.won.iter() {
            let more = usize::from(defeat.is_some_and(|(loser, _)| loser != side));
            add_scaled(&mut sum[won.start + more..won.end], &row[won.clone()], chance);
        }
        let tables = self.won[Side::Defender].end..;
        add_scaled(&mut sum[tables.clone()], &row[tables], chance);
    }

    /// Counts a `chance` of the last defeat and the battles won, in a war that ends with `row`.
    pub(super) fn count(&self, row: &[f64], chance: f64, outcomes: &mut WarOutcomes<f64>) {
        add_scaled(outcomes.tiers.0.as_flattened_mut(), &row[Self::DEFEATS], chance);
        for (side, won) in self.won.iter() {
            add_scaled(&mut outcomes.battles_won[side], &row[won.clone()], chance);
        }
    }
}
