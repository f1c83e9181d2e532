//! Verifying replays and scenarios, from the command line or from a test.

use std::path::{Path, PathBuf};

use gridgame_content::ending;

use crate::{Error, Replay, Rules, Scenario, Session, files_under};

/// A file that can be verified.
pub enum Case {
    /// A recorded game.
    Replay(Replay),
    /// A written one.
    Scenario(Scenario),
}

impl Case {
    /// `path` itself, or the replays and scenarios in it if it is a folder.
    ///
    /// # Errors
    /// If the folder cannot be read, or holds none.
    pub fn files(path: &Path) -> Result<Vec<PathBuf>, Error> {
        files_under(path, &["jsonl", "scenario"])
    }

    /// Reads a scenario if the name ends in `.scenario`, and otherwise a replay.
    ///
    /// # Errors
    /// If the file is unreadable or malformed.
    pub fn read(path: &Path) -> Result<Self, Error> {
        match ending(path).as_str() {
            "scenario" => Scenario::read(path).map(Self::Scenario),
            _ => Replay::read(path).map(Self::Replay),
        }
    }

    /// Plays it under its own one of `games`. `progress` is called for each turn of a replay.
    ///
    /// # Errors
    /// The first thing that is not as recorded or expected.
    pub fn verify(&self, games: &[Rules], progress: impl FnMut()) -> Result<Session, Error> {
        match self {
            Self::Replay(replay) => replay.verify(&games[replay.find_game(games)?], progress),
            Self::Scenario(scenario) => scenario.verify(games),
        }
    }
}

/// Verifies a replay, a scenario or a folder of them in a test, and returns how many there were.
///
/// ```
/// # use gridgame_lab as lab;
/// # fn test<MyGame: gridgame_core::Game>() {
/// lab::assert_verifies(&[lab::Rules::of::<MyGame>()], "tests/scenarios");
/// # }
/// ```
///
/// # Panics
/// With the report on every file that fails, or if there is no file.
#[track_caller]
pub fn assert_verifies(games: &[Rules], path: impl AsRef<Path>) -> usize {
    let files = Case::files(path.as_ref()).unwrap_or_else(|error| panic!("{error}"));
    let verify = |file: &PathBuf| Case::read(file)?.verify(games, || {});
    let failures =
        Vec::from_iter(files.iter().filter_map(|file| Some(verify(file).err()?.message)));
    let (failed, count) = (failures.len(), files.len());
    assert!(failures.is_empty(), "{failed} of {count} files fail:\n\n{}\n", failures.join("\n\n"));
    count
}
