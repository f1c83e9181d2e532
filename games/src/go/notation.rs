//! Moves and komi, and how they are written.

use gridgame::prelude::*;

/// Written as `3,4` or `pass`.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Stone(Pos),
    Pass,
}

impl Text for Move {
    fn to_text(&self) -> String {
        match self {
            Self::Stone(pos) => pos.to_text(),
            Self::Pass => "pass".into(),
        }
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        match Pos::from_text(text) {
            Ok(pos) => Ok(Self::Stone(pos)),
            Err(_) if text.eq_ignore_ascii_case("pass") => Ok(Self::Pass),
            Err(_) => Err(Invalid::expected("a point such as 3,4, or pass", text)),
        }
    }
}

/// The whole or half points that White gets for moving second, written as `7.5`, `0` or `-3`.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Komi {
    pub halves: i32,
}

impl Text for Komi {
    fn to_text(&self) -> String {
        (f64::from(self.halves) / 2.0).to_string()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        // Halves are exact as floats, so this is the same on every machine.
        match text.parse::<f64>().map(|points| points * 2.0) {
            Ok(halves) if halves.fract() == 0.0 && halves.abs() <= 2000.0 => {
                Ok(Self { halves: halves as i32 })
            }
            _ => Err(Invalid::expected("whole or half points from -1000 to 1000, as in 7.5", text)),
        }
    }
}
