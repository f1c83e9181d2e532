//! Cell numbers for a board with a border, on which a step needs no test for the edge.

use crate::grid::{Pos, Size};

/// One border column serves as the right edge of a row and the left edge of the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Padded {
    pub size: Size,
    stride: usize,
}

impl Padded {
    pub fn new(size: Size) -> Self {
        Self { size, stride: size.width as usize + 1 }
    }

    /// How many cells there are, border included.
    pub fn len(self) -> usize {
        (self.size.height as usize + 2) * self.stride + 1
    }

    #[inline]
    #[track_caller]
    pub fn index(self, pos: Pos) -> usize {
        self.size.expect(pos);
        self.offset(pos).wrapping_add(self.stride).wrapping_add(1)
    }

    #[inline]
    pub fn pos(self, index: usize) -> Pos {
        let (index, stride) = (index as u32, self.stride as u32);
        Pos::new((index % stride) as i32 - 1, (index / stride) as i32 - 1)
    }

    /// What a step adds to an index, wrapping if it leads back.
    #[inline]
    pub fn offset(self, step: Pos) -> usize {
        (step.y as usize).wrapping_mul(self.stride).wrapping_add(step.x as usize)
    }

    /// The four cells that share a side with a cell of the board.
    #[inline]
    pub fn around(self, index: usize) -> [usize; 4] {
        let (up, down) = (index.wrapping_sub(self.stride), index.wrapping_add(self.stride));
        [up, index.wrapping_sub(1), index.wrapping_add(1), down]
    }
}
