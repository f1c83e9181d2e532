//! How good a position looks, in hundredths of a pawn.

use gridgame::board::{Kind, Side, Square};
use gridgame::prelude::*;

use super::Position;
use super::Role::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use super::pieces::HOME_ROW;

const VALUE: [i32; 6] = [100, 320, 330, 500, 900, 0];

/// A pawn's bonus by the rows between it and its home row.
const ADVANCE: [i32; 8] = [0, 0, 4, 10, 20, 45, 90, 0];

/// A king's bonus by column while it still needs shelter.
const SHELTER: [i32; 8] = [15, 30, 20, 0, 0, 5, 35, 15];

/// With less than this in the enemy's pieces, a king comes out to play.
const ENDGAME: i32 = 1300;

pub fn worth(position: &Position, side: Side) -> i64 {
    let board = &position.board;
    let mut total =
        king_worth(position, side) + 30 * i32::from(board.of(side, Bishop).has_several());
    for role in [Pawn, Knight, Bishop, Rook, Queen] {
        for at in board.of(side, role).squares() {
            let room = (role.attacks(side, at, board.occupied()) & !board.side(side)).len() as i32;
            let advance = advance(at, side);
            total += VALUE[role.index()];
            total += match role {
                Pawn if advance < 3 => ADVANCE[advance as usize],
                Pawn => ADVANCE[advance as usize] + 8 * from_edge(at.pos().x) - 10,
                Knight | Bishop => 4 * centrality(at) + 3 * room + 15 * advance.min(1),
                Rook => 3 * room,
                Queen | King => room,
            };
        }
    }
    if side == position.turn {
        total += best_capture(position);
    }
    total.into()
}

fn king_worth(position: &Position, side: Side) -> i32 {
    let (board, king) = (&position.board, position.king(side));
    let force = |side| {
        let of = |role: Role| VALUE[role.index()] * board.of(side, role).len() as i32;
        of(Knight) + of(Bishop) + of(Rook) + of(Queen)
    };
    if force(!side) >= ENDGAME {
        let guards = King.attacks(side, king, board.occupied()) & board.of(side, Pawn);
        return SHELTER[king.pos().x as usize] + 8 * guards.len() as i32 - 25 * advance(king, side);
    }
    // The stronger side mates by walking up to a king that it has driven to the edge.
    let gap = king.pos() - position.king(!side).pos();
    match force(side) - force(!side) {
        400.. => -8 * (gap.x.abs() + gap.y.abs()),
        ..=-400 => 25 * centrality(king),
        _ => 8 * centrality(king),
    }
}

/// What the player could win at once. Without it, a search that stops in the middle of an exchange
/// would count the last capture as safe.
fn best_capture(position: &Position) -> i32 {
    let (board, side) = (&position.board, position.turn);
    let value = |at| board.at(at).map_or(0, |piece| VALUE[piece.kind.index()]);
    let gain = |victim: Square| {
        let attackers = position.attackers(side, victim, board.occupied()) & !position.pinned;
        if attackers.is_empty() {
            None
        } else if position.attackers(!side, victim, board.occupied()).is_empty() {
            Some(value(victim))
        } else {
            (attackers & !board.kind(King)).squares().map(|at| value(victim) - value(at)).max()
        }
    };
    // A player in check can seldom take anything but the piece that gives it.
    let victims = if position.checks.is_empty() { board.side(!side) } else { position.checks };
    victims.squares().filter_map(gain).fold(0, i32::max) * 7 / 8
}

fn advance(at: Square, side: Side) -> i32 {
    (at.pos().y - HOME_ROW[side]).abs()
}

fn from_edge(line: i32) -> i32 {
    line.min(7 - line)
}

/// From 0 in a corner to 6 in the middle.
fn centrality(at: Square) -> i32 {
    let Pos { x, y } = at.pos();
    from_edge(x) + from_edge(y)
}
