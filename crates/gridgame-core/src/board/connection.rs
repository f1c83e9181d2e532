//! A path that is built one cell at a time.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::padded::Padded;
use crate::grid::layer_state::shown_as_layer;
use crate::grid::{AnyLayer, Pos, Size};
use crate::state::Scratch;
use crate::{Hasher, State};

/// Added, but not yet joined to a start.
const LOOSE: u8 = 1;
const JOINED: u8 = 2;
const START: u8 = 4;
const GOAL: u8 = 8;

/// A growing set of cells that knows whether it links a start to a goal, as in Hex or a game of
/// pipes. Each cell is flooded once in a whole game. As a layer it shows what is joined to a start.
///
/// ```
/// use gridgame_core::{board::Connection, prelude::*};
///
/// let size = Size::new(2, 2);
/// let mut road = Connection::new(size, Dir::ALL.map(Dir::offset), size.row(0), size.row(1));
/// road.add(Pos::new(0, 1));
/// road.add(Pos::new(1, 0));
/// assert!(!road.is_complete());
/// road.add(Pos::new(1, 1));
/// assert!(road.is_complete());
/// ```
#[derive(Clone, Debug)]
pub struct Connection<const STEPS: usize> {
    board: Padded,
    steps: [usize; STEPS],
    cells: Vec<u8>,
    complete: bool,
    pending: Scratch<Vec<u32>>,
}

impl<const STEPS: usize> Connection<STEPS> {
    /// An empty set on a board whose cells touch those that are one of `steps` away.
    ///
    /// # Panics
    /// If a step is longer than 1 along an axis or lacks its opposite, or a cell is off the board.
    pub fn new(
        size: Size,
        steps: [Pos; STEPS],
        starts: impl IntoIterator<Item = Pos>,
        goals: impl IntoIterator<Item = Pos>,
    ) -> Self {
        let fits = |&step: &Pos| step.x.abs() <= 1 && step.y.abs() <= 1 && steps.contains(&-step);
        assert!(steps.iter().all(fits), "each step must lead to a neighbour and have an opposite");
        let board = Padded::new(size);
        let mut cells = vec![0; board.len()];
        starts.into_iter().for_each(|pos| cells[board.index(pos)] |= START);
        goals.into_iter().for_each(|pos| cells[board.index(pos)] |= GOAL);
        let steps = steps.map(|step| board.offset(step));
        Self { board, steps, cells, complete: false, pending: Scratch::default() }
    }

    /// Whether the added cells link a start to a goal.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Whether the added cells link a cell of the board to a start.
    #[inline]
    #[track_caller]
    pub fn joins(&self, pos: Pos) -> bool {
        self.cells[self.board.index(pos)] & JOINED != 0
    }

    /// Adds a cell of the board.
    #[inline]
    #[track_caller]
    pub fn add(&mut self, pos: Pos) {
        let (index, cells) = (self.board.index(pos), &mut self.cells[..]);
        let near = self.steps.iter().fold(0, |near, &step| near | cells[index.wrapping_add(step)]);
        if (near & JOINED) | (cells[index] & START) == 0 {
            cells[index] |= LOOSE;
        } else {
            cells[index] |= JOINED;
            self.complete |= cells[index] & GOAL != 0;
            if near & LOOSE != 0 {
                self.flood(index);
            }
        }
    }

    fn flood(&mut self, from: usize) {
        let (cells, pending) = (&mut self.cells[..], self.pending.get_mut());
        pending.resize(cells.len(), 0);
        pending[0] = from as u32;
        let mut count = 1_usize;
        while count > 0 {
            count -= 1;
            let index = pending[count] as usize;
            self.complete |= cells[index] & GOAL != 0;
            for next in self.steps.map(|step| index.wrapping_add(step)) {
                // Without a branch: a loose cell becomes joined, and stays on the stack.
                let loose = cells[next] & LOOSE;
                cells[next] = cells[next].wrapping_add(loose);
                pending[count] = next as u32;
                count = count.wrapping_add(loose.into());
            }
        }
    }
}

impl<const STEPS: usize> AnyLayer for Connection<STEPS> {
    fn extent(&self) -> Size {
        self.board.size
    }

    fn cell(&self, pos: Pos) -> &dyn State {
        if self.joins(pos) { &true } else { &false }
    }

    fn changed_cells(
        &self,
        other: &dyn AnyLayer,
        visit: &mut dyn FnMut(Pos) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let differs = |&pos: &Pos| self.cell(pos).symbol() != other.cell(pos).symbol();
        self.board.size.cells().filter(differs).try_for_each(visit)
    }
}

impl<const STEPS: usize> State for Connection<STEPS> {
    shown_as_layer!();

    fn hash_into(&self, hasher: &mut Hasher) {
        self.board.size.hash_into(hasher);
        hasher.write(&self.cells);
    }

    #[inline]
    fn copy_from(&mut self, source: &Self) {
        (self.board, self.steps, self.complete) = (source.board, source.steps, source.complete);
        self.cells.clone_from(&source.cells);
    }

    fn heap_bytes(&self, _: Option<&Self>) -> usize {
        self.cells.len()
    }
}
