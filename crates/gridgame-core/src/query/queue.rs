//! A priority queue for keys that never fall.

use alloc::vec::Vec;

const DIGIT_BITS: u32 = 6;
const LEVELS: usize = 6;
const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry<T> {
    key: u32,
    next: u32,
    item: T,
}

/// A radix heap in base 64. An entry waits in the bucket of the highest digit in which its key
/// differs from `floor`, so a push is constant time and most entries are never moved. Among equal
/// keys the latest comes out first, which takes A* straight to its goal across open ground.
pub(super) struct Queue<T> {
    floor: u32,
    /// For each level, which of its buckets hold something.
    occupied: [u64; LEVELS],
    /// The first entry of each bucket.
    heads: Vec<u32>,
    entries: Vec<Entry<T>>,
    free: u32,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { floor: 0, occupied: [0; LEVELS], heads: Vec::new(), entries: Vec::new(), free: END }
    }
}

impl<T: Copy> Queue<T> {
    /// Empties the queue. It must be called before the first push.
    pub fn reset(&mut self) {
        (self.floor, self.occupied, self.free) = (0, [0; LEVELS], END);
        self.heads.resize(LEVELS << DIGIT_BITS, END);
        self.entries.clear();
    }

    /// Adds an item. If its key is less than the last one popped, it comes out no later than that.
    #[inline]
    pub fn push(&mut self, key: u32, item: T) {
        let key = key.max(self.floor);
        let mut index = self.free;
        let entry = Entry { key, next: self.link(key, index.min(self.entries.len() as u32)), item };
        if let Some(slot) = self.entries.get_mut(index as usize) {
            index = core::mem::replace(slot, entry).next;
            self.free = index;
        } else {
            self.entries.push(entry);
        }
    }

    /// Puts an entry first in its bucket, and returns the one that follows it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn link(&mut self, key: u32, index: u32) -> u32 {
        let (level, digit) = match key ^ self.floor {
            0..64 => (0, key & 63),
            difference => {
                let level = difference.ilog2() / DIGIT_BITS;
                (level, key.wrapping_shr(level.wrapping_mul(DIGIT_BITS)) & 63)
            }
        };
        let occupied = &mut self.occupied[level as usize];
        let was_empty = *occupied >> digit & 1 == 0;
        *occupied |= 1 << digit;
        let head =
            core::mem::replace(&mut self.heads[(level << DIGIT_BITS | digit) as usize], index);
        core::hint::select_unpredictable(was_empty, END, head)
    }

    /// Takes an item with the least key.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pop(&mut self) -> Option<T> {
        while self.occupied[0] == 0 {
            self.open_next_bucket()?;
        }
        let digit = self.occupied[0].trailing_zeros();
        let head = &mut self.heads[digit as usize];
        let entry = &mut self.entries[*head as usize];
        self.occupied[0] ^= u64::from(entry.next == END) << digit;
        (*head, entry.next, self.free) = (entry.next, self.free, *head);
        Some(entry.item)
    }

    /// Raises the floor to the first bucket above level 0, and spreads it over the lower levels.
    fn open_next_bucket(&mut self) -> Option<()> {
        let level = self.occupied.iter().position(|&buckets| buckets != 0)?;
        let digit = self.occupied[level].trailing_zeros();
        self.occupied[level] ^= 1 << digit;
        let shift = level as u32 * DIGIT_BITS;
        self.floor = (self.floor >> shift & !63 | digit) << shift;
        let mut index = self.heads[level << DIGIT_BITS | digit as usize];
        while let Some(&Entry { key, next, .. }) = self.entries.get(index as usize) {
            self.entries[index as usize].next = self.link(key, index);
            index = next;
        }
        Some(())
    }
}
