//! A game with a bug in it, to show what a panic leaves behind. `.ci/browser` plays it as a site.
//!
//! Two players light the cells of a fuse, and whoever lights the last one wins. The rules accept
//! a cell beyond its end, such as a typed `9,0`, and then panic.

use gridgame::board::Side;
use gridgame::prelude::*;

#[derive(State, Clone)]
struct Fuse {
    lit: InlineGrid<Option<Side>, 5, 1>,
    turn: Side,
}

impl Game for Fuse {
    const NAME: &str = "fuse";
    type Setup = ();
    type Input = Pos;
    type Phase = Pos;
    type Event = ();

    fn new(_: &(), _: &mut Rng) -> Result<Self, Invalid> {
        Ok(Self { lit: InlineGrid::default(), turn: Side::First })
    }

    fn begin(&self, &pos: &Pos) -> Result<Pos, Refusal> {
        require(!self.lit.contains(pos) || self.lit[pos].is_none(), "that cell is lit")?;
        Ok(pos)
    }

    fn tick(&mut self, pos: Pos, _: &mut impl Context<Self>) -> Option<Pos> {
        assert!(self.lit.contains(pos), "the fuse was too short");
        self.lit[pos] = Some(self.turn);
        self.turn = !self.turn;
        None
    }

    fn status(&self) -> Status {
        match self.lit.values().all(Option::is_some) {
            true => Status::Won((!self.turn).seat()),
            false => Status::Playing,
        }
    }

    fn seats(&self) -> Seat {
        2
    }

    fn player(&self) -> Seat {
        self.turn.seat()
    }

    fn legal(&self, inputs: &mut Inputs<Pos>) {
        inputs.extend(self.lit.find(None));
    }
}

impl gridgame::view::View for Fuse {}

fn main() -> std::process::ExitCode {
    gridgame::main::<Fuse>()
}
