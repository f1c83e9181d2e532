//! Distance and flow fields.

mod search;

use alloc::string::ToString;
use alloc::vec::Vec;

pub(super) use self::search::Plan;
use super::queue::Queue;
use super::{Toll, query_state};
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

    /// Which way that is: at most one column and one row, even across a wrapped edge.
    pub fn heading(self) -> Pos {
        let [x, y] = self.0.map(|by| if by.abs() > 1 { -by.signum() } else { by });
        Pos::new(x.into(), y.into())
    }

    /// The arrow for a [`heading`](Self::heading), or `.` for none.
    pub fn arrow(heading: Pos) -> char {
        let [x, y] = [heading.x, heading.y].map(|by| (1 + by.signum()) as usize);
        [['↖', '↑', '↗'], ['←', '.', '→'], ['↙', '↓', '↘']][y][x]
    }
}

plain_state!(Flow, |flow| flow.0, Flow::arrow(flow.heading()).to_string());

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
        self.search(map, sources, |pos| terrain(pos).toll(), Plan::outward::<T>(map, budget));
    }

    /// Finds what it costs to walk from each cell to the nearest goal, and which way to go.
    pub fn flow_to<T: Toll>(
        &mut self,
        map: impl Topology,
        goals: impl IntoIterator<Item = Pos>,
        terrain: impl Fn(Pos) -> T,
    ) {
        self.search(map, goals, |pos| terrain(pos).toll(), Plan::inward::<T>(map));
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
}
