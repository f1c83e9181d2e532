//! Positions as text, in Forsyth-Edwards Notation. The two counters may be left out.

use gridgame::board::{Kind, Piece, Pieces, Side, Square, Squares};
use gridgame::prelude::*;

use super::pieces::{END_ROWS, FORWARD, HOME_ROW};
use super::position::square;
use super::{BLACK, Position, Role, WHITE};

/// Each right to castle: its letter, whose it is and the rook's column.
const RIGHTS: [(char, Side, i32); 4] =
    [('K', WHITE, 7), ('Q', WHITE, 0), ('k', BLACK, 7), ('q', BLACK, 0)];

impl Text for Position {
    fn to_text(&self) -> String {
        let mut board = self.board.to_ascii().replace('\n', "/");
        for gap in (1..=8).rev() {
            board = board.replace(&".".repeat(gap), &gap.to_string());
        }
        let held = |&(_, side, x): &(char, Side, i32)| self.castling.has(square(x, HOME_ROW[side]));
        let rights: String = RIGHTS.into_iter().filter(held).map(|(letter, ..)| letter).collect();
        let rights = if rights.is_empty() { "-" } else { &rights };
        let skipped = self.en_passant.map_or("-".into(), |square| square.to_text());
        let turn = ["w", "b"][self.turn];
        format!("{board} {turn} {rights} {skipped} {} {}", self.quiet_turns, self.move_number)
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        let fields: Vec<&str> = text.split_whitespace().take(7).collect();
        let [board, turn, rights, skipped, ref counters @ ..] = fields[..] else {
            return Err(Invalid::expected(
                "a board, then a side, castling and en passant, as in w KQkq -",
                text,
            ));
        };
        require(counters.len() <= 2, "a FEN has at most six fields")?;
        let counter = |nth: usize, name, default| match counters.get(nth) {
            Some(text) => u16::from_text(text).map(u32::from).map_err(|error| error.within(name)),
            None => Ok(default),
        };
        let board = read_board(board)?;
        let mut position = Self {
            turn: match turn {
                "w" | "W" => WHITE,
                "b" | "B" => BLACK,
                _ => Err(Invalid::expected("w or b for the side to move", turn))?,
            },
            castling: read_rights(&board, rights)?,
            board,
            en_passant: None,
            checks: Squares::EMPTY,
            pinned: Squares::EMPTY,
            quiet_turns: counter(0, "the halfmove clock", 0)?,
            move_number: counter(1, "the move number", 1)?,
        };
        let (turn, occupied) = (position.turn, position.board.occupied());
        let regicides = position.attackers(turn, position.king(!turn), occupied);
        require(regicides.is_empty(), "the side that is not to move is in check")?;
        position.find_threats();
        if skipped != "-" {
            position.offer_en_passant(read_skipped(&position, skipped)?);
        }
        Ok(position)
    }
}

fn read_board(text: &str) -> Result<Pieces<Role, 6>, Invalid> {
    if text.split('/').count() != 8 {
        return Err(Invalid::expected("8 ranks with / between them", text));
    }
    let mut board = Pieces::default();
    for (y, rank) in (0..).zip(text.split('/')) {
        let mut cells = Vec::new();
        let fault = |expected| Invalid::expected(expected, rank).within(format!("rank {}", 8 - y));
        for letter in rank.chars().take(9) {
            let side = if letter.is_ascii_uppercase() { WHITE } else { BLACK };
            match (Role::from_letter(letter), letter.to_digit(10)) {
                (Some(kind), _) => cells.push(Some(Piece { side, kind })),
                (_, Some(gap @ 1..)) => cells.extend((0..gap).map(|_| None)),
                _ => return Err(fault("letters from pnbrqk and digits from 1 to 8")),
            }
        }
        if cells.len() != 8 {
            return Err(fault("8 squares"));
        }
        Squares::SIZE.row(y).zip(cells).for_each(|(pos, cell)| board.set(pos, cell));
    }
    for side in Side::BOTH {
        require(board.of(side, Role::King).len() == 1, "each side must have one king")?;
        require(board.of(side, Role::Pawn).len() <= 8, "a side has more than 8 pawns")?;
        require(board.side(side).len() <= 16, "a side has more than 16 pieces")?;
    }
    require(!board.kind(Role::Pawn).meets(END_ROWS), "a pawn is on the first or last rank")?;
    Ok(board)
}

fn read_rights(board: &Pieces<Role, 6>, text: &str) -> Result<Squares, Invalid> {
    let mut rooks = Squares::EMPTY;
    for letter in text.chars().filter(|_| text != "-") {
        let right = RIGHTS.into_iter().find(|right| right.0 == letter);
        let (_, side, x) =
            right.ok_or_else(|| Invalid::expected("KQkq or - for castling", text))?;
        let (king, rook) = (square(4, HOME_ROW[side]), square(x, HOME_ROW[side]));
        if !board.of(side, Role::King).has(king) || !board.of(side, Role::Rook).has(rook) {
            let (k, r) = (Role::King.letter(side), Role::Rook.letter(side));
            return Err(Invalid::new(format!(
                "castling {letter} needs {k} on {king} and {r} on {rook}"
            )));
        }
        rooks |= rook.only();
    }
    Ok(rooks)
}

fn read_skipped(position: &Position, text: &str) -> Result<Square, Invalid> {
    let skipped = Square::from_text(text).map_err(|error| error.within("en passant"))?;
    let mover = !position.turn;
    let steps_from_home =
        |steps: i32| square(skipped.pos().x, HOME_ROW[mover] + steps * FORWARD[mover]);
    let [start, middle, end] = [1, 2, 3].map(steps_from_home);
    let clear = !position.board.occupied().meets(start.only() | middle.only());
    if skipped != middle || !clear || !position.board.of(mover, Role::Pawn).has(end) {
        return Err(Invalid::new(format!("en passant: no pawn has just skipped {skipped}")));
    }
    Ok(skipped)
}
