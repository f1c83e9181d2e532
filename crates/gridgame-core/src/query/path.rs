//! The cheapest path between two cells.

use alloc::vec::Vec;

use super::field::Plan;
use super::{DistanceField, Toll};
use crate::grid::Pos;
use crate::topology::Topology;

/// A way from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path<'a> {
    /// Every cell on the way, the start and the goal included.
    pub cells: &'a [Pos],
    /// The sum of each step's length times its toll.
    pub cost: u32,
}

/// A* search, for terrain of any cost. It prepares nothing and has no step limit.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_core::query::PathFinder;
///
/// let mud = Grid::<u32>::from_ascii("191\n111")?;
/// let mut finder = PathFinder::default();
/// let path = finder.find(mud.size(), Pos::ZERO, Pos::new(2, 0), |pos| Some(mud[pos])).unwrap();
/// assert_eq!((path.cost, path.cells.len()), (4, 5));
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Default)]
pub struct PathFinder {
    field: DistanceField,
    cells: Vec<Pos>,
}

impl PathFinder {
    /// A cheapest path, or `None` if there is none. The start need not be open.
    pub fn find<T: Toll>(
        &mut self,
        map: impl Topology,
        start: Pos,
        goal: Pos,
        terrain: impl Fn(Pos) -> T,
    ) -> Option<Path<'_>> {
        let toll = |pos| terrain(pos).toll();
        let possible = map.contains(goal) && (start == goal || toll(goal).is_some());
        self.field.search(map, possible.then_some(start), toll, Plan::heading_for(map, goal));
        self.cells.clear();
        self.cells.extend(self.field.descent(goal));
        self.cells.reverse();
        Some(Path { cells: &self.cells, cost: self.field.cost(goal)? })
    }

    /// The cells that the last search looked at, to show as a debug layer.
    pub fn explored(&self) -> &DistanceField {
        &self.field
    }
}
