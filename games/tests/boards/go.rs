use std::collections::BTreeSet;

use gridgame::board::Side;
use gridgame::prelude::*;
use gridgame::{Checksum, conformance};
use gridgame_games::go::{Go, Komi, Move, Options};

use crate::{after, assert_draws_evenly, layer, read_data, refusal, rows, setup_error, start};

fn small(size: &str, moves: &str) -> Controller<Go> {
    after(start(&[("size", size)]), moves)
}

#[test]
fn conforms() {
    for size in [1, 2, 3, 9, 19] {
        conformance::check::<Go>(&Options { size, ..Options::default() }, 500).unwrap();
    }
}

type Board = Grid<Option<Side>>;

/// The cells like `start` that are joined to it, and the other cells beside those.
fn region(board: &Board, start: Pos) -> (BTreeSet<Pos>, BTreeSet<Pos>) {
    let (mut inside, mut rim, mut pending) = (BTreeSet::new(), BTreeSet::new(), vec![start]);
    while let Some(pos) = pending.pop() {
        if board[pos] != board[start] {
            rim.insert(pos);
        } else if inside.insert(pos) {
            pending.extend(board.size().neighbors(pos));
        }
    }
    (inside, rim)
}

fn liberties(board: &Board, stone: Pos) -> u32 {
    region(board, stone).1.into_iter().filter(|&pos| board[pos].is_none()).count() as u32
}

/// The rules by plain flood fills, with whole boards for superko.
fn reference_play(past: &[Board], pos: Pos, side: Side) -> Option<Board> {
    let mut board = past.last().filter(|board| board[pos].is_none())?.clone();
    board[pos] = Some(side);
    for next in board.size().neighbors(pos) {
        if board[next] == Some(!side) && liberties(&board, next) == 0 {
            region(&board, next).0.into_iter().for_each(|taken| board[taken] = None);
        }
    }
    (liberties(&board, pos) > 0 && !past.contains(&board)).then_some(board)
}

fn reference_score(board: &Board) -> i64 {
    let owns = |side, pos| {
        let rim = region(board, pos).1;
        let enclosed = !rim.is_empty() && rim.iter().all(|&stone| board[stone] == Some(side));
        board[pos].map_or(enclosed, |stone| stone == side)
    };
    Side::First.lead(|side| board.size().cells().filter(|&pos| owns(side, pos)).count() as i64)
}

#[test]
fn random_games_match_a_plain_reference() {
    let (mut rng, mut buffer) = (Rng::new(3), Inputs::default());
    for (size, games) in [("2", 200), ("3", 100), ("4", 40), ("7", 4)] {
        for _ in 0..games {
            let mut game = small(size, "");
            let size = game.model().board.size();
            let mut past = vec![Board::new(size, None)];
            while let Some(input) = game.random_input(&mut rng, &mut buffer) {
                let side = game.model().turn;
                let allowed =
                    size.cells().filter(|&pos| reference_play(&past, pos, side).is_some());
                let allowed: Vec<_> = allowed.map(Move::Stone).chain([Move::Pass]).collect();
                assert_eq!(game.legal(&mut buffer).unwrap(), allowed);
                game.play(&input).unwrap();
                if let Move::Stone(pos) = input {
                    past.push(reference_play(&past, pos, side).unwrap());
                }
                let (ours, board) = (&game.model().board, past.last().unwrap());
                for (pos, &stone) in board.iter() {
                    let expected = stone.map_or(0, |_| liberties(board, pos));
                    assert_eq!((ours.at(pos), ours.liberties(pos)), (stone, expected));
                }
                assert_eq!(game.model().score(), reference_score(board));
            }
        }
    }
}

#[test]
fn ko_and_suicide_are_refused_and_never_drawn() {
    let ko = small("4", "1,0 2,0 0,1 3,1 1,2 2,2 pass 1,1 2,1");
    assert_eq!(layer(&ko, 0), ".XO./X.XO/.XO./....");
    assert_eq!(refusal(&ko, "1,1"), "that would repeat an earlier position");
    assert_eq!(refusal(&ko, "0,0"), "the stone's group would have no liberty");
    assert_eq!(refusal(&ko, "1,0"), "that point is taken");
    assert_eq!(refusal(&ko, "4,-1"), "that point is off the board");
    let error = Move::from_text("D4").unwrap_err().to_string();
    assert_eq!(error, r#"expected a point such as 3,4, or pass, found "D4""#);
    assert_draws_evenly(&ko);
    assert_eq!(after(ko, "3,3 0,3 1,1").model().prisoners, [1, 1]);
}

#[test]
fn groups_and_liberties_are_layers() {
    let game = small("3", "1,0 2,2 1,1");
    assert_eq!([1, 2].map(|nth| layer(&game, nth)), [".1./.1./..8", ".5./.5./..2"]);
    assert_eq!(layer(&after(game, "1,2"), 2), ".4./.4./.22");
}

#[test]
fn komi_decides_after_two_passes() {
    let cases = [
        ("8.5", Status::Won(0)),
        ("9", Status::Draw),
        ("9.5", Status::Won(1)),
        ("-3", Status::Won(0)),
    ];
    for (komi, status) in cases {
        let game =
            after(start::<Go>(&[("size", "3"), ("komi", komi)]), "pass 0,0 1,0 PASS 0,1 pass pass");
        assert_eq!((game.status(), game.model().score()), (status, 9));
    }
    for text in ["7.5", "-0.5", "0", "-3"] {
        assert_eq!(Komi::from_text(text).unwrap().to_text(), text);
    }
}

#[test]
fn white_starts_a_handicap_game() {
    let game = start::<Go>(&[("handicap", "3,3 15,15")]);
    assert_eq!((game.model().player(), layer(&game, 0).matches('X').count()), (1, 2));
}

#[test]
fn bad_setups_name_their_fault() {
    let error = |key, value| setup_error::<Go>(&[("size", "2"), (key, value)]);
    assert!(error("size", "20").contains("1 to 19") && error("size", "0").contains("1 to 19"));
    assert_eq!(error("handicap", "2,0"), "handicap: 2,0 is off the 2x2 board");
    assert_eq!(error("handicap", "1,0 1,0"), "handicap: 1,0 is given twice");
    assert!(error("handicap", "0,0 0,1 1,0 1,1").contains("no liberty"));
    for komi in ["6.25", "nan", "inf", "1e9", ""] {
        assert!(error("komi", komi).contains("half points"), "{komi}");
    }
}

#[test]
fn transpositions_share_a_position_key() {
    let key = |moves| Checksum::of_position(&small("9", moves));
    assert_eq!(key("0,0 5,5 2,0 5,6 1,0"), key("1,0 5,6 0,0 5,5 2,0"));
    assert_ne!(key("0,0 5,5"), key("5,5 0,0"));
}

#[test]
#[ignore = "needs the third-party data"]
fn played_games_end_as_recorded() {
    let table = read_data("go/games.tsv");
    assert_eq!(rows::<7>(&table).count(), 30);
    for [name, size, handicap, first, moves, board, score] in rows(&table) {
        let game = start::<Go>(&[("size", size), ("handicap", handicap.trim_matches('-'))]);
        assert_eq!(["black", "white"][game.model().turn], first, "{name}");
        let game = after(game, moves);
        assert_eq!(layer(&game, 0), board, "{name}");
        assert_eq!(game.model().score().to_string(), score, "{name}");
        assert_eq!(game.status() != Status::Playing, moves.ends_with("pass pass"), "{name}");
    }
}
