//! What each side can see.

use gridgame::board::Side;
use gridgame::prelude::*;

use super::{Blocks, Body, Rts};

#[derive(State, Text, Clone, Copy, PartialEq, Debug)]
pub enum Fog {
    #[text("#")]
    Unknown,
    /// Seen before, and not now.
    #[text("+")]
    Remembered,
    #[text(".")]
    Clear,
}

/// How far every piece sees to either side, in blocks, in the rows from four above it to four below.
const SIGHT: [i32; 9] = [2, 3, 4, 4, 4, 4, 4, 3, 2];

impl Rts {
    pub(super) fn look_around(&mut self) {
        let (size, held) = (self.paces.blocks.size(), self.held.get_mut());
        held.iter_mut().for_each(|held| held.reset(size));
        self.pieces.parts::<Body>().for_each(|(_, body)| {
            held[body.side].insert(Blocks::<Fog>::block_of(body.at.cell()));
        });
        for side in Side::BOTH {
            let fog = self.players[side].fog.blocks.as_mut_slice();
            fog.iter_mut()
                .for_each(|fog| *fog = if *fog == Fog::Unknown { *fog } else { Fog::Remembered });
            for Pos { x, y } in held[side].ones() {
                for (y, reach) in
                    (y - 4..).zip(SIGHT).filter(|row| (0..size.height).contains(&row.0))
                {
                    let index = |x: i32| size.index_of(Pos::new(x.clamp(0, size.width - 1), y));
                    fog[index(x - reach)..=index(x + reach)].fill(Fog::Clear);
                }
            }
        }
    }

    /// Whether `side` knows of a piece. It remembers buildings, but not units.
    pub fn knows(&self, side: Side, body: &Body) -> bool {
        let fog = self.players[side].fog[body.at.cell()];
        body.side == side
            || fog == Fog::Clear
            || fog == Fog::Remembered && body.class.school().is_none()
    }
}
