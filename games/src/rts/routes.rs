//! Flow fields. One serves every unit that is going to the same place.

use gridgame::board::Side;
use gridgame::prelude::*;
use gridgame::query::Flow;
use gridgame::realtime::Vec2;
use gridgame::topology::{Diagonals, SquareMap};

use super::land::{BLOCK, FULL_PACE};
use super::{Blocks, Rts, Task, Unit, nearest};

/// How many routes are kept before an unused one is replaced.
const KEPT: usize = 10;

#[derive(State, Clone)]
pub struct Route {
    pub goal: Vec2,
    /// The last turn in which a unit was sent along it.
    pub asked: u32,
    pub flows: Shared<Blocks<Flow>>,
}

impl Rts {
    pub fn is_open(&self, cell: Pos) -> bool {
        self.paces.get(cell).is_some_and(|&pace| pace > 0)
    }

    /// `at`, or else the nearest place where a unit can stand.
    pub(super) fn footing_near(&self, at: Vec2) -> Vec2 {
        if self.is_open(at.cell()) {
            return at;
        }
        let open = self.paces.blocks.iter().filter(|(_, pace)| **pace > 0);
        let middles = open.map(|(block, _)| ((), (block * BLOCK + (BLOCK / 2, BLOCK / 2)).into()));
        nearest(at, middles).map_or(at, |place| place.1)
    }

    /// The number of a route that leads to `goal`.
    pub(super) fn route_to(&mut self, goal: Vec2) -> u16 {
        let (goal, asked) = (self.footing_near(goal), self.turn);
        if let Some(known) = self.routes.iter().position(|route| route.goal == goal) {
            self.routes[known].asked = asked;
            return known as u16;
        }
        let route = Route { goal, asked, flows: self.flows_to([goal]) };
        let number = self.stalest_route().unwrap_or(self.routes.len());
        self.routes.splice(number..self.routes.len().min(number + 1), [route]);
        number as u16
    }

    fn stalest_route(&self) -> Option<usize> {
        let mut unused = vec![self.routes.len() >= KEPT; self.routes.len()];
        for task in self.pieces.iter::<Unit>().flat_map(|(_, unit)| unit.tasks.stack()) {
            if let Task::March { route, .. } = *task {
                unused[usize::from(route)] = false;
            }
        }
        (0..unused.len()).filter(|&number| unused[number]).min_by_key(|&n| self.routes[n].asked)
    }

    /// Finds the way to the nearest enemy building again, if those have changed.
    pub(super) fn renew_front(&mut self, side: Side) {
        if std::mem::take(&mut self.players[side].is_front_stale) {
            let goals = self.buildings(!side).map(|(_, building)| building.body.at);
            self.players[side].front = self.flows_to(goals);
        }
    }

    fn flows_to(&self, goals: impl IntoIterator<Item = Vec2>) -> Shared<Blocks<Flow>> {
        let (paces, mut field) = (&self.paces.blocks, self.field.borrow_mut());
        let map = SquareMap::new(paces.size(), Diagonals::BothOpen).with_lengths(5, 7);
        let goals = goals.into_iter().map(|goal| Blocks::<Flow>::block_of(goal.cell()));
        field.flow_to(map, goals, |block| (4 * FULL_PACE).checked_div(paces[block]).map(u32::from));
        Shared::new(Blocks::new(field.flows().clone()))
    }
}
