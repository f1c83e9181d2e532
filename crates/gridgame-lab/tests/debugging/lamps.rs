//! A game of flipping lamps, with a choice of bugs.

use std::sync::atomic::{AtomicU8, Ordering};
use std::time::{Duration, SystemTime};

use gridgame_core::Hasher;
use gridgame_core::prelude::*;
use gridgame_core::state::Form;

#[derive(State, Text, Clone, Copy, Default, PartialEq)]
pub enum Bug {
    #[default]
    None,
    Counter,
    Clock,
    Calendar,
    Cascade,
    Hang,
    Fault,
    Overflow,
    Deep,
    Combination,
    Bounds,
    Stuck,
    Refused,
    Unlisted,
    Scratch,
    Unhashed,
    Shown,
    Told,
    Miscount,
}

#[derive(Setup)]
pub struct Options {
    /// What is wrong with the rules.
    bug: Bug,
    /// The lamps that are lit at the start.
    board: Option<Grid<bool>>,
}

#[derive(State, Clone)]
pub struct Lamps {
    lit: Grid<bool>,
    count: u8,
    points: u8,
    turns: u32,
    /// How much of [`COMBINATION`] has been pressed, in order.
    tumblers: u8,
    /// Drawn afresh each turn. Only seat 0 may know it.
    card: u8,
    memo: Scratch<u8>,
    forgotten: Unhashed,
    bug: Bug,
}

#[derive(State, Clone)]
pub enum Phase {
    Flip(Pos),
    Spread(Pos),
    Deal,
}

pub const COMBINATION: [Pos; 3] = [Pos::new(2, 0), Pos::new(0, 1), Pos::new(1, 2)];
const MIDDLE: Pos = Pos::new(1, 1);

#[derive(Clone)]
struct Unhashed(u8);

impl State for Unhashed {
    fn hash_into(&self, _: &mut Hasher) {}

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> String {
        self.0.to_string()
    }
}

fn clock() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap()
}

impl Game for Lamps {
    const NAME: &str = "lamps";
    const TICK_LIMIT: u32 = 50;
    const SECRETS: Option<Secrets<Self>> = Some(Secrets {
        hide: |game, seat| game.card *= u8::from(seat == Some(0) || game.bug == Bug::Shown),
        guess: |game, seat, rng| {
            game.card = if seat == Some(0) { game.card } else { rng.range(1..9) }
        },
        event: |game, card, seat| (seat == Some(0) || game.bug == Bug::Told).then_some(card),
        input: |_, input, _| Some(input),
    });
    type Setup = Options;
    type Input = Pos;
    type Phase = Phase;
    type Event = u8;

    fn new(options: &Options, _: &mut Rng) -> Result<Self, Invalid> {
        let lit = options.board.clone().unwrap_or(Grid::from_fn(Size::new(3, 3), |_| false));
        let (count, bug) = (lit.find(true).count() as u8, options.bug);
        let (memo, forgotten) = (Scratch::default(), Unhashed(0));
        Ok(Self { lit, count, points: 0, turns: 0, tumblers: 0, card: 1, memo, forgotten, bug })
    }

    fn begin(&self, &pos: &Pos) -> Result<Phase, Refusal> {
        let exists = self.lit.contains(pos) || self.bug == Bug::Bounds && self.lit[pos];
        require(exists, "there is no lamp there")?;
        let is_jammed = matches!(self.bug, Bug::Refused | Bug::Stuck) && self.lit[MIDDLE];
        require(!is_jammed, "the middle lamp is lit")?;
        Ok(Phase::Flip(pos))
    }

    fn tick(&mut self, phase: Phase, cx: &mut impl Context<Self>) -> Option<Phase> {
        match phase {
            Phase::Flip(pos) => {
                self.flip(pos);
                cx.note(pos, "pressed");
                Some(Phase::Spread(pos))
            }
            Phase::Spread(MIDDLE) if self.bug == Bug::Cascade => Some(phase),
            Phase::Spread(pos) => {
                self.lit.size().neighbors(pos).for_each(|lamp| self.flip(lamp));
                self.misbehave(pos);
                if self.bug == Bug::Fault && pos == MIDDLE {
                    cx.fail("the script is out of fuel");
                }
                (self.bug != Bug::Unhashed).then_some(Phase::Deal)
            }
            Phase::Deal => {
                (self.card, self.turns) = (cx.rng().range(1..9), self.turns + 1);
                cx.emit(self.card);
                None
            }
        }
    }

    fn status(&self) -> Status {
        Status::Playing
    }

    fn legal(&self, inputs: &mut Inputs<Pos>) {
        inputs.extend(self.lit.size().cells().filter(|&pos| match self.bug {
            Bug::Stuck => !self.lit[MIDDLE],
            Bug::Unlisted => !self.lit[pos],
            _ => true,
        }));
    }

    fn invariants(&self) -> Result<(), Invalid> {
        Ok(require(self.lit.find(true).count() == usize::from(self.count), "the count is wrong")?)
    }
}

impl Lamps {
    fn flip(&mut self, pos: Pos) {
        self.lit[pos] ^= true;
        self.count = if self.lit[pos] { self.count + 1 } else { self.count - 1 };
    }

    fn misbehave(&mut self, pos: Pos) {
        static COUNTER: AtomicU8 = AtomicU8::new(0);
        match self.bug {
            Bug::Counter => self.points = COUNTER.fetch_add(1, Ordering::Relaxed),
            Bug::Clock => self.points = (clock().as_nanos() % 251) as u8,
            Bug::Calendar => self.points = clock().as_secs() as u8,
            Bug::Hang if pos == MIDDLE => loop {
                std::thread::park();
            },
            Bug::Overflow if pos == MIDDLE => self.points += 60,
            Bug::Deep => assert!(self.turns < 200 || pos != MIDDLE || self.card != 7, "worn out"),
            Bug::Combination if pos == COMBINATION[usize::from(self.tumblers)] => {
                self.tumblers += 1;
                assert!(self.tumblers < 3, "the lock opens");
            }
            Bug::Scratch => self.points = std::mem::replace(self.memo.get_mut(), pos.x as u8),
            Bug::Unhashed => self.points = std::mem::replace(&mut self.forgotten.0, pos.x as u8),
            Bug::Miscount if pos == MIDDLE => self.count += 1,
            _ => {}
        }
    }
}
