//! The kinds of position that an index can hold.

use crate::grid::Pos;

/// A position in a [`Spatial`](super::Spatial) index: a [`Pos`] in any whole units, or with the
/// feature `fixed`, a `Vec2`.
pub trait Position: Copy {
    /// What a radius is given in.
    type Distance;

    /// In its smallest whole steps.
    fn to_bits(self) -> Pos;

    /// The way back from [`to_bits`](Self::to_bits).
    fn from_bits(bits: Pos) -> Self;

    /// A distance in those steps.
    fn distance_bits(distance: Self::Distance) -> i32;
}

impl Position for Pos {
    type Distance = i32;

    #[inline]
    fn to_bits(self) -> Pos {
        self
    }

    #[inline]
    fn from_bits(bits: Pos) -> Self {
        bits
    }

    #[inline]
    fn distance_bits(distance: i32) -> i32 {
        distance
    }
}
