//! Read-only content that snapshots share.

use alloc::string::String;
use alloc::sync::Arc;
use core::ops::Deref;

use super::{Form, Part, State};
use crate::{Checksum, Hasher};

/// Content that never changes during a game, such as walls or a table of types. It is hashed
/// once, and a snapshot copies only a pointer.
///
/// ```
/// use gridgame_core::prelude::*;
///
/// let walls = Shared::new(BitGrid::from_ascii("#.\n..")?);
/// let snapshot = walls.clone();
/// assert!(snapshot[Pos::ZERO] && std::ptr::eq(&*walls, &*snapshot));
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Debug)]
pub struct Shared<T> {
    value: Arc<T>,
    checksum: Checksum,
}

impl<T: State> Shared<T> {
    /// Freezes `value`.
    pub fn new(value: T) -> Self {
        Self { checksum: Checksum::of(&value), value: Arc::new(value) }
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> Clone for Shared<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self { value: Arc::clone(&self.value), checksum: self.checksum }
    }

    /// Skips the reference count, which threads would otherwise fight over.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.value, &source.value) {
            *self = source.clone();
        }
    }
}

impl<T: State> State for Shared<T> {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        self.checksum.0.hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        self.value.form()
    }

    fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        self.value.visit_parts(visit);
    }

    fn label(&self) -> String {
        self.value.label()
    }

    fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        match earlier {
            Some(earlier) if Arc::ptr_eq(&self.value, &earlier.value) => 0,
            _ => size_of::<T>() + self.value.heap_bytes(None),
        }
    }
}
