//! Generational ids.

use alloc::string::{String, ToString};
use core::fmt::{self, Debug, Display, Formatter};
use core::num::NonZeroU32;

use crate::state::Form;
use crate::{Hasher, Invalid, State, Text};

const SLOT_BITS: u32 = 22;
const SLOT_MASK: u32 = (1 << SLOT_BITS) - 1;
/// Numbers from here up, the last generation, are left to mark vacant slots.
const RESERVED: u32 = !SLOT_MASK;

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
        (self.number() & SLOT_MASK) as usize
    }

    #[inline]
    fn new(number: u32) -> Option<Self> {
        NonZeroU32::new(number).filter(|_| number < RESERVED).map(Self)
    }

    /// The id of a slot's first tenant.
    #[inline]
    pub(super) fn first_in(slot: u32) -> Self {
        Self::new(slot).filter(|_| slot <= SLOT_MASK).expect("there are too many actors")
    }

    /// The id of the slot's next tenant, unless the slot has run out of generations.
    #[inline]
    pub(super) fn successor(self) -> Option<Self> {
        Self::new(self.number() + (1 << SLOT_BITS))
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
        let id = text.parse().ok().and_then(Self::new).filter(|id| id.slot() != 0);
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
