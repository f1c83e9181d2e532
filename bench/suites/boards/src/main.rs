//! Chess, checkers, Go and Hex: random games against OpenSpiel, and perft against cozy-chess.

use std::hint::black_box;

use gridgame::prelude::*;
use gridgame_bots::perft;
use gridgame_games::{checkers::Checkers, chess, chess::Chess, go, go::Go, hex, hex::Hex};
use harness::{Costs, Options, Row, Unit, open_spiel};

const OPEN_SPIEL: &str = "OpenSpiel 2.0.2";
const MOVES: Unit = Unit::Rate("moves/s");
const COZY_CHESS: &str = "cozy-chess 0.3";
const NODES: Unit = Unit::Rate("nodes/s");

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const POSITIONS: [(&str, &str, u8); 3] = [
    ("middle game", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4),
    ("endgame", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6),
    ("promotions", "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1", 5),
];

fn main() {
    harness::run(&[
        ("play-chess", |options| {
            let costs = play::<Chess>(&Default::default(), "chess", u64::MAX, options);
            Row::new(OPEN_SPIEL, MOVES, costs)
        }),
        ("play-checkers", |options| {
            Row::new(OPEN_SPIEL, MOVES, play::<Checkers>(&(), "checkers", u64::MAX, options))
        }),
        ("play-go", |options| each([9, 19].map(|size| play_go(size, options)))),
        ("play-hex", |options| Row::new(OPEN_SPIEL, MOVES, play_hex(11, options).1)),
        ("play-sizes", |options| {
            let go = [5, 13].map(|size| play_go(size, options));
            each(go.into_iter().chain([5, 19].map(|size| play_hex(size, options))))
        }),
        ("perft", |_| Row::new(COZY_CHESS, NODES, perft_chess(START, 5))),
        ("perft-positions", |_| {
            let inputs = POSITIONS.map(|(name, fen, depth)| (name.into(), perft_chess(fen, depth)));
            Row { peer_name: COZY_CHESS, unit: NODES, inputs: inputs.into() }
        }),
    ]);
}

fn each(inputs: impl IntoIterator<Item = (String, Costs)>) -> Row {
    Row { peer_name: OPEN_SPIEL, unit: MOVES, inputs: inputs.into_iter().collect() }
}

fn play_go(size: i32, options: &Options) -> (String, Costs) {
    // OpenSpiel stops a game at twice as many moves as there are points.
    let (setup, longest) = (go::Options { size, ..Default::default() }, 2 * size * size);
    let costs = play::<Go>(&setup, &format!("go(board_size={size})"), longest as u64, options);
    (format!("go {size}"), costs)
}

fn play_hex(size: i32, options: &Options) -> (String, Costs) {
    let name = format!("hex(board_size={size})");
    (format!("hex {size}"), play::<Hex>(&hex::Options { size }, &name, u64::MAX, options))
}

/// Whole games of uniformly random moves. The peer's time is that of the faster of its two drivers.
fn play<G: Game>(setup: &G::Setup, name: &str, longest: u64, options: &Options) -> Costs {
    let ask = |task| open_spiel(&[task, name, &options.seed.to_string()]);
    let start = Controller::<G>::new(setup, options.seed).expect("a valid setup");
    for (depth, count) in (1..).zip(ask("tree")["counts"].as_array().expect("a list")) {
        assert_eq!(perft(&start, depth).ok(), count.as_u64(), "{name} at depth {depth}");
    }

    let (mut game, mut rng, mut buffer) =
        (start.clone(), Rng::new(options.seed), Inputs::default());
    let (mut games, mut all_moves, mut peer_length) = (0, 0, 0.0);
    let mut ours = || {
        let mut moves = 0;
        while moves < 1_000_000 {
            game.copy_from(&start);
            for _ in 0..longest {
                let Some(input) = game.random_input(&mut rng, &mut buffer) else { break };
                game.play(&input).expect("a legal move");
                moves += 1;
            }
            games += 1;
        }
        all_moves += moves;
        moves
    };
    let peer = || {
        let (bots, rollouts) = (ask("play"), ask("rollouts"));
        let number = |value: Option<f64>| value.expect("a number");
        peer_length = number(bots["moves_per_game"].as_f64());
        let by_rollouts = number(rollouts["seconds_per_game"].as_f64()) / peer_length;
        by_rollouts.min(number(bots["seconds_per_move"].as_f64()))
    };
    let best_of_three = || (0..3).map(|_| harness::time(&mut ours)).fold(f64::MAX, f64::min);
    let costs = harness::race_timed(2, best_of_three, peer);

    // Lengths differ a little: the peer counts each hop in checkers, draws it sooner, and has simple
    // ko in Go.
    let length = all_moves as f64 / f64::from(games);
    assert!(
        (length / peer_length - 1.0).abs() < 0.2,
        "{name}: {length} moves a game, not {peer_length}"
    );
    costs
}

fn perft_chess(fen: &str, depth: u8) -> Costs {
    let setup = chess::Options { draws: false, fen: Text::from_text(fen).expect("a valid FEN") };
    let game = Controller::<Chess>::new(&setup, 0).expect("a valid setup");
    let board: cozy_chess::Board = fen.parse().expect("a valid FEN");
    let ours = || perft(black_box(&game), depth).expect("chess lists its moves");
    let peer = || cozy_perft(black_box(&board), depth);
    assert_eq!(ours(), peer());
    harness::race(15, ours, peer)
}

fn cozy_perft(board: &cozy_chess::Board, depth: u8) -> u64 {
    let mut nodes = 0_u64;
    board.generate_moves(|moves| {
        if depth == 1 {
            nodes = nodes.wrapping_add(moves.len() as u64);
        } else {
            for one in moves {
                let mut child = board.clone();
                child.play_unchecked(one);
                nodes = nodes.wrapping_add(cozy_perft(&child, depth - 1));
            }
        }
        false
    });
    nodes
}
