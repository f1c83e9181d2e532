//! Parts that any actor can gain and lose while the game runs.

use alloc::string::String;
use alloc::vec::Vec;

use super::Id;
use crate::state::{Form, Part, summarize};
use crate::{Hasher, State};

/// A value for some of the actors, of whatever kind: a status effect, a bot at the controls, or
/// cold data that would only get in the way in a kind's packed array.
///
/// A component follows its actor through a change of kind. It is not told when the actor is
/// removed: drop it in [`retain`](Self::retain), or it lingers until the actor's slot is reused.
///
/// ```
/// # use gridgame_core::{prelude::*, realtime::*};
/// # #[derive(State, Clone, Actor)]
/// # struct Troll { health: i32 }
/// let mut trolls = Actors::<Troll>::default();
/// let mut poison = Components::<u8>::default();
/// let id = trolls.spawn(Troll { health: 9 });
/// poison.insert(id, 2);
/// for _ in 0..5 {
///     poison.retain(|id, turns| {
///         let Some(troll) = trolls.get_mut(id) else { return false };
///         troll.health -= 1;
///         *turns -= 1;
///         *turns > 0
///     });
/// }
/// assert_eq!(trolls.get(id).unwrap().health, 7);
/// ```
#[derive(Clone, Debug)]
pub struct Components<T> {
    entries: Vec<(Id, T)>,
    /// For each slot, its entry. A row that leads to another slot's entry, or to none, is stale.
    rows: Vec<u32>,
}

impl<T> Components<T> {
    #[inline]
    fn row_of_slot(&self, id: Id) -> Option<usize> {
        let row = *self.rows.get(id.slot())? as usize;
        (self.entries.get(row)?.0.slot() == id.slot()).then_some(row)
    }

    #[inline]
    fn row(&self, id: Id) -> Option<usize> {
        self.row_of_slot(id).filter(|&row| self.entries[row].0 == id)
    }

    /// Gives an actor the component, and returns the one that it had. A stale id never displaces
    /// a later actor's component.
    pub fn insert(&mut self, id: Id, value: T) -> Option<T> {
        if let Some(row) = self.row_of_slot(id) {
            let entry = Some(&mut self.entries[row]).filter(|entry| entry.0 <= id)?;
            let (owner, old) = core::mem::replace(entry, (id, value));
            return (owner == id).then_some(old);
        }
        self.rows.resize(self.rows.len().max(id.slot() + 1), 0);
        self.rows[id.slot()] = self.entries.len() as u32;
        self.entries.push((id, value));
        None
    }

    /// Takes the component away from an actor.
    pub fn remove(&mut self, id: Id) -> Option<T> {
        let row = self.row(id)?;
        self.rows[self.entries.last()?.0.slot()] = row as u32;
        Some(self.entries.swap_remove(row).1)
    }

    /// An actor's component.
    #[inline]
    pub fn get(&self, id: Id) -> Option<&T> {
        self.row(id).map(|row| &self.entries[row].1)
    }

    /// An actor's component.
    #[inline]
    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        self.row(id).map(|row| &mut self.entries[row].1)
    }

    /// Every component, with its actor.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Id, &T)> {
        self.entries.iter().map(|(id, value)| (*id, value))
    }

    /// Updates every component, and drops those for which `keep` returns false.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(Id, &mut T) -> bool) {
        let mut kept = 0;
        self.entries.retain_mut(|(id, value)| {
            let stays = keep(*id, value);
            self.rows[id.slot()] = kept;
            kept += u32::from(stays);
            stays
        });
    }
}

impl<T> Default for Components<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), rows: Vec::new() }
    }
}

/// A list keyed by [`Id::number`].
impl<T: State + Clone> State for Components<T> {
    fn hash_into(&self, hasher: &mut Hasher) {
        self.entries.hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        self.entries.form()
    }

    fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        self.iter().for_each(|(id, value)| visit(Part::item(id.number() as usize, value)));
    }

    fn label(&self) -> String {
        summarize(self)
    }

    fn copy_from(&mut self, source: &Self) {
        self.entries.copy_from(&source.entries);
        self.rows.clone_from(&source.rows);
    }

    fn heap_bytes(&self, _: Option<&Self>) -> usize {
        self.entries.heap_bytes(None) + self.rows.heap_bytes(None)
    }
}
