//! A tile is written as its number, and a gap as a dot.

use gridgame::prelude::*;

use super::{EMPTY, GOAL, Tile};

impl Text for Tile {
    fn to_text(&self) -> String {
        if *self == EMPTY { ".".into() } else { self.value().to_string() }
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        let tile = (EMPTY.0..=GOAL.0).map(Tile).find(|tile| tile.to_text() == text);
        tile.ok_or_else(|| Invalid::expected("a dot, or a power of two from 2 to 2048", text))
    }
}
