//! Work that a thread has done lately. Neighbouring cells, what-ifs and a war's battles repeat much.
//!
//! It saves time and nothing else: the answers, and the steps counted, are the same without it.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;

use foldhash::fast::FixedState;

use crate::games::Fingerprint;

pub(super) struct Memo<T> {
    known: RefCell<HashMap<Fingerprint, Rc<T>, FixedState>>,
    bytes: Cell<usize>,
    /// It starts afresh once it holds about this much.
    most_bytes: usize,
    /// About the memory that one answer takes.
    size_of: fn(&T) -> usize,
}

impl<T> Memo<T> {
    pub(super) fn new(megabytes: usize, size_of: fn(&T) -> usize) -> Self {
        Self {
            known: RefCell::default(),
            bytes: Cell::new(0),
            most_bytes: megabytes << 20,
            size_of,
        }
    }

    /// `work` must depend on nothing but `key`.
    pub(super) fn get_or(&self, key: &impl Hash, work: impl FnOnce() -> T) -> Rc<T> {
        let key = Fingerprint::of(key);
        if let Some(known) = self.known.borrow().get(&key) {
            return known.clone();
        }
        let (answer, mut known) = (Rc::new(work()), self.known.borrow_mut());
        let bytes = 2 * key.len() + (self.size_of)(&answer);
        if self.bytes.get() + bytes > self.most_bytes {
            known.clear();
            self.bytes.set(0);
        }
        if bytes <= self.most_bytes {
            self.bytes.set(self.bytes.get() + bytes);
            known.insert(key, answer.clone());
        }
        answer
    }
}
