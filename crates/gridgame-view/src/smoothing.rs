//! Drawing actors between two turns.

use std::collections::HashMap;

use crate::Point;

/// Where each actor was in the last two turns that were drawn.
#[derive(Debug, Default)]
pub(crate) struct Smoothing {
    turn: u32,
    earlier: HashMap<u64, Point>,
    current: HashMap<u64, Point>,
    /// How far back toward `earlier` to draw.
    lag: f32,
    turns_apart: u32,
}

impl Smoothing {
    /// A move longer than this many cells a turn is a jump, and is not smoothed.
    const LONGEST_MOVE: f32 = 2.0;

    pub fn begin(&mut self, turn: u32, blend: f32) {
        if turn != self.turn {
            std::mem::swap(&mut self.earlier, &mut self.current);
            self.turns_apart = turn.saturating_sub(self.turn);
            self.turn = turn;
        }
        self.current.clear();
        self.lag =
            if self.turns_apart == 0 { 0.0 } else { (1.0 - blend) / self.turns_apart as f32 };
    }

    pub fn place(&mut self, id: u64, at: Point) -> Point {
        self.current.insert(id, at);
        let near = |earlier: &&Point| {
            (**earlier - at).length() <= Self::LONGEST_MOVE * self.turns_apart as f32
        };
        self.earlier.get(&id).filter(near).map_or(at, |&earlier| at.toward(earlier, self.lag))
    }

    pub fn placed(&self) -> impl Iterator<Item = (u64, Point)> {
        self.current.iter().map(|(&id, &at)| (id, at))
    }
}
