//! A set of cells to draw from.

use alloc::vec::Vec;
use core::ops::Index;

use crate::grid::layer_state::{hash_layer, shown_as_layer};
use crate::grid::{Layer, Pos, Size};
use crate::{Hasher, Rng, State};

const ABSENT: u32 = u32::MAX;

/// A set of cells in which adding, removing and drawing one at random each take constant time.
///
/// Which cell a draw gives depends on the order of earlier changes, which the checksum leaves out.
/// So it is for [`Game::random_input`](crate::Game::random_input), not for chance in the rules.
///
/// ```
/// use gridgame_core::{board::CellPool, prelude::*};
///
/// let mut free = CellPool::full(Size::new(2, 1));
/// free.remove(Pos::ZERO);
/// assert_eq!(free.pick(&mut Rng::new(1)), Some(Pos::new(1, 0)));
/// ```
#[derive(Clone, Debug)]
pub struct CellPool {
    size: Size,
    members: Vec<[u16; 2]>,
    /// Each cell's place among the members.
    places: Vec<u32>,
}

impl CellPool {
    /// Every cell of a board.
    pub fn full(size: Size) -> Self {
        let members = size.cells().map(pack).collect();
        Self { size, members, places: (0..size.area() as u32).collect() }
    }

    /// The number of cells in the set.
    #[inline]
    pub fn len(&self) -> u32 {
        self.members.len() as u32
    }

    /// Whether the set has no cell.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// One of the cells, each equally likely, or `None` if there are none.
    #[inline]
    pub fn pick(&self, rng: &mut Rng) -> Option<Pos> {
        rng.pick(&self.members).copied().map(unpack)
    }

    /// One of the cells or `None`, all equally likely, for a game in which a player may pass.
    #[inline]
    pub fn pick_or_none(&self, rng: &mut Rng) -> Option<Pos> {
        self.members.get(rng.range(0..=self.members.len())).copied().map(unpack)
    }

    /// Adds a cell of the board, unless it is in the set.
    #[inline]
    #[track_caller]
    pub fn insert(&mut self, pos: Pos) {
        let place = &mut self.places[self.size.index_of(pos)];
        if *place == ABSENT {
            *place = self.members.len() as u32;
            self.members.push(pack(pos));
        }
    }

    /// Removes a cell of the board, if it is in the set.
    #[inline]
    #[track_caller]
    pub fn remove(&mut self, pos: Pos) {
        let index = self.size.index_of(pos);
        let place = self.places[index];
        if let Some(&last) = self.members.last().filter(|_| place != ABSENT) {
            self.members.swap_remove(place as usize);
            self.places[self.size.index_of(unpack(last))] = place;
            self.places[index] = ABSENT;
        }
    }
}

#[inline]
fn pack(pos: Pos) -> [u16; 2] {
    [pos.x as u16, pos.y as u16]
}

#[inline]
fn unpack([x, y]: [u16; 2]) -> Pos {
    Pos::new(x.into(), y.into())
}

impl Index<Pos> for CellPool {
    type Output = bool;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &bool {
        if self.places[self.size.index_of(pos)] == ABSENT { &false } else { &true }
    }
}

impl Layer for CellPool {
    type Cell = bool;

    #[inline]
    fn size(&self) -> Size {
        self.size
    }

    fn set(&mut self, pos: Pos, value: bool) {
        if value { self.insert(pos) } else { self.remove(pos) }
    }

    fn fill(&mut self, value: bool) {
        self.size.cells().for_each(|pos| self.set(pos, value));
    }
}

impl State for CellPool {
    shown_as_layer!();

    fn hash_into(&self, hasher: &mut Hasher) {
        hash_layer(self.size, hasher, |corner, part, hasher| {
            for y in 0..part.height {
                let row = &self.places[self.size.index_of(corner + (0, y))..];
                hasher.write_each(&row[..part.width as usize], |&at| [u8::from(at != ABSENT)]);
            }
        });
    }

    #[inline]
    fn copy_from(&mut self, source: &Self) {
        self.size = source.size;
        self.members.clone_from(&source.members);
        self.places.clone_from(&source.places);
    }

    fn heap_bytes(&self, _: Option<&Self>) -> usize {
        size_of_val(&self.members[..]) + size_of_val(&self.places[..])
    }
}
