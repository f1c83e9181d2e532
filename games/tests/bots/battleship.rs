//! Battleship's rules, and that nothing gives its secrets away.

use gridgame::prelude::*;
use gridgame::{Checksum, Log, conformance};
use gridgame_bots::hint;
use gridgame_games::battleship::{Battleship, Cell, Order};

use crate::{BOTS, bot, play, refusal};

const WEST: &str =
    "place 0,0 right; place 0,1 right; place 0,2 right; place 0,3 right; place 0,4 right";
/// Two fleets that agree only in their last ship, and in what the shots below find.
const EASTS: [&str; 2] = [
    "place 11,0 right; place 11,1 right; place 11,2 right; place 11,3 right; place 19,9 right",
    "place 11,0 down; place 13,2 down; place 15,2 down; place 17,2 down; place 19,9 right",
];
/// West hits, misses and sinks a ship.
const SHOTS: &str = "11,0; 9,9; 15,8; 0,0; 19,9; 8,9; 20,9; 7,9";

fn after(inputs: &str, seed: u64) -> Controller<Battleship> {
    let mut game = Controller::new(&(), seed).unwrap();
    play(&mut game, inputs);
    game
}

fn twins() -> [String; 2] {
    EASTS.map(|east| format!("{WEST}; {east}; {SHOTS}"))
}

/// All that a seat is told in a game: each input, event and view.
fn told(inputs: &str, seed: u64, seat: Option<Seat>) -> Vec<String> {
    let mut game = Controller::<Battleship>::new(&(), seed).unwrap();
    let mut told = Vec::new();
    for order in inputs.split("; ").map(|text| Order::from_text(text).unwrap()) {
        told.extend(game.model().input_seen_by(&order, seat).map(|order| order.to_text()));
        game.submit(&order).unwrap();
        while game.phase().is_some() {
            let mut log = Log::default();
            game.tick(&mut log).unwrap();
            let events = log.events.into_iter().filter_map(|e| game.model().event_seen_by(e, seat));
            told.extend(events.map(|event| format!("{event:?}")));
            told.push(Checksum::of(&game.model().seen_by(seat)).to_string());
        }
    }
    told
}

#[test]
fn it_conforms() {
    conformance::check::<Battleship>(&(), 600).unwrap();
}

#[test]
fn ships_and_shots_go_only_where_they_may() {
    let game = after("place 2,2 right", 0);
    for order in ["place 3,0 down", "place 7,0 right", "place 0,7 down", "place 11,0 right"] {
        assert!(refusal(&game, order).contains("open water"), "{order}");
    }
    assert!(refusal(&game, "place 5,5 left").contains("right or down"));
    assert!(refusal(&game, "12,0").contains("place your ships"));

    let game = after(&twins()[0], 0);
    for shot in ["0,0", "10,0", "21,0", "11,-1"] {
        assert!(refusal(&game, shot).contains("columns 11 to 20"), "{shot}");
    }
    for shot in ["11,0", "15,8", "20,9"] {
        assert!(refusal(&game, shot).contains("already"), "{shot}");
    }
    assert!(refusal(&game, "scatter").contains("all placed"));
}

#[test]
fn the_seventeenth_hit_wins_and_shows_both_fleets() {
    let mut game = after(&format!("{WEST}; {}", EASTS[0]), 0);
    let targets: Vec<_> = game.model().ocean.find(Cell::Ship).filter(|pos| pos.x > 10).collect();
    assert_eq!(targets.len(), 17);
    let misses = Size::new(4, 4).cells().map(|pos| pos + (6, 6));
    targets.iter().zip(misses).for_each(|(hit, miss)| play(&mut game, &format!("{hit}; {miss}")));
    assert_eq!(game.model().seen_by(Some(1)).ocean.find(Cell::Ship).count(), 1);
    play(&mut game, &targets[16].to_string());
    assert_eq!(game.status(), Status::Won(0));
    assert_eq!(game.model().seen_by(Some(1)).ocean.find(Cell::Ship).count(), 17);
}

#[test]
fn games_that_differ_only_in_secrets_tell_a_player_the_same() {
    let [one, other] = twins();
    for seat in [Some(0), None] {
        assert_eq!(told(&one, 1, seat), told(&other, 2, seat));
        let scattered = format!("{WEST}; scatter");
        assert_eq!(told(&scattered, 1, seat), told(&scattered, 2, seat));
    }
    assert!(told(&one, 1, Some(0)).iter().any(|news| news.starts_with("Sank")));
    assert_ne!(told(&one, 1, Some(1)), told(&other, 1, Some(1)));
}

#[test]
fn a_bots_move_is_the_same_whatever_the_secrets_and_rolls_are() {
    let games = [0, 1].map(|nth| after(&twins()[nth], nth as u64));
    assert_ne!(Checksum::of(games[0].model()), Checksum::of(games[1].model()));
    for seed in 0..5 {
        for name in BOTS.map(|name| format!("{name}:400")) {
            let [one, other] = games.each_ref().map(|game| bot(&name, seed).choose(game.model()));
            assert_eq!(one.unwrap(), other.unwrap(), "{name}");
        }
        let [one, other] = games.each_ref().map(|game| hint(game.model(), seed).unwrap());
        assert_eq!(one, other);
        assert!(
            ["12,0", "13,0", "11,1", "11,2"].contains(&one.to_text().as_str()),
            "a hit is followed up"
        );
    }
}

#[test]
fn two_hits_in_a_row_are_taken_for_one_ship() {
    let game = after(&format!("{WEST}; {}; 15,3; 9,9; 15,4; 8,9", EASTS[1]), 0);
    assert!((0..10).all(|seed| hint(game.model(), seed).unwrap().to_text().starts_with("15,")));
}

#[test]
fn a_guess_is_a_whole_fleet_that_fits_the_view() {
    let (guess, mut rng) = (Battleship::SECRETS.unwrap().guess, Rng::new(1));
    for seed in 0..20 {
        let (mut game, mut player) = (after("scatter; scatter", seed), bot("random", seed));
        while game.status() == Status::Playing {
            let seat = Some(game.model().player());
            let (view, mut guessed) = (game.model().seen_by(seat), game.model().seen_by(seat));
            guess(&mut guessed, seat, &mut rng);
            assert_eq!(Checksum::of(&guessed.seen_by(seat)), Checksum::of(&view));
            let afloat = |game: &Battleship| game.ocean.find(Cell::Ship).count();
            assert_eq!(afloat(&guessed), afloat(game.model()));
            game.play(&player.choose(game.model()).unwrap()).unwrap();
        }
    }
}
