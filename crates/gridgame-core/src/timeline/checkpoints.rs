//! The snapshots from which a timeline rebuilds its past.

use alloc::vec::Vec;

use crate::{Controller, Game, State};

/// Turns between checkpoints until the budget forces them apart.
const FIRST_SPACING: u32 = 64;

#[derive(Clone)]
pub struct Checkpoint<G: Game> {
    pub turns: u32,
    pub controller: Controller<G>,
    /// What it holds on the heap beyond what the checkpoint before it does.
    heap_bytes: usize,
}

impl<G: Game> Checkpoint<G> {
    fn new(turns: u32, controller: &Controller<G>, earlier: Option<&Self>) -> Self {
        let heap_bytes = controller.heap_bytes(earlier.map(|earlier| &earlier.controller));
        Self { turns, controller: controller.clone(), heap_bytes }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.heap_bytes
    }
}

#[derive(Clone)]
pub struct Checkpoints<G: Game> {
    /// One every `spacing` turns, from the start.
    spaced: Vec<Checkpoint<G>>,
    spaced_heap_bytes: usize,
    spacing: u32,
    /// A few just behind the cursor, in order, so that stepping back replays little.
    nearby: Vec<Checkpoint<G>>,
}

impl<G: Game> Checkpoints<G> {
    pub fn new(start: &Controller<G>) -> Self {
        let first = Checkpoint::new(0, start, None);
        let spaced_heap_bytes = first.heap_bytes;
        let spaced = alloc::vec![first];
        Self { spaced, spaced_heap_bytes, spacing: FIRST_SPACING, nearby: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        self.spaced_bytes() + self.nearby_bytes()
    }

    fn spaced_bytes(&self) -> usize {
        self.spaced.capacity() * size_of::<Checkpoint<G>>() + self.spaced_heap_bytes
    }

    fn nearby_bytes(&self) -> usize {
        self.nearby.iter().map(Checkpoint::bytes).sum()
    }

    /// The latest checkpoint that is no later than `turns`.
    pub fn before(&self, turns: u32) -> &Checkpoint<G> {
        let spaced = &self.spaced[((turns / self.spacing) as usize).min(self.spaced.len() - 1)];
        let nearby = self.nearby.iter().rfind(|nearby| nearby.turns <= turns);
        nearby.filter(|nearby| nearby.turns > spaced.turns).unwrap_or(spaced)
    }

    #[inline]
    pub fn is_due(&self, turns: u32) -> bool {
        // The spacing is a power of two, and a mask is much cheaper than a division.
        turns & (self.spacing - 1) == 0
    }

    /// Keeps the end of the newest turn.
    pub fn add(&mut self, turns: u32, controller: &Controller<G>) {
        let checkpoint = Checkpoint::new(turns, controller, self.spaced.last());
        self.spaced_heap_bytes += checkpoint.heap_bytes;
        self.spaced.push(checkpoint);
    }

    /// Keeps a moment that a step back is passing, if its share of `budget` allows.
    pub fn add_nearby(&mut self, turns: u32, controller: &Controller<G>, budget: usize) {
        let earlier = self.before(turns);
        if earlier.turns < turns {
            let checkpoint = Checkpoint::new(turns, controller, Some(earlier));
            self.nearby.push(checkpoint);
            while self.nearby_bytes() > budget / 4 {
                self.nearby.remove(0);
            }
        }
    }

    /// Drops the nearby checkpoints that are of no use in reaching `turns`.
    pub fn center_on(&mut self, turns: u32) {
        let useful = turns - turns % self.spacing..=turns;
        self.nearby.retain(|nearby| useful.contains(&nearby.turns));
    }

    /// Drops whatever is later than `turns`.
    pub fn truncate(&mut self, turns: u32) {
        self.nearby.retain(|nearby| nearby.turns <= turns);
        while let Some(dropped) = self.spaced.pop_if(|last| last.turns > turns) {
            self.spaced_heap_bytes -= dropped.heap_bytes;
        }
    }

    /// Doubles the spacing until the checkpoints fit `budget`. The start is always kept.
    pub fn thin(&mut self, budget: usize) {
        if self.nearby_bytes() > budget / 4 {
            self.nearby.clear();
        }
        while self.spaced.len() > 1 && self.spaced_bytes() > budget - budget / 4 {
            self.spacing *= 2;
            self.spaced.retain(|checkpoint| checkpoint.turns % self.spacing == 0);
            self.spaced.shrink_to_fit();
            // What a dropped checkpoint shared with its successor now counts against that one.
            for index in 1..self.spaced.len() {
                let earlier = &self.spaced[index - 1].controller;
                self.spaced[index].heap_bytes =
                    self.spaced[index].controller.heap_bytes(Some(earlier));
            }
            self.spaced_heap_bytes = self.spaced.iter().map(|kept| kept.heap_bytes).sum();
        }
    }
}
