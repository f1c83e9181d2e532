//! The one search behind fields and paths: breadth-first, Dijkstra's or A*, as its plan says.

use core::mem::replace;

use super::{Cost, DistanceField, Flow};
use crate::grid::Pos;
use crate::query::{Toll, wipe};
use crate::topology::Topology;

/// How far a search goes, and in what order.
#[derive(Clone, Copy)]
pub struct Plan {
    budget: u32,
    goal: Option<Pos>,
    /// Whether the walks come to the sources, and so enter the cells that the search leaves.
    inward: bool,
    /// Whether every step costs the same, so that cells need no sorting.
    even: bool,
    /// The low bits of a cost that the queue ignores, which spares it most of its sorting.
    coarseness: u32,
}

impl Plan {
    /// Cells whose costs differ by less than a step cannot improve each other, so they share a rank.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn outward<T: Toll>(map: impl Topology, budget: u32) -> Self {
        let step = map.length(Pos::new(1, 0));
        let even = T::EVEN && map.lattice().directions().iter().all(|&to| map.length(to) == step);
        Self { budget, goal: None, inward: false, even, coarseness: step.ilog2() }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn inward<T: Toll>(map: impl Topology) -> Self {
        Self { inward: true, ..Self::outward::<T>(map, u32::MAX) }
    }

    /// Under an estimate they can, so a finer order keeps down the cells that are expanded twice.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn heading_for(map: impl Topology, goal: Pos) -> Self {
        let plan = Self::outward::<Option<u32>>(map, u32::MAX);
        Self { goal: Some(goal), coarseness: plan.coarseness.saturating_sub(2), ..plan }
    }

    /// The least that a whole path can cost if it has come to `pos` at `cost`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn estimate(self, map: impl Topology, pos: Pos, cost: u32) -> u32 {
        cost.saturating_add(self.goal.map_or(0, |goal| map.length(map.offset(pos, goal))))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rank(self, estimate: u32) -> u32 {
        estimate.wrapping_shr(self.coarseness)
    }
}

impl DistanceField {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::query) fn search(
        &mut self,
        map: impl Topology,
        sources: impl IntoIterator<Item = Pos>,
        toll: impl Fn(Pos) -> Option<u32>,
        plan: Plan,
    ) {
        wipe(&mut self.costs, map.size(), &self.reached, Cost::UNREACHED);
        wipe(&mut self.flows, map.size(), &self.reached, Flow::default());
        self.reached.clear();
        self.queue.reset();
        for source in sources {
            if map.contains(source) && self.costs[source] == Cost::UNREACHED {
                self.improve(map, source, 0, source, plan);
            }
        }
        let (mut expanded, mut arrival, mut steps) = (0, None, [(Pos::ZERO, 0); 8]);
        while let Some((pos, cost)) = self.settle(map, expanded, plan) {
            expanded += 1;
            if Some(pos) == plan.goal {
                arrival = Some(cost);
            }
            // A cell of the same rank as the goal may still lead there more cheaply.
            match arrival.map(|best| (plan.estimate(map, pos, cost), best)) {
                Some((estimate, best)) if plan.rank(estimate) > plan.rank(best) => break,
                Some((estimate, best)) if estimate >= best => continue,
                _ => {}
            }
            let mut gains = self.price_steps(map, (pos, cost), &toll, plan, &mut steps);
            while gains != 0 {
                let (next, total) = steps[gains.trailing_zeros() as usize];
                gains &= gains - 1;
                if total <= plan.budget {
                    self.improve(map, next, total, pos, plan);
                }
            }
        }
    }

    /// The next cell to expand, and its cost.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn settle(&mut self, map: impl Topology, expanded: usize, plan: Plan) -> Option<(Pos, u32)> {
        let cost_of = |pos| self.costs.as_slice()[map.size().wrapping_index_of(pos)];
        if plan.even {
            let next = self.reached.get(expanded).map(|&pos| (pos, cost_of(pos).0));
            return next.filter(|&(_, cost)| cost < plan.budget);
        }
        loop {
            let (pos, cost) = self.queue.pop()?;
            if cost_of(pos) == cost {
                return Some((pos, cost.0));
            }
        }
    }

    /// Lists each neighbour with its cost by way of `pos`, and returns a bit for each that gains.
    /// Which those are cannot be predicted, so they are found with no branch.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn price_steps(
        &self,
        map: impl Topology,
        (pos, cost): (Pos, u32),
        toll: impl Fn(Pos) -> Option<u32>,
        plan: Plan,
        steps: &mut [(Pos, u32); 8],
    ) -> u8 {
        let toll_here = plan.inward.then(|| toll(pos).unwrap_or(1));
        let (costs, mut count, mut gains) = (self.costs.as_slice(), 0, 0);
        map.for_each_step(
            pos,
            toll,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |next, length, toll| {
                let paid = toll_here.or(toll).unwrap_or(0);
                let total = u64::from(cost) + u64::from(length) * u64::from(paid);
                let Cost(best) = costs[map.size().wrapping_index_of(next)];
                steps[count] = (next, total as u32);
                gains |= u8::from(toll.is_some() & (total < u64::from(best))) << count;
                count += 1;
            },
        );
        gains
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn improve(&mut self, map: impl Topology, pos: Pos, cost: u32, from: Pos, plan: Plan) {
        let index = map.size().wrapping_index_of(pos);
        if replace(&mut self.costs.as_mut_slice()[index], Cost(cost)) == Cost::UNREACHED {
            self.reached.push(pos);
        }
        let back = [from.x.wrapping_sub(pos.x) as i16, from.y.wrapping_sub(pos.y) as i16];
        self.flows.as_mut_slice()[index] = Flow(back);
        if !plan.even {
            self.queue.push(plan.rank(plan.estimate(map, pos, cost)), (pos, Cost(cost)));
        }
    }
}
