//! A* over the positions of a one-player game.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::slice;

use gridgame_core::{Checksum, Controller, Game, Inputs, Rng, State, Status};
use rustc_hash::FxHashMap;

use crate::BotError;
use crate::error::play;

/// When the solver gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most positions to try.
    pub work: u32,
    /// About the most bytes to hold.
    pub memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { work: 20_000_000, memory: 1 << 30 }
    }
}

/// What the solver found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution<I> {
    /// No way of winning costs less than this one.
    Solved {
        /// The number of inputs, unless [`Game::strides`] counts something else.
        cost: u32,
        /// The inputs to play.
        inputs: Vec<I>,
    },
    /// Every position that can be reached was ruled out.
    Unsolvable,
    /// A limit was reached first, so nothing is known.
    BudgetSpent,
}

impl<I> Solution<I> {
    /// `solved`, `unsolvable` or `budget spent`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved { .. } => "solved",
            Self::Unsolvable => "unsolvable",
            Self::BudgetSpent => "budget spent",
        }
    }
}

/// The solver's answer, and what it took.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome<I> {
    /// The answer.
    pub solution: Solution<I>,
    /// How many positions were tried.
    pub work: u32,
}

/// Finds a cheapest way to win, helped by [`Game::lower_bound`], [`Game::strides`] and
/// [`Game::solver_key`]. It sees the secrets and the coming rolls. `progress` hears of the work done.
///
/// # Errors
/// If the game has several seats, does not list its inputs, or cannot play one that it lists.
pub fn solve<G: Game>(
    start: &Controller<G>,
    limits: Limits,
    mut progress: impl FnMut(u32),
) -> Result<Outcome<G::Input>, BotError> {
    if start.model().seats() > 1 {
        return Err(BotError::SeveralSeats);
    }
    let mut solver = Solver::new(start, limits);
    let (mut game, mut next) = (start.clone(), start.clone());
    solver.frontier.reach(start, Node::default());
    let solution = loop {
        let Some(node) = solver.frontier.cheapest() else { break Solution::Unsolvable };
        solver.rebuild(node, &mut game, &mut next, None)?;
        if game.status() != Status::Playing {
            let mut inputs = Vec::new();
            solver.rebuild(node, &mut game, &mut next, Some(&mut inputs))?;
            break Solution::Solved { cost: solver.frontier.nodes[node].cost, inputs };
        }
        if solver.work >= limits.work || solver.bytes() > limits.memory {
            break Solution::BudgetSpent;
        }
        solver.expand(node, &game, &mut next)?;
        progress(solver.work);
    };
    Ok(Outcome { solution, work: solver.work })
}

/// A position, as the move that reaches it from another.
#[derive(Clone, Copy, Default)]
struct Node {
    key: u64,
    parent: u32,
    /// The move's place among those of the parent.
    choice: u32,
    cost: u32,
    /// Its place among the snapshots, if it has one.
    snapshot: Option<u32>,
}

/// The positions found so far.
struct Frontier {
    nodes: Vec<Node>,
    /// The lowest estimate comes first, then the furthest along, then the newest.
    open: BinaryHeap<(Reverse<u32>, u32, u32)>,
    least_cost: FxHashMap<u64, u32>,
    first_rolls: Rng,
}

impl Frontier {
    /// Queues a position, unless it is hopeless or was already reached as cheaply.
    fn reach<G: Game>(&mut self, game: &Controller<G>, node: Node) {
        let mut key = game.model().solver_key().0;
        if *game.rng() != self.first_rolls {
            key ^= Checksum::of(game.rng()).0;
        }
        match self.least_cost.entry(key) {
            Entry::Occupied(known) if *known.get() <= node.cost => return,
            entry => entry.insert_entry(node.cost),
        };
        let bound = match game.status() {
            Status::Playing => game.model().lower_bound(),
            Status::Won(_) => Some(0),
            Status::Lost | Status::Draw => None,
        };
        let Some(bound) = bound else { return };
        let estimate = node.cost.saturating_add(bound);
        self.open.push((Reverse(estimate), node.cost, self.nodes.len() as u32));
        self.nodes.push(Node { key, ..node });
    }

    fn cheapest(&mut self) -> Option<usize> {
        let mut queue = std::iter::from_fn(|| self.open.pop().map(|(.., node)| node as usize));
        queue.find(|&node| self.least_cost[&self.nodes[node].key] == self.nodes[node].cost)
    }
}

struct Solver<G: Game> {
    frontier: Frontier,
    /// The start, and then games that save replaying from there.
    snapshots: Vec<Controller<G>>,
    snapshot_bytes: u64,
    most_snapshot_bytes: u64,
    buffer: Inputs<G::Input>,
    lineage: Vec<u32>,
    work: u32,
}

impl<G: Game> Solver<G> {
    /// A position is kept whole only if it is this many moves from the last one that was.
    const SNAPSHOT_SPACING: usize = 2;

    fn new(start: &Controller<G>, limits: Limits) -> Self {
        let frontier = Frontier {
            nodes: Vec::new(),
            open: BinaryHeap::new(),
            least_cost: FxHashMap::default(),
            first_rolls: start.rng().clone(),
        };
        Self {
            frontier,
            snapshots: vec![start.clone()],
            snapshot_bytes: 0,
            most_snapshot_bytes: limits.memory / 4,
            buffer: Inputs::default(),
            lineage: Vec::new(),
            work: 0,
        }
    }

    /// Counted from lengths, not capacities, so that the answer is the same with any allocator.
    fn bytes(&self) -> u64 {
        const PER_NODE: u64 = 48;
        const PER_KEY: u64 = 32;
        let Frontier { nodes, least_cost, .. } = &self.frontier;
        self.snapshot_bytes + nodes.len() as u64 * PER_NODE + least_cost.len() as u64 * PER_KEY
    }

    /// Makes `game` the position of `node`, by replaying from the nearest snapshot, or from the
    /// start if the inputs are to be written into `record`.
    fn rebuild(
        &mut self,
        mut node: usize,
        game: &mut Controller<G>,
        next: &mut Controller<G>,
        mut record: Option<&mut Vec<G::Input>>,
    ) -> Result<(), BotError> {
        let nodes = &self.frontier.nodes;
        self.lineage.clear();
        while node != 0 && (record.is_some() || nodes[node].snapshot.is_none()) {
            self.lineage.push(nodes[node].choice);
            node = nodes[node].parent as usize;
        }
        game.copy_from(&self.snapshots[nodes[node].snapshot.unwrap_or(0) as usize]);
        for &wanted in self.lineage.iter().rev() {
            next.copy_from(game);
            each_move(game, &mut self.buffer, |choice, _, inputs| {
                if choice != wanted {
                    return Ok(());
                }
                record.iter_mut().for_each(|record| record.extend_from_slice(inputs));
                inputs.iter().try_for_each(|input| play(next, input))
            })?;
            game.copy_from(next);
        }
        Ok(())
    }

    /// Tries every move from `game`, which was just rebuilt as the position of `node`.
    fn expand(
        &mut self,
        node: usize,
        game: &Controller<G>,
        next: &mut Controller<G>,
    ) -> Result<(), BotError> {
        let far = self.lineage.len() >= Self::SNAPSHOT_SPACING;
        if far && self.snapshot_bytes < self.most_snapshot_bytes {
            let bytes = size_of_val(game) + game.heap_bytes(self.snapshots.first());
            self.snapshot_bytes += bytes as u64;
            self.frontier.nodes[node].snapshot = Some(self.snapshots.len() as u32);
            self.snapshots.push(game.clone());
        }
        let (parent, so_far) = (node as u32, self.frontier.nodes[node].cost);
        each_move(game, &mut self.buffer, |choice, cost, inputs| {
            self.work = self.work.saturating_add(1);
            next.copy_from(game);
            inputs.iter().try_for_each(|input| play(next, input))?;
            let cost = so_far.saturating_add(cost);
            self.frontier.reach(next, Node { parent, choice, cost, ..Node::default() });
            Ok(())
        })
    }
}

/// Visits the place, cost and inputs of each stride, or else of each legal input.
fn each_move<G: Game>(
    game: &Controller<G>,
    buffer: &mut Inputs<G::Input>,
    mut visit: impl FnMut(u32, u32, &[G::Input]) -> Result<(), BotError>,
) -> Result<(), BotError> {
    let (mut choice, mut result) = (0, Ok(()));
    let mut offer = |cost, inputs: &[G::Input]| {
        if result.is_ok() {
            result = visit(choice, cost, inputs);
        }
        choice += 1;
    };
    if !game.model().strides(&mut offer) {
        let inputs = game.legal(buffer).ok_or(BotError::Unlisted)?;
        inputs.iter().for_each(|input| offer(1, slice::from_ref(input)));
    }
    result
}
