//! What stands on the map. Each kind has a packed array, and a unit is 32 bytes: what only a few
//! units need, such as a worker's [`Job`](super::Job), is a component kept apart.

use gridgame::board::Side;
use gridgame::prelude::*;
use gridgame::realtime::{Actor, Fixed, Id, Pushdown, Vec2};

use super::{Class, Rts, Task};

#[derive(Actor)]
pub enum Piece {
    Mine(Mine),
    Building(Building),
    Unit(Unit),
}

/// The part that can be attacked.
#[derive(State, Clone, Copy, Debug)]
pub struct Body {
    pub at: Vec2,
    pub health: u16,
    pub class: Class,
    pub side: Side,
}

#[derive(State, Clone, Copy, Actor)]
pub struct Unit {
    pub body: Body,
    /// Its order, with any fight that has interrupted it on top.
    pub tasks: Pushdown<Task, 1>,
    pub reload: u8,
    pub selected: bool,
    pub faces_left: bool,
}

#[derive(State, Clone, Actor)]
pub struct Building {
    pub body: Body,
    /// The turns of work that it needs before it can be used.
    pub unbuilt: u16,
    pub queue: Vec<Class>,
    /// The turns spent on the first of the queue.
    pub training: u16,
    pub reload: u8,
}

#[derive(State, Clone, Copy, Actor)]
pub struct Mine {
    pub at: Vec2,
    pub gold: u32,
}

impl Mine {
    pub const RADIUS: Fixed = Fixed::lit("1.5");
    pub const GOLD: u32 = 5000;
}

impl Body {
    pub fn new(class: Class, side: Side, at: Vec2) -> Self {
        Self { at, health: class.stats().health, class, side }
    }
}

impl Unit {
    pub fn new(body: Body, task: Task) -> Self {
        let faces_left = body.side == Side::Second;
        Self { body, tasks: Pushdown::new(task), reload: 0, selected: false, faces_left }
    }

    pub fn is_idle(&self) -> bool {
        *self.tasks.current() == Task::Idle
    }
}

impl Building {
    pub fn new(body: Body, unbuilt: u16) -> Self {
        Self { body, unbuilt, queue: Vec::new(), training: 0, reload: 0 }
    }

    pub fn is_ready(&self, class: Class) -> bool {
        self.body.class == class && self.unbuilt == 0
    }
}

/// The nearest of some places. A tie goes to the first.
pub fn nearest<T>(to: Vec2, places: impl Iterator<Item = (T, Vec2)>) -> Option<(T, Vec2)> {
    places.min_by_key(|place| (place.1 - to).rough_length())
}

impl Rts {
    pub fn units(&self, side: Side) -> impl Iterator<Item = (Id, &Unit)> {
        self.pieces.iter::<Unit>().filter(move |(_, unit)| unit.body.side == side)
    }

    pub fn buildings(&self, side: Side) -> impl Iterator<Item = (Id, &Building)> {
        self.pieces.iter::<Building>().filter(move |(_, building)| building.body.side == side)
    }

    pub fn nearest_mine(&self, to: Vec2) -> Option<(Id, Vec2)> {
        nearest(to, self.pieces.iter::<Mine>().map(|(id, mine)| (id, mine.at)))
    }

    pub fn nearest_hall(&self, side: Side, to: Vec2) -> Option<(Id, Vec2)> {
        let halls = self.buildings(side).filter(|(_, building)| building.is_ready(Class::Hall));
        nearest(to, halls.map(|(id, hall)| (id, hall.body.at)))
    }

    /// The middle and radius of each mine and building.
    pub fn obstacles(&self) -> impl Iterator<Item = (Vec2, Fixed)> {
        let mines = self.pieces.iter::<Mine>().map(|(_, mine)| (mine.at, Mine::RADIUS));
        let bodies = self.pieces.iter::<Building>().map(|(_, building)| building.body);
        mines.chain(bodies.map(|body| (body.at, body.class.stats().radius)))
    }
}
