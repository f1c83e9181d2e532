//! Looking around many cells at once.

use super::bit_grid::Tile;
use super::{Bitboard, Pos, Stencil};

/// The surroundings of 64 cells at once, for [`BitGrid::add_from`](super::BitGrid::add_from).
#[derive(Clone, Copy)]
pub struct Near<'a> {
    tiles: &'a [[Tile; 3]; 3],
    from: Pos,
}

impl<'a> Near<'a> {
    #[inline(always)]
    pub(super) fn new(tiles: &'a [[Tile; 3]; 3]) -> Self {
        Self { tiles, from: Pos::ZERO }
    }

    /// The surroundings as seen from `offset` away.
    #[inline(always)]
    pub fn moved(self, offset: impl Into<Pos>) -> Self {
        Self { from: self.from + offset, ..self }
    }

    /// The cells from which the cell `offset` away is in the set.
    ///
    /// # Panics
    /// If the offset is more than 8 along either axis.
    #[inline(always)]
    pub fn at(self, offset: impl Into<Pos>) -> Bitboard<8, 8> {
        let offset = self.from + offset;
        assert!(offset.x.abs() <= 8 && offset.y.abs() <= 8, "a rule can look 8 cells away");
        let (x, y) = (offset.x.signum(), offset.y.signum());
        let from = |x: i32, y: i32| {
            self.tiles[(y + 1) as usize][(x + 1) as usize].shifted(Pos::new(x, y) * 8 - offset)
        };
        from(0, 0) | from(x, 0) | from(0, y) | from(x, y)
    }

    /// The cells that would be part of `shape` if they were in the set. The cell `ignoring` away,
    /// if one is given, counts as not in the set.
    #[inline(always)]
    pub fn completes<const N: usize>(
        self,
        shape: Stencil<N>,
        ignoring: Option<Pos>,
    ) -> Bitboard<8, 8> {
        let mut any = Tile::EMPTY;
        for own in shape.offsets() {
            let mut all = Tile::FULL;
            for other in shape.offsets() {
                if Some(other - own) == ignoring {
                    all = Tile::EMPTY;
                } else if other != own {
                    all &= self.at(other - own);
                }
            }
            any |= all;
        }
        any
    }
}
