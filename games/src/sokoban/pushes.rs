//! The game as the solver sees it: only pushes count, and walking between them is free.

use gridgame::prelude::*;
use gridgame::query::{DistanceField, Flood};
use gridgame::{Checksum, Hasher};

use super::Sokoban;
use super::corral::{Corral, Push};

/// Working memory.
#[derive(Default)]
pub struct Walker {
    ways: DistanceField,
    room: Flood,
    corral: Corral,
    pushes: Vec<Push>,
    steps: Vec<Dir>,
}

impl Walker {
    /// Visits the steps that lead to each push that is worth trying.
    ///
    /// Their order does not depend on where the player stands, so one hint after another leads the
    /// same way.
    pub fn visit_pushes(&mut self, game: &Sokoban, mut visit: impl FnMut(&[Dir])) {
        self.ways.spread(game.board.size(), [game.player], |pos| game.board[pos].is_open());
        let can_reach = |pos| self.ways.cost(pos).is_some();
        let can_land = |pos| game.at(pos).is_open() && game.distances.is_live(pos);
        let pushes = game.boxes().flat_map(|pos| Dir::ALL.map(|dir| (pos, dir)));
        self.pushes.clear();
        self.pushes
            .extend(pushes.filter(|&(pos, dir)| can_land(pos + dir) && can_reach(pos - dir)));
        self.corral.narrow(game, can_reach, &mut self.pushes);
        for &(pushed, dir) in &self.pushes {
            self.steps.clear();
            self.steps.push(dir);
            let mut pos = pushed - dir;
            while let Some(earlier) = self.ways.next(pos) {
                self.steps.extend(earlier.dir_to(pos));
                pos = earlier;
            }
            self.steps.reverse();
            visit(&self.steps);
        }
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
