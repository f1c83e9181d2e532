//! Which moves are legal.

use gridgame::board::{Side, Square, Squares};

use super::Position;
use super::Role::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use super::pieces::{FORWARD, HOME_ROW, WHITE};
use super::position::square;

impl Position {
    /// Where among the `wanted` squares the player's piece on `from` may go.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn targets(&self, from: Square, role: Role, wanted: Squares) -> Squares {
        let wanted = wanted & !self.board.side(self.turn);
        let attacks = role.attacks(self.turn, from, self.board.occupied());
        match role {
            King => self.king_targets(from, attacks & !self.board.side(self.turn)) & wanted,
            Pawn => {
                let reach = self.pawn_steps(from) | attacks & self.board.side(!self.turn);
                let passing = |&to: &Square| attacks.has(to) && self.may_take_en_passant(from, to);
                let en_passant =
                    self.en_passant.filter(passing).map_or(Squares::EMPTY, Square::only);
                (self.leaving_king_safe(from, reach) | en_passant) & wanted
            }
            _ => self.leaving_king_safe(from, attacks & wanted),
        }
    }

    /// Gives each of the player's pieces and its targets to `visit`, until that returns true.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn any_piece(&self, mut visit: impl FnMut(Square, Role, Squares) -> bool) -> bool {
        // Spelling out the roles lets the compiler write a loop for each.
        self.any_of(Pawn, &mut visit)
            || self.any_of(Knight, &mut visit)
            || self.any_of(Bishop, &mut visit)
            || self.any_of(Rook, &mut visit)
            || self.any_of(Queen, &mut visit)
            || self.any_of(King, &mut visit)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn any_of(&self, role: Role, visit: &mut impl FnMut(Square, Role, Squares) -> bool) -> bool {
        for from in self.board.of(self.turn, role).squares() {
            if visit(from, role, self.targets(from, role, Squares::FULL)) {
                return true;
            }
        }
        false
    }

    #[inline]
    fn pawn_steps(&self, from: Square) -> Squares {
        let step = |pawn| forward(self.turn, pawn) & !self.board.occupied();
        let one = step(from.only());
        one | step(one & Squares::row(HOME_ROW[self.turn] + 2 * FORWARD[self.turn]))
    }

    /// Keeps the targets that respect a pin, and that block or capture a piece that gives check.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn leaving_king_safe(&self, from: Square, mut targets: Squares) -> Squares {
        if self.pinned.has(from) {
            targets &= self.king(self.turn).line_through(from);
        }
        for checker in self.checks.squares() {
            targets &= self.king(self.turn).between(checker) | checker.only();
        }
        targets
    }

    #[inline]
    fn king_targets(&self, king: Square, steps: Squares) -> Squares {
        // A king that is hemmed in cannot castle either.
        if steps.is_empty() {
            return steps;
        }
        let danger = self.enemy_attacks(self.board.occupied() ^ king.only());
        let mut targets = steps & !danger;
        for rook in (self.castling & self.board.side(self.turn)).squares() {
            let to = square(if rook > king { 6 } else { 2 }, king.pos().y);
            let walk = king.only() | king.halfway_to(to).only() | to.only();
            if !walk.meets(danger) && !king.between(rook).meets(self.board.occupied()) {
                targets |= to.only();
            }
        }
        targets
    }

    /// Every square that the other side would attack if these were occupied.
    #[inline]
    fn enemy_attacks(&self, occupied: Squares) -> Squares {
        let enemy = !self.turn;
        let by = |role: Role, pieces: Squares| {
            let add = |all, from| all | role.attacks(enemy, from, occupied);
            pieces.squares().fold(Squares::EMPTY, add)
        };
        let of = |role| self.board.of(enemy, role);
        let ahead = forward(enemy, of(Pawn));
        (ahead.shifted((-1, 0)) | ahead.shifted((1, 0)))
            | by(Knight, of(Knight))
            | by(Bishop, of(Bishop) | of(Queen))
            | by(Rook, of(Rook) | of(Queen))
            | by(King, of(King))
    }
}

#[inline]
fn forward(side: Side, pawns: Squares) -> Squares {
    if side == WHITE { pawns.shifted((0, -1)) } else { pawns.shifted((0, 1)) }
}
