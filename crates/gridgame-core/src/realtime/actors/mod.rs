//! The things that move about a board, stored by kind and found by id.

mod components;
mod id;
mod mixin;
mod scope;
mod slots;
pub mod support;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;
use core::mem::take;

pub use components::Components;
pub use id::Id;
pub use mixin::{Kind, Mixin, Siblings};
use scope::Change;
pub use scope::Scope;
use slots::{Place, Slots};
use support::{Columns, Holds, Update};

use crate::state::{Form, Part};
use crate::{Hasher, State};

/// The kinds that one [`Actors`] holds. Derive it on each kind's struct, and, if there are several,
/// on an enum with one variant for each.
pub trait Actor: Sized + 'static {
    #[doc(hidden)]
    type Columns: Columns;

    #[doc(hidden)]
    fn store(self, actors: &mut Actors<Self>, id: Id);
}

/// Actors of up to 255 kinds, in one packed array for each kind.
///
/// They are visited kind by kind, in the order of the enum. Within a kind a new actor comes last,
/// and the last takes the place of one that is removed. That order and the ids are part of the
/// state, so they are the same after a rewind.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_core::realtime::*;
///
/// #[derive(State, Clone, Actor)]
/// struct Walker {
///     at: Pos,
/// }
///
/// #[derive(State, Clone, Actor)]
/// struct Swimmer {
///     at: Pos,
///     breath: u8,
/// }
///
/// #[derive(Actor)]
/// enum Creature {
///     Walker(Walker),
///     Swimmer(Swimmer),
/// }
///
/// let mut creatures = Actors::<Creature>::default();
/// let id = creatures.spawn(Walker { at: Pos::new(4, 0) });
/// creatures.for_each(|walker: &mut Walker, cx| {
///     cx.turn_into(Swimmer { at: walker.at, breath: 9 });
/// });
/// creatures.parts_mut::<Pos>().for_each(|(_, at)| *at += Dir::Left);
/// assert!(creatures.get::<Walker>(id).is_none());
/// assert_eq!(creatures.get::<Swimmer>(id).unwrap().at, Pos::new(3, 0));
/// ```
pub struct Actors<A: Actor> {
    slots: Slots<A::Columns>,
    columns: A::Columns,
    /// Empty between updates; kept for its buffer.
    changes: Vec<Change<A>>,
}

impl<A: Actor> Actors<A> {
    /// Adds an actor.
    ///
    /// # Panics
    /// Past four million actors at once, or four billion in one game.
    #[inline]
    pub fn spawn(&mut self, actor: impl Into<A>) -> Id {
        let id = self.slots.claim();
        actor.into().store(self, id);
        id
    }

    /// Removes an actor, and tells whether it was there.
    #[inline]
    pub fn remove(&mut self, id: Id) -> bool {
        self.take_out(id).map(|()| self.slots.release(id)).is_some()
    }

    /// Makes an actor another, of any kind, under the same id. Tells whether it was there.
    pub fn replace(&mut self, id: Id, actor: impl Into<A>) -> bool {
        self.take_out(id).map(|()| actor.into().store(self, id)).is_some()
    }

    #[inline]
    fn take_out(&mut self, id: Id) -> Option<()> {
        let place = self.slots.find_living(id)?;
        if let Some(moved) = self.columns.swap_remove(place.kind(), place.row() as usize) {
            self.slots.set(moved, place);
        }
        Some(())
    }

    #[inline]
    fn store<K>(&mut self, id: Id, actor: K)
    where
        A: Holds<K>,
    {
        let column = A::column_mut(&mut self.columns);
        self.slots.set(id, Place::new(A::KIND, column.ids.len() as u32));
        column.ids.push(id);
        column.actors.push(actor);
    }

    /// Whether the actor is still there.
    #[inline]
    pub fn contains(&self, id: Id) -> bool {
        self.slots.find_living(id).is_some()
    }

    /// The number of actors.
    #[inline]
    pub fn len(&self) -> usize {
        self.columns.count()
    }

    /// Whether there are no actors.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The actor, if it is still there and of kind `K`.
    #[inline]
    pub fn get<K>(&self, id: Id) -> Option<&K>
    where
        A: Holds<K>,
    {
        A::column(&self.columns).actors.get(self.slots.find(id)?.row_in(A::KIND))
    }

    /// The actor, if it is still there and of kind `K`.
    #[inline]
    pub fn get_mut<K>(&mut self, id: Id) -> Option<&mut K>
    where
        A: Holds<K>,
    {
        A::column_mut(&mut self.columns).actors.get_mut(self.slots.find(id)?.row_in(A::KIND))
    }

    /// The actors of one kind.
    #[inline]
    pub fn iter<'a, K: 'a>(&'a self) -> impl Iterator<Item = (Id, &'a K)> + Clone
    where
        A: Holds<K>,
    {
        A::column(&self.columns).iter()
    }

    /// The actors of one kind.
    #[inline]
    pub fn iter_mut<'a, K: 'a>(&'a mut self) -> impl Iterator<Item = (Id, &'a mut K)>
    where
        A: Holds<K>,
    {
        A::column_mut(&mut self.columns).iter_mut()
    }

    /// Puts the actors of one kind in order of `key`. Ties keep their order, and ids stay valid.
    /// Sorting by place now and then keeps neighbours on the map near each other in memory.
    pub fn sort_by_key<K, O: Ord>(&mut self, mut key: impl FnMut(&K) -> O)
    where
        A: Holds<K>,
    {
        let column = A::column_mut(&mut self.columns);
        let mut rows: Vec<_> = column.ids.drain(..).zip(column.actors.drain(..)).collect();
        rows.sort_by_cached_key(|(_, actor)| key(actor));
        rows.into_iter().for_each(|(id, actor)| self.store(id, actor));
    }

    /// An actor's part of type `P`, whatever its kind.
    #[inline]
    pub fn part<P: Any>(&self, id: Id) -> Option<&P> {
        self.columns.part(self.slots.find(id)?)
    }

    /// An actor's part of type `P`, whatever its kind.
    #[inline]
    pub fn part_mut<P: Any>(&mut self, id: Id) -> Option<&mut P> {
        self.columns.part_mut(self.slots.find(id)?)
    }

    /// The part of type `P` of every actor that has one.
    #[inline]
    pub fn parts<P: Any>(&self) -> impl Iterator<Item = (Id, &P)> {
        self.columns.parts()
    }

    /// The part of type `P` of every actor that has one.
    #[inline]
    pub fn parts_mut<P: Any>(&mut self) -> impl Iterator<Item = (Id, &mut P)> {
        self.columns.parts_mut()
    }

    /// An actor of any kind, as the inspector sees it.
    pub fn inspect(&self, id: Id) -> Option<&dyn State> {
        self.columns.inspect(self.slots.find(id)?)
    }

    /// Runs every [`Mixin`] of every actor. The hooks reach `world` through their [`Scope`].
    #[inline]
    pub fn update<W>(&mut self, world: W)
    where
        A::Columns: Update<A, W>,
    {
        self.pass(world, Update::update);
    }

    /// Updates the actors of one kind with a closure, which may spawn, remove and change actors.
    #[inline]
    pub fn for_each<K>(&mut self, mut update: impl FnMut(&mut K, &mut Scope<A>))
    where
        A: Holds<K>,
    {
        self.pass((), |columns, scope| {
            for (id, actor) in A::column_mut(columns).iter_mut() {
                scope.id = id;
                update(actor, scope);
            }
        });
    }

    #[inline]
    fn pass<W>(&mut self, world: W, run: impl FnOnce(&mut A::Columns, &mut Scope<A, W>)) {
        let Some(id) = self.columns.ids().next() else { return };
        let mut scope = Scope { id, changes: take(&mut self.changes), world };
        run(&mut self.columns, &mut scope);
        for change in scope.changes.drain(..) {
            match change {
                Change::Spawn(actor) => _ = self.spawn(actor),
                Change::Remove(id) => _ = self.remove(id),
                Change::Replace(id, actor) => _ = self.replace(id, actor),
            }
        }
        self.changes = scope.changes;
    }
}

impl<A: Actor> Default for Actors<A> {
    fn default() -> Self {
        Self { slots: Slots::default(), columns: A::Columns::default(), changes: Vec::new() }
    }
}

impl<A: Actor> Clone for Actors<A> {
    fn clone(&self) -> Self {
        Self { slots: self.slots.clone(), columns: self.columns.clone(), changes: Vec::new() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.slots.copy_from(&source.slots);
        self.columns.copy_columns(&source.columns);
    }
}

/// A list keyed by [`Id::number`], so that a path such as `units.12.health` follows one actor.
impl<A: Actor> State for Actors<A> {
    fn hash_into(&self, hasher: &mut Hasher) {
        self.slots.hash_into(hasher);
        self.columns.hash_actors(hasher);
    }

    fn form(&self) -> Form<'_> {
        Form::List(self.len())
    }

    fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        let actors = self.columns.ids().filter_map(|id| Some((id, self.inspect(id)?)));
        actors.for_each(|(id, actor)| visit(Part::item(id.number() as usize, actor)));
    }

    fn label(&self) -> String {
        format!("{} actors", self.len())
    }

    fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        self.slots.heap_bytes() + self.columns.bytes(earlier.map(|earlier| &earlier.columns))
    }
}
