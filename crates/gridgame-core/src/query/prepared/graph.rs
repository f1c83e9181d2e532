//! The corners of a board as a graph, with landmarks that bound the distances in it.

use alloc::vec::Vec;

use super::corners::Corners;
use super::landmarks::Landmarks;
use crate::grid::{BitGrid, Grid, Layer, Pos, Size};
use crate::topology::Topology;

/// A leg from one corner to another.
#[derive(Clone, Copy)]
pub struct Edge {
    pub to: u32,
    pub length: u32,
}

/// Every corner's legs, one corner after another.
#[derive(Default)]
pub struct Edges {
    starts: Vec<u32>,
    edges: Vec<Edge>,
}

impl Edges {
    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn len(&self) -> usize {
        self.edges.len()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(&self, node: u32) -> &[Edge] {
        let node = node as usize;
        &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize]
    }
}

const NO_NODE: u32 = u32::MAX;

/// The walls, the corners and their numbers follow each change at once. The edges and landmarks
/// are dropped by a change, since a single wall can alter distances everywhere.
#[derive(Default)]
pub struct Graph {
    walls: BitGrid,
    /// The lengths of a straight and a diagonal step.
    lengths: [u32; 2],
    pub corners: Corners,
    /// The cell of each node. A corner that is no more keeps its number, but nothing leads to it.
    pub places: Vec<Pos>,
    nodes: Grid<u32>,
    /// Whether `edges` and `landmarks` are up to date.
    pub prepared: bool,
    pub edges: Edges,
    pub landmarks: Landmarks,
}

impl Graph {
    /// Catches up with the board, and tells whether it had changed.
    #[inline]
    pub fn follow(&mut self, map: impl Topology, walls: &BitGrid) -> bool {
        let lengths = [Pos::new(1, 0), Pos::new(1, 1)].map(|step| map.length(step));
        if self.walls.size() != walls.size() || self.lengths != lengths {
            self.lengths = lengths;
            self.corners.rebuild(walls);
            self.nodes = Grid::new(walls.size(), NO_NODE);
            self.places.clear();
            self.prepare(map);
        } else if self.walls != *walls {
            self.prepared = false;
            let _ = self.walls.visit_changes(walls, &mut |pos| {
                self.corners.set_wall(walls.size(), pos, walls[pos], |corner| {
                    if self.nodes[corner] == NO_NODE {
                        self.nodes[corner] = self.places.len() as u32;
                        self.places.push(corner);
                    }
                });
                core::ops::ControlFlow::Continue(())
            });
        } else {
            return false;
        }
        self.walls.clone_from(walls);
        true
    }

    /// Numbers the corners afresh, and finds their edges and landmarks.
    pub fn prepare(&mut self, map: impl Topology) {
        self.places.drain(..).for_each(|pos| self.nodes[pos] = NO_NODE);
        in_blocks(map.size()).filter(|&pos| self.corners.is_corner(pos)).for_each(|pos| {
            self.nodes[pos] = self.places.len() as u32;
            self.places.push(pos);
        });
        let Edges { mut starts, mut edges } = core::mem::take(&mut self.edges);
        starts.clear();
        edges.clear();
        starts.push(0);
        for &pos in &self.places {
            self.scan(map, pos, &mut edges);
            starts.push(edges.len() as u32);
        }
        self.edges = Edges { starts, edges };
        self.landmarks.choose(&self.edges, map.size().area(), self.lengths[0]);
        self.prepared = true;
    }

    #[inline]
    pub fn node_at(&self, corner: Pos) -> u32 {
        self.nodes[corner]
    }

    /// Adds the legs that start at a cell.
    pub fn scan(&self, map: impl Topology, from: Pos, legs: &mut Vec<Edge>) {
        let leg = |corner| Edge { to: self.node_at(corner), length: map.length(corner - from) };
        self.corners.scan(from, |corner| legs.push(leg(corner)));
    }

    /// Lists the legs by which a path that ends at a cell joins the graph.
    pub fn join(&self, map: impl Topology, end: Pos, legs: &mut Vec<Edge>) {
        legs.clear();
        if self.corners.is_corner(end) {
            legs.push(Edge { to: self.node_at(end), length: 0 });
        } else {
            self.scan(map, end, legs);
        }
    }
}

/// Every cell, a small square at a time, so that corners near each other are near in memory too.
fn in_blocks(size: Size) -> impl Iterator<Item = Pos> {
    const SIDE: i32 = 8;
    let blocks = Size::new((size.width + SIDE - 1) / SIDE, (size.height + SIDE - 1) / SIDE);
    let cells = |block: Pos| Size::new(SIDE, SIDE).cells().map(move |cell| block * SIDE + cell);
    blocks.cells().flat_map(cells).filter(move |&pos| size.contains(pos))
}
