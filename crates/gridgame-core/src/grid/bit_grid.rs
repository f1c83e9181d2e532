//! A set of cells on a board of any size.

use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};
use core::ops::{BitAndAssign, BitOrAssign, ControlFlow, Index, SubAssign};

use super::flags::{sixteen_bits, unpack_flags};
use super::layer_state::{hash_layer, shown_as_layer};
use super::{Bitboard, Dir, Grid, Layer, Pos, Size};
use crate::{Hasher, Invalid, State};

/// Tiles are square, so that a step in any direction is a shift by a constant.
pub(super) type Tile = Bitboard<8, 8>;

/// A set of cells, stored and worked on in tiles of 8x8. `|=`, `&=` and `-=` combine two sets.
///
/// ```
/// use gridgame_core::prelude::*;
///
/// let walls = BitGrid::from_ascii("###..\n.....\n##..#")?;
/// let mut ledges = BitGrid::new(walls.size());
/// ledges.add_from(&walls, |near| near.at(Dir::Down) & !near.at(Pos::ZERO));
/// assert_eq!(ledges.to_ascii(), ".....\n##..#\n.....");
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Default, Eq)]
pub struct BitGrid {
    size: Size,
    tiles_across: usize,
    pub(super) tiles: Vec<Tile>,
}

impl BitGrid {
    /// The empty set on a board.
    pub fn new(size: Size) -> Self {
        let mut grid = Self::default();
        grid.reset(size);
        grid
    }

    /// The cells that pass `test`.
    pub fn from_fn(size: Size, mut test: impl FnMut(Pos) -> bool) -> Self {
        let mut grid = Self::new(size);
        size.cells().for_each(|pos| grid.set(pos, test(pos)));
        grid
    }

    /// Reads a board of `#` and `.` as [`Grid::from_ascii`] does.
    ///
    /// # Errors
    /// If the text is malformed.
    pub fn from_ascii(text: &str) -> Result<Self, Invalid> {
        let cells = Grid::<bool>::from_ascii(text)?;
        Ok(Self::from_fn(cells.size(), |pos| cells[pos]))
    }

    /// Becomes the empty set on a board of `size`, keeping its buffer.
    #[inline]
    pub fn reset(&mut self, size: Size) {
        if size != self.size {
            self.size = size;
            self.tiles_across = (size.width as usize).div_ceil(8);
            self.tiles.resize(self.tiles_across * (size.height as usize).div_ceil(8), Tile::EMPTY);
        }
        self.clear();
    }

    /// Becomes the set of `grid`'s cells whose value passes `test`, keeping its buffer.
    #[inline]
    pub fn select<T: Clone>(&mut self, grid: &Grid<T>, test: impl Fn(&T) -> bool) {
        let size = grid.size();
        if size != self.size {
            self.reset(size);
        }
        if let [tile] = &mut self.tiles[..] {
            *tile = select_tile(grid, Pos::ZERO, &test);
            return;
        }
        let places = self.size_in_tiles().cells();
        for (tile, pos) in self.tiles.iter_mut().zip(places) {
            *tile = select_tile(grid, pos * 8, &test);
        }
    }

    /// Removes every cell.
    #[inline]
    pub fn clear(&mut self) {
        match &mut self.tiles[..] {
            // Saves a call to `memset` on the usual small board.
            [tile] => *tile = Tile::EMPTY,
            tiles => tiles.fill(Tile::EMPTY),
        }
    }

    /// Whether `pos` is in the set. No cell off the board is.
    #[inline]
    pub fn has(&self, pos: Pos) -> bool {
        self.contains(pos) && self[pos]
    }

    /// Adds a cell of the board, and tells whether it was new.
    #[inline]
    #[track_caller]
    pub fn insert(&mut self, pos: Pos) -> bool {
        let (tile, cell) = self.locate(pos);
        let new = (self.tiles[tile] & cell).is_empty();
        self.tiles[tile] |= cell;
        new
    }

    /// Whether the set has no cell.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.tiles.iter().all(|tile| tile.is_empty())
    }

    /// The number of cells in the set.
    #[inline]
    pub fn len(&self) -> u32 {
        self.tiles.iter().map(|tile| tile.len()).sum()
    }

    /// The cells in the set, in reading order.
    #[inline]
    pub fn ones(&self) -> impl Iterator<Item = Pos> + Clone {
        Ones { grid: self, next: Pos::ZERO, corner: Pos::ZERO, pending: Tile::EMPTY.into_iter() }
    }

    /// Adds every cell that lies toward `dir` from a cell of the set, as far as the edge.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn smear(&mut self, dir: Dir) {
        let step = dir.offset();
        if let [tile] = &mut self.tiles[..] {
            *tile = smeared(*tile, step) & on_board(self.size, Pos::ZERO);
            return;
        }
        let tiles = self.size_in_tiles();
        for lane in tiles.lanes(dir.opposite()) {
            let mut entering = Tile::EMPTY;
            for pos in lane {
                let tile = &mut self.tiles[tiles.index_of(pos)];
                *tile = smeared(*tile | entering, step) & on_board(self.size, pos * 8);
                entering = tile.shifted(step * -7);
            }
        }
    }

    pub(super) fn size_in_tiles(&self) -> Size {
        Size::new(self.tiles_across as i32, (self.size.height + 7) / 8)
    }

    /// The index of a cell's tile, and the cell within it.
    #[inline]
    #[track_caller]
    fn locate(&self, pos: Pos) -> (usize, Tile) {
        self.size.expect(pos);
        (self.tile_index(pos), Tile::only(Pos::new(pos.x & 7, pos.y & 7)))
    }

    #[inline]
    fn tile_index(&self, pos: Pos) -> usize {
        (pos.y as usize >> 3).wrapping_mul(self.tiles_across).wrapping_add(pos.x as usize >> 3)
    }

    /// The eight cells from `start`, whose column is a multiple of 8.
    #[inline]
    fn byte_at(&self, start: Pos) -> u8 {
        (self.tiles[self.tile_index(start)].bits() >> ((start.y & 7) << 3)) as u8
    }
}

/// The cells of the tile at `corner` that are on the board.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn on_board(size: Size, corner: Pos) -> Tile {
    let (width, height) =
        ((size.width - corner.x).clamp(1, 8), (size.height - corner.y).clamp(1, 8));
    let first_column = 0x0101_0101_0101_0101_u64 >> (64 - 8 * height);
    Tile::from_bits(first_column.wrapping_mul(0xff >> (8 - width)))
}

/// The cells of the tile at `corner` whose value passes `test`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn select_tile<T: Clone>(grid: &Grid<T>, corner: Pos, test: impl Fn(&T) -> bool) -> Tile {
    let (size, cells) = (grid.size(), grid.as_slice());
    let Some(last) = cells.len().checked_sub(8) else {
        return size.cells().filter(|&pos| test(&grid[pos])).collect();
    };
    // Testing eight cells at a time is quicker even where that reads into another row.
    let (mut start, mut bits) = (size.index_of(corner), 0_u64);
    for row in 0..(size.height - corner.y).min(8) {
        let from = start.min(last);
        let eight = &cells[from..][..8];
        let passed = sixteen_bits(|index| index < 8 && test(&eight[index]));
        bits |= (u64::from(passed) >> (start.wrapping_sub(from) & 7)) << (row << 3);
        start = start.wrapping_add(size.width as usize);
    }
    Tile::from_bits(bits) & on_board(size, corner)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn smeared(mut tile: Tile, step: Pos) -> Tile {
    tile |= tile.shifted(step);
    tile |= tile.shifted(step * 2);
    tile | tile.shifted(step * 4)
}

#[derive(Clone)]
struct Ones<'a> {
    grid: &'a BitGrid,
    next: Pos,
    corner: Pos,
    pending: super::Cells<8, 8>,
}

impl Iterator for Ones<'_> {
    type Item = Pos;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Pos> {
        loop {
            if let Some(offset) = self.pending.next() {
                return Some(self.corner + offset);
            }
            if !self.grid.size.contains(self.next) {
                return None;
            }
            self.corner = self.next;
            // On a board one tile wide, a whole tile is already in reading order.
            let (cells, step) = match self.grid.tiles_across {
                1 => (self.grid.tiles[self.grid.tile_index(self.next)], (0, 8)),
                _ => (Tile::from_bits(self.grid.byte_at(self.next).into()), (8, 0)),
            };
            self.pending = cells.into_iter();
            self.next += step;
            if self.next.x >= self.grid.size.width {
                self.next = Pos::new(0, self.next.y + 1);
            }
        }
    }
}

macro_rules! set_operator {
    ($op:ident $method:ident, $combine:expr) => {
        impl $op<&BitGrid> for BitGrid {
            #[inline]
            fn $method(&mut self, other: &Self) {
                assert!(self.size == other.size, "the two sets are on boards of different sizes");
                for (tile, &other) in self.tiles.iter_mut().zip(&other.tiles) {
                    *tile = $combine(*tile, other);
                }
            }
        }
    };
}

set_operator!(BitOrAssign bitor_assign, |a: Tile, b: Tile| a | b);
set_operator!(BitAndAssign bitand_assign, |a: Tile, b: Tile| a & b);
set_operator!(SubAssign sub_assign, |a: Tile, b: Tile| a & !b);

impl Extend<Pos> for BitGrid {
    fn extend<T: IntoIterator<Item = Pos>>(&mut self, cells: T) {
        cells.into_iter().for_each(|pos| self.set(pos, true));
    }
}

impl PartialEq for BitGrid {
    fn eq(&self, other: &Self) -> bool {
        // Testing only once for many tiles lets the compiler compare several at a time.
        let same = |(ours, theirs): (&[Tile], &[Tile])| {
            ours.iter().zip(theirs).fold(Tile::EMPTY, |all, (&a, &b)| all | (a ^ b)).is_empty()
        };
        self.size == other.size && self.tiles.chunks(256).zip(other.tiles.chunks(256)).all(same)
    }
}

impl Clone for BitGrid {
    fn clone(&self) -> Self {
        Self { tiles: self.tiles.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        (self.size, self.tiles_across) = (source.size, source.tiles_across);
        self.tiles.clone_from(&source.tiles);
    }
}

impl Index<Pos> for BitGrid {
    type Output = bool;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &bool {
        let (tile, cell) = self.locate(pos);
        if (self.tiles[tile] & cell).is_empty() { &false } else { &true }
    }
}

impl Layer for BitGrid {
    type Cell = bool;

    #[inline]
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    #[track_caller]
    fn set(&mut self, pos: Pos, value: bool) {
        self.size.expect(pos);
        let tile = self.tile_index(pos);
        self.tiles[tile].set(Pos::new(pos.x & 7, pos.y & 7), value);
    }

    fn fill(&mut self, value: bool) {
        let corners = self.size_in_tiles().cells().map(|pos| pos * 8);
        for (tile, corner) in self.tiles.iter_mut().zip(corners) {
            *tile = if value { on_board(self.size, corner) } else { Tile::EMPTY };
        }
    }

    fn visit_changes(
        &self,
        other: &Self,
        visit: &mut dyn FnMut(Pos) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self == other {
            return ControlFlow::Continue(());
        }
        let tiles = self.tiles.iter().zip(&other.tiles).map(|(&a, &b)| a ^ b).collect();
        Self { tiles, ..*self }.ones().try_for_each(visit)
    }
}

impl State for BitGrid {
    shown_as_layer!();

    fn hash_into(&self, hasher: &mut Hasher) {
        hash_layer(self.size, hasher, |corner, part, hasher| {
            // Each row's last eight bytes may overshoot; the next row writes over the excess.
            let mut flags = [0; 32 * 32 + 8];
            for y in 0..part.height {
                for x in (0..part.width).step_by(8) {
                    let start = (y * part.width + x) as usize;
                    let eight = unpack_flags(self.byte_at(corner + (x, y)));
                    flags[start..start + 8].copy_from_slice(eight);
                }
            }
            hasher.write(&flags[..part.area()]);
        });
    }

    fn heap_bytes(&self, _: Option<&Self>) -> usize {
        size_of_val(&self.tiles[..])
    }
}

impl Debug for BitGrid {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_ascii())
    }
}
