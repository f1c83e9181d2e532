//! battleship.
