//! Fractions that are the same on every machine, and vectors of them.

use alloc::format;
use alloc::string::{String, ToString};
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use fixed::types::extra::{LeEqU8, LeEqU16, LeEqU32, LeEqU64};
use fixed::{FixedI8, FixedI16, FixedI32, FixedI64, FixedU8, FixedU16, FixedU32, FixedU64};

use super::Position;
use crate::grid::Pos;
use crate::state::Form;
use crate::{Hasher, Invalid, State, Text};

/// A number from -32,768 to 32,768 in steps of 1/65,536. Write a constant as `Fixed::lit("0.25")`.
///
/// The other types of the `fixed` crate, up to 64 bits, can be part of a state too.
pub type Fixed = fixed::types::I16F16;

macro_rules! fixed_point_states {
    ($($type:ident $fraction:ident),*) => {$(
        impl<Fraction: $fraction> State for $type<Fraction> {
            #[inline]
            fn hash_into(&self, hasher: &mut Hasher) {
                self.to_bits().hash_into(hasher);
            }

            fn form(&self) -> Form<'_> {
                Form::Value
            }

            fn label(&self) -> String {
                self.to_string()
            }
        }

        impl<Fraction: $fraction> Text for $type<Fraction> {
            fn to_text(&self) -> String {
                self.to_string()
            }

            fn from_text(text: &str) -> Result<Self, Invalid> {
                text.parse().map_err(|_| {
                    let (min, max) = (Self::MIN, Self::MAX);
                    Invalid::expected(format_args!("a number from {min} to {max}"), text)
                })
            }
        }
    )*};
}

fixed_point_states!(FixedI8 LeEqU8, FixedI16 LeEqU16, FixedI32 LeEqU32, FixedI64 LeEqU64);
fixed_point_states!(FixedU8 LeEqU8, FixedU16 LeEqU16, FixedU32 LeEqU32, FixedU64 LeEqU64);

/// A position or a velocity, measured in cells. The cell `3,4` spans 3 to 4 across.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_core::realtime::{Fixed, Vec2};
///
/// let (from, to) = (Vec2::center_of(Pos::ZERO), Vec2::center_of(Pos::new(30, 40)));
/// assert_eq!((to - from).length(), 50);
/// assert_eq!((from + (to - from).with_length(Fixed::lit("2.5"))).label(), "2,2.5");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vec2 {
    /// To the right.
    pub x: Fixed,
    /// Downward.
    pub y: Fixed,
}

impl Vec2 {
    /// The top left corner of the board, or no motion.
    pub const ZERO: Self = Self::new(Fixed::ZERO, Fixed::ZERO);

    /// The vector of these two parts.
    #[inline]
    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// A constant, such as `Vec2::lit("0.5", "-1")`.
    pub const fn lit(x: &str, y: &str) -> Self {
        Self::new(Fixed::lit(x), Fixed::lit(y))
    }

    /// The middle of a cell.
    #[inline]
    pub fn center_of(cell: Pos) -> Self {
        Self::from(cell) + const { Self::lit("0.5", "0.5") }
    }

    /// The cell that this position is in.
    #[inline]
    pub const fn cell(self) -> Pos {
        Pos::new(self.x.to_bits() >> Fixed::FRAC_NBITS, self.y.to_bits() >> Fixed::FRAC_NBITS)
    }

    /// As floats, for a view.
    #[inline]
    pub fn to_floats(self) -> [f32; 2] {
        [self.x, self.y].map(|part| part.to_bits() as f32 / Fixed::ONE.to_bits() as f32)
    }

    #[inline]
    fn bits_squared(self) -> u64 {
        let square = |part: Fixed| u64::from(part.to_bits().unsigned_abs()).pow(2);
        square(self.x) + square(self.y)
    }

    /// The length, rounded down, and at most [`Fixed::MAX`].
    #[inline]
    pub fn length(self) -> Fixed {
        Fixed::from_bits(self.bits_squared().isqrt().try_into().unwrap_or(i32::MAX))
    }

    /// Whether the length is at most `length`. It takes no square root.
    #[inline]
    pub fn is_within(self, length: Fixed) -> bool {
        length >= Fixed::ZERO
            && self.bits_squared() <= Self::new(length, Fixed::ZERO).bits_squared()
    }

    /// The same direction at another length. No motion stays none.
    #[inline]
    pub fn with_length(self, length: Fixed) -> Self {
        let now = self.bits_squared().isqrt().max(1) as i64;
        let scale = |part: Fixed| {
            Fixed::from_bits((i64::from(part.to_bits()) * i64::from(length.to_bits()) / now) as i32)
        };
        Self::new(scale(self.x), scale(self.y))
    }

    /// The length to within 4%, with no square root: for crowds, where speed counts for more.
    #[inline]
    pub fn rough_length(self) -> Fixed {
        Fixed::from_bits(self.rough_bits().min(i32::MAX.into()) as i32)
    }

    /// The distance by an octagon that is fitted to the circle.
    #[inline]
    fn rough_bits(self) -> i64 {
        let [x, y] = [self.x, self.y].map(|part| i64::from(part.to_bits().unsigned_abs()));
        (x.max(y) * 123 + x.min(y) * 51 + 127) >> 7
    }

    /// Like [`with_length`](Self::with_length), to within 4%.
    #[inline]
    pub fn with_rough_length(self, length: Fixed) -> Self {
        // One division serves both parts. Neither is much over the length, so nothing can wrap.
        let factor = (i64::from(length.to_bits()) << 30) / self.rough_bits().max(1);
        let scale =
            |part: Fixed| (i64::from(part.to_bits()).wrapping_mul(factor) / (1 << 30)) as i32;
        Self::from_bits(Pos::new(scale(self.x), scale(self.y)))
    }

    /// Whether the two point away from each other, by more than a right angle.
    #[inline]
    pub fn opposes(self, other: Self) -> bool {
        let product = |a: Fixed, b: Fixed| i64::from(a.to_bits()) * i64::from(b.to_bits());
        product(self.x, other.x) < -product(self.y, other.y)
    }
}

/// The top left corner of a cell, or an offset of whole cells.
impl From<Pos> for Vec2 {
    #[inline]
    fn from(cell: Pos) -> Self {
        Self::from_bits(cell * Fixed::ONE.to_bits())
    }
}

/// Operators work on the bits, so that they overflow as the game's own integers do.
macro_rules! operators {
    ($($op:ident $method:ident $assign_op:ident $assign:ident),*) => {$(
        impl $op for Vec2 {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self::from_bits(self.to_bits().$method(other.to_bits()))
            }
        }

        impl $assign_op for Vec2 {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

operators!(Add add AddAssign add_assign, Sub sub SubAssign sub_assign);

impl Neg for Vec2 {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::from_bits(-self.to_bits())
    }
}

impl Mul<Fixed> for Vec2 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: Fixed) -> Self {
        let scale = |part: Fixed| part.checked_mul(factor).expect("a vector overflowed");
        Self::new(scale(self.x), scale(self.y))
    }
}

impl Div<i32> for Vec2 {
    type Output = Self;

    #[inline]
    fn div(self, divisor: i32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl Position for Vec2 {
    type Distance = Fixed;

    #[inline]
    fn to_bits(self) -> Pos {
        Pos::new(self.x.to_bits(), self.y.to_bits())
    }

    #[inline]
    fn from_bits(bits: Pos) -> Self {
        Self::new(Fixed::from_bits(bits.x), Fixed::from_bits(bits.y))
    }

    #[inline]
    fn distance_bits(distance: Fixed) -> i32 {
        distance.to_bits()
    }
}

impl State for Vec2 {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        self.to_bits().hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> String {
        format!("{},{}", self.x, self.y)
    }
}
