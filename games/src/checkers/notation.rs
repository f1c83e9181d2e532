//! Moves, and how they are written. The dark squares are numbered 1 to 32 in reading order.

use std::iter;

use gridgame::board::{Square, Squares};
use gridgame::prelude::*;

/// No jump can take more than nine pieces.
const LONGEST: usize = 10;

pub fn number(square: Square) -> usize {
    square.index() / 2 + 1
}

/// The squares that a piece visits, written as `11-15` for a step and `9x18x27` for jumps.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Six bits a square, the first lowest. Square 0 is light, so it marks the end.
    route: u64,
    pub captures: bool,
}

impl Move {
    #[inline]
    pub fn starting(from: Square, captures: bool) -> Self {
        Self { route: from.index() as u64, captures }
    }

    /// The move with one more square at its end.
    #[inline]
    pub fn then(self, to: Square) -> Self {
        let used = (64 - self.route.leading_zeros()).next_multiple_of(6);
        Self { route: self.route | (to.index() as u64) << used, ..self }
    }

    #[inline]
    pub fn start(self) -> Square {
        Square::from_index(self.route as usize)
    }

    /// What is left once the first hop is made, unless this is the last square.
    #[inline]
    pub fn rest(self) -> Option<Self> {
        Some(Self { route: self.route >> 6, ..self }).filter(|rest| rest.route != 0)
    }

    #[inline]
    pub fn squares(self) -> impl Iterator<Item = Square> {
        iter::successors(Some(self), |part| part.rest()).map(Self::start)
    }
}

impl Text for Move {
    fn to_text(&self) -> String {
        let numbers: Vec<_> = self.squares().map(|square| number(square).to_string()).collect();
        numbers.join(if self.captures { "x" } else { "-" })
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        let captures = !text.contains('-');
        let square = |word: &str| {
            let wanted: usize = word.trim().parse().ok()?;
            Squares::DARK.squares().find(|&square| number(square) == wanted)
        };
        let words = text.split(if captures { &['x', 'X'][..] } else { &['-'] });
        match words.take(LONGEST + 1).map(square).collect::<Option<Vec<_>>>().as_deref() {
            Some([from, rest @ ..]) if (1..LONGEST).contains(&rest.len()) => {
                Ok(rest.iter().copied().fold(Self::starting(*from, captures), Self::then))
            }
            _ => Err(Invalid::expected("squares from 1 to 32, as in 11-15 or 9x18x27", text)),
        }
    }
}
