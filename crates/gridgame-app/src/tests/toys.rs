use gridgame_core::prelude::*;
use gridgame_view::audio::Sound;
use gridgame_view::{Gesture, Ui, View};

use crate::Entry;

pub static GAMES: [Entry; 3] = [Entry::of::<Drops>(), Entry::of::<Walker>(), Entry::of::<Hands>()];

/// A ball falls down a column, a row a tick. The last column has a bug halfway down.
#[derive(State, Clone, Default)]
pub struct Drops {
    balls: InlineGrid<bool, 4, 4>,
    score: u32,
    luck: u32,
}

#[derive(State, Clone)]
pub enum Phase {
    Enter(Pos),
    Fall(Pos),
    Count,
}

#[derive(Debug)]
pub struct Landed(Pos);

impl Game for Drops {
    const NAME: &str = "drops";
    type Setup = ();
    type Input = u8;
    type Phase = Phase;
    type Event = Landed;

    fn new(_: &(), _: &mut Rng) -> Result<Self, Invalid> {
        Ok(Self::default())
    }

    fn begin(&self, &column: &u8) -> Result<Phase, Refusal> {
        let top = Pos::new(column.into(), 0);
        require(self.balls.get(top) == Some(&false), "that column is full")?;
        Ok(Phase::Enter(top))
    }

    fn tick(&mut self, phase: Phase, cx: &mut impl Context<Self>) -> Option<Phase> {
        match phase {
            Phase::Enter(at) => {
                self.balls[at] = true;
                Some(Phase::Fall(at))
            }
            Phase::Fall(at) if self.balls.get(at + Dir::Down) == Some(&false) => {
                assert!(at != Pos::new(3, 1), "the chute is broken");
                (self.balls[at], self.balls[at + Dir::Down]) = (false, true);
                cx.note(at + Dir::Down, "falling");
                Some(Phase::Fall(at + Dir::Down))
            }
            Phase::Fall(at) => {
                cx.emit(Landed(at));
                Some(Phase::Count)
            }
            Phase::Count => {
                (self.score, self.luck) = (self.score + 1, cx.rng().range(0..1000));
                None
            }
        }
    }

    fn status(&self) -> Status {
        if self.score == 6 { Status::Won(0) } else { Status::Playing }
    }

    fn legal(&self, inputs: &mut Inputs<u8>) {
        inputs.extend((0..3).filter(|column| self.begin(column).is_ok()));
    }
}

impl View for Drops {
    fn animate(&self, Landed(at): &Landed, ui: &mut Ui) {
        ui.appear(*at);
        ui.sound(Sound::THUD);
    }

    fn gesture(&self, gesture: Gesture<'_>, _: &mut Ui) -> Option<u8> {
        match gesture {
            Gesture::Click(cell) => Some(cell.x as u8),
            Gesture::Dir(Dir::Left) => Some(0),
            _ => None,
        }
    }
}

/// Walks in real time while a key is held, against a random wind.
#[derive(State, Clone)]
pub struct Walker {
    x: i32,
}

impl Game for Walker {
    const NAME: &str = "walker";
    type Setup = ();
    type Input = i32;
    type Phase = i32;
    type Event = ();

    fn new(_: &(), _: &mut Rng) -> Result<Self, Invalid> {
        Ok(Self { x: 0 })
    }

    fn begin(&self, &step: &i32) -> Result<i32, Refusal> {
        Ok(step)
    }

    fn tick(&mut self, step: i32, cx: &mut impl Context<Self>) -> Option<i32> {
        self.x += step * cx.rng().range(1..9_i32);
        None
    }

    fn status(&self) -> Status {
        Status::Playing
    }
}

impl View for Walker {
    const TURNS_PER_SECOND: u32 = 50;

    fn steer(&self, ui: &mut Ui) -> Option<i32> {
        Some(ui.held("right").into())
    }
}

/// Two seats each name a secret number, again and again.
#[derive(State, Wire, Clone, Default)]
pub struct Hands {
    first: u32,
    second: u32,
    turns: u8,
}

impl Game for Hands {
    const NAME: &str = "hands";
    const SECRETS: Option<Secrets<Self>> = Some(Secrets {
        hide: |game, seat| {
            game.first *= u32::from(seat == Some(0));
            game.second *= u32::from(seat == Some(1));
        },
        guess: |game, seat, _| *game = game.seen_by(seat),
        event: |game, number, seat| (seat == Some(1 - game.player())).then_some(number),
        input: |game, number, seat| (seat == Some(game.player())).then_some(number),
    });
    const WIRE: Option<Codec<Self>> = Codec::DERIVED;
    type Setup = ();
    type Input = u32;
    type Phase = u32;
    type Event = u32;

    fn new(_: &(), _: &mut Rng) -> Result<Self, Invalid> {
        Ok(Self::default())
    }

    fn begin(&self, &number: &u32) -> Result<u32, Refusal> {
        Ok(number)
    }

    fn tick(&mut self, number: u32, cx: &mut impl Context<Self>) -> Option<u32> {
        *if self.player() == 0 { &mut self.first } else { &mut self.second } = number;
        cx.emit(number);
        cx.note(Pos::new(0, 0), number);
        self.turns += 1;
        None
    }

    fn status(&self) -> Status {
        Status::Playing
    }

    fn seats(&self) -> Seat {
        2
    }

    fn player(&self) -> Seat {
        self.turns % 2
    }

    fn random_input(&self, _: &mut Rng, _: &mut Inputs<u32>) -> Option<u32> {
        Some(7777)
    }
}

impl View for Hands {}
