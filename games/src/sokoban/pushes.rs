//! The game as the solver sees it: only pushes count, and walking between them is free.

use gridgame::prelude::*;
use gridgame::query::{DistanceField, Flood};
use gridgame::{Checksum, Hasher};

use super::Sokoban;

/// Working memory.
#[derive(Default)]
pub struct Walker {
    ways: DistanceField,
    room: Flood,
    steps: Vec<Dir>,
}

impl Walker {
    /// Visits the steps that lead to each push that is possible and not plainly fatal.
    ///
    /// They come in the order of the boxes, which does not depend on where the player stands, so
    /// one hint after another leads the same way.
    pub fn visit_pushes(&mut self, game: &Sokoban, mut visit: impl FnMut(&[Dir])) {
        self.ways.spread(game.board.size(), [game.player], |pos| game.board[pos].is_open());
        for pos in game.boxes() {
            for dir in Dir::ALL {
                let can_land = game.at(pos + dir).is_open() && game.distances.is_live(pos + dir);
                if can_land && self.ways.cost(pos - dir).is_some() {
                    self.trace(pos - dir, dir);
                    visit(&self.steps);
                }
            }
        }
    }

    fn trace(&mut self, mut pos: Pos, push: Dir) {
        self.steps.clear();
        self.steps.push(push);
        while let Some(earlier) = self.ways.next(pos) {
            self.steps.extend(earlier.dir_to(pos));
            pos = earlier;
        }
        self.steps.reverse();
    }

    /// The boxes, and the first cell that the player can walk to.
    pub fn key(&mut self, game: &Sokoban) -> Checksum {
        let open = |pos| game.board[pos].is_open();
        let room = self.room.fill(game.board.size(), [game.player], open);
        let mut hasher = Hasher::new();
        room.iter().min().copied().hash_into(&mut hasher);
        hasher.write_each(game.board.as_slice(), |cell| [cell.has_box().into()]);
        hasher.finish()
    }
}

impl Sokoban {
    /// Where the boxes are, in reading order.
    #[inline]
    pub fn boxes(&self) -> impl Iterator<Item = Pos> {
        let cells = self.board.values().enumerate().filter(|(_, cell)| cell.has_box());
        cells.map(|(index, _)| self.board.size().pos_at(index))
    }
}
