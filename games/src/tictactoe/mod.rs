//! tictactoe.
