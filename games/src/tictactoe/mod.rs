//! Tic-tac-toe, the smallest game: rules alone, with the default picture.

mod rules;

use gridgame::prelude::*;
pub use rules::TicTacToe;

impl View for TicTacToe {
    const TITLE: &str = "Tic-tac-toe";
    const ABOUT: &str = "Get three in a row.";
    const SEATS: &[&str] = &["X", "O"];

    fn animate(&self, _: &(), ui: &mut Ui) {
        ui.sound(Sound::KNOCK);
    }
}
