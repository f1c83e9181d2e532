//! The fewest pushes that could still win, and positions that are plainly lost.

use std::collections::VecDeque;

use gridgame::prelude::*;

use super::matching::Matching;
use super::{Cell, Sokoban};

/// With more goals than this, matching boxes to them costs more than it saves.
const MOST_MATCHED: usize = 48;
/// The cost of a goal that a box cannot reach, which is above any sum of true ones.
const UNREACHABLE: i32 = 1 << 22;

/// How many pushes a box needs from each cell if no other box is in the way.
#[derive(State, Clone)]
pub struct Distances {
    to_nearest: Grid<Option<u16>>,
    /// For each cell in reading order, its distance to each goal. Empty if there are too many.
    to_each: Vec<i32>,
}

impl Distances {
    pub fn new(board: &Grid<Cell>) -> Self {
        let goals: Vec<_> = board.size().cells().filter(|&pos| board[pos].is_goal()).collect();
        let matched = if goals.len() <= MOST_MATCHED { &goals[..] } else { &[] };
        let layers: Vec<_> = matched.iter().map(|&goal| pull_from(board, &[goal])).collect();
        let costs = |pos| layers.iter().map(move |layer| layer[pos].map_or(UNREACHABLE, i32::from));
        let to_each = board.size().cells().flat_map(costs).collect();
        Self { to_nearest: pull_from(board, &goals), to_each }
    }

    /// Whether a box there could ever reach a goal.
    #[inline]
    pub fn is_live(&self, pos: Pos) -> bool {
        matches!(self.to_nearest.get(pos), Some(Some(_)))
    }

    /// The pushes that take each box to its nearest goal, with a heavy price for a lost box.
    pub fn total(&self, board: &Grid<Cell>) -> i64 {
        let cells = board.values().zip(self.to_nearest.values());
        cells.filter(|(cell, _)| cell.has_box()).map(|(_, far)| far.map_or(1000, i64::from)).sum()
    }
}

/// Plays backward from the goals: a pull needs room for the box, and for the player behind it.
fn pull_from(board: &Grid<Cell>, goals: &[Pos]) -> Grid<Option<u16>> {
    let is_floor = |pos| board.get(pos).is_some_and(|&cell| cell != Cell::Wall);
    let mut pulls = Grid::new(board.size(), None);
    let mut queue: VecDeque<_> = goals.iter().map(|&goal| (goal, 0)).collect();
    while let Some((pos, count)) = queue.pop_front() {
        if pulls[pos].is_none() {
            pulls[pos] = Some(count);
            let ways = Dir::ALL.into_iter().filter(|&dir| is_floor(pos + dir + dir));
            queue.extend(ways.map(|dir| (pos + dir, count + 1)).filter(|&(to, _)| is_floor(to)));
        }
    }
    pulls
}

/// Working memory.
#[derive(Default)]
pub struct Reckoner {
    stuck: Vec<Pos>,
    /// The walls, and the boxes not yet shown to be free.
    solid: Grid<Cell>,
    rows: Vec<usize>,
    matching: Matching,
}

impl Reckoner {
    /// The cost of giving each box a goal of its own, or `None` if the game cannot be won.
    pub fn least_pushes(&mut self, game: &Sokoban) -> Option<u32> {
        let (distances, size) = (&game.distances, game.board.size());
        if self.stuck_boxes(game).next().is_some() {
            return None;
        }
        if distances.to_each.is_empty() {
            return u32::try_from(distances.total(&game.board)).ok();
        }
        let goals = distances.to_each.len() / size.area();
        self.rows.clear();
        self.rows.extend(game.boxes().map(|pos| size.index_of(pos) * goals));
        let costs = |row: usize| &distances.to_each[self.rows[row]..][..goals];
        let cost = self.matching.least_cost(goals, costs);
        (cost < UNREACHABLE).then_some(cost as u32)
    }

    /// The boxes that can never reach a goal: those on dead cells, and those that hold each other.
    pub fn stuck_boxes(&mut self, game: &Sokoban) -> impl Iterator<Item = Pos> {
        let Self { stuck, solid, .. } = self;
        let is_live = |pos| game.distances.is_live(pos);
        stuck.clear();
        stuck.extend(game.boxes());
        solid.clone_from(&game.board);
        // A box that could move, once all that are free have gone, is free too.
        let mut count = usize::MAX;
        while stuck.len() < count {
            count = stuck.len();
            stuck.retain(|&pos| {
                let is_open = |pos| solid.get(pos).is_some_and(|cell| cell.is_open());
                let is_free = [Dir::Up, Dir::Left].into_iter().any(|dir| {
                    let (one, other) = (pos + dir, pos - dir);
                    is_open(one) && is_open(other) && (is_live(one) || is_live(other))
                });
                if is_free {
                    solid[pos] = Cell::Floor;
                }
                !is_free
            });
        }
        stuck.iter().copied().filter(|&pos| !game.board[pos].is_goal())
    }
}
