//! Chess, checkers, Go and Hex.

mod checkers;
mod chess;
mod chess_data;
mod go;
mod hex;
mod views;

use gridgame::prelude::*;
use gridgame::state::layers;

fn try_start<G: Game>(settings: &[(&str, &str)]) -> Result<Controller<G>, Invalid> {
    let mut setup = G::Setup::default();
    settings.iter().try_for_each(|(key, value)| setup.set(key, value))?;
    Controller::new(&setup, 0)
}

fn start<G: Game>(settings: &[(&str, &str)]) -> Controller<G> {
    try_start(settings).unwrap_or_else(|error| panic!("{settings:?}: {error}"))
}

/// Why these settings make no game.
fn setup_error<G: Game>(settings: &[(&str, &str)]) -> String {
    try_start::<G>(settings).err().unwrap_or_else(|| panic!("{settings:?} passed")).to_string()
}

/// The game after some inputs, with spaces between them.
fn after<G: Game>(mut game: Controller<G>, inputs: &str) -> Controller<G> {
    for text in inputs.split_whitespace() {
        let input = G::Input::from_text(text).unwrap();
        game.play(&input).unwrap_or_else(|error| panic!("{text}: {error}"));
    }
    game
}

/// Why an input is refused.
fn refusal<G: Game>(game: &Controller<G>, input: &str) -> String {
    game.clone().play(&G::Input::from_text(input).unwrap()).unwrap_err().to_string()
}

fn legal<G: Game>(game: &Controller<G>) -> Vec<String> {
    let mut buffer = Inputs::default();
    let count = game.count_legal(&mut buffer);
    let listed = game.legal(&mut buffer).unwrap();
    assert_eq!(count, Some(listed.len()));
    listed.iter().map(Text::to_text).collect()
}

/// The `nth` layer as the debugger labels it, with `/` between rows.
fn layer<G: Game>(game: &Controller<G>, nth: usize) -> String {
    layers(game.model())[nth].rows().iter().map(|row| row.concat()).collect::<Vec<_>>().join("/")
}

/// Checks that `random_input` gives every legal input, and no other, about equally often.
fn assert_draws_evenly<G: Game>(game: &Controller<G>) {
    const EACH: usize = 400;
    let (inputs, mut rng, mut buffer) = (legal(game), Rng::new(5), Inputs::default());
    let mut counts = vec![0_usize; inputs.len()];
    for _ in 0..EACH * inputs.len() {
        let drawn = game.random_input(&mut rng, &mut buffer).unwrap().to_text();
        counts[inputs.iter().position(|input| *input == drawn).expect("a legal input")] += 1;
    }
    assert!(counts.iter().all(|count| count.abs_diff(EACH) < EACH / 4), "{inputs:?}: {counts:?}");
}

fn read_data(name: &str) -> String {
    let path = format!("{}/{name}", env!("GRIDGAME_DATA"));
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// The rows of a table, without its header.
fn rows<const N: usize>(table: &str) -> impl Iterator<Item = [&str; N]> {
    table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap())
}
