//! Tic-tac-toe, the smallest game: rules alone, with the default picture.

mod rules;

pub use rules::TicTacToe;

impl gridgame::view::View for TicTacToe {
    const TITLE: &str = "Tic-tac-toe";
    const ABOUT: &str = "Get three in a row.";
    const SEATS: &[&str] = &["X", "O"];
}
