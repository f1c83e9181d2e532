//! An address on a timeline.

use alloc::format;
use alloc::string::String;
use core::fmt::{self, Display, Formatter};

use crate::{Invalid, Text};

/// A point in a game's history.
///
/// People count turns and ticks from 1, and so does the text form: `5` is the end of the fifth
/// turn, `5.3` is just after the third tick of the fifth turn, and `0` is the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// How many turns are finished.
    pub turns: u32,
    /// How many ticks of the next turn have run.
    pub ticks: u32,
}

impl Moment {
    /// The moment when exactly this many turns are finished.
    pub const fn after(turns: u32) -> Self {
        Self { turns, ticks: 0 }
    }
}

impl Display for Moment {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self { turns: 0, ticks: 0 } => f.write_str("the start"),
            Self { turns, ticks: 0 } => write!(f, "the end of turn {turns}"),
            Self { turns, ticks } => write!(f, "turn {}, tick {ticks}", u64::from(*turns) + 1),
        }
    }
}

impl Text for Moment {
    fn to_text(&self) -> String {
        match self.ticks {
            0 => self.turns.to_text(),
            ticks => format!("{}.{ticks}", u64::from(self.turns) + 1),
        }
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        let (turn, tick) = text.split_once('.').unwrap_or((text, "0"));
        match (turn.parse(), tick.parse()) {
            (Ok(turns), Ok(0)) => Ok(Self::after(turns)),
            (Ok(turn @ 1..), Ok(ticks)) => Ok(Self { turns: turn - 1, ticks }),
            _ => Err(Invalid::expected("a turn such as 5, or a turn and tick such as 5.3", text)),
        }
    }
}
