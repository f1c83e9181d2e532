//! The `gridgame` command: every shipped game in one program.

use std::process::ExitCode;

use gridgame::Entry;
use gridgame_games as games;

const GAMES: &[Entry] = &[
    Entry::of::<games::match3::Match3>(),
    Entry::of::<games::platformer::Platformer>(),
    Entry::of::<games::rts::Rts>(),
    Entry::of::<games::towers::Towers>(),
    Entry::of::<games::twenty48::Twenty48>(),
    Entry::of::<games::sokoban::Sokoban>(),
    Entry::of::<games::tictactoe::TicTacToe>(),
    Entry::of::<games::chess::Chess>(),
    Entry::of::<games::checkers::Checkers>(),
    Entry::of::<games::go::Go>(),
    Entry::of::<games::hex::Hex>(),
    Entry::of::<games::battleship::Battleship>(),
];

fn main() -> ExitCode {
    gridgame::main_of(GAMES)
}
