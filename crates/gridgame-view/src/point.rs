//! Positions between cells.

use std::ops::{Add, Mul, Sub};

use gridgame_core::grid::Pos;

/// A place or an offset. On a board, cell `x,y` reaches from `(x, y)` to `(x + 1, y + 1)`, and a
/// [`Pos`] converts to the middle of its cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Growing to the right.
    pub x: f32,
    /// Growing downward.
    pub y: f32,
}

impl Point {
    /// The point with these coordinates.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The point `share` of the way to `other`.
    pub fn toward(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    /// The distance from the origin.
    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    /// The offset turned clockwise by `radians`.
    pub fn rotated(self, radians: f32) -> Self {
        let (sin, cos) = radians.sin_cos();
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    /// The lesser of each coordinate.
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    /// The greater of each coordinate.
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    /// The square cell that holds the point.
    pub fn cell(self) -> Pos {
        let whole = |value: f32| (value.floor() as i32).clamp(-Pos::LIMIT, Pos::LIMIT);
        Pos::new(whole(self.x), whole(self.y))
    }
}

/// The top left and bottom right of the box around some points.
pub(crate) fn bounds(points: impl IntoIterator<Item = Point>) -> (Point, Point) {
    let mut points = points.into_iter();
    let first = points.next().unwrap_or_default();
    points.fold((first, first), |(min, max), point| (min.min(point), max.max(point)))
}

impl From<Pos> for Point {
    fn from(pos: Pos) -> Self {
        Self::new(pos.x as f32 + 0.5, pos.y as f32 + 0.5)
    }
}

impl From<(f32, f32)> for Point {
    fn from((x, y): (f32, f32)) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
