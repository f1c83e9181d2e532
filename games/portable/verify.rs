//! Verifies the stored replays, which are built in so that no file system is needed. Bare
//! WebAssembly cannot print either, so the exit status is the number of the first that fails.

use std::process::ExitCode;

use gridgame_games as games;
use gridgame_lab::{Error, Replay, Rules};

/// The exit status if a replay with a false checksum passes.
const BLIND: u8 = 255;

macro_rules! stored {
    ($($name:literal: $game:ty,)*) => {
        &[$((Rules::of::<$game>(), include_str!(concat!("../tests/replays/", $name, ".jsonl")))),*]
    };
}

/// In the order of the files' names.
const STORED: &[(Rules, &str)] = stored! {
    "2048": games::twenty48::Twenty48,
    "battleship": games::battleship::Battleship,
    "checkers": games::checkers::Checkers,
    "chess": games::chess::Chess,
    "go": games::go::Go,
    "hex": games::hex::Hex,
    "match3": games::match3::Match3,
    "platformer": games::platformer::Platformer,
    "rts": games::rts::Rts,
    "sokoban": games::sokoban::Sokoban,
    "tictactoe": games::tictactoe::TicTacToe,
    "towers": games::towers::Towers,
};

fn verify(rules: &Rules, text: &str) -> Result<(), Error> {
    Replay::parse(text, rules.name)?.verify(rules, || {}).map(drop)
}

/// The replay with its last checksum set to zero.
fn falsified(text: &str) -> String {
    let (before, after) = text.rsplit_once(r#""checksum":""#).expect("a replay has checksums");
    format!(r#"{before}"checksum":"{:016}{}"#, 0, &after[16..])
}

fn main() -> ExitCode {
    for (number, (rules, text)) in (1..).zip(STORED) {
        if let Err(error) = verify(rules, text) {
            eprintln!("error: {error}");
            return ExitCode::from(number);
        }
        if verify(rules, &falsified(text)).is_ok() {
            return ExitCode::from(BLIND);
        }
    }
    ExitCode::SUCCESS
}

#[test]
fn every_stored_replay_is_built_in_and_passes() {
    let files = gridgame_lab::Case::files("../tests/replays".as_ref()).unwrap();
    let names: Vec<_> = files.iter().map(|file| file.file_stem().unwrap()).collect();
    assert_eq!(names, Vec::from_iter(STORED.iter().map(|stored| stored.0.name)));
    assert_eq!(main(), ExitCode::SUCCESS);
}
