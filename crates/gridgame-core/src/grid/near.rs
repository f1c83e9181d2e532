//! Looking around many cells at once.

use super::bit_grid::{Tile, on_board};
use super::{BitGrid, Bitboard, Dir, Layer, Pos, Shapes, Size, Stencil};

/// A `for` loop over an array, with its first four rounds written out. The compiler judges these
/// loops too large to unroll, yet once unrolled over a constant shape they fold to a few shifts.
macro_rules! unrolled {
    ($item:ident in $items:ident $body:block) => {
        if let [$item, ..] = $items[..] $body
        if let [_, $item, ..] = $items[..] $body
        if let [_, _, $item, ..] = $items[..] $body
        if let [_, _, _, $item, ..] = $items[..] $body
        if let [_, _, _, _, ref rest @ ..] = $items[..] {
            for &$item in rest $body
        }
    };
}

/// The surroundings of 64 cells at once, for [`BitGrid::add_from`].
#[derive(Clone, Copy)]
pub struct Near<'a> {
    tiles: &'a [[Tile; 3]; 3],
    from: Pos,
    size: Size,
    corner: Pos,
}

impl<'a> Near<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(tiles: &'a [[Tile; 3]; 3], size: Size, corner: Pos) -> Self {
        Self { tiles, from: Pos::ZERO, size, corner }
    }

    /// The cells that have a neighbour toward `dir`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn has_neighbor(self, dir: Dir) -> Tile {
        let board = on_board(self.size, self.corner);
        let continues = self.size.contains(self.corner + dir.offset() * 8);
        let beyond = if continues { Tile::FULL.shifted(dir.offset() * 7) } else { Tile::EMPTY };
        board.shifted(dir.opposite()) | beyond
    }

    /// The surroundings as seen from `offset` away.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn moved(self, offset: impl Into<Pos>) -> Self {
        Self { from: self.from + offset, ..self }
    }

    /// The cells from which the cell `offset` away is in the set.
    ///
    /// # Panics
    /// If the offset is more than 8 along either axis.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn at(self, offset: impl Into<Pos>) -> Bitboard<8, 8> {
        let offset = self.from + offset;
        assert!(offset.x.abs() <= 8 && offset.y.abs() <= 8, "a rule can look 8 cells away");
        let (x, y) = (offset.x.signum(), offset.y.signum());
        let in_line = self.share_of(x, 0, offset) | self.share_of(0, y, offset);
        self.share_of(0, 0, offset) | in_line | self.share_of(x, y, offset)
    }

    /// What the tile `x` across and `y` down adds to a look at `offset`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn share_of(self, x: i32, y: i32, offset: Pos) -> Tile {
        self.tiles[(y + 1) as usize][(x + 1) as usize].shifted(Pos::new(x, y) * 8 - offset)
    }

    /// The cells that would be part of `shape` if they were in the set. The cell `ignoring` away,
    /// if one is given, counts as not in the set.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn completes<const N: usize>(
        self,
        shape: Stencil<N>,
        ignoring: Option<Pos>,
    ) -> Bitboard<8, 8> {
        let (mut any, offsets) = (Tile::EMPTY, shape.offsets());
        unrolled!(own in offsets {
            let mut all = Tile::FULL;
            unrolled!(other in offsets {
                if Some(other - own) == ignoring {
                    all = Tile::EMPTY;
                } else if other != own {
                    all &= self.at(other - own);
                }
            });
            any |= all;
        });
        any
    }
}

impl BitGrid {
    /// Adds the cells that `rule` selects by looking around each cell in `source`, a set on the
    /// same board. The rule works on 64 cells at once. Have it inlined, so that its offsets fold
    /// into shifts.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_from(&mut self, source: &Self, rule: impl Fn(Near<'_>) -> Bitboard<8, 8>) {
        let size = self.size();
        assert!(size == source.size(), "the two sets are on boards of different sizes");
        if let ([tile], &[center]) = (&mut self.tiles[..], &source.tiles[..]) {
            // With no neighbouring tiles, most of each look folds away at compile time.
            let mut around = [[Tile::EMPTY; 3]; 3];
            around[1][1] = center;
            *tile |= rule(Near::new(&around, size, Pos::ZERO)) & on_board(size, Pos::ZERO);
            return;
        }
        let tiles = self.size_in_tiles();
        let tile_at =
            |pos| if tiles.contains(pos) { source.tiles[tiles.index_of(pos)] } else { Tile::EMPTY };
        for (tile, pos) in self.tiles.iter_mut().zip(tiles.cells()) {
            let around = [-1, 0, 1].map(|y| [-1, 0, 1].map(|x| tile_at(pos + (x, y))));
            *tile |= rule(Near::new(&around, size, pos * 8)) & on_board(size, pos * 8);
        }
    }

    /// Adds the cells of `source` that are part of one of `shapes`, lying wholly in `source`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_shapes(&mut self, source: &Self, shapes: impl Shapes) {
        self.add_from(
            source,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |near| near.at(Pos::ZERO) & shapes.completed(near, None),
        );
    }

    /// Adds the cells whose exchange with their neighbour toward `dir` would move a cell of
    /// `source` into one of `shapes`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_swaps(&mut self, source: &Self, dir: Dir, shapes: impl Shapes) {
        let step = dir.offset();
        self.add_from(
            source,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |near| {
                let comes = near.at(step) & shapes.completed(near, Some(step));
                let goes = near.at(Pos::ZERO) & shapes.completed(near.moved(step), Some(-step));
                comes | goes & near.has_neighbor(dir)
            },
        );
    }
}
