use gridgame::board::Side;
use gridgame::prelude::*;
use gridgame::query::{DistanceField, Flow};
use gridgame::realtime::{Actors, Components, Pool, Vec2};

use super::combat::Indexes;
use super::{
    Blocks, Body, Class, Command, Commands, Fog, Job, Options, Piece, Route, Shot, Terrain,
};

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
    Obey(Commands),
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
    type Setup = Options;
    type Input = Commands;
    type Phase = Phase;
    type Event = Event;

    fn new(options: &Options, rng: &mut Rng) -> Result<Self, Invalid> {
        Self::start(options, rng)
    }

    /// A command that is merely too late or too dear is no reason to stop time.
    fn begin(&self, commands: &Commands) -> Result<Phase, Refusal> {
        let mut cells = commands.iter().flat_map(|command| command.cells());
        require(cells.all(|cell| self.terrain.contains(cell)), "that is off the map")?;
        Ok(Phase::Obey(*commands))
    }

    fn tick(&mut self, phase: Phase, cx: &mut impl Context<Self>) -> Option<Phase> {
        match phase {
            Phase::Obey(commands) => {
                self.turn += 1;
                for &command in commands.iter() {
                    if let Err(reason) = self.obey(Side::First, command) {
                        cx.emit(Event::Declined(Side::First, reason));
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
            [true, false] => Status::Lost,
            [true, true] => Status::Draw,
        }
    }

    fn score(&self) -> i64 {
        self.players[Side::First].kills.into()
    }

    /// Mostly nothing, and otherwise any command, about a place near one of the player's pieces.
    fn random_input(&self, rng: &mut Rng, _: &mut Inputs<Commands>) -> Option<Commands> {
        if !rng.chance(1, SECOND / 2) {
            return Some(Commands::default());
        }
        let own = || self.pieces.parts::<Body>().filter(|(_, body)| body.side == Side::First);
        let near = own().nth(rng.range(0..own().count().max(1)))?.1.at.cell();
        let [from, to] = [(); 2].map(|()| {
            let cell = near + (rng.range(-20..=20), rng.range(-20..=20));
            if self.terrain.contains(cell) { cell } else { near }
        });
        let (unit, building) = (*rng.pick(&Class::UNITS)?, *rng.pick(&Class::BUILDINGS)?);
        let choices: [&[Command]; 8] = [
            &[Command::Select(from, to), Command::Work(to)],
            &[Command::Select(near, near), Command::Move(to)],
            &[Command::Select(from, to), Command::Attack(to)],
            &[Command::Army, Command::Attack(to)],
            &[Command::Idlers, Command::Charge],
            &[Command::Stop],
            &[Command::Build(building, to)],
            &[Command::Train(unit)],
        ];
        Some(rng.pick(&choices)?.iter().copied().collect())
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
                plan.unwrap_or_default().iter().for_each(|&command| _ = self.obey(side, command));
            }
        }
    }
}
