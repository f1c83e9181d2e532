//! Bots for any GridGame game.
