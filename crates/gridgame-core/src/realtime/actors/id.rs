//! Generational ids, and the table that says where each actor is.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Debug, Display, Formatter};
use core::num::NonZeroU32;

use crate::state::Form;
use crate::{Hasher, Invalid, State, Text};

const SLOT_BITS: u32 = 22;
const SLOT_MASK: u32 = (1 << SLOT_BITS) - 1;

/// Names one actor. No other actor ever gets the same id, so a stale id finds nothing.
///
/// Its text form is a number, which is also the actor's key in the inspector and in diffs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(NonZeroU32);

impl Id {
    /// The id as a number, from 1 up.
    #[inline]
    pub const fn number(self) -> u32 {
        self.0.get()
    }

    /// The low bits count slots from 1; the high bits count the slot's earlier tenants.
    #[inline]
    pub(super) const fn slot(self) -> usize {
        (self.number() & SLOT_MASK).wrapping_sub(1) as usize
    }
}

impl Display for Id {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}

impl Debug for Id {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Text for Id {
    fn to_text(&self) -> String {
        self.to_string()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        let id = text.parse().map(Self).ok().filter(|id| id.number() & SLOT_MASK != 0);
        id.ok_or_else(|| Invalid::expected("an actor's id, such as 12", text))
    }
}

impl State for Id {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        self.number().hash_into(hasher);
    }

    #[inline]
    fn hash_all(items: &[Self], hasher: &mut Hasher) {
        hasher.write_each(items, |id| id.number().to_le_bytes());
    }

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> String {
        self.to_string()
    }
}

/// A kind's number and a row of its array, in one word.
#[derive(Clone, Copy)]
pub struct Place(u32);

impl Place {
    /// The kind of a slot without an actor, whose row is the next free slot.
    const VACANT: u8 = u8::MAX;

    #[inline]
    pub const fn new(kind: u8, row: usize) -> Self {
        Self((kind as u32) << 24 | row as u32)
    }

    #[inline]
    pub const fn kind(self) -> u8 {
        (self.0 >> 24) as u8
    }

    #[inline]
    pub const fn row(self) -> usize {
        self.0 as usize & 0xff_ffff
    }

    /// The same place, with kinds counted from the second.
    #[inline]
    pub const fn among_rest(self) -> Self {
        Self(self.0.wrapping_sub(1 << 24))
    }

    /// The row if the kind is `kind`, and otherwise past the end of any array, so that one bounds
    /// check tests both.
    #[inline]
    pub const fn row_in(self, kind: u8) -> usize {
        (self.0 ^ (kind as u32) << 24) as usize
    }
}

#[derive(Clone, Copy)]
struct Slot {
    /// The tenant's id, or that of the next tenant.
    id: Id,
    place: Place,
}

/// Where each actor is, with a free list threaded through the vacant slots.
#[derive(Clone)]
pub(super) struct Slots {
    slots: Vec<Slot>,
    first_free: u32,
}

impl Default for Slots {
    fn default() -> Self {
        Self { slots: Vec::new(), first_free: SLOT_MASK }
    }
}

impl Slots {
    /// Where `id` is. An id that is yet to be given out has a place of no kind.
    #[inline]
    pub fn find(&self, id: Id) -> Option<Place> {
        self.slots.get(id.slot()).filter(|slot| slot.id == id).map(|slot| slot.place)
    }

    #[inline]
    pub fn find_living(&self, id: Id) -> Option<Place> {
        self.find(id).filter(|place| place.kind() != Place::VACANT)
    }

    /// Gives out an id, whose place must be set next.
    #[inline]
    pub fn claim(&mut self) -> Id {
        if let Some(slot) = self.slots.get(self.first_free as usize) {
            self.first_free = slot.place.row() as u32;
            return slot.id;
        }
        assert!(self.slots.len() < SLOT_MASK as usize, "there are too many actors");
        let id = Id(NonZeroU32::MIN.saturating_add(self.slots.len() as u32));
        self.slots.push(Slot { id, place: Place::new(Place::VACANT, 0) });
        id
    }

    #[inline]
    pub fn set(&mut self, id: Id, place: Place) {
        self.slots[id.slot()].place = place;
    }

    /// Frees a living id's slot. A slot that has run out of generations is never used again.
    #[inline]
    pub fn release(&mut self, id: Id) {
        let slot = &mut self.slots[id.slot()];
        slot.place = Place::new(Place::VACANT, self.first_free as usize);
        if let Some(next) = id.0.checked_add(1 << SLOT_BITS) {
            slot.id = Id(next);
            self.first_free = id.slot() as u32;
        }
    }

    pub fn hash_into(&self, hasher: &mut Hasher) {
        self.first_free.hash_into(hasher);
        hasher.write_len(self.slots.len());
        hasher.write_each(&self.slots, |slot| {
            (u64::from(slot.place.0) << 32 | u64::from(slot.id.number())).to_le_bytes()
        });
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.slots.clone_from(&source.slots);
        self.first_free = source.first_free;
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }
}
