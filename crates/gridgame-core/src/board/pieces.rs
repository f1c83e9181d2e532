//! The pieces on an 8x8 board.

use alloc::string::String;
use core::ops::Index;

use super::{Side, Square, Squares};
use crate::grid::layer_state::shown_as_layer;
use crate::grid::{Layer, Pos, Size};
use crate::rng::split_mix;
use crate::state::Form;
use crate::{Hasher, State};

/// A game's kinds of piece, usually an enum.
pub trait Kind: Copy + PartialEq + 'static {
    /// The kind's number, counted from 0.
    fn index(self) -> usize;

    /// How a piece of this kind is written on a board.
    fn letter(self, side: Side) -> char;
}

/// A piece of some [`Kind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece<K> {
    /// Whose it is.
    pub side: Side,
    /// What it is.
    pub kind: K,
}

/// A layer of pieces of `KINDS` kinds, which also has the squares of each side and kind as a set.
///
/// ```
/// use gridgame_core::{board::*, prelude::*};
///
/// #[derive(Clone, Copy, PartialEq)]
/// struct Disc;
///
/// impl Kind for Disc {
///     fn index(self) -> usize { 0 }
///     fn letter(self, side: Side) -> char { ['b', 'w'][side] }
/// }
///
/// let (mut board, square) = (Pieces::<Disc, 1>::default(), Square::from_text("d4")?);
/// board.put(square, Piece { side: Side::First, kind: Disc });
/// assert_eq!(board.of(Side::First, Disc), square.only());
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Copy, Debug)]
pub struct Pieces<K, const KINDS: usize> {
    cells: [Option<Piece<K>>; 64],
    sides: [Squares; 2],
    kinds: [Squares; KINDS],
}

// The derived clone copies the cells a byte at a time, which costs a search a fifth of its speed.
impl<K: Copy, const KINDS: usize> Clone for Pieces<K, KINDS> {
    #[inline]
    fn clone(&self) -> Self {
        *self
    }
}

impl<K: Kind, const KINDS: usize> Default for Pieces<K, KINDS> {
    fn default() -> Self {
        Self { cells: [None; 64], sides: [Squares::EMPTY; 2], kinds: [Squares::EMPTY; KINDS] }
    }
}

impl<K: Kind, const KINDS: usize> Pieces<K, KINDS> {
    /// The piece on a square.
    #[inline]
    pub fn at(&self, square: Square) -> Option<Piece<K>> {
        self.cells[square.index()]
    }

    /// The squares that hold a piece.
    #[inline]
    pub fn occupied(&self) -> Squares {
        self.sides[0] | self.sides[1]
    }

    /// The squares of one side's pieces.
    #[inline]
    pub fn side(&self, side: Side) -> Squares {
        self.sides[side]
    }

    /// The squares of both sides' pieces of one kind.
    #[inline]
    pub fn kind(&self, kind: K) -> Squares {
        self.kinds[kind.index()]
    }

    /// The squares of one side's pieces of one kind.
    #[inline]
    pub fn of(&self, side: Side, kind: K) -> Squares {
        self.side(side) & self.kind(kind)
    }

    /// Lifts the piece off a square.
    #[inline]
    pub fn take(&mut self, square: Square) -> Option<Piece<K>> {
        self.cells[square.index()].take().inspect(|&piece| self.toggle(square, piece))
    }

    /// Puts a piece on a square, and returns the one that was there.
    #[inline]
    pub fn put(&mut self, square: Square, piece: Piece<K>) -> Option<Piece<K>> {
        let taken = self.take(square);
        self.cells[square.index()] = Some(piece);
        self.toggle(square, piece);
        taken
    }

    /// A key for [`Positions`](super::Positions). `rest` is whatever else tells two positions
    /// apart, such as the side to move.
    #[inline]
    pub fn key(&self, rest: u64) -> u64 {
        let terms = (2..).zip(self.sets()).map(|(nth, set)| split_mix(set.bits(), nth));
        terms.fold(split_mix(rest, 1), u64::wrapping_add)
    }

    /// The fewest sets that tell where every piece is.
    #[inline]
    fn sets(&self) -> impl Iterator<Item = &Squares> {
        self.kinds.iter().chain(&self.sides[..1])
    }

    #[inline]
    fn toggle(&mut self, square: Square, piece: Piece<K>) {
        self.sides[piece.side] ^= square.only();
        self.kinds[piece.kind.index()] ^= square.only();
    }
}

impl<K, const KINDS: usize> Index<Pos> for Pieces<K, KINDS> {
    type Output = Option<Piece<K>>;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &Self::Output {
        &self.cells[Squares::SIZE.index_of(pos)]
    }
}

impl<K: Kind, const KINDS: usize> Layer for Pieces<K, KINDS> {
    type Cell = Option<Piece<K>>;

    #[inline]
    fn size(&self) -> Size {
        Squares::SIZE
    }

    #[track_caller]
    fn set(&mut self, pos: Pos, value: Self::Cell) {
        let square = Square::from_index(Squares::SIZE.index_of(pos));
        match value {
            Some(piece) => self.put(square, piece),
            None => self.take(square),
        };
    }

    fn fill(&mut self, value: Self::Cell) {
        Squares::SIZE.cells().for_each(|pos| self.set(pos, value));
    }
}

impl<K: Kind, const KINDS: usize> State for Pieces<K, KINDS> {
    shown_as_layer!();

    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        self.sets().for_each(|set| set.bits().hash_into(hasher));
    }
}

impl<K: Kind> State for Piece<K> {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        [self.side.seat(), self.kind.index() as u8].hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> String {
        self.kind.letter(self.side).into()
    }
}
