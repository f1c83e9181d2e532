//! The positions that a game has been in.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::state::Form;
use crate::{Hasher, State};

/// Keeps the filter sparse enough that about 1 new key in 100 needs a search.
const KEYS_PER_WORD: usize = 4;
const FEWEST_WORDS: usize = 16;

/// The keys of past positions, for rules on repetition. Mark its field `#[state(history)]`.
///
/// A key is 64 well-mixed bits, such as [`Groups::key`](super::Groups::key) or a
/// [`Checksum`](crate::Checksum). A filter rules out nearly every new key without a search.
///
/// ```
/// let mut seen = gridgame_core::board::Positions::default();
/// seen.push(7);
/// seen.push(7);
/// assert_eq!((seen.count(7), seen.count(8)), (2, 0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Positions {
    keys: Vec<u64>,
    /// A Bloom filter whose length is a power of two, or 0.
    filter: Vec<u64>,
}

impl Positions {
    /// How often `key` has been pushed.
    #[inline]
    pub fn count(&self, key: u64) -> u32 {
        let (word, bits) = self.marks(key);
        if self.filter.get(word).is_none_or(|word| word & bits != bits) {
            return 0;
        }
        self.keys.iter().filter(|&&past| past == key).count() as u32
    }

    /// Records a position.
    #[inline]
    pub fn push(&mut self, key: u64) {
        if self.keys.len() / KEYS_PER_WORD >= self.filter.len() {
            self.grow_filter();
        }
        self.keys.push(key);
        self.mark(key);
    }

    /// Forgets every position, as after a move that cannot be taken back.
    #[inline]
    pub fn clear(&mut self) {
        self.keys.clear();
        self.filter.clear();
    }

    #[inline]
    fn marks(&self, key: u64) -> (usize, u64) {
        let word = key as usize & self.filter.len().wrapping_sub(1);
        (word, 1 << (key >> 58) | 1 << (key >> 52 & 63) | 1 << (key >> 46 & 63))
    }

    #[inline]
    fn mark(&mut self, key: u64) {
        let (word, bits) = self.marks(key);
        self.filter[word] |= bits;
    }

    fn grow_filter(&mut self) {
        let words = (4 * self.filter.len()).max(FEWEST_WORDS);
        self.filter.clear();
        self.filter.resize(words, 0);
        (0..self.keys.len()).for_each(|index| self.mark(self.keys[index]));
    }
}

impl State for Positions {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        self.keys.hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> String {
        format!("{} positions", self.keys.len())
    }

    #[inline]
    fn copy_from(&mut self, source: &Self) {
        self.clear();
        if !source.keys.is_empty() {
            self.keys.extend_from_slice(&source.keys);
            self.filter.extend_from_slice(&source.filter);
        }
    }

    fn heap_bytes(&self, _: Option<&Self>) -> usize {
        size_of_val(&self.keys[..]) + size_of_val(&self.filter[..])
    }
}
