//! Reading the old state while writing the new.

use alloc::string::String;
use core::ops::{Deref, DerefMut};

use crate::state::{Form, Part};
use crate::{Hasher, State};

/// A layer, or any other state, that changes everywhere at once. It dereferences to the current
/// value, which is all that snapshots, checksums and the debugger see.
///
/// ```
/// use gridgame_core::huge::DoubleBuffer;
/// use gridgame_core::prelude::*;
///
/// let mut fire = DoubleBuffer::new(Grid::<bool>::from_ascii("#...")?);
/// fire.step(|old, new| {
///     for pos in old.find(true).flat_map(|pos| old.size().neighbors(pos)) {
///         new[pos] = true;
///     }
/// });
/// assert_eq!(fire.to_ascii(), "##..");
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Debug, Default)]
pub struct DoubleBuffer<T> {
    front: T,
    /// Kept only so that the next step need not allocate.
    back: Option<T>,
}

impl<T: State + Clone> DoubleBuffer<T> {
    /// Starts from `value`.
    pub fn new(value: T) -> Self {
        Self { front: value, back: None }
    }

    /// Calls `write(old, new)`, where `new` starts as a copy of `old`, and then makes it current.
    #[inline]
    pub fn step<R>(&mut self, write: impl FnOnce(&T, &mut T) -> R) -> R {
        if let Some(back) = &mut self.back {
            back.copy_from(&self.front);
        }
        let back = self.back.get_or_insert_with(|| self.front.clone());
        let result = write(&self.front, back);
        core::mem::swap(&mut self.front, back);
        result
    }
}

impl<T> Deref for DoubleBuffer<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.front
    }
}

impl<T> DerefMut for DoubleBuffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.front
    }
}

impl<T: State + Clone> Clone for DoubleBuffer<T> {
    fn clone(&self) -> Self {
        Self::new(self.front.clone())
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.front.copy_from(&source.front);
    }
}

impl<T: State> State for DoubleBuffer<T> {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        self.front.hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        self.front.form()
    }

    fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        self.front.visit_parts(visit);
    }

    fn label(&self) -> String {
        self.front.label()
    }

    fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        self.front.heap_bytes(earlier.map(|earlier| &earlier.front))
    }
}
