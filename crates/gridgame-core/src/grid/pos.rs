//! A cell's coordinates.

use alloc::string::{String, ToString};
use core::cmp::Ordering;
use core::fmt::{self, Debug, Display, Formatter};
use core::ops::{Add, AddAssign, Mul, Neg, Sub};

use super::Dir;
use crate::state::Form;
use crate::{Hasher, Invalid, State, Text};

/// A cell, or the offset between two. Its text form is `x,y`, and cells sort in reading order.
///
/// ```
/// use gridgame_core::prelude::*;
///
/// let pos = Pos::new(3, 4);
/// assert_eq!(pos + Dir::Up, Pos::new(3, 3));
/// assert_eq!(pos.dir_to(pos + (1, 0)), Some(Dir::Right));
/// assert_eq!(pos.to_text(), "3,4");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Pos {
    /// The column, growing to the right.
    pub x: i32,
    /// The row, growing downward.
    pub y: i32,
}

impl Pos {
    /// The top left cell, or no offset.
    pub const ZERO: Self = Self::new(0, 0);

    /// The largest coordinate read from text, small enough that sums of them cannot overflow.
    pub const LIMIT: i32 = 1 << 24;

    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// A sum with no test for overflow, for inner loops over cells that are near the board.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn wrapping_add(self, offset: Self) -> Self {
        Self::new(self.x.wrapping_add(offset.x), self.y.wrapping_add(offset.y))
    }

    /// The direction of one step to `other`, if the two share a side.
    #[inline]
    pub fn dir_to(self, other: Self) -> Option<Dir> {
        Dir::ALL.into_iter().find(|&dir| self + dir == other)
    }
}

impl Ord for Pos {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Pos {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<(i32, i32)> for Pos {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

/// Adds an offset or a [`Dir`].
impl<T: Into<Pos>> Add<T> for Pos {
    type Output = Self;

    #[inline]
    fn add(self, offset: T) -> Self {
        let offset = offset.into();
        Self::new(self.x + offset.x, self.y + offset.y)
    }
}

impl<T: Into<Pos>> AddAssign<T> for Pos {
    #[inline]
    fn add_assign(&mut self, offset: T) {
        *self = *self + offset;
    }
}

impl<T: Into<Pos>> Sub<T> for Pos {
    type Output = Self;

    #[inline]
    fn sub(self, offset: T) -> Self {
        let offset = offset.into();
        Self::new(self.x - offset.x, self.y - offset.y)
    }
}

impl Mul<i32> for Pos {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

impl Neg for Pos {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Display for Pos {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl Debug for Pos {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Text for Pos {
    fn to_text(&self) -> String {
        self.to_string()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        let read = |part: &str| {
            part.trim().parse().ok().filter(|value| (-Self::LIMIT..=Self::LIMIT).contains(value))
        };
        let pos = text.split_once(',').and_then(|(x, y)| Some(Self::new(read(x)?, read(y)?)));
        pos.ok_or_else(|| Invalid::expected("a cell such as 3,4", text))
    }
}

impl State for Pos {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        [self.x, self.y].hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> String {
        self.to_string()
    }
}
