use gridgame::prelude::*;
use gridgame::{Checksum, conformance};
use gridgame_bots::perft;
use gridgame_games::chess::{Chess, Draw, Move, Options, Position};

use crate::{after, assert_draws_evenly, layer, legal, refusal, setup_error, start};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const PROMOTIONS: &str = "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1";

fn from(fen: &str) -> Controller<Chess> {
    start(&[("fen", fen)])
}

#[test]
fn conforms() {
    conformance::check::<Chess>(&Options::default(), 1500).unwrap();
    for fen in [KIWIPETE, PROMOTIONS] {
        let fen = Position::from_text(fen).unwrap();
        conformance::check::<Chess>(&Options { fen, draws: true }, 600).unwrap();
    }
}

#[test]
fn perft_gives_the_published_counts() {
    assert_eq!(perft(&start::<Chess>(&[]), 4).unwrap(), 197_281);
    let pins = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -";
    for (fen, depth, count) in [(KIWIPETE, 3, 97_862), (PROMOTIONS, 4, 182_838), (pins, 5, 674_624)]
    {
        let game = start::<Chess>(&[("fen", fen), ("draws", "off")]);
        assert_eq!(perft(&game, depth).unwrap(), count, "{fen}");
    }
}

#[test]
fn random_moves_are_even() {
    for fen in
        [KIWIPETE, PROMOTIONS, "4k3/8/8/3pP3/8/8/r7/4K2R w K d6", "4k3/8/8/8/8/2n5/4r3/4K2R w K -"]
    {
        assert_draws_evenly(&from(fen));
    }
}

#[test]
fn mate_wins_and_case_does_not_matter() {
    let game = after(start::<Chess>(&[]), "F2F3 e7e5 g2g4 D8h4");
    assert_eq!(game.status(), Status::Won(1));
    assert_eq!(
        layer(&game, 0),
        "rnb.kbnr/pppp.ppp/......../....p.../......Pq/.....P../PPPPP..P/RNBQKBNR"
    );
}

#[test]
fn castling_moves_the_rook_and_ends_the_right() {
    let game = after(from("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"), "e1g1 e8c8");
    assert_eq!(game.model().position.to_text(), "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2");
    let through_check = legal(&from("4kr2/8/8/8/8/8/8/R3K2R w KQ -"));
    assert!(through_check.contains(&"e1c1".into()) && !through_check.contains(&"e1g1".into()));
}

#[test]
fn en_passant_lasts_one_turn() {
    let game = after(start::<Chess>(&[]), "e2e4 a7a6 e4e5 d7d5");
    assert!(layer(&after(game.clone(), "e5d6"), 0).contains("/p..P..../......../"));
    assert_eq!(refusal(&after(game, "a2a3 a6a5"), "e5d6"), "that piece cannot go there");
}

#[test]
fn promotion_needs_a_piece() {
    let game = from("7k/P6p/8/8/8/8/8/K7 w - -");
    assert_eq!(refusal(&game, "a7a8"), "add q, r, b or n to promote");
    assert_eq!(refusal(&game, "a7a8k"), "add q, r, b or n to promote");
    assert!(refusal(&game, "a1a2q").starts_with("only a pawn"));
    assert!(layer(&after(game, "a7a8N"), 0).starts_with("N......k/"));
}

#[test]
fn each_draw_comes_at_once_unless_draws_are_off() {
    let cases = [
        (
            "4k1n1/8/8/8/8/8/8/4K1N1 w - -",
            "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1",
            "f6g8",
            Draw::Repetition,
        ),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 98 70", "a1a2", "e8e7", Draw::FiftyMoves),
        ("4k3/8/8/8/8/8/3r4/4K1N1 w - -", "", "e1d2", Draw::BareMaterial),
        ("4kb2/8/8/8/8/8/3r4/2B1K3 w - -", "", "e1d2", Draw::BareMaterial),
    ];
    for (fen, moves, last, draw) in cases {
        let game = after(after(from(fen), moves), last);
        assert_eq!((game.status(), game.model().drawn_by()), (Status::Draw, Some(draw)));
        let game = after(after(start::<Chess>(&[("fen", fen), ("draws", "off")]), moves), last);
        assert_eq!(game.status(), Status::Playing);
    }
    let stalemate = start::<Chess>(&[("fen", "7k/5Q2/8/8/8/8/8/K7 b - -"), ("draws", "off")]);
    assert_eq!(
        (stalemate.status(), stalemate.model().drawn_by()),
        (Status::Draw, Some(Draw::Stalemate))
    );
}

#[test]
fn near_draws_go_on() {
    for board in ["4k3/8/8/8/8/8/8/1N2K1N1", "2b1k3/8/8/8/8/8/8/2B1K3", "4k1n1/8/8/8/8/8/8/2B1K3"] {
        assert_eq!(from(&format!("{board} w - -")).status(), Status::Playing, "{board}");
    }
    assert_eq!(after(from("7k/8/6K1/8/8/8/8/R7 w - - 99 80"), "a1a8").status(), Status::Won(0));
}

#[test]
fn repetition_minds_rights_that_could_be_used() {
    let twice = |there_and_back: &str| format!("{there_and_back} {there_and_back}");
    let castling = after(from("4k3/8/8/8/8/8/8/4K2R w K -"), &twice("h1h2 e8e7 h2h1 e7e8"));
    assert_eq!(castling.status(), Status::Playing);
    let shuffle = format!("e2e4 {}", twice("e8e7 e1d1 e7e8 d1e1"));
    assert_eq!(after(from("4k3/8/8/8/3p4/8/4P3/4K3 w - -"), &shuffle).status(), Status::Playing);
    assert_eq!(after(from("4k3/8/8/8/p7/8/4P3/4K3 w - -"), &shuffle).status(), Status::Draw);
}

#[test]
fn transpositions_share_a_position_key() {
    let key = |moves| Checksum::of_position(&after(start::<Chess>(&[]), moves));
    assert_eq!(key("e2e4 e7e5 g1f3"), key("g1f3 e7e5 e2e4"));
    assert_ne!(key("e2e4 e7e5"), key("e2e3 e7e5 e3e4"));
}

#[test]
fn fen_reads_back_through_random_games() {
    let (mut game, mut rng, mut buffer) = (from(KIWIPETE), Rng::new(1), Inputs::default());
    while let Some(input) = game.random_input(&mut rng, &mut buffer) {
        game.play(&input).unwrap();
        let position = &game.model().position;
        let read = Position::from_text(&position.to_text()).unwrap();
        assert_eq!(Checksum::of(&read), Checksum::of(position));
    }
}

#[test]
fn bad_fens_name_their_fault() {
    let cases = [
        ("", "expected a board"),
        ("4k3/8/8/8/8/8/4K3 w - -", "8 ranks"),
        ("4k3/9/8/8/8/8/8/4K3 w - -", "rank 7: expected 8 squares"),
        ("4k3/8/8/8/8/8/8/4K2é w - -", "rank 1: expected letters"),
        ("8/8/8/8/8/8/8/4K3 w - -", "one king"),
        ("4k2P/8/8/8/8/8/8/4K3 w - -", "a pawn is on"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", "more than 8 pawns"),
        ("4k3/8/8/8/8/8/8/4K3 x - -", "w or b"),
        ("4k3/8/8/8/8/8/8/4K3 w K -", "castling K needs K on e1 and R on h1"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6", "no pawn has just skipped e6"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "en passant: expected a square"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 2", "six fields"),
        ("4k3/4R3/8/8/8/8/8/4K3 w - -", "not to move is in check"),
        ("8/8/8/8/8/8/4k3/4K3 w - -", "not to move is in check"),
    ];
    for (fen, fault) in cases {
        let error = setup_error::<Chess>(&[("fen", fen)]);
        assert!(error.contains(fault), "{fen}: {error}");
    }
    for text in ["", "e2", "e2e9", "e2e4qq", "e2e4x", "é2e4", "e2eé"] {
        assert!(Move::from_text(text).is_err(), "{text}");
    }
}

#[test]
fn damaged_fens_are_refused_or_playable() {
    let (mut rng, mut buffer, mut playable) = (Rng::new(2), Inputs::default(), 0);
    for _ in 0..3000 {
        let mut fen = *b"r3k2r/1P3p2/2n5/3pP3/6b1/8/5p2/R2K3R w kq d6 0 1";
        for _ in 0..2 {
            fen[rng.range(0..fen.len())] = *rng.pick(b"pnbrqkPNBRQK1368/ w-de").unwrap();
        }
        let Ok(mut game) = crate::try_start::<Chess>(&[("fen", str::from_utf8(&fen).unwrap())])
        else {
            continue;
        };
        playable += 1;
        while let Some(input) = game.random_input(&mut rng, &mut buffer) {
            game.play(&input).unwrap();
        }
    }
    assert!(playable > 20, "{playable}");
}

#[test]
fn evaluation_is_fair_and_sees_a_hanging_piece() {
    assert_eq!(start::<Chess>(&[]).model().evaluate(0), 0);
    let white = |turn| from(&format!("4k3/8/8/3q4/4P3/8/8/4K3 {turn} - -")).model().evaluate(0);
    assert!(white("w") > white("b") + 600);
}
