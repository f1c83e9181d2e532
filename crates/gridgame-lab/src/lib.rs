//! Replay files, levels and verification for GridGame.
