//! The four directions of a square board.

use alloc::string::String;
use core::fmt::{self, Display, Formatter};

use super::Pos;
use crate::state::Form;
use crate::{Hasher, Invalid, State, Text};

/// A step to a cell that shares a side. Add it to a [`Pos`] to take the step.
///
/// ```
/// use gridgame_core::prelude::*;
///
/// assert_eq!(Dir::Up.offset(), Pos::new(0, -1));
/// assert_eq!(Dir::Up.clockwise().opposite(), Dir::Left);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dir {
    /// Toward row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Toward column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Dir {
    /// All four, in the order in which they are declared.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The offset of one step.
    #[inline]
    pub const fn offset(self) -> Pos {
        // A `match` here becomes a jump, which a random direction mispredicts.
        const STEPS: [Pos; 4] = [Pos::new(0, -1), Pos::new(0, 1), Pos::new(-1, 0), Pos::new(1, 0)];
        STEPS[self as usize]
    }

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// A quarter turn to the right.
    #[inline]
    pub const fn clockwise(self) -> Self {
        [Self::Right, Self::Left, Self::Up, Self::Down][self as usize]
    }

    const fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }
}

impl From<Dir> for Pos {
    #[inline]
    fn from(dir: Dir) -> Self {
        dir.offset()
    }
}

impl Display for Dir {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Text for Dir {
    fn to_text(&self) -> String {
        self.name().into()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        let dir = Self::ALL.into_iter().find(|dir| dir.name().eq_ignore_ascii_case(text));
        dir.ok_or_else(|| Invalid::expected("up, down, left or right", text))
    }
}

impl State for Dir {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        (*self as u8).hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> String {
        self.to_text()
    }
}
