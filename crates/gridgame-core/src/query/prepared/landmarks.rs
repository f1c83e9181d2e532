//! Lower bounds from the triangle inequality: two nodes are at least as far apart as their
//! distances to any third differ.

use alloc::vec::Vec;

use super::graph::{Edge, Edges};
use crate::query::queue::Queue;

/// Rounded distances to eight landmarks, which a processor compares at once.
type Block = [u16; 8];
const MOST_BLOCKS: usize = 8;

/// The edges that may be relaxed for each cell of the board, over all landmarks. It sets how long
/// preparation takes. Settling a node costs as much as `NODE_WORK` edges.
const WORK_PER_CELL: usize = 48;
const NODE_WORK: usize = 8;

const UNREACHED: u32 = u32::MAX;

/// Every connected part of the graph has landmarks of its own, in the same columns.
#[derive(Default)]
pub struct Landmarks {
    /// Each node's blocks in turn.
    table: Vec<Block>,
    blocks: usize,
    /// The bits that rounding drops.
    shift: u32,
    /// The connected part of each node.
    parts: Vec<u32>,
    /// The next landmark of each part, and how remote it is.
    chosen: Vec<(u32, u64)>,
    /// Each node's distance to the landmark being measured.
    distances: Vec<u32>,
    /// Each node's rounded distances to the nearest landmark so far and to the furthest.
    extremes: Vec<(u16, u16)>,
    queue: Queue<(u32, u32)>,
}

/// The distances of a goal to the landmarks.
pub struct Bearings([Block; MOST_BLOCKS]);

impl Landmarks {
    /// Takes as each next landmark a node that is far from those before it, and near the rim:
    /// a landmark gives a good bound only when it lies behind the start or the goal.
    pub fn choose(&mut self, graph: &Edges, cells: usize, shortest_edge: u32) {
        let work = graph.len() + NODE_WORK * graph.nodes();
        let affordable = cells.saturating_mul(WORK_PER_CELL) / work.max(1);
        self.blocks = (affordable / 8).clamp(1, MOST_BLOCKS);
        self.table.clear();
        self.table.resize(graph.nodes() * self.blocks, Block::default());
        self.extremes.clear();
        self.extremes.resize(graph.nodes(), (u16::MAX, 0));
        self.find_parts(graph);
        for landmark in 0..8 * self.blocks {
            self.measure(graph, shortest_edge);
            if landmark == 0 {
                // No two nodes are more than twice this far apart.
                let radius = self.distances.iter().max().map_or(0, |&far| far | 1);
                self.shift = (radius.checked_ilog2().unwrap_or(0) + 2).saturating_sub(u16::BITS);
            }
            self.chosen.iter_mut().for_each(|chosen| chosen.1 = 0);
            for (node, (nearest, furthest)) in self.extremes.iter_mut().enumerate() {
                let distance = rounded(self.distances[node], self.shift);
                self.table[node * self.blocks + landmark / 8][landmark % 8] = distance;
                (*nearest, *furthest) = (distance.min(*nearest), distance.max(*furthest));
                let remoteness = u64::from(*nearest) * u64::from(*furthest).pow(2);
                let chosen = &mut self.chosen[self.parts[node] as usize];
                if remoteness > chosen.1 {
                    *chosen = (node as u32, remoteness);
                }
            }
        }
    }

    /// Numbers the connected parts, and chooses the first node of each.
    fn find_parts(&mut self, graph: &Edges) {
        self.parts.clear();
        self.parts.resize(graph.nodes(), UNREACHED);
        self.chosen.clear();
        let pending = &mut self.distances;
        pending.clear();
        for first in 0..graph.nodes() {
            if self.parts[first] != UNREACHED {
                continue;
            }
            let part = self.chosen.len() as u32;
            self.parts[first] = part;
            self.chosen.push((first as u32, 0));
            pending.push(first as u32);
            while let Some(node) = pending.pop() {
                for edge in graph.of(node) {
                    if core::mem::replace(&mut self.parts[edge.to as usize], part) == UNREACHED {
                        pending.push(edge.to);
                    }
                }
            }
        }
    }

    /// Dijkstra's algorithm from the chosen nodes.
    fn measure(&mut self, graph: &Edges, shortest_edge: u32) {
        let (distances, queue, shift) =
            (&mut self.distances, &mut self.queue, shortest_edge.ilog2());
        distances.clear();
        distances.resize(graph.nodes(), UNREACHED);
        queue.reset();
        for &(node, _) in &self.chosen {
            distances[node as usize] = 0;
            queue.push(0, (node, 0));
        }
        while let Some((node, distance)) = queue.pop() {
            if distances[node as usize] != distance {
                continue;
            }
            for &Edge { to, length } in graph.of(node) {
                let total = distance.saturating_add(length);
                if total < distances[to as usize] {
                    distances[to as usize] = total;
                    queue.push(total.wrapping_shr(shift), (to, total));
                }
            }
        }
    }

    pub fn are_connected(&self, a: u32, b: u32) -> bool {
        self.parts[a as usize] == self.parts[b as usize]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn row(&self, node: u32) -> &[Block] {
        &self.table[(node as usize).wrapping_mul(self.blocks)..][..self.blocks]
    }

    /// The bearings of a cell from which these legs lead to the graph.
    pub fn bearings(&self, legs: &[Edge]) -> Bearings {
        let mut bearings = [[u16::MAX; 8]; MOST_BLOCKS];
        for leg in legs {
            let length = rounded(leg.length, self.shift);
            for (best, block) in bearings.iter_mut().zip(self.row(leg.to)) {
                *best = core::array::from_fn(|i| best[i].min(block[i].saturating_add(length)));
            }
        }
        Bearings(bearings)
    }

    /// A length that no path from `node` to the goal is shorter than.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bound(&self, node: u32, goal: &Bearings) -> u32 {
        let mut gaps = Block::default();
        for (ours, theirs) in self.row(node).iter().zip(&goal.0) {
            gaps = core::array::from_fn(|i| gaps[i].max(ours[i].abs_diff(theirs[i])));
        }
        // The goal's bearings were rounded twice.
        u32::from(gaps.into_iter().fold(0, u16::max).saturating_sub(2)).wrapping_shl(self.shift)
    }
}

#[inline]
fn rounded(distance: u32, shift: u32) -> u16 {
    (distance >> shift).try_into().unwrap_or(u16::MAX)
}
