//! Renderer-neutral scenes, animation and key bindings for GridGame.
