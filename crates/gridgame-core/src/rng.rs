//! The seeded random number generator.

use core::ops::{Range, RangeInclusive};

use crate::state::{Form, State};
use crate::{Checksum, Hasher};

/// xoshiro256++, seeded through SplitMix64.
///
/// The stream and every method's use of it are frozen, because replays depend on them. Results do
/// not depend on the width of the integer type asked for, so `usize` is safe here.
///
/// ```
/// let mut rng = gridgame_core::Rng::new(7);
/// let die: u8 = rng.range(1..=6);
/// assert!((1..=6).contains(&die));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng([u64; 4]);

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's output for the `index`th number, counted from 1, of the stream `seed`.
#[inline]
pub(crate) const fn split_mix(seed: u64, index: u64) -> u64 {
    let mut z = seed.wrapping_add(GOLDEN_GAMMA.wrapping_mul(index));
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

impl Rng {
    /// The generator for a seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self([1, 2, 3, 4].map(|index| split_mix(seed, index)))
    }

    /// One of many unrelated generators for a seed, such as one for each bot or each test game.
    pub fn stream(seed: u64, stream: u64) -> Self {
        Self::new(split_mix(split_mix(seed, 0) ^ stream, 1))
    }

    /// The next 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        let (c2, d2) = (c ^ a, d ^ b);
        self.0 = [a ^ d2, b ^ c2, c2 ^ (b << 17), d2.rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// A number in the range, each equally likely.
    ///
    /// # Panics
    /// If the range is empty.
    #[inline]
    pub fn range<T>(&mut self, range: impl Span<T>) -> T {
        range.draw(self)
    }

    /// True `times` times in `out_of`.
    #[inline]
    pub fn chance(&mut self, times: u32, out_of: u32) -> bool {
        self.range(0..out_of) < times
    }

    /// One of the items, each equally likely, or `None` if there are none.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.range(0..items.len())])
    }

    /// One of the items, in proportion to its weight, or `None` if nothing weighs anything.
    pub fn pick_weighted<'a, T>(
        &mut self,
        items: &'a [T],
        weight: impl Fn(&T) -> u32,
    ) -> Option<&'a T> {
        let total: u64 = items.iter().map(|item| u64::from(weight(item))).sum();
        let target = (total > 0).then(|| self.below(total))?;
        let mut reached = 0;
        items.iter().find(|item| {
            reached += u64::from(weight(item));
            reached > target
        })
    }

    /// Puts the items in a random order, each order equally likely (Fisher-Yates).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    /// Lemire's multiply-and-reject method, which has no bias and rarely divides.
    #[inline]
    fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.next_u64()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }
}

/// A range of integers that [`Rng::range`] can draw from.
pub trait Span<T> {
    #[doc(hidden)]
    fn draw(self, rng: &mut Rng) -> T;
}

macro_rules! integer_spans {
    ($($int:ty)*) => {$(
        impl Span<$int> for Range<$int> {
            #[inline]
            fn draw(self, rng: &mut Rng) -> $int {
                assert!(self.start < self.end, "cannot draw from an empty range");
                (self.start..=self.end - 1).draw(rng)
            }
        }

        impl Span<$int> for RangeInclusive<$int> {
            #[inline]
            fn draw(self, rng: &mut Rng) -> $int {
                let (low, high) = self.into_inner();
                assert!(low <= high, "cannot draw from an empty range");
                let offset = match (high.abs_diff(low) as u64).checked_add(1) {
                    Some(count) => rng.below(count),
                    None => rng.next_u64(),
                };
                low.wrapping_add(offset as $int)
            }
        }
    )*};
}

integer_spans!(u8 u16 u32 u64 usize i8 i16 i32 i64);

impl State for Rng {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        u64::hash_all(&self.0, hasher);
    }

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> alloc::string::String {
        alloc::format!("{}", Checksum::of(self))
    }
}
