//! A small game with all that history must restore: chance, two seats, ids and a looping phase.

use gridgame_core::prelude::*;

/// Players take turns to drop a numbered stone of random weight down a column.
#[derive(State, Clone, Default)]
pub struct Rain {
    pub stones: InlineGrid<u32, 3, 4>,
    pub weights: Vec<u8>,
    pub last_id: u32,
    pub score: i64,
    pub player: Seat,
}

#[derive(State, Clone, PartialEq, Debug)]
pub enum Phase {
    Spawn(i32),
    Fall(Pos),
    Spin,
    Break(u8),
}

/// The input whose turn never ends.
pub const SPIN: i32 = 99;
/// The input whose turn fails in its third tick.
pub const BREAK: i32 = 98;

impl Game for Rain {
    const NAME: &str = "rain";
    const TICK_LIMIT: u32 = 50;
    type Setup = ();
    type Input = i32;
    type Phase = Phase;
    type Event = u32;

    fn new(_: &(), _: &mut Rng) -> Result<Self, Invalid> {
        Ok(Self::default())
    }

    fn begin(&self, &column: &i32) -> Result<Phase, Refusal> {
        match column {
            0..3 => Ok(Phase::Spawn(column)),
            SPIN => Ok(Phase::Spin),
            BREAK => Ok(Phase::Break(1)),
            _ => Err("there is no such column".into()),
        }
    }

    fn tick(&mut self, phase: Phase, cx: &mut impl Context<Self>) -> Option<Phase> {
        match phase {
            Phase::Spawn(column) => {
                self.last_id += 1;
                self.stones[Pos::new(column, 0)] = self.last_id;
                self.weights.truncate(20);
                self.weights.insert(0, cx.rng().range(1..=200));
                cx.emit(self.last_id);
                cx.note(Pos::new(column, 0), format_args!("stone {}", self.last_id));
                Some(Phase::Fall(Pos::new(column, 0)))
            }
            Phase::Fall(at) if self.stones.get(at + Dir::Down) == Some(&0) => {
                self.stones.swap(at, at + Dir::Down);
                Some(Phase::Fall(at + Dir::Down))
            }
            Phase::Fall(at) => {
                if at.y == 0 {
                    Size::new(3, 4).column(at.x).for_each(|pos| self.stones[pos] = 0);
                }
                self.score += i64::from(self.weights[0]);
                self.player ^= 1;
                None
            }
            Phase::Spin => {
                self.score += cx.rng().range(1..5_i64);
                Some(Phase::Spin)
            }
            Phase::Break(tick) => {
                self.score += 1;
                if tick == 3 {
                    cx.fail("the roof gave way");
                }
                Some(Phase::Break(tick + 1))
            }
        }
    }

    fn status(&self) -> Status {
        if self.score < 0 { Status::Lost } else { Status::Playing }
    }

    fn player(&self) -> Seat {
        self.player
    }
}

pub fn start() -> Controller<Rain> {
    Controller::new(&(), 5).unwrap()
}

/// `timeline` after this many more random turns.
pub fn extended(mut timeline: Timeline<Rain>, turns: u32) -> Timeline<Rain> {
    let mut rng = Rng::new(turns.into());
    (0..turns).for_each(|_| timeline.play(rng.range(0..3)).unwrap());
    timeline
}

pub fn played(turns: u32) -> Timeline<Rain> {
    extended(Timeline::new(start()), turns)
}
