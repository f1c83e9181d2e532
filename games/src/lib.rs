//! The games that ship with GridGame. Each folder holds a game's rules, view and levels, written
//! with the public API alone.

#![allow(missing_docs)]

pub mod battleship;
pub mod checkers;
pub mod chess;
pub mod go;
pub mod hex;
pub mod match3;
pub mod platformer;
pub mod rts;
pub mod sokoban;
pub mod tictactoe;
pub mod towers;
pub mod twenty48;
