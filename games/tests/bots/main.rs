//! Sokoban, Battleship and tic-tac-toe, and how well the bots play the shipped games.

mod battleship;
mod sokoban;
mod sokoban_data;
mod sokoban_files;
mod strength;

use gridgame::prelude::*;
use gridgame_bots::Bot;

const BOTS: [&str; 4] = ["random", "greedy", "search", "mcts"];

fn bot<G: Game>(name: &str, seed: u64) -> Bot<G> {
    Bot::new(name.parse().unwrap(), seed)
}

/// Plays some inputs, with `;` between them.
fn play<G: Game>(game: &mut Controller<G>, inputs: &str) {
    for input in inputs.split(';').flat_map(|line| G::read_inputs(line.trim()).unwrap()) {
        game.play(&input).unwrap_or_else(|error| panic!("{}: {error}", input.to_text()));
    }
}

/// Why an input is refused.
fn refusal<G: Game>(game: &Controller<G>, input: &str) -> String {
    game.clone().play(&G::Input::from_text(input).unwrap()).unwrap_err().to_string()
}

/// Whether the slow tests are to do all their cases, not a sample.
fn is_full_run() -> bool {
    std::env::var_os("GRIDGAME_FULL").is_some()
}
