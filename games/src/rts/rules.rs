use gridgame::board::Side;
use gridgame::huge::DoubleBuffer;
use gridgame::prelude::*;
use gridgame::query::{DistanceField, Flow};
use gridgame::realtime::{Actors, Components, Pool, Together, Vec2};

use super::combat::Indexes;
use super::{Blocks, Body, Class, Fog, Job, Options, Order, Orders, Piece, Route, Shot, Terrain};

/// The turns in a second.
pub const SECOND: u32 = 20;
/// The turns between two updates of the fog.
pub const BLINK: u32 = 4;

#[derive(State, Clone)]
pub struct Rts {
    pub terrain: ChunkGrid<Terrain>,
    pub paces: Shared<Blocks<u8>>,
    pub players: [Player; 2],
    pub pieces: DoubleBuffer<Actors<Piece>>,
    pub jobs: Components<Job>,
    pub shots: Pool<Shot>,
    pub routes: Vec<Route>,
    pub turn: u32,
    pub seats: Seat,
    /// The seat that a bot chooses for. It is 0 in all but a bot's own copy.
    pub chooser: Seat,
    pub(super) indexes: Scratch<Indexes>,
    pub(super) pushes: Scratch<Vec<Vec2>>,
    pub(super) field: Scratch<DistanceField>,
    /// The blocks in which each side has a piece.
    pub(super) held: Scratch<[BitGrid; 2]>,
}

#[derive(State, Clone)]
pub struct Player {
    pub gold: u32,
    pub units: u32,
    /// How many more of its fallen will be replaced.
    pub reserves: u32,
    pub kills: u32,
    /// If the computer plays this side, how fast its army may grow.
    pub computer: Option<u32>,
    pub fog: Blocks<Fog>,
    /// The way to the nearest enemy building.
    pub front: Shared<Blocks<Flow>>,
    pub is_front_stale: bool,
}

#[derive(State, Clone)]
pub enum Phase {
    Obey(Orders),
    Work,
    Fight,
    Bury,
    Look,
}

#[derive(Debug)]
pub enum Event {
    /// A player's command could not be carried out.
    Declined(Side, Refusal),
    Built(Body),
    /// A building was hit.
    Besieged(Body),
    Blast(Vec2),
    Fell(Body),
}

impl Game for Rts {
    const NAME: &str = "rts";
    const TOGETHER: Option<Together<Self>> = Some(Together {
        merge: |_, wishes| {
            let own = Side::BOTH.into_iter().zip(wishes).flat_map(|(side, orders)| {
                orders.iter().flat_map(Orders::iter).filter(move |order| order.side == side).take(4)
            });
            own.copied().collect()
        },
        sit: |game, seat| game.chooser = seat,
        rollback: false,
    });
    type Setup = Options;
    type Input = Orders;
    type Phase = Phase;
    type Event = Event;

    fn new(options: &Options, rng: &mut Rng) -> Result<Self, Invalid> {
        Self::start(options, rng)
    }

    /// A command that is merely too late or too dear is no reason to stop time.
    fn begin(&self, orders: &Orders) -> Result<Phase, Refusal> {
        let mut cells = orders.iter().flat_map(|order| order.command.cells());
        require(cells.all(|cell| self.terrain.contains(cell)), "that is off the map")?;
        require(
            orders.iter().all(|order| order.side.seat() < self.seats),
            "the computer plays red",
        )?;
        Ok(Phase::Obey(*orders))
    }

    fn tick(&mut self, phase: Phase, cx: &mut impl Context<Self>) -> Option<Phase> {
        match phase {
            Phase::Obey(orders) => {
                self.turn += 1;
                for &Order { side, command } in orders.iter() {
                    if let Err(reason) = self.obey(side, command) {
                        cx.emit(Event::Declined(side, reason));
                    }
                }
                self.think(cx.rng());
                Some(Phase::Work)
            }
            Phase::Work => {
                self.work(cx);
                self.train(cx);
                Some(Phase::Fight)
            }
            Phase::Fight => {
                self.fight(cx);
                Some(Phase::Bury)
            }
            Phase::Bury => {
                self.bury(cx);
                self.turn.is_multiple_of(BLINK).then_some(Phase::Look)
            }
            Phase::Look => {
                self.look_around();
                None
            }
        }
    }

    fn status(&self) -> Status {
        match Side::BOTH.map(|side| self.is_beaten(side)) {
            [false, false] => Status::Playing,
            [false, true] => Status::Won(0),
            [true, false] if self.seats == 2 => Status::Won(1),
            [true, false] => Status::Lost,
            [true, true] => Status::Draw,
        }
    }

    fn invariants(&self) -> Result<(), Invalid> {
        let is_counted = |side| self.units(side).count() == self.players[side].units as usize;
        require(Side::BOTH.into_iter().all(is_counted), "a side's count of units is wrong")?;
        self.pieces.parts::<Body>().try_for_each(|(_, body)| {
            require(body.health > 0, "a dead piece was not removed")?;
            Ok(require(self.is_open(body.at.cell()), "a piece stands in water or rock")?)
        })
    }

    fn score(&self) -> i64 {
        self.players[Side::First].kills.into()
    }

    fn seats(&self) -> Seat {
        self.seats
    }

    fn player(&self) -> Seat {
        self.chooser
    }

    fn random_input(&self, rng: &mut Rng, _: &mut Inputs<Orders>) -> Option<Orders> {
        self.whim(Side::of(self.player()), rng)
    }
}

impl Rts {
    /// A side is beaten when it has no building, or has no unit and cannot get one.
    fn is_beaten(&self, side: Side) -> bool {
        let Player { units, gold, .. } = self.players[side];
        let can_pay = gold >= Class::Worker.stats().cost;
        !self
            .buildings(side)
            .any(|(_, building)| units > 0 || can_pay || !building.queue.is_empty())
    }

    /// What each side does once a second, in turns of its own.
    fn think(&mut self, rng: &mut Rng) {
        for side in Side::BOTH {
            if self.turn % SECOND == 1 + SECOND / 2 * u32::from(side.seat()) {
                self.renew_front(side);
                let plan = self.players[side].computer.map(|growth| self.plan(side, growth, rng));
                // What it cannot afford, it asks for again.
                plan.into_iter().flatten().for_each(|command| _ = self.obey(side, command));
            }
        }
    }
}
