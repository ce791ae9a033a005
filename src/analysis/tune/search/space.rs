//! The editions that a search can try, as numbers: how to count them, list them and rank them.

/// A choice for each varied key: 0 leaves it as it is, and `n` takes its `n`th other value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Candidate(Box<[u16]>);

impl Candidate {
    /// Each key that it changes, with the index of the new value among that key's other values.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (usize, usize)> {
        let choices = self.0.iter().enumerate();
        choices.filter_map(|(key, &choice)| Some((key, usize::from(choice).checked_sub(1)?)))
    }

    pub(crate) fn change_count(&self) -> usize {
        self.changes().count()
    }

    /// The same, with one key left as it is.
    pub(crate) fn reverted(&self, key: usize) -> Self {
        self.with(key, 0)
    }

    /// Whether it makes every change that `other` makes.
    pub(super) fn includes(&self, other: &Self) -> bool {
        other.changes().all(|(key, _)| self.0[key] == other.0[key])
    }

    fn with(&self, key: usize, choice: usize) -> Self {
        let mut choices = self.0.clone();
        choices[key] = choice as u16;
        Self(choices)
    }
}

/// Orders candidates from the most preferred: fewer changes, then smaller ones.
pub(super) type Rank = (usize, u64);

/// Every combination of some keys' values.
#[derive(Debug)]
pub(crate) struct Space {
    /// For each key, how large a change each of its other values is.
    sizes: Vec<Vec<u64>>,
    /// `ways[key][n]` counts the ways to change `n` of the keys from `key` on. It saturates.
    ways: Vec<Vec<u64>>,
    /// Sets of keys that are worth moving together, such as the tolerances of all tiers.
    families: Vec<Vec<usize>>,
}

impl Space {
    /// A key with more values than this is tried at some of them only in each step of a search.
    const FEW_VALUES: usize = 12;

    pub(crate) fn new(sizes: Vec<Vec<u64>>) -> Self {
        let keys = sizes.len();
        let mut ways = vec![vec![0_u64; keys + 1]; keys + 1];
        ways[keys][0] = 1;
        for key in (0..keys).rev() {
            ways[key][0] = 1;
            for n in 1..=keys {
                let changing = ways[key + 1][n - 1].saturating_mul(sizes[key].len() as u64);
                ways[key][n] = ways[key + 1][n].saturating_add(changing);
            }
        }
        Self { sizes, ways, families: Vec::new() }
    }

    pub(crate) fn with_families(self, families: Vec<Vec<usize>>) -> Self {
        Self { families, ..self }
    }

    pub(super) fn keys(&self) -> usize {
        self.sizes.len()
    }

    pub(crate) fn unchanged(&self) -> Candidate {
        Candidate(vec![0; self.keys()].into())
    }

    /// How many candidates change exactly this many keys.
    pub(super) fn count(&self, changes: usize) -> u64 {
        self.ways[0][changes]
    }

    /// How many change at most this many.
    pub(crate) fn count_up_to(&self, changes: usize) -> u64 {
        self.ways[0].iter().take(changes + 1).fold(0, |sum, &count| sum.saturating_add(count))
    }

    /// How many there are in all; `u64::MAX` if there are more.
    pub(crate) fn len(&self) -> u64 {
        self.count_up_to(self.keys())
    }

    /// One of the candidates that [`Self::count`] counts, by its number from 0.
    pub(super) fn nth(&self, mut changes: usize, mut number: u64) -> Candidate {
        let choose = |key: usize| {
            // Those that leave this key alone come first, then those that take each other value.
            let Some(rest) = number.checked_sub(self.ways[key + 1][changes]) else { return 0 };
            changes -= 1;
            let each = self.ways[key + 1][changes];
            number = rest % each;
            (rest / each) as u16 + 1
        };
        Candidate((0..self.keys()).map(choose).collect())
    }

    pub(super) fn rank(&self, candidate: &Candidate) -> Rank {
        let size = candidate.changes().map(|(key, index)| self.sizes[key][index]).sum();
        (candidate.change_count(), size)
    }

    /// The candidates one step from `from`: a set for each key, and then one for each family.
    pub(super) fn neighbours(&self, from: &Candidate) -> Vec<Vec<Candidate>> {
        let by_key = (0..self.keys()).map(|key| self.along_key(from, key));
        by_key.chain(self.families.iter().map(|keys| self.along_family(from, keys))).collect()
    }

    /// Every changed key of a family at its next value down, and up. One at a time, each tolerance
    /// would run into its neighbour's.
    fn along_family(&self, from: &Candidate, keys: &[usize]) -> Vec<Candidate> {
        let shifted = |by: isize| {
            keys.iter().filter(|&&key| from.0[key] > 0).try_fold(from.clone(), |so_far, &key| {
                let choice = usize::from(from.0[key]).saturating_add_signed(by);
                (1..=self.sizes[key].len()).contains(&choice).then(|| so_far.with(key, choice))
            })
        };
        [-1, 1].into_iter().filter_map(shifted).filter(|moved| moved != from).collect()
    }

    /// All other values of one key or, where it has many, those 1, 2, 4, 8... places away.
    fn along_key(&self, from: &Candidate, key: usize) -> Vec<Candidate> {
        let (sizes, now) = (&self.sizes[key], usize::from(from.0[key]));
        let smallest = || (1..=sizes.len()).min_by_key(|choice| sizes[choice - 1]).unwrap_or(0);
        let centre = if now == 0 { smallest() } else { now };
        let is_tried = |&choice: &usize| {
            sizes.len() <= Self::FEW_VALUES
                || [0, centre].contains(&choice)
                || choice.abs_diff(centre).is_power_of_two()
        };
        let choices = (0..=sizes.len()).filter(|&choice| choice != now).filter(is_tried);
        choices.map(|choice| from.with(key, choice)).collect()
    }
}
