//! What the player has chosen to play.

use std::hash::{BuildHasher, RandomState};

use gridgame_core::Setting;
use gridgame_lab::{Error, Levels, Session, Sources};
use web_time::SystemTime;

use crate::Entry;
use crate::players::Seating;

/// A game with its levels and options, from which matches are started.
pub struct Plan {
    pub game: &'static Entry,
    pub levels: Levels,
    /// The files that the levels and content come from, which are watched during play.
    pub sources: Sources,
    /// Settings that override a level's.
    pub settings: Vec<Setting>,
    /// The seed of every match, if it is not to be a fresh one.
    pub seed: Option<u64>,
    pub seating: Seating,
}

impl Plan {
    pub fn of(game: &'static Entry) -> Self {
        let levels = Levels::built_in(&game.rules);
        let (sources, settings, seed, seating) = Default::default();
        Self { game, levels, sources, settings, seed, seating }
    }

    pub fn next_seed(&self) -> u64 {
        // 53 bits survive any program that reads JSON. In a browser only the time is random.
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(SystemTime::now()) >> 11)
    }

    /// A match on the level at this place in the list, or on the game's defaults.
    pub fn session(&self, level: Option<usize>, seed: u64) -> Result<Session, Error> {
        let level = level.map(|place| self.levels.number(place + 1)).transpose()?;
        Session::new(&self.game.rules, &self.sources.start(level, seed, &self.settings)?)
    }

    /// Where in the list a match's level is. A game's defaults may be its first level.
    pub fn level_of(&self, session: &Session) -> Option<usize> {
        let is_it = |&place: &usize| {
            let is_named =
                session.level().map_or(place == 0, |name| self.levels.0[place].name() == name);
            let again = || self.session(Some(place), session.start().seed);
            is_named && again().is_ok_and(|again| again.checksums()[0] == session.checksums()[0])
        };
        (0..self.levels.0.len()).find(is_it)
    }
}
