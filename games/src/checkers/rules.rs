//! Captures are forced, a jump goes on while it can, and a man that is crowned stops there.

use gridgame::board::{Kind, Leaps, Piece, Pieces, Side, Square, Squares};
use gridgame::prelude::*;

use super::Move;

/// Black starts at the top, and moves first.
pub const BLACK: Side = Side::First;
pub const WHITE: Side = Side::Second;

/// The row on which each side's men are crowned.
pub const FAR_ROW: [i32; 2] = [7, 0];

pub const QUIET_TURNS_TO_DRAW: u32 = 80;

/// The steps and jumps of a black man, a white man and a king.
static STEPS: [Leaps; 3] =
    [Leaps::new(&[(-1, 1), (1, 1)]), Leaps::new(&[(-1, -1), (1, -1)]), Leaps::symmetric(&[(1, 1)])];
static JUMPS: [Leaps; 3] =
    [Leaps::new(&[(-2, 2), (2, 2)]), Leaps::new(&[(-2, -2), (2, -2)]), Leaps::symmetric(&[(2, 2)])];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    Man,
    King,
}

impl Kind for Rank {
    #[inline]
    fn index(self) -> usize {
        self as usize
    }

    fn letter(self, side: Side) -> char {
        [['b', 'B'], ['w', 'W']][side][self.index()]
    }
}

#[derive(Debug)]
pub enum Event {
    Moved { from: Square, to: Square },
    Captured(Square, Piece<Rank>),
    Crowned(Square),
}

#[derive(State, Clone)]
pub struct Checkers {
    pub board: Pieces<Rank, 2>,
    pub turn: Side,
    /// The player's pieces that can capture, of which one must.
    pub jumpers: Squares,
    /// Turns since the last capture or move of a man.
    #[state(history)]
    pub quiet_turns: u32,
    #[state(history)]
    pub last: Option<Move>,
}

impl Checkers {
    /// A game that starts from any position.
    pub fn from_board(board: Pieces<Rank, 2>, turn: Side) -> Self {
        let mut game = Self { board, turn, jumpers: Squares::EMPTY, quiet_turns: 0, last: None };
        game.jumpers = game.able_to_jump(turn);
        game
    }

    /// The pieces of `side` that are among those that `able` finds for a direction open to them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn able_to(&self, side: Side, able: impl Fn(Pos) -> Squares) -> Squares {
        // Spelling out the steps makes each shift a constant.
        let down = able(Pos::new(-1, 1)) | able(Pos::new(1, 1));
        let up = able(Pos::new(-1, -1)) | able(Pos::new(1, -1));
        let (forward, backward) = if side == BLACK { (down, up) } else { (up, down) };
        (forward | backward & self.board.kind(Rank::King)) & self.board.side(side)
    }

    #[inline]
    pub(super) fn able_to_step(&self, side: Side) -> Squares {
        self.able_to(side, |step| (!self.board.occupied()).shifted(-step))
    }

    #[inline]
    fn able_to_jump(&self, side: Side) -> Squares {
        let (empty, enemies) = (!self.board.occupied(), self.board.side(!side));
        self.able_to(side, |step| (empty.shifted(-step) & enemies).shifted(-step))
    }

    /// Which of `STEPS` and `JUMPS` apply to the player's piece on a square.
    #[inline]
    fn gait(&self, piece: Square) -> usize {
        if self.board.kind(Rank::King).has(piece) { 2 } else { self.turn.seat().into() }
    }

    #[inline]
    fn steps(&self, from: Square) -> Squares {
        STEPS[self.gait(from)].from(from) & !self.board.occupied()
    }

    /// Where the piece from `start`, having come to `at` by taking `taken`, can jump next.
    #[inline]
    fn landings(&self, start: Square, at: Square, taken: Squares) -> Squares {
        let free = !self.board.occupied() | start.only();
        let prey = self.board.side(!self.turn) & !taken;
        (JUMPS[self.gait(start)].from(at) & free).filter(|to| prey.has(at.halfway_to(to)))
    }

    fn list_jumps(&self, so_far: Move, at: Square, taken: Squares, inputs: &mut Inputs<Move>) {
        let landings = self.landings(so_far.start(), at, taken);
        if landings.is_empty() {
            inputs.push(so_far);
        }
        for to in landings.squares() {
            self.list_jumps(so_far.then(to), to, taken | at.halfway_to(to).only(), inputs);
        }
    }

    #[inline]
    fn check_jumps(&self, input: Move) -> Result<(), Refusal> {
        let (start, mut at, mut taken) = (input.start(), input.start(), Squares::EMPTY);
        for to in input.squares().skip(1) {
            require(self.landings(start, at, taken).has(to), "that piece cannot jump there")?;
            taken |= at.halfway_to(to).only();
            at = to;
        }
        require(self.landings(start, at, taken).is_empty(), "the jump must go on while it can")
    }
}

impl Game for Checkers {
    const NAME: &str = "checkers";
    type Setup = ();
    type Input = Move;
    /// The hops that are still to be made.
    type Phase = Move;
    type Event = Event;

    fn new((): &(), _: &mut Rng) -> Result<Self, Invalid> {
        let mut board = Pieces::default();
        for square in Squares::DARK.squares().filter(|square| !(3..5).contains(&square.pos().y)) {
            let side = if square.pos().y < 3 { BLACK } else { WHITE };
            board.put(square, Piece { side, kind: Rank::Man });
        }
        Ok(Self::from_board(board, BLACK))
    }

    #[inline]
    fn begin(&self, &input: &Move) -> Result<Move, Refusal> {
        require(self.board.side(self.turn).has(input.start()), "you have no piece there")?;
        let rest = input.rest().ok_or("the piece must move")?;
        if input.captures {
            self.check_jumps(input)?;
        } else {
            require(self.jumpers.is_empty(), "you must capture, and a jump is written with x")?;
            let one_step = self.steps(input.start()).has(rest.start()) && rest.rest().is_none();
            require(one_step, "that piece cannot go there")?;
        }
        Ok(input)
    }

    #[inline]
    fn tick(&mut self, hops: Move, cx: &mut impl Context<Self>) -> Option<Move> {
        let rest = hops.rest()?;
        let (from, to) = (hops.start(), rest.start());
        let mut piece = self.board.take(from)?;
        cx.emit(Event::Moved { from, to });
        if hops.captures {
            let over = from.halfway_to(to);
            cx.emit(Event::Captured(over, self.board.take(over)?));
        }
        let quiet = !hops.captures && piece.kind == Rank::King;
        self.quiet_turns = if quiet { self.quiet_turns + 1 } else { 0 };
        if piece.kind == Rank::Man && to.pos().y == FAR_ROW[piece.side] {
            piece.kind = Rank::King;
            cx.emit(Event::Crowned(to));
        }
        self.board.put(to, piece);
        // The first hop, whose phase is still the whole move, uses up the duty to capture.
        if !hops.captures || !self.jumpers.is_empty() {
            (self.last, self.jumpers) = (Some(hops), Squares::EMPTY);
        }
        if rest.rest().is_some() {
            return Some(rest);
        }
        self.turn = !self.turn;
        self.jumpers = self.able_to_jump(self.turn);
        None
    }

    #[inline]
    fn status(&self) -> Status {
        if (self.jumpers | self.able_to_step(self.turn)).is_empty() {
            Status::Won((!self.turn).seat())
        } else if self.quiet_turns >= QUIET_TURNS_TO_DRAW {
            Status::Draw
        } else {
            Status::Playing
        }
    }

    fn seats(&self) -> Seat {
        2
    }

    fn player(&self) -> Seat {
        self.turn.seat()
    }

    fn evaluate(&self, seat: Seat) -> i64 {
        Side::of(seat).lead(|side| super::evaluate::worth(self, side))
    }

    #[inline]
    fn legal(&self, inputs: &mut Inputs<Move>) {
        for from in self.jumpers.squares() {
            self.list_jumps(Move::starting(from, true), from, Squares::EMPTY, inputs);
        }
        if self.jumpers.is_empty() {
            for from in self.able_to_step(self.turn).squares() {
                let step = |to| Move::starting(from, false).then(to);
                inputs.extend(self.steps(from).squares().map(step));
            }
        }
    }
}
