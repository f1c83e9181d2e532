//! A game without its type, and what it takes to start one.

use std::collections::BTreeMap;

use gridgame_content::plain;
use gridgame_core::{
    Controller, Game, Invalid, Level, LevelFile, Setting, Setup, SetupKey, Timeline,
};

use crate::check::{Examine, examine};
use crate::{AnyTimeline, Error, LevelEntry, lookup};

/// A game's rules, with its type erased.
#[derive(Clone, Copy)]
pub struct Rules {
    /// [`Game::NAME`].
    pub name: &'static str,
    /// [`Game::RULES_VERSION`].
    pub version: u32,
    /// [`Game::HAS_SECRETS`].
    pub has_secrets: bool,
    /// The keys of its setup.
    pub keys: &'static [SetupKey],
    /// [`Game::LEVELS`].
    pub level_files: &'static [LevelFile<'static>],
    pub(crate) read_levels: fn(LevelFile<'_>) -> Option<Vec<Level>>,
    pub(crate) begin: fn(&Start) -> Result<Begun, Error>,
    pub(crate) examine: Examine,
}

pub(crate) struct Begun {
    pub timeline: Box<dyn AnyTimeline>,
    /// Every key's value, so that a replay does not depend on the defaults.
    pub setup: BTreeMap<String, String>,
}

impl Rules {
    /// The rules of `G`.
    pub const fn of<G: Game>() -> Self {
        Self {
            name: G::NAME,
            version: G::RULES_VERSION,
            has_secrets: G::HAS_SECRETS,
            keys: G::Setup::KEYS,
            level_files: G::LEVELS,
            read_levels: G::read_levels,
            begin: |start| {
                let setup = start.setup::<G>()?;
                let game = Controller::<G>::new(&setup, start.seed).map_err(|e| start.blame(e))?;
                let keys = G::Setup::KEYS.iter().map(|key| key.name.to_owned());
                let setup = keys.zip(setup.values()).collect();
                Ok(Begun { timeline: Box::new(Timeline::new(game)), setup })
            },
            examine: examine::<G>,
        }
    }

    pub(crate) fn has_key(&self, name: &str) -> bool {
        self.keys.iter().any(|key| plain(key.name) == plain(name))
    }
}

/// Everything that a game starts from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    /// The seed.
    pub seed: u64,
    /// The level's name, if there is a level.
    pub level: Option<String>,
    /// Values for setup keys. A later one overrides an earlier one.
    pub settings: Vec<Setting>,
    /// The file that the settings came from, for error messages.
    pub origin: Option<String>,
}

impl Start {
    /// The start on `level`, or on the game's defaults, with `settings` over them.
    ///
    /// # Errors
    /// If the level is broken.
    pub fn on(level: Option<&LevelEntry>, seed: u64, settings: &[Setting]) -> Result<Self, Error> {
        let plain = || Ok(Self { seed, ..Self::default() });
        let mut start = level.map_or_else(plain, |level| level.start(seed))?;
        start.settings.extend_from_slice(settings);
        Ok(start)
    }

    /// The typed setup that these settings make.
    ///
    /// # Errors
    /// If a key is unknown or a value is wrong.
    pub fn setup<G: Game>(&self) -> Result<G::Setup, Error> {
        let mut setup = G::Setup::default();
        self.apply(G::Setup::KEYS, &mut |key, value| setup.set(key, value))?;
        Ok(setup)
    }

    fn apply(
        &self,
        keys: &[SetupKey],
        set: &mut dyn FnMut(&str, &str) -> Result<(), Invalid>,
    ) -> Result<(), Error> {
        for Setting { key, value, line } in &self.settings {
            let result = lookup("key", key, keys.iter().map(|key| key.name)).and_then(|index| {
                set(keys[index].name, unpadded(value))
                    .map_err(|error| error.within(keys[index].name))
            });
            result.map_err(|error| match *line {
                Some(0) => self.blame(error),
                // A value's own lines count on from the line where it starts.
                Some(line) => self.blame(Invalid {
                    line: Some(line + error.line.map_or(0, |n| n.saturating_sub(1))),
                    ..error
                }),
                None => Error::unusable(error),
            })?;
        }
        Ok(())
    }

    /// An error about this start, naming its file.
    pub fn blame(&self, error: impl std::fmt::Display) -> Error {
        let error = Error::unusable(error);
        self.origin.iter().fold(error, Error::within)
    }
}

/// A value without the space around it. One of several rows keeps the indent of its first.
fn unpadded(value: &str) -> &str {
    let indent = &value[..value.len() - value.trim_start().len()];
    let first_row = indent.rfind('\n').map_or(0, |end| end + 1);
    if value.trim().contains(['\n', '|']) { value[first_row..].trim_end() } else { value.trim() }
}
