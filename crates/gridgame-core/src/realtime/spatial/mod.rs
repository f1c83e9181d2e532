//! Finding what is near: two indexes behind one interface.

mod position;
mod quad_tree;
mod uniform_grid;

pub use position::Position;
pub use quad_tree::QuadTree;
pub use uniform_grid::UniformGrid;

use crate::grid::Pos;

/// An item in a [`Spatial`] index, with where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Placed<T, P = Pos> {
    /// Where it is.
    pub pos: P,
    /// The item: an id, or a copy of whatever the queries need.
    pub item: T,
}

/// An index of points, rebuilt whenever they have moved. Keep it in a
/// [`Scratch`](crate::state::Scratch).
///
/// Distances are Euclidean, and limits are inclusive. The order of a query's results follows from
/// the points given to [`rebuild`](Self::rebuild) alone, never from what the index held before.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_core::realtime::{Spatial, UniformGrid};
///
/// let mut index = UniformGrid::default();
/// index.rebuild(5, [(Pos::new(0, 0), 'a'), (Pos::new(3, 4), 'b'), (Pos::new(40, 0), 'c')]);
///
/// let mut pairs = Vec::new();
/// index.pairs(5, |first, second| pairs.push((first.item, second.item)));
/// assert_eq!(pairs, [('a', 'b')]);
/// let nearest = index.nearest(Pos::new(30, 0), 100, |point| point.item != 'c');
/// assert_eq!(nearest.unwrap().item, 'b');
/// ```
pub trait Spatial<T: Copy, P: Position = Pos> {
    /// Replaces the points. `usual_radius` is the distance that most queries will ask about, which
    /// the index is tuned to. Queries at any other distance are just as right.
    fn rebuild(&mut self, usual_radius: P::Distance, points: impl IntoIterator<Item = (P, T)>);

    /// Visits the points from `min` to `max` on both axes.
    fn in_rect(&self, min: P, max: P, visit: impl FnMut(&Placed<T, P>));

    /// Visits the points within `radius` of `center`.
    #[inline]
    fn in_range(&self, center: P, radius: P::Distance, mut visit: impl FnMut(&Placed<T, P>)) {
        let (center, radius) = (center.to_bits(), P::distance_bits(radius));
        let Bounds { min, max } = Bounds::at(center).grown(radius);
        self.in_rect(P::from_bits(min), P::from_bits(max), |point| {
            if distance_squared(center, point.pos.to_bits()) <= squared(radius) {
                visit(point);
            }
        });
    }

    /// The nearest point within `radius` that `accept` takes. A tie goes to the first in reading
    /// order, and then to the one that was given first.
    fn nearest(
        &self,
        center: P,
        radius: P::Distance,
        accept: impl FnMut(&Placed<T, P>) -> bool,
    ) -> Option<Placed<T, P>>;

    /// Visits each pair of points within `radius` of each other, once.
    fn pairs(&self, radius: P::Distance, visit: impl FnMut(&Placed<T, P>, &Placed<T, P>));
}

#[inline]
fn squared(length: i32) -> u64 {
    u64::from(length.unsigned_abs()).pow(2)
}

/// Exact up to far beyond the square of any radius.
#[inline]
fn distance_squared(a: Pos, b: Pos) -> u64 {
    // Cannot wrap: a difference is under 2^32, so its square fits 64 bits without a sign.
    let square = |a: i32, b: i32| {
        let difference = i64::from(a).wrapping_sub(b.into());
        difference.wrapping_mul(difference) as u64
    };
    square(a.x, b.x).saturating_add(square(a.y, b.y))
}

/// A rectangle that includes both corners.
#[derive(Clone, Copy, Debug, Default)]
struct Bounds {
    min: Pos,
    max: Pos,
}

impl Bounds {
    #[inline]
    fn at(pos: Pos) -> Self {
        Self { min: pos, max: pos }
    }

    #[inline]
    fn of<T, P: Position>(points: &[Placed<T, P>]) -> Self {
        points
            .iter()
            .map(|point| Self::at(point.pos.to_bits()))
            .reduce(Self::union)
            .unwrap_or_default()
    }

    #[inline]
    fn union(self, other: Self) -> Self {
        let min = Pos::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y));
        Self { min, max: Pos::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)) }
    }

    #[inline]
    fn grown(self, by: i32) -> Self {
        let min = Pos::new(self.min.x.saturating_sub(by), self.min.y.saturating_sub(by));
        Self { min, max: Pos::new(self.max.x.saturating_add(by), self.max.y.saturating_add(by)) }
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// The position inside that is nearest to `pos`.
    #[inline]
    fn clamp(self, pos: Pos) -> Pos {
        Pos::new(pos.x.max(self.min.x).min(self.max.x), pos.y.max(self.min.y).min(self.max.y))
    }

    #[inline]
    fn visit_inside<T, P: Position>(
        self,
        points: &[Placed<T, P>],
        visit: &mut impl FnMut(&Placed<T, P>),
    ) {
        points.iter().filter(|point| self.meets(Self::at(point.pos.to_bits()))).for_each(visit);
    }
}

/// The best answer so far to a query for the nearest point.
struct Nearest<T, P, F> {
    center: Pos,
    limit: u64,
    best: Option<Placed<T, P>>,
    accept: F,
}

impl<T: Copy, P: Position, F: FnMut(&Placed<T, P>) -> bool> Nearest<T, P, F> {
    #[inline]
    fn new(center: Pos, radius: i32, accept: F) -> Option<Self> {
        (radius >= 0).then(|| Self { center, limit: squared(radius), best: None, accept })
    }

    #[inline]
    fn consider(&mut self, points: &[Placed<T, P>]) {
        for point in points {
            let distance = distance_squared(self.center, point.pos.to_bits());
            let wins_tie = || self.best.is_none_or(|best| point.pos.to_bits() < best.pos.to_bits());
            if (distance < self.limit || distance == self.limit && wins_tie())
                && (self.accept)(point)
            {
                (self.limit, self.best) = (distance, Some(*point));
            }
        }
    }
}

/// Gathers close pairs before it reports them, because whether a candidate is close is a branch
/// that no processor predicts.
struct Pairs<'a, T, P, F> {
    points: &'a [Placed<T, P>],
    limit: u64,
    found: [[u32; 2]; 256],
    count: u8,
    visit: F,
}

impl<'a, T, P: Position, F: FnMut(&Placed<T, P>, &Placed<T, P>)> Pairs<'a, T, P, F> {
    #[inline]
    fn new(points: &'a [Placed<T, P>], radius: i32, visit: F) -> Option<Self> {
        let limit = squared(radius);
        (radius >= 0).then_some(Self { points, limit, found: [[0; 2]; 256], count: 0, visit })
    }

    /// Tries the point `first` against those from `start` up to `end`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_run(&mut self, first: u32, mut start: u32, end: u32) {
        let pos = self.points[first as usize].pos.to_bits();
        while start < end {
            if self.count >= 128 {
                self.flush();
            }
            let (stop, mut count) = (end.min(start.wrapping_add(127)), self.count);
            for point in &self.points[start as usize..stop as usize] {
                self.found[usize::from(count)] = [first, start];
                count = count.wrapping_add(
                    (distance_squared(pos, point.pos.to_bits()) <= self.limit).into(),
                );
                start = start.wrapping_add(1);
            }
            self.count = count;
        }
    }

    #[inline]
    fn flush(&mut self) {
        for &[first, second] in &self.found[..core::mem::take(&mut self.count).into()] {
            (self.visit)(&self.points[first as usize], &self.points[second as usize]);
        }
    }
}
