use gridgame::board::{Piece, Pieces, Side, Squares};
use gridgame::prelude::*;
use gridgame::{Checksum, Silent, conformance};
use gridgame_bots::perft;
use gridgame_games::checkers::{BLACK, Checkers, Move, Rank, WHITE, number};

use crate::{after, assert_draws_evenly, layer, legal, refusal, start};

/// Black to move, with pieces such as `b9 W14`.
pub fn position(pieces: &str) -> Controller<Checkers> {
    let mut board = Pieces::default();
    for (letter, place) in pieces.split(' ').map(|piece| piece.split_at(1)) {
        let square = Squares::DARK.squares().find(|&at| number(at).to_string() == place).unwrap();
        let side: Side = if letter.eq_ignore_ascii_case("b") { BLACK } else { WHITE };
        let kind = if matches!(letter, "B" | "W") { Rank::King } else { Rank::Man };
        board.put(square, Piece { side, kind });
    }
    Controller::from_model(Checkers::from_board(board, BLACK), Rng::new(0))
}

#[test]
fn conforms() {
    conformance::check::<Checkers>(&(), 3000).unwrap();
}

#[test]
fn perft_gives_the_published_counts() {
    let counts = [7, 49, 302, 1469, 7361, 36_768, 179_740, 845_931, 3_963_680, 18_391_564];
    for (depth, count) in (1..).zip(counts) {
        assert_eq!(perft(&start::<Checkers>(&[]), depth).unwrap(), count);
    }
}

#[test]
fn the_opening_is_numbered_as_in_books() {
    let game = start::<Checkers>(&[]);
    assert_eq!(legal(&game), ["9-13", "9-14", "10-14", "10-15", "11-15", "11-16", "12-16"]);
    assert_draws_evenly(&game);
    let board = ".b.b.b.b/b.b.b.b./.b.b...b/....b.../......../w.w.w.w./.w.w.w.w/w.w.w.w.";
    assert_eq!(layer(&after(game, "11-15"), 0), board);
}

#[test]
fn a_capture_is_forced_and_goes_on_one_tick_a_hop() {
    let mut game = position("b9 b4 w14 w23 w29");
    assert_eq!(legal(&game), ["9x18x27"]);
    assert!(refusal(&game, "4-8").starts_with("you must capture"));
    assert_eq!(refusal(&game, "9x18"), "the jump must go on while it can");
    assert_eq!(refusal(&game, "9x27"), "that piece cannot jump there");
    let input = Move::from_text("9X18X27").unwrap();
    game.submit(&input).unwrap();
    for left in [2, 1] {
        assert!(game.phase().is_some());
        game.tick(&mut Silent).unwrap();
        assert_eq!(game.model().board.side(WHITE).len(), left);
    }
    assert_eq!((game.phase(), game.model().last), (None, Some(input)));
}

#[test]
fn any_capture_may_be_chosen_but_men_take_only_forward() {
    let game = position("b10 w14 w15 w24 w6");
    assert_eq!(legal(&game), ["10x17", "10x19x28"]);
    assert_draws_evenly(&game);
}

#[test]
fn crowning_ends_a_jump() {
    let game = position("b22 w26 w27");
    assert_eq!(legal(&game), ["22x31"]);
    assert!(layer(&after(game, "22x31"), 0).ends_with("/....B..."));
    assert_eq!(legal(&position("B22 w26 w27")), ["22x31x24"]);
}

#[test]
fn a_king_may_jump_round_to_its_own_square() {
    let game = position("B10 w14 w15 w22 w23");
    assert_eq!(legal(&game), ["10x17x26x19x10", "10x19x26x17x10"]);
    assert_eq!(after(game, "10x17x26x19x10").status(), Status::Won(0));
}

#[test]
fn the_longest_jump_takes_nine() {
    let game = position("B4 w8 w7 w6 w14 w15 w16 w22 w23 w24");
    let longest = legal(&game).into_iter().max_by_key(|text| text.matches('x').count()).unwrap();
    assert_eq!(after(game, &longest).status(), Status::Won(0));
}

#[test]
fn a_blocked_player_loses() {
    assert_eq!(position("b28 w32").status(), Status::Won(1));
}

#[test]
fn eighty_quiet_turns_draw() {
    let shuffle = "1-5 32-28 5-1 28-32 ".repeat(19) + "1-5 32-28 5-1";
    let game = after(position("B1 W32 w29"), &shuffle);
    assert_eq!(after(game.clone(), "28-32").status(), Status::Draw);
    assert_eq!(after(game, "29-25 1-5").status(), Status::Playing);
}

#[test]
fn transpositions_share_a_position_key() {
    let key = |moves| Checksum::of_position(&after(start::<Checkers>(&[]), moves));
    assert_eq!(key("9-13 24-20 10-14"), key("10-14 24-20 9-13"));
}

#[test]
fn malformed_moves_are_errors() {
    for text in ["", "9", "0-5", "9-33", "9x18-22", "9x", "a-b", "1x1x1x1x1x1x1x1x1x1x1"] {
        assert!(Move::from_text(text).is_err(), "{text}");
    }
}
