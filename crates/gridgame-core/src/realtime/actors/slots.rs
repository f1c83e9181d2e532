//! The table that says where each actor is.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::id::Id;
use super::support::Columns;
use crate::{Hasher, State};

/// A slot without a tenant, as if held by a generation that no id has.
const VACANT: u32 = u32::MAX;

/// A kind's number and a row of its array, in one word.
#[derive(Clone, Copy)]
pub struct Place(u64);

impl Place {
    #[inline]
    pub const fn new(kind: u8, row: u32) -> Self {
        Self((kind as u64) << 32 | row as u64)
    }

    #[inline]
    pub const fn kind(self) -> u8 {
        (self.0 >> 32) as u8
    }

    #[inline]
    pub const fn row(self) -> u32 {
        self.0 as u32
    }

    /// The same place, with kinds counted from the second.
    #[inline]
    pub const fn among_rest(self) -> Self {
        Self(self.0.wrapping_sub(1 << 32))
    }

    /// The row if the kind is `kind`, and otherwise past the end of any array, so that one bounds
    /// check tests both.
    #[inline]
    pub fn row_in(self, kind: u8) -> usize {
        usize::try_from(self.0 ^ u64::from(kind) << 32).unwrap_or(usize::MAX)
    }
}

/// Where each actor of the columns `C` is. A lookup waits on memory, and the processor overlaps
/// more of them the smaller a slot is and the fewer steps it takes to read.
#[derive(Clone, Default)]
pub(super) struct Slots<C> {
    /// Each tenant's row, XORed with its id. The length is a power of two, so undoing that with
    /// any other id that leads to the slot gives a row past the end of every array.
    rows: Vec<u32>,
    /// Each tenant's kind. Empty if there is only one.
    kinds: Vec<u8>,
    /// How many slots have ever had a tenant.
    used: u32,
    /// The ids that the vacant slots give out next.
    free: Vec<Id>,
    columns: PhantomData<C>,
}

impl<C: Columns> Slots<C> {
    const HAS_KINDS: bool = C::KINDS > 1;

    /// Where `id` is, which is out of bounds unless it is living.
    #[inline]
    pub fn find(&self, id: Id) -> Option<Place> {
        // Cutting the slice here lets a loop of lookups drop the bounds check on each slot.
        let mask = (self.rows.len() as u32).wrapping_sub(1);
        let (rows, slot) = (self.rows.get(..=mask as usize)?, (id.number() & mask) as usize);
        let kind = if Self::HAS_KINDS { *self.kinds.get(slot)? } else { 0 };
        Some(Place::new(kind, rows[slot] ^ id.number()))
    }

    #[inline]
    pub fn find_living(&self, id: Id) -> Option<Place> {
        self.find(id).filter(|place| place.row() < self.used)
    }

    /// Gives out an id, whose place must be set next.
    #[inline]
    pub fn claim(&mut self) -> Id {
        self.free.pop().unwrap_or_else(|| {
            self.used += 1;
            let (id, len) = (Id::first_in(self.used), self.used.next_power_of_two() as usize * 2);
            if id.slot() >= self.rows.len() {
                self.rows.resize(len, VACANT);
                self.kinds.resize(if Self::HAS_KINDS { len } else { 0 }, 0);
            }
            id
        })
    }

    #[inline]
    pub fn set(&mut self, id: Id, place: Place) {
        self.rows[id.slot()] = id.number() ^ place.row();
        if Self::HAS_KINDS {
            self.kinds[id.slot()] = place.kind();
        }
    }

    /// Frees a living id's slot. A slot that has run out of generations is never used again.
    #[inline]
    pub fn release(&mut self, id: Id) {
        self.set(id, Place::new(0, id.number() ^ VACANT));
        if let Some(next) = id.successor() {
            self.free.push(next);
        }
    }

    pub fn hash_into(&self, hasher: &mut Hasher) {
        self.used.hash_into(hasher);
        self.rows.hash_into(hasher);
        self.kinds.hash_into(hasher);
        self.free.hash_into(hasher);
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.rows.clone_from(&source.rows);
        self.kinds.clone_from(&source.kinds);
        self.used = source.used;
        self.free.clone_from(&source.free);
    }

    pub fn heap_bytes(&self) -> usize {
        self.rows.heap_bytes(None) + self.kinds.heap_bytes(None) + self.free.heap_bytes(None)
    }
}
