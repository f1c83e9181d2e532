//! A fixed number of reusable places for short-lived objects.

use alloc::collections::VecDeque;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::state::{Form, Part};
use crate::{Hasher, State};

/// What a full [`Pool`] does with one more object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhenFull {
    /// Turns the new object away.
    Refuse,
    /// Drops the oldest object to make room.
    ReplaceOldest,
}

/// Holds up to a fixed number of objects, such as projectiles or particles, oldest first.
///
/// An object stays in its place, and a place that is freed is used again, so a warm pool never
/// allocates. For things that others refer to, use [`Actors`](super::Actors).
///
/// ```
/// use gridgame_core::realtime::{Pool, WhenFull};
///
/// let mut sparks = Pool::new(2, WhenFull::ReplaceOldest);
/// for life in [5, 1, 3] {
///     sparks.add(life);
/// }
/// sparks.retain(|life| {
///     *life -= 1;
///     *life > 0
/// });
/// assert!(sparks.iter().eq(&[2]));
/// ```
#[derive(Clone, Debug)]
pub struct Pool<T> {
    places: Vec<Option<T>>,
    free: Vec<u32>,
    by_age: VecDeque<u32>,
    capacity: u32,
    when_full: WhenFull,
}

impl<T> Pool<T> {
    /// An empty pool with room for `capacity` objects.
    pub const fn new(capacity: u32, when_full: WhenFull) -> Self {
        Self { places: Vec::new(), free: Vec::new(), by_age: VecDeque::new(), capacity, when_full }
    }

    /// Adds an object. If the pool is full, returns the one that lost out: this one or the oldest.
    #[inline]
    pub fn add(&mut self, object: T) -> Option<T> {
        let Some(place) = self.free.pop().or_else(|| self.make_room()) else { return Some(object) };
        self.by_age.push_back(place);
        self.places[place as usize].replace(object)
    }

    fn make_room(&mut self) -> Option<u32> {
        let used = self.places.len() as u32;
        if used < self.capacity {
            self.places.push(None);
            return Some(used);
        }
        self.by_age.pop_front_if(|_| self.when_full == WhenFull::ReplaceOldest)
    }

    /// Updates every object, oldest first, and frees those for which `keep` returns false.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        self.by_age.retain(|&place| {
            let object = &mut self.places[place as usize];
            let kept = object.as_mut().is_some_and(&mut keep);
            if !kept {
                *object = None;
                self.free.push(place);
            }
            kept
        });
    }

    /// The objects, oldest first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.by_age.iter().filter_map(|&place| self.places[place as usize].as_ref())
    }

    /// The number of objects.
    #[inline]
    pub fn len(&self) -> usize {
        self.by_age.len()
    }

    /// Whether there are no objects.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.by_age.is_empty()
    }
}

/// Objects are keyed by their place, so that a diff follows each through its life.
impl<T: State + Clone> State for Pool<T> {
    fn hash_into(&self, hasher: &mut Hasher) {
        (self.capacity, self.when_full as u8).hash_into(hasher);
        self.free.hash_into(hasher);
        self.by_age.hash_into(hasher);
        self.iter().for_each(|object| object.hash_into(hasher));
    }

    fn form(&self) -> Form<'_> {
        Form::List(self.len())
    }

    fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        for (&place, object) in self.by_age.iter().zip(self.iter()) {
            visit(Part::item(place as usize, object));
        }
    }

    fn label(&self) -> String {
        format!("{} of {}", self.len(), self.capacity)
    }

    fn copy_from(&mut self, source: &Self) {
        self.places.copy_from(&source.places);
        self.free.clone_from(&source.free);
        self.by_age.clone_from(&source.by_age);
        (self.capacity, self.when_full) = (source.capacity, source.when_full);
    }

    fn heap_bytes(&self, _: Option<&Self>) -> usize {
        // Each place is listed once, as free or as taken.
        self.places.heap_bytes(None) + self.places.len() * size_of::<u32>()
    }
}
