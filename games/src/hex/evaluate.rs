//! How near a side is to joining its edges.
//!
//! The opponent can always block the best way to a cell, so a cell's distance from an edge is one
//! more than that of its second nearest neighbour. This "two-distance" sees the worth of a bridge.

use std::collections::VecDeque;

use gridgame::board::Side;
use gridgame::prelude::*;

use super::rules::{STEPS, edges};

type Stones = Grid<Option<Side>>;

/// How many offers of a way to the edge a cell has had, and which was the latest.
#[derive(Clone, Copy, Default)]
struct Offers {
    count: u8,
    latest: u32,
}

/// Working memory.
#[derive(Default)]
pub struct Survey {
    offers: Grid<Offers>,
    /// Each empty cell's distances from the two edges, added up.
    totals: Grid<i64>,
    settled: VecDeque<(Pos, i64)>,
    pending: Vec<Pos>,
}

impl Survey {
    /// Higher for a shorter way across, and then for more cells that lie on such a way.
    pub fn prospects(&mut self, stones: &Stones, side: Side) -> i64 {
        let size = stones.size();
        if self.totals.size() != size {
            (self.totals, self.offers) = (Grid::new(size, 0), Grid::new(size, Offers::default()));
        }
        let far = 2 * i64::from(size.width);
        self.totals.fill(2 * far);
        for edge in edges(size, side) {
            self.offers.fill(Offers::default());
            // An edge cannot be blocked, so it makes both offers.
            for offer in [1, 2] {
                self.pending.extend(edge.clone());
                self.spread(stones, side, offer, 1);
            }
            let mut offer = 2;
            while let Some((pos, distance)) = self.settled.pop_front() {
                offer += 1;
                self.totals[pos] -= far - distance.min(far);
                self.pending.extend(STEPS.map(|step| pos + step));
                self.spread(stones, side, offer, distance + 1);
            }
        }
        let shortest = self.totals.values().copied().min().unwrap_or_default();
        let ways = self.totals.values().filter(|&&total| total == shortest).count();
        ways.min(99) as i64 - 100 * shortest
    }

    /// Makes an offer to the pending cells. The side's own stones pass it on.
    fn spread(&mut self, stones: &Stones, side: Side, offer: u32, distance: i64) {
        while let Some(pos) = self.pending.pop() {
            let Some(&stone) = stones.get(pos) else { continue };
            let offers = &mut self.offers[pos];
            if offers.count == 2 || offers.latest == offer {
                continue;
            }
            *offers = Offers { count: offers.count + 1, latest: offer };
            if stone == Some(side) {
                self.pending.extend(STEPS.map(|step| pos + step));
            } else if stone.is_none() && offers.count == 2 {
                self.settled.push_back((pos, distance));
            }
        }
    }
}
