//! Chess, checkers, Go and Hex: random games against OpenSpiel, and perft against cozy-chess.

use gridgame::prelude::*;
use gridgame_bots::perft;
use gridgame_games::{checkers::Checkers, chess, chess::Chess, go, go::Go, hex, hex::Hex};
use harness::{Costs, Options, Row, Unit, open_spiel};

const OPEN_SPIEL: &str = "OpenSpiel 2.0.2";
const MOVES: Unit = Unit::Rate("moves/s");

fn main() {
    harness::run(&[
        ("play-chess", |options| {
            let costs = play::<Chess>(&Default::default(), "chess", u64::MAX, options);
            Row::new(OPEN_SPIEL, MOVES, costs)
        }),
        ("play-checkers", |options| {
            Row::new(OPEN_SPIEL, MOVES, play::<Checkers>(&(), "checkers", u64::MAX, options))
        }),
        ("play-go", play_go),
        ("play-hex", |options| {
            let costs = play::<Hex>(&hex::Options { size: 11 }, "hex", u64::MAX, options);
            Row::new(OPEN_SPIEL, MOVES, costs)
        }),
        ("perft", perft_chess),
    ]);
}

fn play_go(options: &Options) -> Row {
    let on_board = |size: i32| {
        // OpenSpiel stops a game at twice as many moves as there are points.
        let (setup, longest) = (go::Options { size, ..Default::default() }, 2 * size * size);
        let costs = play::<Go>(&setup, &format!("go(board_size={size})"), longest as u64, options);
        (format!("{size}x{size}"), costs)
    };
    Row { peer_name: OPEN_SPIEL, unit: MOVES, inputs: [9, 19].map(on_board).into() }
}

/// Whole games of uniformly random moves. The peer's time is that of the faster of its two drivers.
fn play<G: Game>(setup: &G::Setup, name: &str, longest: u64, options: &Options) -> Costs {
    let ask = |task| open_spiel(&[task, name, &options.seed.to_string()]);
    let start = Controller::<G>::new(setup, options.seed).expect("a valid setup");
    for (depth, count) in (1..).zip(ask("tree")["counts"].as_array().expect("a list")) {
        assert_eq!(perft(&start, depth).ok(), count.as_u64(), "{name} at depth {depth}");
    }

    let (mut game, mut rng, mut buffer) = (start.clone(), Rng::new(options.seed), Inputs::default());
    let (mut games, mut all_moves, mut peer_length) = (0, 0, 0.0);
    let ours = || {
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
    let mut ours = ours;
    let best_of_three = || (0..3).map(|_| harness::time(&mut ours)).fold(f64::MAX, f64::min);
    let costs = harness::race_timed(2, best_of_three, peer);

    // Lengths differ a little: the peer counts each hop in checkers, and has simple ko in Go.
    let length = all_moves as f64 / f64::from(games);
    eprintln!("{name} {length} {peer_length} {costs:?}");
    assert!((length / peer_length - 1.0).abs() < 0.2, "{name}: {length} moves a game, not {peer_length}");
    costs
}

fn perft_chess(_: &Options) -> Row {
    const DEPTH: u8 = 5;
    let setup = chess::Options { draws: false, ..Default::default() };
    let game = Controller::<Chess>::new(&setup, 0).expect("a valid setup");
    let ours = || perft(std::hint::black_box(&game), DEPTH).expect("chess lists its moves");
    let peer = || cozy_perft(&std::hint::black_box(cozy_chess::Board::default()), DEPTH);
    assert_eq!(ours(), peer());
    Row::new("cozy-chess 0.3", Unit::Rate("nodes/s"), harness::race(15, ours, peer))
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
