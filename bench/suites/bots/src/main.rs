//! Monte Carlo tree search against OpenSpiel's.

use gridgame::prelude::*;
use gridgame_bots::{Bot, BotSpec, Strategy, perft};
use gridgame_games::{checkers::Checkers, go, go::Go, hex, hex::Hex};
use harness::{Costs, Options, Row, Unit, open_spiel};

/// The same as in `open_spiel_peer.py`.
const SIMULATIONS: u32 = 10_000;

fn main() {
    harness::run(&[
        ("mcts", |options| row([search_hex(11, options), search_go(9, options)])),
        ("mcts-others", |options| {
            let checkers = search::<Checkers>(&(), "checkers".into(), options);
            row([search_hex(5, options), search_hex(19, options), search_go(13, options), checkers])
        }),
    ]);
}

fn row(inputs: impl Into<Vec<(String, Costs)>>) -> Row {
    Row { peer_name: "OpenSpiel 2.0.2", unit: Unit::Rate("simulations/s"), inputs: inputs.into() }
}

fn search_hex(size: i32, options: &Options) -> (String, Costs) {
    search::<Hex>(&hex::Options { size }, format!("hex(board_size={size})"), options)
}

fn search_go(size: i32, options: &Options) -> (String, Costs) {
    let setup = go::Options { size, ..Default::default() };
    search::<Go>(&setup, format!("go(board_size={size})"), options)
}

/// A new bot's first move. Each simulation, on both sides, ends in one uniformly random game.
fn search<G: Game>(setup: &G::Setup, name: String, options: &Options) -> (String, Costs) {
    let ask = |task| open_spiel(&[task, &name, &options.seed.to_string()]);
    let start = Controller::<G>::new(setup, options.seed).expect("a valid setup");
    for (depth, count) in (1..).zip(ask("tree")["counts"].as_array().expect("a list")) {
        assert_eq!(perft(&start, depth).ok(), count.as_u64(), "{name} at depth {depth}");
    }
    let ours = || {
        let spec = BotSpec { strategy: Strategy::Mcts, budget: Some(SIMULATIONS) };
        Bot::new(spec, options.seed).choose(start.model()).expect("a legal move");
        SIMULATIONS.into()
    };
    let peer = || ask("mcts")["seconds_per_simulation"].as_f64().expect("a number");
    let costs = harness::race_timed(2, || harness::time(ours), peer);
    (name, costs)
}
