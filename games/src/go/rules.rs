//! No suicide, positional superko, and area scoring after two passes in a row.

use std::cmp::Ordering;

use gridgame::board::{CellPool, Groups, Positions, Side};
use gridgame::prelude::*;

use super::{Komi, Move};

pub const BLACK: Side = Side::First;
pub const WHITE: Side = Side::Second;

#[derive(Setup)]
pub struct Options {
    /// Lines each way.
    #[setup(default = 19, range = 1..=19)]
    pub size: i32,
    /// Points added to White's area.
    #[setup(default = "7.5")]
    pub komi: Komi,
    /// Black's stones at the start, as in "3,3 15,15". White then moves first.
    pub handicap: Vec<Pos>,
}

#[derive(State, Clone, Copy)]
pub enum Phase {
    Place(Pos),
    Capture(Pos),
    Pass,
}

#[derive(Debug)]
pub enum Event {
    Placed(Pos),
    Captured(Pos, Side),
    Passed(Side),
}

#[derive(State, Clone)]
pub struct Go {
    pub board: Groups,
    pub turn: Side,
    pub passes: u8,
    pub komi: Komi,
    free: CellPool,
    #[state(history)]
    seen: Positions,
    #[state(history)]
    pub last: Option<Pos>,
    /// How many stones each side has captured, which area scoring does not count.
    #[state(history)]
    pub prisoners: [u32; 2],
}

impl Go {
    /// Each side's stones and the empty points that only they reach. Every stone counts as alive.
    pub fn areas(&self) -> [i64; 2] {
        let mut areas = [0, 0];
        self.board.visit_areas(|_, side| areas[side] += 1);
        areas
    }

    /// Black's lead after komi, in half points.
    pub fn margin(&self) -> i64 {
        2 * self.score() - i64::from(self.komi.halves)
    }

    /// Whether the player may put a stone on an empty point.
    #[inline]
    pub(super) fn allows(&self, pos: Pos) -> Result<(), &'static str> {
        match self.board.key_after(pos, self.turn) {
            None => Err("the stone's group would have no liberty"),
            Some(key) if self.seen.count(key) > 0 => Err("that would repeat an earlier position"),
            Some(_) => Ok(()),
        }
    }
}

impl Game for Go {
    const NAME: &str = "go";
    type Setup = Options;
    type Input = Move;
    type Phase = Phase;
    type Event = Event;

    fn new(options: &Options, _: &mut Rng) -> Result<Self, Invalid> {
        require((1..=19).contains(&options.size), "size: a board has 1 to 19 lines")?;
        let size = Size::new(options.size, options.size);
        let (mut board, mut free) = (Groups::new(size), CellPool::full(size));
        for &pos in &options.handicap {
            match free.get(pos) {
                None => Err(Invalid::new(format!("handicap: {pos} is off the {size} board")))?,
                Some(false) => Err(Invalid::new(format!("handicap: {pos} is given twice")))?,
                Some(true) => free.remove(pos),
            }
            board.place(pos, BLACK);
        }
        require(!free.is_empty(), "handicap: the stones fill the board and have no liberty")?;
        let mut seen = Positions::default();
        seen.push(board.key());
        let (turn, komi) = (if options.handicap.is_empty() { BLACK } else { WHITE }, options.komi);
        Ok(Self { board, turn, passes: 0, komi, free, seen, last: None, prisoners: [0, 0] })
    }

    #[inline]
    fn begin(&self, &input: &Move) -> Result<Phase, Refusal> {
        let Move::Stone(pos) = input else { return Ok(Phase::Pass) };
        require(self.free.contains(pos), "that point is off the board")?;
        require(self.free[pos], "that point is taken")?;
        self.allows(pos)?;
        Ok(Phase::Place(pos))
    }

    #[inline]
    fn tick(&mut self, phase: Phase, cx: &mut impl Context<Self>) -> Option<Phase> {
        match phase {
            Phase::Place(pos) => {
                (self.passes, self.last) = (0, Some(pos));
                self.free.remove(pos);
                cx.emit(Event::Placed(pos));
                if self.board.place(pos, self.turn) {
                    return Some(Phase::Capture(pos));
                }
            }
            Phase::Capture(pos) => self.board.capture_around(pos, |taken| {
                self.free.insert(taken);
                self.prisoners[self.turn] += 1;
                cx.emit(Event::Captured(taken, !self.turn));
            }),
            Phase::Pass => {
                (self.passes, self.last) = (self.passes + 1, None);
                cx.emit(Event::Passed(self.turn));
            }
        }
        self.seen.push(self.board.key());
        self.turn = !self.turn;
        None
    }

    #[inline]
    fn status(&self) -> Status {
        if self.passes < 2 {
            return Status::Playing;
        }
        match self.margin().cmp(&0) {
            Ordering::Greater => Status::Won(BLACK.seat()),
            Ordering::Less => Status::Won(WHITE.seat()),
            Ordering::Equal => Status::Draw,
        }
    }

    fn seats(&self) -> Seat {
        2
    }

    fn player(&self) -> Seat {
        self.turn.seat()
    }

    /// Black's area less White's, before komi.
    fn score(&self) -> i64 {
        let areas = self.areas();
        BLACK.lead(|side| areas[side])
    }

    fn evaluate(&self, seat: Seat) -> i64 {
        let worth = super::evaluate::worth(self);
        Side::of(seat).lead(|side| worth[side])
    }

    fn legal(&self, inputs: &mut Inputs<Move>) {
        let points = self.free.find(true).filter(|&pos| self.allows(pos).is_ok());
        inputs.extend(points.map(Move::Stone).chain([Move::Pass]));
    }

    /// Drawing again after an illegal point keeps every legal move equally likely.
    #[inline]
    fn random_input(&self, rng: &mut Rng, _: &mut Inputs<Move>) -> Option<Move> {
        loop {
            match self.free.pick_or_none(rng) {
                None => return Some(Move::Pass),
                Some(pos) if self.allows(pos).is_ok() => return Some(Move::Stone(pos)),
                Some(_) => {}
            }
        }
    }
}
