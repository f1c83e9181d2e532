//! Working memory that lives in a model without being part of its state.

use alloc::string::String;
use core::cell::{RefCell, RefMut};

use super::{Form, State};
use crate::Hasher;

/// A field for search buffers, indexes and the like, which snapshots and checksums leave out.
///
/// A clone starts empty, and a model that is rewound keeps whatever its scratch held. The rules
/// must therefore give the same result whatever is in it; conformance tests both cases.
///
/// ```
/// use gridgame_core::prelude::*;
///
/// let frontier = Scratch::<Vec<Pos>>::default();
/// frontier.borrow_mut().push(Pos::ZERO);
/// assert!(frontier.clone().get_mut().is_empty());
/// ```
#[derive(Debug, Default)]
pub struct Scratch<T>(RefCell<T>);

impl<T> Scratch<T> {
    /// The memory, from `tick`.
    #[inline]
    pub fn get_mut(&mut self) -> &mut T {
        self.0.get_mut()
    }

    /// The memory, from `begin` or another method that cannot change the model.
    ///
    /// # Panics
    /// If it is already borrowed.
    #[inline]
    pub fn borrow_mut(&self) -> RefMut<'_, T> {
        self.0.borrow_mut()
    }
}

impl<T: Default> Clone for Scratch<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self::default()
    }

    #[inline]
    fn clone_from(&mut self, _: &Self) {}
}

impl<T: Default + 'static> State for Scratch<T> {
    #[inline]
    fn hash_into(&self, _: &mut Hasher) {}

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> String {
        "(scratch)".into()
    }
}
