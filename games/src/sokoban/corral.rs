//! Pushes that may as well be made at once.
//!
//! A corral is some boxes and the floor that they shut off. Suppose that it is unfinished, and that
//! every push which could be the first to disturb it leads inward and can be made now. Then any
//! solution can start with one of those pushes at no extra cost, and no other needs to be tried.

use gridgame::prelude::*;

use super::{Cell, Sokoban};

pub type Push = (Pos, Dir);

/// Working memory.
#[derive(Default)]
pub struct Corral {
    holds: Grid<bool>,
    cells: Vec<Pos>,
    pushes: Vec<Push>,
}

impl Corral {
    /// Replaces `pushes` with those of the corral that has the fewest, if there is one.
    pub fn narrow(
        &mut self,
        game: &Sokoban,
        can_reach: impl Fn(Pos) -> bool,
        pushes: &mut Vec<Push>,
    ) {
        if self.holds.size() != game.board.size() {
            *self = Self { holds: Grid::new(game.board.size(), false), ..Self::default() };
        }
        let unfinished = game.board.find(Cell::Box).chain(game.board.find(Cell::Goal));
        for seed in unfinished.filter(|&pos| !can_reach(pos)) {
            if self.enclose(game, &can_reach, seed, pushes.len()) {
                pushes.clone_from(&self.pushes);
            }
        }
    }

    /// Grows a corral from `seed`, and says whether there is one with fewer than `most` pushes.
    fn enclose(
        &mut self,
        game: &Sokoban,
        can_reach: impl Fn(Pos) -> bool,
        seed: Pos,
        most: usize,
    ) -> bool {
        self.cells.drain(..).for_each(|pos| self.holds[pos] = false);
        self.pushes.clear();
        self.add(game, seed);
        let mut next = 0;
        while let Some(&pos) = self.cells.get(next)
            && self.pushes.len() < most
        {
            for dir in Dir::ALL {
                let (behind, ahead) = (pos - dir, pos + dir);
                let is_fixed = |pos| match game.at(pos) {
                    Cell::Wall => true,
                    cell => cell.has_box() && self.holds[pos],
                };
                if !game.board[pos].has_box() {
                    self.add(game, ahead);
                } else if is_fixed(behind) || is_fixed(ahead) || !game.distances.is_live(ahead) {
                    continue;
                } else if !can_reach(behind) {
                    self.add(game, behind);
                } else if can_reach(ahead) {
                    return false;
                } else {
                    self.add(game, ahead);
                    self.pushes.extend(game.board[ahead].is_open().then_some((pos, dir)));
                }
            }
            next += 1;
        }
        self.pushes.len() < most
    }

    fn add(&mut self, game: &Sokoban, pos: Pos) {
        if game.at(pos) != Cell::Wall && !std::mem::replace(&mut self.holds[pos], true) {
            self.cells.push(pos);
        }
    }
}
