//! The index for points that are clumped or sparse.

use alloc::vec::Vec;

use super::{Bounds, Nearest, Pairs, Placed, Position, Spatial, distance_squared};
use crate::grid::Pos;

const LEAF_SIZE: usize = 16;

/// A [`Spatial`] index that halves space wherever it is crowded, so that empty space costs nothing.
/// Where points are spread evenly, a [`UniformGrid`](super::UniformGrid) is faster.
#[derive(Clone, Debug)]
pub struct QuadTree<T, P = Pos> {
    /// In Z-order, so that every node's points make one run.
    points: Vec<Placed<T, P>>,
    /// Each node comes before its two halves.
    nodes: Vec<Node>,
    /// Each point's place in Z-order, and in `unsorted`.
    keys: Vec<(u64, u32)>,
    unsorted: Vec<Placed<T, P>>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Bounds,
    start: u32,
    end: u32,
    /// The first node that is not part of this one. For a leaf, that is the next.
    after: usize,
}

/// Interleaves the bits of the two coordinates.
#[inline]
fn z_order(pos: Pos) -> u64 {
    let spread = |coordinate: i32| {
        let bits = u64::from(coordinate.abs_diff(i32::MIN));
        [16, 8, 4, 2, 1].iter().fold(bits, |bits, by| (bits | bits << by) & (!0 / ((1 << by) + 1)))
    };
    spread(pos.y) << 1 | spread(pos.x)
}

impl<T: Copy, P: Position> QuadTree<T, P> {
    /// Adds the nodes for a run of points. Each level uses up a bit of the key, so it nests at
    /// most 64 deep.
    fn grow(&mut self, start: usize, end: usize) -> Bounds {
        let (index, keys) = (self.nodes.len(), &self.keys[start..end]);
        let (first, last) = (keys[0].0, keys[keys.len() - 1].0);
        let node =
            Node { bounds: Bounds::default(), start: start as u32, end: end as u32, after: 0 };
        self.nodes.push(node);
        let bounds = match (first ^ last).checked_ilog2() {
            Some(bit) if keys.len() > LEAF_SIZE => {
                let middle = start + keys.partition_point(|key| key.0 >> bit & 1 == 0);
                self.grow(start, middle).union(self.grow(middle, end))
            }
            _ => Bounds::of(&self.points[start..end]),
        };
        self.nodes[index] = Node { bounds, after: self.nodes.len(), ..node };
        bounds
    }

    /// Visits the leaves that meet `area`, from the node `index` on.
    #[inline]
    fn leaves(&self, mut index: usize, area: Bounds, mut visit: impl FnMut(usize, &Node)) {
        while let Some(node) = self.nodes.get(index) {
            let meets = node.bounds.meets(area);
            if meets && node.after == index + 1 {
                visit(index, node);
            }
            index = if meets { index + 1 } else { node.after };
        }
    }

    #[inline]
    fn points_of(&self, node: &Node) -> &[Placed<T, P>] {
        &self.points[node.start as usize..node.end as usize]
    }

    fn descend(
        &self,
        index: usize,
        nearest: &mut Nearest<T, P, impl FnMut(&Placed<T, P>) -> bool>,
    ) {
        let node = &self.nodes[index];
        if node.after == index + 1 {
            return nearest.consider(self.points_of(node));
        }
        let center = nearest.center;
        let [a, b] = [index + 1, self.nodes[index + 1].after]
            .map(|half| (distance_squared(center, self.nodes[half].bounds.clamp(center)), half));
        for (distance, half) in [a.min(b), a.max(b)] {
            if distance <= nearest.limit {
                self.descend(half, nearest);
            }
        }
    }
}

impl<T, P> Default for QuadTree<T, P> {
    fn default() -> Self {
        Self { points: Vec::new(), nodes: Vec::new(), keys: Vec::new(), unsorted: Vec::new() }
    }
}

impl<T: Copy, P: Position> Spatial<T, P> for QuadTree<T, P> {
    fn rebuild(&mut self, _: P::Distance, points: impl IntoIterator<Item = (P, T)>) {
        self.unsorted.clear();
        self.unsorted.extend(points.into_iter().map(|(pos, item)| Placed { pos, item }));
        self.keys.clear();
        self.keys.extend(self.unsorted.iter().map(|point| z_order(point.pos.to_bits())).zip(0..));
        self.keys.sort_unstable();
        self.points.clear();
        self.points.extend(self.keys.iter().map(|key| self.unsorted[key.1 as usize]));
        self.nodes.clear();
        if !self.points.is_empty() {
            self.grow(0, self.points.len());
        }
    }

    #[inline]
    fn in_rect(&self, min: P, max: P, mut visit: impl FnMut(&Placed<T, P>)) {
        let area = Bounds { min: min.to_bits(), max: max.to_bits() };
        self.leaves(0, area, |_, leaf| area.visit_inside(self.points_of(leaf), &mut visit));
    }

    fn nearest(
        &self,
        center: P,
        radius: P::Distance,
        accept: impl FnMut(&Placed<T, P>) -> bool,
    ) -> Option<Placed<T, P>> {
        let (center, radius) = (center.to_bits(), P::distance_bits(radius));
        let mut nearest =
            Nearest::new(center, radius, accept).filter(|_| !self.nodes.is_empty())?;
        self.descend(0, &mut nearest);
        nearest.best
    }

    fn pairs(&self, radius: P::Distance, visit: impl FnMut(&Placed<T, P>, &Placed<T, P>)) {
        let radius = P::distance_bits(radius);
        let Some(mut pairs) = Pairs::new(&self.points, radius, visit) else { return };
        self.leaves(0, Bounds::at(Pos::ZERO).grown(i32::MAX).grown(1), |index, leaf| {
            self.leaves(index, leaf.bounds.grown(radius), |_, other| {
                let reach = other.bounds.grown(radius);
                for (first, point) in (leaf.start..leaf.end).zip(self.points_of(leaf)) {
                    if reach.meets(Bounds::at(point.pos.to_bits())) {
                        pairs.try_run(first, other.start.max(first + 1), other.end);
                    }
                }
            });
        });
        pairs.flush();
    }
}
