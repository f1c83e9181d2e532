//! The index for points that are spread about evenly.

use alloc::vec::Vec;

use super::{Bounds, Nearest, Pairs, Point, Spatial, squared};
use crate::grid::Pos;

/// A [`Spatial`] index that sorts points into square cells about as wide as the usual radius.
///
/// The cells cover only the points' extent, and grow if there would be many more cells than
/// points. A few far-off points therefore slow it down: use a [`QuadTree`](super::QuadTree) then.
#[derive(Clone, Debug)]
pub struct UniformGrid<T> {
    /// In reading order of their cells, so that the cells of a row make one run.
    points: Vec<Point<T>>,
    /// Where each cell's points start, and then where the last cell's end.
    starts: Vec<u32>,
    cells: Cells,
    unsorted: Vec<Point<T>>,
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

impl<T> UniformGrid<T> {
    /// Where the points of the cells from `left` to `right` in a row start and end.
    #[inline]
    fn run(&self, left: usize, right: usize, y: usize) -> (u32, u32) {
        let start = |x| self.starts[self.cells.index((x, y))];
        (start(left), start(right.wrapping_add(1)))
    }

    /// Visits runs that hold every point of `area`, among others.
    #[inline]
    fn runs_over(&self, area: Bounds, mut visit: impl FnMut(&[Point<T>])) {
        let cells = &self.cells;
        if self.points.is_empty() || !area.meets(cells.bounds) || area.min.x > area.max.x {
            return;
        }
        let (left, top) = cells.locate(cells.bounds.clamp(area.min));
        let (right, bottom) = cells.locate(cells.bounds.clamp(area.max));
        for y in top..bottom + 1 {
            let (start, end) = self.run(left, right, y);
            visit(&self.points[start as usize..end as usize]);
        }
    }
}

impl<T> Default for UniformGrid<T> {
    fn default() -> Self {
        let cells = Cells::default();
        Self { points: Vec::new(), starts: Vec::new(), cells, unsorted: Vec::new() }
    }
}

impl<T: Copy> Spatial<T> for UniformGrid<T> {
    fn rebuild(&mut self, usual_radius: i32, points: impl IntoIterator<Item = (Pos, T)>) {
        const MOST_CELLS_A_POINT: u64 = 12;
        let Self { points: sorted, starts, unsorted, .. } = self;
        unsorted.clear();
        unsorted.extend(points.into_iter().map(|(pos, item)| Point { pos, item }));
        let most = MOST_CELLS_A_POINT * (unsorted.len() as u64 + 1);
        let cells = Cells::new(Bounds::of(unsorted), usual_radius, most);
        self.cells = cells;

        // A counting sort, after which each cell's counter has come down to its start.
        starts.clear();
        starts.resize(cells.width * cells.height + 1, 0);
        for point in unsorted.iter() {
            let count = &mut starts[cells.index(cells.locate(point.pos))];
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
            let end = &mut starts[cells.index(cells.locate(point.pos))];
            *end = end.wrapping_sub(1);
            sorted[*end as usize] = *point;
        }
    }

    #[inline]
    fn in_rect(&self, min: Pos, max: Pos, mut visit: impl FnMut(&Point<T>)) {
        let area = Bounds { min, max };
        self.runs_over(area, |run| area.visit_inside(run, &mut visit));
    }

    #[inline]
    fn nearest(
        &self,
        center: Pos,
        radius: i32,
        accept: impl FnMut(&Point<T>) -> bool,
    ) -> Option<Point<T>> {
        let mut nearest = Nearest::new(center, radius, accept)?;
        let cell_side = (1 << 32) / self.cells.scale.max(1);
        let mut reach = cell_side.min(radius as u64) as i32;
        loop {
            self.runs_over(Bounds::at(center).grown(reach), |run| nearest.consider(run));
            if nearest.limit <= squared(reach) {
                return nearest.best;
            }
            reach = reach.saturating_mul(4).min(radius);
        }
    }

    #[inline]
    fn pairs(&self, radius: i32, visit: impl FnMut(&Point<T>, &Point<T>)) {
        let Some(mut pairs) = Pairs::new(&self.points, radius, visit) else { return };
        let cells = self.cells;
        let reach = (radius as u64 * cells.scale).div_ceil(1 << 32) as usize;
        // Each point meets those after it in its own row of cells, and those in the rows below.
        for (first, point) in (0..self.points.len() as u32).zip(&self.points) {
            let (x, y) = cells.locate(point.pos);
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
