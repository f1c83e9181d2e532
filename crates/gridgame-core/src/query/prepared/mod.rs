//! Shortest paths on boards where every open cell costs the same.

mod corners;
mod graph;
mod landmarks;
mod search;

use alloc::vec::Vec;

use self::graph::Graph;
use self::search::Search;
use super::{Path, PathFinder};
use crate::grid::{BitGrid, Layer, Pos};
use crate::topology::{Lattice, Topology};

/// Finds shortest paths between walls, much faster than a [`PathFinder`], by preparing the board.
///
/// Every query is given the walls, so the finder cannot be out of date, even after a rewind. It
/// repairs itself around the cells that changed, and prepares again once the walls have stood still
/// long enough to repay it. The path depends on the walls alone, never on what was asked before,
/// so the finder belongs in a [`Scratch`](crate::state::Scratch).
///
/// Preparation applies to bounded squares whose corners cannot be cut. On any other board each
/// query is a plain A* search.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_core::query::PreparedFinder;
///
/// let mut walls = BitGrid::from_ascii(".#.\n.#.\n...")?;
/// let (map, goal, mut finder) = (walls.size(), Pos::new(2, 0), PreparedFinder::default());
/// assert_eq!(finder.find(map, &walls, Pos::ZERO, goal).unwrap().cost, 6);
/// walls.set(Pos::new(1, 1), false);
/// assert_eq!(finder.find(map, &walls, Pos::ZERO, goal).unwrap().cost, 4);
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Default)]
pub struct PreparedFinder {
    graph: Graph,
    search: Search,
    cells: Vec<Pos>,
    plain: PathFinder,
}

impl PreparedFinder {
    /// Prepares now, so that no query on these walls has to.
    ///
    /// # Panics
    /// If `walls` and `map` differ in size.
    pub fn prepare(&mut self, map: impl Topology, walls: &BitGrid) {
        if self.follow(map, walls) && !self.graph.prepared {
            self.graph.prepare(map);
        }
    }

    /// A shortest path, or `None` if there is none. The start need not be open.
    ///
    /// # Panics
    /// If `walls` and `map` differ in size.
    pub fn find(
        &mut self,
        map: impl Topology,
        walls: &BitGrid,
        start: Pos,
        goal: Pos,
    ) -> Option<Path<'_>> {
        let open = |pos| walls.get(pos) == Some(&false);
        if !(self.follow(map, walls) && open(start) && open(goal)) {
            return self.plain.find(map, start, goal, |pos| !walls[pos]);
        }
        // By now the scans have cost about as much as preparing will.
        if !self.graph.prepared && self.search.scans > map.size().area() {
            self.graph.prepare(map);
        }
        let (mut pos, mut cost) = (start, map.length(goal - start));
        let mut steps =
            runs(goal - start).into_iter().flat_map(|(step, n)| (0..n).map(move |_| step));
        let direct =
            steps.all(|step| self.graph.corners.allows(pos, step).then(|| pos += step).is_some());
        self.cells.clear();
        self.cells.push(start);
        if direct {
            walk(map, runs(goal - start), &mut self.cells);
        } else {
            cost = self.search.run(map, &self.graph, start, goal)?;
            pos = start;
            for &turn in self.search.turns.iter().rev() {
                walk(map, runs(turn - pos), &mut self.cells);
                pos = turn;
            }
            // The last leg was scanned from the goal.
            let [diagonal, straight] = runs(goal - pos);
            walk(map, [straight, diagonal], &mut self.cells);
        }
        Some(Path { cells: &self.cells, cost })
    }

    /// Catches up with the walls, if this is a board that can be prepared.
    #[inline]
    fn follow(&mut self, map: impl Topology, walls: &BitGrid) -> bool {
        assert!(map.size() == walls.size(), "the walls and the map differ in size");
        let suitable = map.lattice() != Lattice::Hex && !map.wraps() && !map.cuts_corners();
        if suitable && self.graph.follow(map, walls) {
            self.search.scans = 0;
        }
        suitable
    }
}

/// The diagonal step and the straight one that cover `offset`, and how many of each.
#[inline]
fn runs(offset: Pos) -> [(Pos, i32); 2] {
    let (across, down) = (offset.x.abs(), offset.y.abs());
    let diagonal = Pos::new(offset.x.signum(), offset.y.signum());
    let straight = if across > down { Pos::new(diagonal.x, 0) } else { Pos::new(0, diagonal.y) };
    [(diagonal, across.min(down)), (straight, (across - down).abs())]
}

/// Continues a path. With four neighbours, a diagonal step is made as two straight ones.
#[inline]
fn walk(map: impl Topology, runs: [(Pos, i32); 2], cells: &mut Vec<Pos>) {
    for (step, count) in runs {
        let mut pos = cells[cells.len() - 1];
        let mut advance = |by: Pos| {
            pos = pos.wrapping_add(by);
            pos
        };
        if map.lattice() == Lattice::Four && step.x != 0 && step.y != 0 {
            let halves = [Pos::new(step.x, 0), Pos::new(0, step.y)];
            cells.extend((0..2 * count as usize).map(|half| advance(halves[half % 2])));
        } else {
            cells.extend((0..count).map(|_| advance(step)));
        }
    }
}
