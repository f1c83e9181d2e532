//! sokoban.
