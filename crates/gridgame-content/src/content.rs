//! A game's loaded content, as a value of its setup.

use std::ops::Deref;

use gridgame_core::state::Shared;
use gridgame_core::{Invalid, LevelFile, State, Text};

use crate::Files;

/// Everything that a game reads from type files and scripts.
pub trait Load: State + Sized {
    /// The files that are built into the program: see
    /// [`include_levels!`](gridgame_core::include_levels).
    const SHIPPED: &'static [LevelFile<'static>];

    /// Reads the types, compiles the scripts, and checks what refers to what.
    ///
    /// # Errors
    /// At the first mistake in the files.
    fn load(files: &mut Files) -> Result<Self, Invalid>;
}

/// A setup's `content` field. It starts as the shipped files, `--content` lays a folder over
/// them, and a replay holds them all. It dereferences to the [`Shared`] that a model keeps.
pub struct Content<T> {
    files: Files,
    loaded: Shared<T>,
}

impl<T: Load> Content<T> {
    /// The shipped content with these files laid over it.
    ///
    /// # Errors
    /// At the first mistake in the files.
    pub fn with(overrides: &[LevelFile<'_>]) -> Result<Self, Invalid> {
        Self::from_text(&Files::of(overrides).to_overrides())
    }

    fn load(mut files: Files) -> Result<Self, Invalid> {
        let loaded = Shared::new(T::load(&mut files)?);
        files.check_all_read().map(|()| Self { files, loaded })
    }
}

impl<T: Load> Default for Content<T> {
    /// # Panics
    /// If the shipped files have a mistake.
    fn default() -> Self {
        Self::load(Files::of(T::SHIPPED)).unwrap_or_else(|error| panic!("shipped content: {error}"))
    }
}

impl<T: Load> Text for Content<T> {
    fn to_text(&self) -> String {
        self.files.to_text()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        Self::load(Files::from_text(text, T::SHIPPED)?)
    }
}

impl<T> Deref for Content<T> {
    type Target = Shared<T>;

    fn deref(&self) -> &Shared<T> {
        &self.loaded
    }
}
