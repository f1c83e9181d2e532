//! What an actor can reach while it is updated.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use super::Id;

pub(super) enum Change<A> {
    Spawn(A),
    Remove(Id),
    Replace(Id, A),
}

/// The context of a hook: the actor's id, the changes that it may ask for, and whatever `W` the
/// game lends to the update, which this dereferences to.
///
/// Changes wait for the end of the update, and are then made in the order in which they came.
pub struct Scope<A, W = ()> {
    pub(super) id: Id,
    pub(super) changes: Vec<Change<A>>,
    pub(super) world: W,
}

impl<A, W> Scope<A, W> {
    /// The actor that is being updated.
    #[inline]
    pub fn id(&self) -> Id {
        self.id
    }

    /// Adds an actor, which is first updated in the next pass.
    #[inline]
    pub fn spawn(&mut self, actor: impl Into<A>) {
        self.changes.push(Change::Spawn(actor.into()));
    }

    /// Removes an actor, if it is still there by then.
    #[inline]
    pub fn remove(&mut self, id: Id) {
        self.changes.push(Change::Remove(id));
    }

    /// Makes the current actor another, of any kind, under the same id.
    #[inline]
    pub fn turn_into(&mut self, actor: impl Into<A>) {
        self.changes.push(Change::Replace(self.id, actor.into()));
    }
}

impl<A, W> Deref for Scope<A, W> {
    type Target = W;

    #[inline]
    fn deref(&self) -> &W {
        &self.world
    }
}

impl<A, W> DerefMut for Scope<A, W> {
    #[inline]
    fn deref_mut(&mut self) -> &mut W {
        &mut self.world
    }
}
