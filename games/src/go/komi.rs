//! The points that White is given for moving second.

use gridgame::prelude::*;

/// A whole or half number of points, written as `7.5`, `0` or `-3`.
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
