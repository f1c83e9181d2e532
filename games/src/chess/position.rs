//! A position, and what a move does to it.

use gridgame::board::{Piece, Pieces, Side, Square, Squares};
use gridgame::prelude::*;

use super::Role::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use super::pieces::{BLACK, HOME_ROW, Move};

#[derive(Debug)]
pub enum Event {
    Moved { from: Square, to: Square },
    Captured(Square, Piece<Role>),
    Promoted(Square),
}

#[derive(State, Clone)]
pub struct Position {
    pub board: Pieces<Role, 6>,
    pub turn: Side,
    /// The rooks that may still castle.
    pub castling: Squares,
    /// The square that a pawn has just skipped, if it can be captured there.
    pub en_passant: Option<Square>,
    /// The pieces that give check.
    pub checks: Squares,
    /// The pieces that stand alone between the player's king and an enemy that aims at it.
    pub pinned: Squares,
    /// Turns since the last capture or pawn move.
    #[state(history)]
    pub quiet_turns: u32,
    #[state(history)]
    pub move_number: u32,
}

impl Position {
    #[inline]
    pub fn king(&self, side: Side) -> Square {
        self.board.of(side, King).squares().next().expect("each side has a king")
    }

    /// The pieces of `side` that would attack `target` if these squares were occupied.
    #[inline]
    pub fn attackers(&self, side: Side, target: Square, occupied: Squares) -> Squares {
        // A piece attacks the target if the same piece, standing there, would attack it.
        let like = |role: Role| role.attacks(!side, target, occupied);
        let kind = |role| self.board.kind(role);
        let leapers =
            like(Pawn) & kind(Pawn) | like(Knight) & kind(Knight) | like(King) & kind(King);
        let diagonal = like(Bishop) & (kind(Bishop) | kind(Queen));
        let straight = like(Rook) & (kind(Rook) | kind(Queen));
        (leapers | diagonal | straight) & self.board.side(side)
    }

    /// Makes a legal move.
    #[inline]
    pub fn play(&mut self, Move { from, to, promotion }: Move, mut emit: impl FnMut(Event)) {
        let Piece { side, kind } = self.board.take(from).expect("a legal move has a piece");
        let (start, end) = (from.pos(), to.pos());
        let en_passant = self.en_passant.take() == Some(to) && kind == Pawn;
        let victim = if en_passant { square(end.x, start.y) } else { to };
        self.quiet_turns = if kind == Pawn { 0 } else { self.quiet_turns + 1 };
        if let Some(piece) = self.board.take(victim) {
            self.quiet_turns = 0;
            emit(Event::Captured(victim, piece));
        }
        self.board.put(to, Piece { side, kind: promotion.unwrap_or(kind) });
        emit(Event::Moved { from, to });
        if promotion.is_some() {
            emit(Event::Promoted(to));
        }

        self.castling &= !(from.only() | to.only());
        if kind == King {
            self.castling &= !Squares::row(HOME_ROW[side]);
            if start.x.abs_diff(end.x) == 2 {
                let corner = square(if end.x > start.x { 7 } else { 0 }, end.y);
                self.board.take(corner);
                self.board.put(from.halfway_to(to), Piece { side, kind: Rook });
                emit(Event::Moved { from: corner, to: from.halfway_to(to) });
            }
        }

        self.move_number += u32::from(side == BLACK);
        self.turn = !side;
        self.find_threats();
        if kind == Pawn && start.y.abs_diff(end.y) == 2 {
            self.offer_en_passant(from.halfway_to(to));
        }
    }

    /// Works out `checks` and `pinned`.
    #[inline]
    pub(super) fn find_threats(&mut self) {
        let (board, king) = (&self.board, self.king(self.turn));
        let (enemies, occupied) = (board.side(!self.turn), board.occupied());
        let leaping = |role: Role| role.attacks(self.turn, king, occupied) & board.kind(role);
        let sliding = |lines, role| lines & (board.kind(role) | board.kind(Queen));
        self.checks = (leaping(Pawn) | leaping(Knight)) & enemies;
        self.pinned = Squares::EMPTY;
        let aiming = sliding(king.diagonals(), Bishop) | sliding(king.straights(), Rook);
        for slider in (aiming & enemies).squares() {
            let shields = king.between(slider) & occupied;
            if shields.is_empty() {
                self.checks |= slider.only();
            } else if !shields.has_several() {
                self.pinned |= shields & !enemies;
            }
        }
    }

    /// A capture that cannot be made is forgotten, so that it does not tell two positions apart.
    #[inline]
    pub(super) fn offer_en_passant(&mut self, skipped: Square) {
        let beside = Pawn.attacks(!self.turn, skipped, Squares::EMPTY);
        let mut pawns = (beside & self.board.of(self.turn, Pawn)).squares();
        self.en_passant =
            pawns.any(|from| self.may_take_en_passant(from, skipped)).then_some(skipped);
    }

    /// Two pawns leave their squares at once, which `pinned` does not foresee.
    pub(super) fn may_take_en_passant(&self, from: Square, to: Square) -> bool {
        let victim = square(to.pos().x, from.pos().y).only();
        let occupied = self.board.occupied() ^ from.only() ^ to.only() ^ victim;
        !self.attackers(!self.turn, self.king(self.turn), occupied).meets(!victim)
    }

    /// Equal for positions that count as a repetition.
    #[inline]
    pub fn key(&self) -> u64 {
        // No two of the three use the same bit.
        let skipped = self.en_passant.map_or(Squares::EMPTY, Square::only);
        self.board.key((self.castling | skipped).bits() | u64::from(self.turn.seat()) << 1)
    }

    /// Whether there are only kings with at most one knight, or with bishops all on one colour.
    #[inline]
    pub fn is_bare(&self) -> bool {
        let others = self.board.occupied() & !self.board.kind(King);
        let one_colour = !others.meets(Squares::DARK) || !others.meets(!Squares::DARK);
        others == self.board.kind(Knight) && !others.has_several()
            || others == self.board.kind(Bishop) && one_colour
    }
}

#[inline]
pub(super) fn square(x: i32, y: i32) -> Square {
    Square::at(Pos::new(x, y)).expect("a square of the board")
}
