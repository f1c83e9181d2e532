//! Command line, window and terminal for GridGame.
