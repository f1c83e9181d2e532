//! The index for points that are spread about evenly.

use alloc::vec::Vec;

use super::{Bounds, Nearest, Pairs, Placed, Position, Spatial, squared};
use crate::grid::Pos;

/// A [`Spatial`] index that sorts points into square cells about as wide as the usual radius.
///
/// Empty stretches cost little, but the cells grow once there would be 64 times as many as there
/// are points. A few far-off points therefore slow it down: use a [`QuadTree`](super::QuadTree) then.
#[derive(Clone, Debug)]
pub struct UniformGrid<T, P = Pos> {
    /// In reading order of their cells, so that the cells of a row make one run.
    points: Vec<Placed<T, P>>,
    /// For each strip of cells, how many counters come before its own, plus `STRIP - 1` if it
    /// holds a point. An empty strip has no counters.
    strips: Vec<u32>,
    /// Where each counted cell's points start, and then where the last cell's end.
    starts: Vec<u32>,
    cells: Cells,
    unsorted: Vec<Placed<T, P>>,
}

/// The cells in a strip.
const STRIP: usize = 16;

/// A cell's place in `starts`. That of a cell in an empty strip is the next counted cell's.
#[inline]
fn counter(strips: &[u32], cell: usize) -> usize {
    strips[cell / STRIP] as usize & (cell | !(STRIP - 1))
}

#[derive(Clone, Copy, Debug, Default)]
struct Cells {
    bounds: Bounds,
    /// Cells to a unit of length, with 32 bits of fraction.
    scale: u64,
    width: usize,
    height: usize,
}

impl Cells {
    fn new(bounds: Bounds, side: i32, most: u64) -> Self {
        let scale = (1 << 32) / side.max(1) as u64;
        let mut cells = Self { bounds, scale, width: 0, height: 0 };
        loop {
            let (x, y) = cells.locate(bounds.max);
            if (x as u64 + 1).saturating_mul(y as u64 + 1) <= most {
                return Self { width: x + 1, height: y + 1, ..cells };
            }
            cells.scale = cells.scale * 3 / 4;
        }
    }

    /// The column and row of a position within the bounds.
    #[inline]
    fn locate(&self, pos: Pos) -> (usize, usize) {
        // Cannot wrap: the offset is under 2^32, and the scale is at most that.
        let along = |at: i32, min: i32| {
            (u64::from(at.wrapping_sub(min) as u32).wrapping_mul(self.scale) >> 32) as usize
        };
        (along(pos.x, self.bounds.min.x), along(pos.y, self.bounds.min.y))
    }

    #[inline]
    fn index(&self, (x, y): (usize, usize)) -> usize {
        y.wrapping_mul(self.width).wrapping_add(x)
    }
}

impl<T, P> UniformGrid<T, P> {
    /// Where the points of the cells from `left` to `right` in a row start and end.
    #[inline]
    fn run(&self, left: usize, right: usize, y: usize) -> (u32, u32) {
        let start = |x| self.starts[counter(&self.strips, self.cells.index((x, y)))];
        (start(left), start(right.wrapping_add(1)))
    }

    #[inline]
    fn points_in(&self, left: usize, right: usize, y: usize) -> &[Placed<T, P>] {
        let (start, end) = self.run(left, right, y);
        &self.points[start as usize..end as usize]
    }

    /// The first and last cell of those that `area` meets, if it meets any.
    #[inline]
    fn cells_over(&self, area: Bounds) -> Option<[(usize, usize); 2]> {
        let cells = &self.cells;
        let meets = !self.points.is_empty() && area.meets(cells.bounds) && area.min.x <= area.max.x;
        meets.then(|| [area.min, area.max].map(|corner| cells.locate(cells.bounds.clamp(corner))))
    }
}

impl<T: Copy, P: Position> UniformGrid<T, P> {
    /// Searches rows from the middle outward, in a square that shrinks with each nearer point.
    #[inline]
    fn search(
        &self,
        mut reach: i32,
        nearest: &mut Nearest<T, P, impl FnMut(&Placed<T, P>) -> bool>,
    ) {
        let center = Bounds::at(nearest.center);
        let mut square = self.cells_over(center.grown(reach));
        let (_, middle) = self.cells.locate(self.cells.bounds.clamp(nearest.center));
        let (mut below, mut above) = (middle, middle.wrapping_sub(1));
        while let Some([(left, top), (right, bottom)]) = square {
            let (rows, limit) = (top..bottom + 1, nearest.limit);
            if !rows.contains(&below) && !rows.contains(&above) {
                return;
            }
            for y in [below, above].into_iter().filter(|y| rows.contains(y)) {
                nearest.consider(self.points_in(left, right, y));
            }
            if nearest.limit < limit {
                reach = reach.min(nearest.limit.isqrt() as i32);
                square = self.cells_over(center.grown(reach));
            }
            (below, above) = (below + 1, above.wrapping_sub(1));
        }
    }
}

impl<T, P> Default for UniformGrid<T, P> {
    fn default() -> Self {
        let (points, strips, starts, cells, unsorted) = Default::default();
        Self { points, strips, starts, cells, unsorted }
    }
}

impl<T: Copy, P: Position> Spatial<T, P> for UniformGrid<T, P> {
    fn rebuild(&mut self, usual_radius: P::Distance, points: impl IntoIterator<Item = (P, T)>) {
        const MOST_CELLS_A_POINT: u64 = 64;
        let Self { points: sorted, strips, starts, unsorted, .. } = self;
        unsorted.clear();
        unsorted.extend(points.into_iter().map(|(pos, item)| Placed { pos, item }));
        let most = MOST_CELLS_A_POINT * (unsorted.len() as u64 + 1);
        let cells = Cells::new(Bounds::of(unsorted), P::distance_bits(usual_radius), most);
        self.cells = cells;

        let cell = |point: &Placed<T, P>| cells.index(cells.locate(point.pos.to_bits()));
        strips.clear();
        strips.resize(cells.width * cells.height / STRIP + 1, 0);
        unsorted.iter().for_each(|point| strips[cell(point) / STRIP] = STRIP as u32 - 1);
        let mut counters = 0u32;
        for strip in strips.iter_mut() {
            let own = (*strip & 1).wrapping_mul(STRIP as u32);
            (*strip, counters) = (*strip | counters, counters.wrapping_add(own));
        }

        // A counting sort, after which each cell's counter has come down to its start.
        starts.clear();
        starts.resize(counters as usize + 1, 0);
        for point in unsorted.iter() {
            let count = &mut starts[counter(strips, cell(point))];
            *count = count.wrapping_add(1);
        }
        let mut total = 0u32;
        for count in starts.iter_mut() {
            total = total.wrapping_add(*count);
            *count = total;
        }
        sorted.truncate(unsorted.len());
        sorted.extend_from_slice(&unsorted[sorted.len()..]);
        for point in unsorted.iter().rev() {
            let end = &mut starts[counter(strips, cell(point))];
            *end = end.wrapping_sub(1);
            sorted[*end as usize] = *point;
        }
    }

    #[inline]
    fn in_rect(&self, min: P, max: P, mut visit: impl FnMut(&Placed<T, P>)) {
        let area = Bounds { min: min.to_bits(), max: max.to_bits() };
        if let Some([(left, top), (right, bottom)]) = self.cells_over(area) {
            (top..bottom + 1)
                .for_each(|y| area.visit_inside(self.points_in(left, right, y), &mut visit));
        }
    }

    #[inline]
    fn nearest(
        &self,
        center: P,
        radius: P::Distance,
        accept: impl FnMut(&Placed<T, P>) -> bool,
    ) -> Option<Placed<T, P>> {
        let (center, radius) = (center.to_bits(), P::distance_bits(radius));
        let mut nearest = Nearest::new(center, radius, accept)?;
        let cell_side = (1 << 32) / self.cells.scale.max(1);
        let mut reach = (16 * cell_side).min(radius as u64) as i32;
        loop {
            self.search(reach, &mut nearest);
            if nearest.limit <= squared(reach) {
                return nearest.best;
            }
            reach = reach.saturating_mul(4).min(radius);
        }
    }

    #[inline]
    fn pairs(&self, radius: P::Distance, visit: impl FnMut(&Placed<T, P>, &Placed<T, P>)) {
        let radius = P::distance_bits(radius);
        let Some(mut pairs) = Pairs::new(&self.points, radius, visit) else { return };
        let cells = self.cells;
        let reach = (radius as u64 * cells.scale).div_ceil(1 << 32) as usize;
        // Each point meets those after it in its own row of cells, and those in the rows below.
        for (first, point) in (0..self.points.len() as u32).zip(&self.points) {
            let (x, y) = cells.locate(point.pos.to_bits());
            let left = x.saturating_sub(reach);
            let right = x.wrapping_add(reach).min(cells.width.wrapping_sub(1));
            pairs.try_run(first, first.wrapping_add(1), self.run(x, right, y).1);
            let below = y.wrapping_add(1);
            for y in below..below.wrapping_add(reach).min(cells.height) {
                let (start, end) = self.run(left, right, y);
                pairs.try_run(first, start, end);
            }
        }
        pairs.flush();
    }
}
