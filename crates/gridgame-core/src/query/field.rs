//! Distance and flow fields.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::mem::replace;

use super::queue::Queue;
use super::{Toll, query_state, wipe};
use crate::grid::{Grid, Layer, Pos};
use crate::topology::{Topology, plain_state};

/// A cell of a distance layer: a number, or `.` where the field did not reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(u32);

impl Cost {
    const UNREACHED: Self = Self(u32::MAX);

    /// The cost, if the cell was reached.
    #[inline]
    pub fn get(self) -> Option<u32> {
        (self != Self::UNREACHED).then_some(self.0)
    }
}

plain_state!(Cost, |cost| cost.0, cost.get().symbol());

/// A cell of a flow layer: an arrow toward the next cell, or `.` where there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flow([i16; 2]);

impl Flow {
    /// The next cell's position less this one's: zero at a source or where nothing flows.
    #[inline]
    pub fn get(self) -> Pos {
        Pos::new(self.0[0].into(), self.0[1].into())
    }

    fn arrow(self) -> char {
        // A long jump is a short step across a wrapped edge.
        let [x, y] = self.0.map(|by| if by.abs() > 1 { 1 - by.signum() } else { 1 + by });
        [['↖', '↑', '↗'], ['←', '.', '→'], ['↙', '↓', '↘']][y as usize][x as usize]
    }
}

plain_state!(Flow, |flow| flow.0, flow.arrow().to_string());

/// How far each cell is from the nearest of some sources, and the way to that source.
///
/// As a field of a model it gives the debugger two layers, `costs` and `flows`. Sources need not
/// be open, and those off the board are ignored.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_core::query::DistanceField;
///
/// let walls = BitGrid::from_ascii(".#.\n...")?;
/// let mut field = DistanceField::default();
/// field.flow_to(walls.size(), [Pos::ZERO], |pos| !walls[pos]);
/// assert_eq!(field.costs().to_ascii(), "0.4\n123");
/// assert_eq!(field.flows().to_ascii(), "..↓\n↑←←");
/// assert_eq!(field.next(Pos::new(2, 0)), Some(Pos::new(2, 1)));
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Default)]
pub struct DistanceField {
    costs: Grid<Cost>,
    flows: Grid<Flow>,
    reached: Vec<Pos>,
    queue: Queue<(Pos, Cost)>,
}

query_state!(DistanceField { shown: costs, flows; hidden: reached });

impl DistanceField {
    /// Finds what it costs to walk from the nearest source to each cell.
    pub fn spread<T: Toll>(
        &mut self,
        map: impl Topology,
        sources: impl IntoIterator<Item = Pos>,
        terrain: impl Fn(Pos) -> T,
    ) {
        self.spread_within(map, sources, u32::MAX, terrain);
    }

    /// Like [`spread`](Self::spread), but reaches only the cells that cost at most `budget`, and
    /// takes time only for those. This is a unit's range of movement.
    pub fn spread_within<T: Toll>(
        &mut self,
        map: impl Topology,
        sources: impl IntoIterator<Item = Pos>,
        budget: u32,
        terrain: impl Fn(Pos) -> T,
    ) {
        let plan = Plan::spreading::<T>(map, budget);
        self.search::<OUTWARD>(map, sources, |pos| terrain(pos).toll(), plan);
    }

    /// Finds what it costs to walk from each cell to the nearest goal, and which way to go.
    pub fn flow_to<T: Toll>(
        &mut self,
        map: impl Topology,
        goals: impl IntoIterator<Item = Pos>,
        terrain: impl Fn(Pos) -> T,
    ) {
        let plan = Plan::spreading::<T>(map, u32::MAX);
        self.search::<INWARD>(map, goals, |pos| terrain(pos).toll(), plan);
    }

    /// A cell's cost, if it was reached.
    #[inline]
    pub fn cost(&self, pos: Pos) -> Option<u32> {
        self.costs.get(pos)?.get()
    }

    /// The next cell on the way to the nearest source: `None` at a source or out of reach.
    #[inline]
    pub fn next(&self, pos: Pos) -> Option<Pos> {
        Some(pos + self.flows.get(pos)?.get()).filter(|&next| next != pos)
    }

    /// The cells from `pos` to the nearest source, both included; none if it is out of reach.
    #[inline]
    pub fn descent(&self, pos: Pos) -> impl Iterator<Item = Pos> + Clone {
        core::iter::successors(self.cost(pos).map(|_| pos), |&pos| self.next(pos))
    }

    /// The cells that were reached, in the order in which they were found.
    #[inline]
    pub fn reached(&self) -> &[Pos] {
        &self.reached
    }

    /// The costs, as a layer.
    #[inline]
    pub fn costs(&self) -> &Grid<Cost> {
        &self.costs
    }

    /// The way to the nearest source, as a layer.
    #[inline]
    pub fn flows(&self) -> &Grid<Flow> {
        &self.flows
    }

    /// Works away from the sources, which is Dijkstra's algorithm or A* according to the plan.
    /// The walks that it prices go that way too if they are `OUTWARD`.
    #[inline(always)]
    pub(super) fn search<const WAY: bool>(
        &mut self,
        map: impl Topology,
        sources: impl IntoIterator<Item = Pos>,
        toll: impl Fn(Pos) -> Option<u32>,
        Plan { budget, goal, coarseness, even }: Plan,
    ) {
        let Self { costs, flows, reached, queue } = self;
        let size = map.size();
        let least_total = |pos, cost: u32| {
            cost.saturating_add(goal.map_or(0, |goal| map.length(map.offset(pos, goal))))
        };
        let rank = |pos, cost| least_total(pos, cost).wrapping_shr(coarseness);
        wipe(costs, size, reached, Cost::UNREACHED);
        wipe(flows, size, reached, Flow::default());
        reached.clear();
        queue.reset();
        for source in sources.into_iter().filter(|&source| map.has(source)) {
            if replace(&mut costs[source], Cost(0)) == Cost::UNREACHED {
                reached.push(source);
                queue.push(rank(source, 0), (source, Cost(0)));
            }
        }
        let (costs, flows) = (costs.as_mut_slice(), flows.as_mut_slice());
        let (mut steps, mut arrival) = ([(Pos::ZERO, 0); 8], None);
        let mut oldest = 0..;
        loop {
            let next = if even {
                let pos = oldest.next().and_then(|index| reached.get(index));
                pos.map(|&pos| (pos, costs[size.wrapping_index_of(pos)]))
            } else {
                queue.pop()
            };
            let Some((pos, Cost(cost))) = next.filter(|(_, cost)| !even || cost.0 < budget) else {
                break;
            };
            if costs[size.wrapping_index_of(pos)].0 != cost {
                continue;
            } else if Some(pos) == goal {
                arrival = Some(cost);
            }
            // A cell of the same rank as the goal may still lead there more cheaply.
            match arrival {
                Some(best) if rank(pos, cost) > best >> coarseness => break,
                Some(best) if least_total(pos, cost) >= best => continue,
                _ => {}
            }
            let toll_here = if WAY == INWARD { toll(pos).unwrap_or(1) } else { 0 };
            // Which steps gain cannot be predicted, so they are found with no branch.
            let (mut count, mut gains) = (0, 0u32);
            map.for_each_step(
                pos,
                &toll,
                #[inline(always)]
                |next, length, toll| {
                    let paid = if WAY == INWARD { toll_here } else { toll.unwrap_or(0) };
                    let total = u64::from(cost) + u64::from(length) * u64::from(paid);
                    let best = costs[size.wrapping_index_of(next)].0;
                    steps[count] = (next, total as u32);
                    gains |= u32::from(toll.is_some() & (total < best.into())) << count;
                    count += 1;
                },
            );
            while gains != 0 {
                let (next, total) = steps[gains.trailing_zeros() as usize % 8];
                gains &= gains - 1;
                if total > budget {
                    continue;
                }
                let index = size.wrapping_index_of(next);
                if replace(&mut costs[index], Cost(total)) == Cost::UNREACHED {
                    reached.push(next);
                }
                let back = [pos.x.wrapping_sub(next.x), pos.y.wrapping_sub(next.y)];
                flows[index] = Flow(back.map(|by| by as i16));
                if !even {
                    queue.push(rank(next, total), (next, Cost(total)));
                }
            }
        }
    }
}

/// Whether a walk leaves the sources or comes to them. It pays for the cells that it enters.
pub(super) const OUTWARD: bool = true;
const INWARD: bool = false;

/// How far a search goes, and in what order.
pub(super) struct Plan {
    budget: u32,
    goal: Option<Pos>,
    /// The low bits of a cost that the queue ignores, which spares it most of its sorting.
    coarseness: u32,
    /// Whether every step costs the same, so that cells need no sorting at all.
    even: bool,
}

impl Plan {
    /// Cells whose costs differ by less than a step cannot improve each other.
    #[inline]
    fn spreading<T: Toll>(map: impl Topology, budget: u32) -> Self {
        let step = map.length(Pos::new(1, 0));
        let even = T::EVEN && map.lattice().directions().iter().all(|&to| map.length(to) == step);
        Self { budget, goal: None, coarseness: step.ilog2(), even }
    }

    /// Here they can, so a finer order keeps down the cells that are looked at twice.
    #[inline]
    pub fn heading_for(map: impl Topology, goal: Pos) -> Self {
        let coarseness = map.length(Pos::new(1, 0)).ilog2().saturating_sub(2);
        Self { budget: u32::MAX, goal: Some(goal), coarseness, even: false }
    }
}
