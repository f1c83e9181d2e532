//! What `#[derive(Actor)]` expands to. Not part of the API.
//!
//! Lists of types are nested pairs that end in `()`, so that one `impl` serves every length.
#![doc(hidden)]

use alloc::vec::Vec;
use core::any::{Any, TypeId};

use super::slots::Place;
use super::{Actor, Actors, Id, Kind, Mixin, Scope, Siblings};
use crate::{Hasher, State};

#[diagnostic::on_unimplemented(
    message = "`{Self}` has no part `{P}`, which one of its hooks needs"
)]
pub trait Has<P> {}

#[diagnostic::on_unimplemented(message = "`{K}` is not one of the kinds of `{Self}`")]
pub trait Holds<K>: Actor {
    const KIND: u8;
    fn column(columns: &Self::Columns) -> &Column<K>;
    fn column_mut(columns: &mut Self::Columns) -> &mut Column<K>;
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn cast<T: Any, P: Any>(value: &T) -> Option<&P> {
    (value as &dyn Any).downcast_ref()
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn cast_mut<T: Any, P: Any>(value: &mut T) -> Option<&mut P> {
    (value as &mut dyn Any).downcast_mut()
}

/// A list of parts, each of which can be lent once.
pub trait Lend<'a> {
    fn lend<P: Any>(&mut self) -> Option<&'a mut P>;
}

impl<'a> Lend<'a> for () {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lend<P: Any>(&mut self) -> Option<&'a mut P> {
        None
    }
}

impl<'a, T: Any, Rest: Lend<'a>> Lend<'a> for (Option<&'a mut T>, Rest) {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lend<P: Any>(&mut self) -> Option<&'a mut P> {
        let same = TypeId::of::<T>() == TypeId::of::<P>();
        if same { cast_mut(self.0.take()?) } else { self.1.lend() }
    }
}

/// A kind whose parts all have hooks for `C`.
pub trait Hooks<C> {
    fn run_hooks(&mut self, cx: &mut C);
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn run_hook<'a, K, P, C>(part: &mut P, mut siblings: impl Lend<'a>, cx: &mut C)
where
    P: Mixin<C, Needs<'a>: Siblings<'a, K>>,
{
    part.update(Siblings::borrow(&mut siblings), cx);
}

#[inline]
pub fn store<A: Holds<K>, K>(actors: &mut Actors<A>, id: Id, actor: K) {
    actors.store(id, actor);
}

/// The packed array of one kind, with the ids apart so that a pass that needs none reads none.
#[derive(Clone)]
pub struct Column<K> {
    pub(super) ids: Vec<Id>,
    pub(super) actors: Vec<K>,
}

impl<K> Default for Column<K> {
    fn default() -> Self {
        Self { ids: Vec::new(), actors: Vec::new() }
    }
}

impl<K> Column<K> {
    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = (Id, &K)> + Clone {
        self.ids.iter().copied().zip(&self.actors)
    }

    #[inline]
    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = (Id, &mut K)> {
        self.ids.iter().copied().zip(&mut self.actors)
    }
}

/// A list of columns. `kind` counts from the head of the list; the defaults serve its end.
pub trait Columns: Default + Clone + 'static {
    const KINDS: usize = 0;

    #[inline]
    fn ids(&self) -> impl Iterator<Item = Id> {
        core::iter::empty()
    }

    #[inline]
    fn count(&self) -> usize {
        0
    }

    #[inline]
    fn parts<P: Any>(&self) -> impl Iterator<Item = (Id, &P)> {
        core::iter::empty()
    }

    #[inline]
    fn parts_mut<P: Any>(&mut self) -> impl Iterator<Item = (Id, &mut P)> {
        core::iter::empty()
    }

    #[inline]
    fn part<P: Any>(&self, _place: Place) -> Option<&P> {
        None
    }

    #[inline]
    fn part_mut<P: Any>(&mut self, _place: Place) -> Option<&mut P> {
        None
    }

    fn inspect(&self, _place: Place) -> Option<&dyn State> {
        None
    }

    /// Fills the row with the kind's last actor, and returns that one's id.
    #[inline]
    fn swap_remove(&mut self, _kind: u8, _row: usize) -> Option<Id> {
        None
    }

    fn hash_actors(&self, _hasher: &mut Hasher) {}

    fn copy_columns(&mut self, _source: &Self) {}

    fn bytes(&self, _earlier: Option<&Self>) -> usize {
        0
    }
}

impl Columns for () {}

impl<K: Kind, Rest: Columns> Columns for (Column<K>, Rest) {
    const KINDS: usize = 1 + Rest::KINDS;

    #[inline]
    fn ids(&self) -> impl Iterator<Item = Id> {
        self.0.ids.iter().copied().chain(self.1.ids())
    }

    #[inline]
    fn count(&self) -> usize {
        self.0.ids.len() + self.1.count()
    }

    // `map_while` stops at the first actor of a kind that lacks the part.
    #[inline]
    fn parts<P: Any>(&self) -> impl Iterator<Item = (Id, &P)> {
        self.0.iter().map_while(|(id, actor)| Some((id, actor.part()?))).chain(self.1.parts())
    }

    #[inline]
    fn parts_mut<P: Any>(&mut self) -> impl Iterator<Item = (Id, &mut P)> {
        let own = self.0.iter_mut().map_while(|(id, actor)| Some((id, actor.part_mut()?)));
        own.chain(self.1.parts_mut())
    }

    #[inline]
    fn part<P: Any>(&self, place: Place) -> Option<&P> {
        match self.0.actors.get(place.row_in(0)) {
            Some(actor) => actor.part(),
            None => self.1.part(place.among_rest()),
        }
    }

    #[inline]
    fn part_mut<P: Any>(&mut self, place: Place) -> Option<&mut P> {
        match self.0.actors.get_mut(place.row_in(0)) {
            Some(actor) => actor.part_mut(),
            None => self.1.part_mut(place.among_rest()),
        }
    }

    fn inspect(&self, place: Place) -> Option<&dyn State> {
        match self.0.actors.get(place.row_in(0)) {
            Some(actor) => Some(actor),
            None => self.1.inspect(place.among_rest()),
        }
    }

    #[inline]
    fn swap_remove(&mut self, kind: u8, row: usize) -> Option<Id> {
        if let Some(kind) = kind.checked_sub(1) {
            return self.1.swap_remove(kind, row);
        }
        let (id, last) = (self.0.ids.pop()?, self.0.actors.pop()?);
        *self.0.ids.get_mut(row)? = id;
        self.0.actors[row] = last;
        Some(id)
    }

    // The ids follow from the table of slots, which is hashed too.
    fn hash_actors(&self, hasher: &mut Hasher) {
        self.0.actors.hash_into(hasher);
        self.1.hash_actors(hasher);
    }

    fn copy_columns(&mut self, source: &Self) {
        self.0.ids.clone_from(&source.0.ids);
        self.0.actors.copy_from(&source.0.actors);
        self.1.copy_columns(&source.1);
    }

    fn bytes(&self, earlier: Option<&Self>) -> usize {
        let actors = self.0.actors.heap_bytes(earlier.map(|earlier| &earlier.0.actors));
        actors + self.0.ids.heap_bytes(None) + self.1.bytes(earlier.map(|earlier| &earlier.1))
    }
}

/// A list of columns whose kinds all have hooks for a scope.
pub trait Update<A, W> {
    fn update(&mut self, scope: &mut Scope<A, W>);
}

impl<A, W> Update<A, W> for () {
    #[inline]
    fn update(&mut self, _: &mut Scope<A, W>) {}
}

impl<A, W, K: Hooks<Scope<A, W>>, Rest: Update<A, W>> Update<A, W> for (Column<K>, Rest) {
    #[inline]
    fn update(&mut self, scope: &mut Scope<A, W>) {
        for (id, actor) in self.0.iter_mut() {
            scope.id = id;
            actor.run_hooks(scope);
        }
        self.1.update(scope);
    }
}
