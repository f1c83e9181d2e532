//! Options and levels: everything besides the seed that a game starts from.

use alloc::string::String;
use alloc::vec::Vec;

use crate::Invalid;

/// A game's options, as keys whose values are [`Text`](crate::Text).
///
/// `--set KEY=VALUE`, level files and replays all fill a setup through these keys. The derive
/// makes a key of each field, with its doc comment as help, and also implements `Default`. A
/// default written as a string is read as the field's text form.
///
/// ```
/// use gridgame_core::prelude::*;
///
/// #[derive(Setup)]
/// struct Options {
///     /// Cells in a row.
///     #[setup(default = 7, range = 3..=64)]
///     width: i32,
/// }
///
/// let mut options = Options::default();
/// assert_eq!(options.width, 7);
/// let error = options.set("width", "99").unwrap_err();
/// assert_eq!(error.to_string(), r#"expected a number from 3 to 64, found "99""#);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a game's setup",
    note = "add `#[derive(Setup)]`, or write `type Setup = ();` for a game without options"
)]
pub trait Setup: Default {
    /// Every key, in the order of the fields.
    const KEYS: &'static [SetupKey];

    /// Gives a key the value written in `text`.
    ///
    /// # Errors
    /// If there is no such key, or the value is malformed or out of range.
    fn set(&mut self, key: &str, text: &str) -> Result<(), Invalid>;

    /// The text of every key's value, in the order of [`KEYS`](Self::KEYS).
    fn values(&self) -> Vec<String>;
}

/// The name and meaning of one option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetupKey {
    /// What follows `--set`.
    pub name: &'static str,
    /// A sentence about it.
    pub help: &'static str,
}

impl Setup for () {
    const KEYS: &'static [SetupKey] = &[];

    fn set(&mut self, _: &str, _: &str) -> Result<(), Invalid> {
        Err("this game has no options".into())
    }

    fn values(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A file that holds one level or a collection of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelFile<'a> {
    /// The file's name or path, whose ending tells its format.
    pub name: &'a str,
    /// What it holds.
    pub text: &'a str,
}

/// Builds level files into the program, for [`Game::LEVELS`](crate::Game::LEVELS). Paths start
/// at the file that calls it, as with `include_str!`.
#[macro_export]
macro_rules! include_levels {
    ($($path:literal),* $(,)?) => {
        &[$($crate::LevelFile { name: $path, text: include_str!($path) }),*]
    };
}

/// A level: a name for some settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// What the level picker shows.
    pub name: String,
    /// The level's settings, or why it cannot be played. One bad level spoils no collection.
    pub settings: Result<Vec<Setting>, Invalid>,
}

/// A value for one setup key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// The key.
    pub key: String,
    /// The text form of its value.
    pub value: String,
    /// The line of the file that gave it, counted from 1, for error messages. 0 is the whole file.
    pub line: Option<u32>,
}

impl Setting {
    /// A setting that came from no file.
    pub fn new(key: impl Into<String>, value: impl Into<String>) -> Self {
        Self { key: key.into(), value: value.into(), line: None }
    }
}
