//! A game of chess: its turns and how it ends.

use gridgame::board::{Positions, Square};
use gridgame::prelude::*;

use super::pieces::END_ROWS;
use super::{Event, Move, Position, Role};

#[derive(Setup)]
pub struct Options {
    /// The position to start from.
    #[setup(default = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")]
    pub fen: Position,
    /// Off drops the draws by repetition, fifty moves and bare material.
    #[setup(default = true)]
    pub draws: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    Stalemate,
    Repetition,
    FiftyMoves,
    BareMaterial,
}

#[derive(State, Clone)]
pub struct Chess {
    pub position: Position,
    draws: bool,
    /// The positions since the last capture or pawn move; no earlier one can come again.
    #[state(history)]
    seen: Positions,
    #[state(history)]
    times_seen: u32,
    #[state(history)]
    pub last: Option<Move>,
}

impl Chess {
    /// Why the game is drawn, if it is.
    #[inline]
    pub fn drawn_by(&self) -> Option<Draw> {
        if self.can_move() {
            self.draw_by_rule()
        } else {
            self.position.checks.is_empty().then_some(Draw::Stalemate)
        }
    }

    #[inline]
    fn can_move(&self) -> bool {
        self.position.any_piece(|_, _, targets| !targets.is_empty())
    }

    #[inline]
    fn draw_by_rule(&self) -> Option<Draw> {
        match self.draws {
            true if self.times_seen >= 3 => Some(Draw::Repetition),
            true if self.position.quiet_turns >= 100 => Some(Draw::FiftyMoves),
            true if self.position.is_bare() => Some(Draw::BareMaterial),
            _ => None,
        }
    }

    #[inline]
    fn remember_position(&mut self) {
        if self.draws {
            if self.position.quiet_turns == 0 {
                self.seen.clear();
            }
            let key = self.position.key();
            self.times_seen = self.seen.count(key) + 1;
            self.seen.push(key);
        }
    }
}

impl Game for Chess {
    const NAME: &str = "chess";
    type Setup = Options;
    type Input = Move;
    type Phase = Move;
    type Event = Event;

    fn new(options: &Options, _: &mut Rng) -> Result<Self, Invalid> {
        let (position, draws) = (options.fen.clone(), options.draws);
        let mut game =
            Self { position, draws, seen: Positions::default(), times_seen: 0, last: None };
        game.remember_position();
        Ok(game)
    }

    #[inline]
    fn begin(&self, &input: &Move) -> Result<Move, Refusal> {
        let (Move { from, to, promotion }, position) = (input, &self.position);
        let piece = position.board.at(from).filter(|piece| piece.side == position.turn);
        let role = piece.ok_or("you have no piece there")?.kind;
        if position.targets(from, role, to.only()).is_empty() {
            let in_check = !position.checks.is_empty();
            Err(if in_check { "you must get out of check" } else { "that piece cannot go there" })?;
        }
        match (role == Role::Pawn && END_ROWS.has(to), promotion) {
            (true, None | Some(Role::Pawn | Role::King)) => Err("add q, r, b or n to promote")?,
            (false, Some(_)) => Err("only a pawn that reaches the last rank is promoted")?,
            _ => Ok(input),
        }
    }

    #[inline]
    fn tick(&mut self, input: Move, cx: &mut impl Context<Self>) -> Option<Move> {
        self.position.play(input, |event| cx.emit(event));
        self.last = Some(input);
        self.remember_position();
        None
    }

    #[inline]
    fn status(&self) -> Status {
        match self.can_move() {
            true if self.draw_by_rule().is_none() => Status::Playing,
            false if !self.position.checks.is_empty() => Status::Won((!self.position.turn).seat()),
            _ => Status::Draw,
        }
    }

    fn seats(&self) -> Seat {
        2
    }

    fn player(&self) -> Seat {
        self.position.turn.seat()
    }

    fn evaluate(&self, seat: Seat) -> i64 {
        gridgame::board::Side::of(seat).lead(|side| super::evaluate::worth(&self.position, side))
    }

    #[inline]
    fn legal(&self, inputs: &mut Inputs<Move>) {
        self.position.any_piece(|from, role, targets| {
            let moves = |to: Square, promotion| Move { from, to, promotion };
            if role == Role::Pawn && targets.meets(END_ROWS) {
                let promotions = |to| Role::PROMOTIONS.map(|role| moves(to, Some(role)));
                inputs.extend(targets.squares().flat_map(promotions));
            } else {
                inputs.extend(targets.squares().map(|to| moves(to, None)));
            }
            false
        });
    }
}
