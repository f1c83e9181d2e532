//! The two sides of a game of two.

use alloc::string::String;
use core::ops::{Index, IndexMut, Not};

use crate::state::Form;
use crate::{Hasher, Seat, State};

/// One of two players. `!side` is the other, a side indexes any pair, and a cell shows `X` or `O`.
///
/// ```
/// use gridgame_core::board::Side;
///
/// let mut captures = [0, 0];
/// captures[!Side::First] += 3;
/// assert_eq!(Side::First.lead(|side| captures[side]), -3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Seat 0.
    First,
    /// Seat 1.
    Second,
}

impl Side {
    /// Both, in the order of their seats.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The side that plays in `seat`.
    #[inline]
    pub const fn of(seat: Seat) -> Self {
        if seat == 0 { Self::First } else { Self::Second }
    }

    /// The side's seat.
    #[inline]
    pub const fn seat(self) -> Seat {
        self as Seat
    }

    /// How much more of `measure` this side has than the other.
    #[inline]
    pub fn lead(self, mut measure: impl FnMut(Self) -> i64) -> i64 {
        measure(self) - measure(!self)
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::of(self.seat() ^ 1)
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

impl State for Side {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        self.seat().hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> String {
        ["first", "second"][*self].into()
    }

    fn symbol(&self) -> String {
        ["X", "O"][*self].into()
    }
}
