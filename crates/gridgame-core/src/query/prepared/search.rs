//! A* from corner to corner.
//!
//! It looks at every shortest path and breaks ties by place on the board. The path therefore
//! depends on the walls alone, and not on the landmarks or on how the corners are numbered.

use alloc::vec::Vec;

use super::graph::{Edge, Graph};
use crate::grid::Pos;
use crate::query::queue::Queue;
use crate::topology::Topology;

const FAR: u32 = u32::MAX;

/// What a search knows of a node.
#[derive(Clone, Copy)]
struct Visit {
    cost: u32,
    /// A lower bound on the rest of the way.
    rest: u32,
    /// The length of its leg to the goal, if it has one.
    last_leg: u32,
    before: Link,
}

const UNVISITED: Visit = Visit { cost: FAR, rest: 0, last_leg: FAR, before: Link::START };

/// A corner by its cell, or the start, which sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link(u32);

impl Link {
    const START: Self = Self(0);

    #[inline]
    fn to(corner: Pos) -> Self {
        Self(1 << 31 | (corner.y as u32) << 16 | corner.x as u32)
    }

    fn corner(self) -> Option<Pos> {
        (self != Self::START)
            .then(|| Pos::new(self.0 as u16 as i32, (self.0 >> 16 & 0x7fff) as i32))
    }
}

#[derive(Default)]
pub struct Search {
    visits: Vec<Visit>,
    /// The nodes whose visits must be undone.
    touched: Vec<u32>,
    queue: Queue<(u32, u32)>,
    legs: Vec<Edge>,
    last_legs: Vec<Edge>,
    /// The corners of the path that was found, from the goal's end.
    pub turns: Vec<Pos>,
    /// How many cells have been scanned for want of prepared edges.
    pub scans: usize,
}

impl Search {
    /// The length of a shortest path that passes at least one corner.
    pub fn run(&mut self, map: impl Topology, graph: &Graph, start: Pos, goal: Pos) -> Option<u32> {
        let Self { visits, touched, queue, legs, last_legs, turns, scans } = self;
        graph.join(map, start, legs);
        graph.join(map, goal, last_legs);
        let ends = (legs.first()?.to, last_legs.first()?.to);
        let landmarks = graph.prepared.then_some(&graph.landmarks);
        if landmarks.is_some_and(|landmarks| !landmarks.are_connected(ends.0, ends.1)) {
            return None;
        }
        let guide = landmarks.map(|landmarks| (landmarks, landmarks.bearings(last_legs)));

        touched.drain(..).for_each(|node| visits[node as usize] = UNVISITED);
        visits.resize(graph.places.len(), UNVISITED);
        for leg in last_legs.iter() {
            visits[leg.to as usize].last_leg = leg.length;
            touched.push(leg.to);
        }
        queue.reset();
        // Nodes within a fraction of a step share a place in the queue, which then moves few.
        let shift = map.length(Pos::new(1, 0)).ilog2().saturating_sub(1);
        let (mut best, mut last) = (FAR, Link::START);
        let (mut cost, mut here, mut edges) = (0, Link::START, &legs[..]);
        loop {
            for &Edge { to, length } in edges {
                let (total, visit) = (cost + length, &mut visits[to as usize]);
                if total < visit.cost {
                    if visit.cost == FAR {
                        let bound = guide.as_ref().map_or(0, |(marks, goal)| marks.bound(to, goal));
                        visit.rest = bound.max(map.length(goal - graph.places[to as usize]));
                        touched.push(to);
                    }
                    (visit.cost, visit.before) = (total, here);
                    queue.push((total + visit.rest).wrapping_shr(shift), (to, total));
                } else {
                    let tied = total == visit.cost && here < visit.before;
                    visit.before = core::hint::select_unpredictable(tied, here, visit.before);
                }
            }
            let current = |&(node, cost): &(u32, u32)| visits[node as usize].cost == cost;
            let Some((node, _)) = core::iter::from_fn(|| queue.pop()).find(current) else { break };
            let (visit, place) = (visits[node as usize], graph.places[node as usize]);
            if (visit.cost + visit.rest).wrapping_shr(shift) > best.wrapping_shr(shift) {
                break;
            }
            (cost, here) = (visit.cost, Link::to(place));
            if visit.last_leg != FAR {
                (best, last) = (best, last).min((cost + visit.last_leg, here));
            }
            edges = if graph.prepared {
                graph.edges.of(node)
            } else {
                *scans += 1;
                legs.clear();
                graph.scan(map, place, legs);
                legs
            };
        }
        let before = |&corner: &Pos| visits[graph.node_at(corner) as usize].before.corner();
        turns.clear();
        turns.extend(core::iter::successors(last.corner(), before));
        (best != FAR).then_some(best)
    }
}
