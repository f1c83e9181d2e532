//! Ships, and the two seas that lie side by side on the board.

use gridgame::board::Side;
use gridgame::prelude::*;

/// Each ship's name and length, in the order in which they are placed.
pub const FLEET: [(&str, i32); 5] =
    [("Carrier", 5), ("Battleship", 4), ("Cruiser", 3), ("Submarine", 3), ("Destroyer", 2)];

/// The cells in which a side's ships lie: columns 0 to 9, or 11 to 20.
pub fn sea(side: Side) -> impl Iterator<Item = Pos> + Clone {
    Size::new(10, 10).cells().map(move |pos| pos + (11 * i32::from(side.seat()), 0))
}

/// Whose sea a cell is in, if it is in one.
pub fn owner(pos: Pos) -> Option<Side> {
    match (pos.x, pos.y) {
        (0..=9, 0..=9) => Some(Side::First),
        (11..=20, 0..=9) => Some(Side::Second),
        _ => None,
    }
}

#[derive(State, Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ship {
    /// Its place in the [`FLEET`].
    pub kind: u8,
    pub stern: Pos,
    pub heading: Dir,
}

impl Ship {
    /// Every way to lay a ship with its left or top end on one of `sterns`.
    pub fn all(kind: u8, sterns: impl Iterator<Item = Pos>) -> impl Iterator<Item = Self> {
        sterns.flat_map(move |stern| {
            [Dir::Right, Dir::Down].map(|heading| Self { kind, stern, heading })
        })
    }

    pub fn name(self) -> &'static str {
        FLEET[usize::from(self.kind)].0
    }

    pub fn length(self) -> i32 {
        FLEET[usize::from(self.kind)].1
    }

    pub fn cells(self) -> impl Iterator<Item = Pos> {
        (0..self.length()).map(move |step| self.stern + self.heading.offset() * step)
    }

    pub fn covers(self, pos: Pos) -> bool {
        self.cells().any(|cell| cell == pos)
    }
}
