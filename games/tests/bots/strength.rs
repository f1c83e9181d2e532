//! How well the bots play with their default budgets.

use gridgame::conformance;
use gridgame::prelude::*;
use gridgame_bots::{BotSpec, perft};
use gridgame_games::tictactoe::TicTacToe;
use gridgame_games::{battleship::Battleship, go, go::Go, hex::Hex, twenty48::Twenty48};

use crate::{BOTS, bot, is_full_run, play, refusal};

/// The end of a game between bots, one for each seat.
fn played<G: Game>(setup: &G::Setup, names: [&str; 2], seed: u64) -> Controller<G> {
    let mut game = Controller::<G>::new(setup, seed).unwrap();
    let mut bots = names.map(|name| bot(name, seed));
    while game.status() == Status::Playing {
        game.play(&bots[usize::from(game.model().player())].choose(game.model()).unwrap()).unwrap();
    }
    game
}

/// How many games a bot wins against random play, taking each seat in turn.
fn wins<G: Game>(setup: &G::Setup, name: &str, games: u64) -> u64 {
    let seats = Controller::<G>::new(setup, 0).unwrap().model().seats();
    let won = (0..games).filter(|&seed| {
        let seat = (seed % u64::from(seats)) as Seat;
        let names = [0, 1].map(|place| if place == seat { name } else { "random" });
        played::<G>(setup, names, seed).status() == Status::Won(seat)
    });
    won.count() as u64
}

fn assert_wins<G: Game>(setup: &G::Setup, name: &str, of_100: u64) {
    let games = if is_full_run() { 100 } else { 4 };
    let wins = wins::<G>(setup, name, games);
    println!("{name} wins {wins} of {games} games of {}", G::NAME);
    assert!(wins >= games * of_100 / 100);
}

#[test]
fn tic_tac_toe_has_its_known_number_of_games() {
    let mut game = Controller::<TicTacToe>::new(&(), 0).unwrap();
    let counts = [5, 6, 7, 8, 9].map(|depth| perft(&game, depth).unwrap());
    assert_eq!(counts, [15_120, 54_720, 148_176, 200_448, 127_872]);
    conformance::check::<TicTacToe>(&(), 200).unwrap();
    play(&mut game, "1,1");
    assert_eq!(refusal(&game, "1,1"), "that cell is taken");
    assert_eq!(refusal(&game, "3,0"), "that cell is off the board");
}

#[test]
fn search_never_loses_tic_tac_toe_whatever_the_replies() {
    fn assert_safe(game: &Controller<TicTacToe>, seat: Seat, seed: u64) {
        assert_ne!(game.status(), Status::Won(1 - seat), "{}", game.model().marks.to_ascii());
        let mut cells = game.legal(&mut Inputs::default()).unwrap().to_vec();
        if game.model().player() == seat && !cells.is_empty() {
            cells = vec![bot("search", seed).choose(game.model()).unwrap()];
        }
        for cell in cells {
            let mut next = game.clone();
            next.play(&cell).unwrap();
            assert_safe(&next, seat, seed);
        }
    }
    let start = Controller::new(&(), 0).unwrap();
    (0..20).for_each(|seed| assert_safe(&start, (seed % 2) as Seat, seed));
}

#[test]
fn the_default_opponent_holds_search_to_a_draw() {
    let start = Controller::<TicTacToe>::new(&(), 0).unwrap();
    let name = BotSpec::best_for(start.model()).to_string();
    for (seed, names) in (0..10).zip([[&name, "search"], ["search", &name]].into_iter().cycle()) {
        assert_eq!(played::<TicTacToe>(&(), names, seed).status(), Status::Draw);
    }
}

#[test]
fn a_bot_repeats_from_its_seed() {
    for name in BOTS {
        let name = format!("{name}:30");
        let end = |seed| played::<Hex>(&Default::default(), [&name; 2], seed).checksum();
        assert!(end(1) == end(1) && end(1) != end(2), "{name}");
    }
}

#[test]
fn a_bot_that_guesses_at_ships_beats_one_that_does_not() {
    assert_eq!(wins::<Battleship>(&(), "greedy:3000", 6), 6);
}

#[test]
#[ignore = "slow"]
fn search_reaches_2048() {
    assert_wins::<Twenty48>(&Default::default(), "search", 90);
}

#[test]
#[ignore = "slow"]
fn mcts_beats_random_at_hex() {
    assert_wins::<Hex>(&Default::default(), "mcts", 98);
}

#[test]
#[ignore = "slow"]
fn mcts_beats_random_at_go() {
    assert_wins::<Go>(&go::Options { size: 9, ..Default::default() }, "mcts", 98);
}
