//! Small shapes of cells.

use super::{Bitboard, Near, Pos};

/// A shape of `N` cells, as offsets in reading order from the top left of the box around them.
///
/// ```
/// use gridgame_core::prelude::*;
///
/// const CORNER: Stencil<3> = Stencil::parse("##\n#.");
/// assert_eq!(CORNER.rotated(), Stencil::parse("##\n.#"));
/// assert_eq!(CORNER.rotations().count(), 4);
/// assert_eq!(CORNER.at(Pos::new(4, 4)), [(4, 4), (5, 4), (4, 5)].map(Pos::from));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stencil<const N: usize>([Pos; N]);

impl<const N: usize> Stencil<N> {
    /// The shape of these cells, wherever they are and in whatever order.
    pub const fn new(mut cells: [Pos; N]) -> Self {
        // A `const fn` has no iterators and no sort.
        let mut corner = Pos::new(i32::MAX, i32::MAX);
        let mut next = 0;
        while next < N {
            let cell = cells[next];
            corner.x = if cell.x < corner.x { cell.x } else { corner.x };
            corner.y = if cell.y < corner.y { cell.y } else { corner.y };
            let mut place = next;
            while place > 0 && reads_before(cell, cells[place - 1]) {
                cells.swap(place, place - 1);
                place -= 1;
            }
            next += 1;
        }
        while next > 0 {
            next -= 1;
            cells[next] = Pos::new(cells[next].x - corner.x, cells[next].y - corner.y);
        }
        Self(cells)
    }

    /// The shape drawn with `#`, one row a line. Spaces are ignored and anything else is a gap.
    ///
    /// # Panics
    /// If there are not `N` of them, which in a constant is a compile error.
    pub const fn parse(drawing: &str) -> Self {
        let (mut cells, mut found) = ([Pos::ZERO; N], 0);
        let (mut rest, mut pos) = (drawing.as_bytes(), Pos::ZERO);
        while let [letter, after @ ..] = rest {
            if *letter == b'#' {
                assert!(found < N, "the drawing has more cells than the stencil's type says");
                cells[found] = pos;
                found += 1;
            }
            match *letter {
                b'\n' => pos = Pos::new(0, pos.y + 1),
                b' ' => {}
                _ => pos.x += 1,
            }
            rest = after;
        }
        assert!(found == N, "the drawing has fewer cells than the stencil's type says");
        Self::new(cells)
    }

    /// The offsets of the cells.
    #[inline]
    pub const fn offsets(self) -> [Pos; N] {
        self.0
    }

    /// The cells covered when the shape's box has its top left at `corner`.
    #[inline]
    pub fn at(self, corner: Pos) -> [Pos; N] {
        self.0.map(|offset| corner + offset)
    }

    /// The shape after a quarter turn clockwise.
    pub const fn rotated(self) -> Self {
        let (mut cells, mut next) = (self.0, 0);
        while next < N {
            cells[next] = Pos::new(-cells[next].y, cells[next].x);
            next += 1;
        }
        Self::new(cells)
    }

    /// The shape and each different one that quarter turns make of it.
    pub fn rotations(self) -> impl Iterator<Item = Self> + Clone {
        let next = move |shape: &Self| Some(shape.rotated()).filter(|&turned| turned != self);
        core::iter::successors(Some(self), next)
    }

    /// Whether the shape can be laid over `pos` so that every cell it covers passes `test`.
    #[inline]
    pub fn fits_over(self, pos: Pos, test: impl Fn(Pos) -> bool) -> bool {
        self.0.iter().any(|&own| self.0.iter().all(|&other| test(pos + (other - own))))
    }
}

/// A [`Stencil`], or a tuple of them of which any one will do. Make it a constant: a
/// [`BitGrid`](super::BitGrid) then seeks it with a few shifts for 64 cells.
pub trait Shapes: Copy {
    /// As [`Stencil::fits_over`].
    fn any_fits_over(self, pos: Pos, test: impl Fn(Pos) -> bool + Copy) -> bool;

    /// As [`Near::completes`].
    fn completed(self, near: Near<'_>, ignoring: Option<Pos>) -> Bitboard<8, 8>;
}

impl<const N: usize> Shapes for Stencil<N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn any_fits_over(self, pos: Pos, test: impl Fn(Pos) -> bool + Copy) -> bool {
        self.fits_over(pos, test)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn completed(self, near: Near<'_>, ignoring: Option<Pos>) -> Bitboard<8, 8> {
        near.completes(self, ignoring)
    }
}

macro_rules! tuple_of_shapes {
    ($($shape:ident $index:tt),*) => {
        impl<$($shape: Shapes),*> Shapes for ($($shape,)*) {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn any_fits_over(self, pos: Pos, test: impl Fn(Pos) -> bool + Copy) -> bool {
                $(self.$index.any_fits_over(pos, test))||*
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn completed(self, near: Near<'_>, ignoring: Option<Pos>) -> Bitboard<8, 8> {
                $(self.$index.completed(near, ignoring))|*
            }
        }
    };
}

tuple_of_shapes!(A 0, B 1);
tuple_of_shapes!(A 0, B 1, C 2);
tuple_of_shapes!(A 0, B 1, C 2, D 3);

const fn reads_before(a: Pos, b: Pos) -> bool {
    a.y < b.y || (a.y == b.y && a.x < b.x)
}
