//! X joins the top to the bottom, and O the left to the right. There is no swap rule.

use gridgame::board::{CellPool, Connection, Side};
use gridgame::prelude::*;

use super::evaluate::Survey;

pub const STEPS: [Pos; 6] = [
    Pos::new(1, 0),
    Pos::new(1, -1),
    Pos::new(0, -1),
    Pos::new(-1, 0),
    Pos::new(-1, 1),
    Pos::new(0, 1),
];

#[derive(Setup)]
pub struct Options {
    /// Cells along each edge.
    #[setup(default = 11, range = 1..=64)]
    pub size: i32,
}

#[derive(State, Clone)]
pub struct Hex {
    pub stones: Grid<Option<Side>>,
    pub turn: Side,
    pub paths: [Connection<6>; 2],
    free: CellPool,
    #[state(history)]
    pub last: Option<Pos>,
    survey: Scratch<Survey>,
}

/// The two edges that a side must join.
pub fn edges(size: Size, side: Side) -> [impl Iterator<Item = Pos> + Clone; 2] {
    match side {
        Side::First => [size.row(0), size.row(size.height - 1)],
        Side::Second => [size.column(0), size.column(size.width - 1)],
    }
}

impl Game for Hex {
    const NAME: &str = "hex";
    type Setup = Options;
    type Input = Pos;
    type Phase = Pos;
    type Event = Pos;

    fn new(options: &Options, _: &mut Rng) -> Result<Self, Invalid> {
        let size = Size::checked(options.size, options.size)?;
        let path = |side| {
            let [start, goal] = edges(size, side);
            Connection::new(size, STEPS, start, goal)
        };
        Ok(Self {
            stones: Grid::new(size, None),
            turn: Side::First,
            paths: Side::BOTH.map(path),
            free: CellPool::full(size),
            last: None,
            survey: Scratch::default(),
        })
    }

    #[inline]
    fn begin(&self, &pos: &Pos) -> Result<Pos, Refusal> {
        require(self.stones.contains(pos), "that cell is off the board")?;
        require(self.stones[pos].is_none(), "that cell is taken")?;
        Ok(pos)
    }

    #[inline]
    fn tick(&mut self, pos: Pos, cx: &mut impl Context<Self>) -> Option<Pos> {
        self.stones[pos] = Some(self.turn);
        self.free.remove(pos);
        self.paths[self.turn].add(pos);
        (self.turn, self.last) = (!self.turn, Some(pos));
        cx.emit(pos);
        None
    }

    #[inline]
    fn status(&self) -> Status {
        let mover = !self.turn;
        if self.paths[mover].is_complete() { Status::Won(mover.seat()) } else { Status::Playing }
    }

    fn seats(&self) -> Seat {
        2
    }

    fn player(&self) -> Seat {
        self.turn.seat()
    }

    fn evaluate(&self, seat: Seat) -> i64 {
        Side::of(seat).lead(|side| self.survey.borrow_mut().prospects(&self.stones, side))
    }

    fn legal(&self, inputs: &mut Inputs<Pos>) {
        inputs.extend(self.stones.find(None));
    }

    #[inline]
    fn random_input(&self, rng: &mut Rng, _: &mut Inputs<Pos>) -> Option<Pos> {
        self.free.pick(rng)
    }
}
