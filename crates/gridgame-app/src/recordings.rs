//! The folder in which every game that is played gets recorded.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use gridgame_lab::{Error, Storage};

/// How many automatic recordings are kept.
const KEPT: usize = 100;

/// The automatic recordings. Only files named as this names them are ever listed or removed.
#[derive(Clone)]
pub struct Recordings {
    pub storage: Arc<dyn Storage>,
    folder: PathBuf,
}

/// One automatic recording, named `auto-2027-01-31T09.15.00.000Z-GAME.jsonl`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Recording {
    pub started: SystemTime,
    game: String,
    pub path: PathBuf,
}

impl Recording {
    fn name(started: SystemTime, game: &str) -> String {
        let stamp = humantime::format_rfc3339_millis(started).to_string().replace(':', ".");
        format!("auto-{stamp}-{}.jsonl", file_safe(game))
    }

    fn at(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        let (stamp, game) = name.strip_prefix("auto-")?.strip_suffix(".jsonl")?.split_once("Z-")?;
        let started = humantime::parse_rfc3339_weak(&stamp.replacen('.', ":", 2)).ok()?;
        let game = game.to_owned();
        (Self::name(started, &game) == name).then_some(Self { started, game, path })
    }
}

/// Leaves no space or dash, so that a copy named `… (1).jsonl` or `…-best.jsonl` is the user's.
fn file_safe(game: &str) -> String {
    game.replace(|letter: char| !letter.is_alphanumeric(), "_")
}

/// The standard library has no clock in a browser.
fn now() -> SystemTime {
    SystemTime::UNIX_EPOCH + web_time::UNIX_EPOCH.elapsed().unwrap_or_default()
}

impl Recordings {
    pub fn new(storage: Arc<dyn Storage>, folder: &Path) -> Self {
        Self { storage, folder: folder.to_owned() }
    }

    #[cfg(feature = "net")]
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The recordings of one game, newest first.
    pub fn of(&self, game: &str) -> Vec<Recording> {
        let files = self.storage.list(&self.folder).into_iter();
        let mut found: Vec<_> = files.filter_map(Recording::at).collect();
        found.retain(|recording| recording.game == file_safe(game));
        found.sort_by(|a, b| b.cmp(a));
        found
    }

    /// Claims a file for a new recording of `game`, and removes the oldest of all `games` beyond
    /// those that are kept.
    pub fn create(&self, game: &str, games: &[&str]) -> Result<PathBuf, Error> {
        let mut earlier: Vec<_> = games.iter().flat_map(|game| self.of(game)).collect();
        earlier.sort_by(|a, b| b.cmp(a));
        let claim = || -> io::Result<PathBuf> {
            // Even if the clock was set back, a new recording must count as the newest.
            let mut started = earlier.iter().take(1).map(|last| last.started).fold(now(), Ord::max);
            loop {
                started += Duration::from_millis(1);
                let path = self.folder.join(Recording::name(started, game));
                match self.storage.claim(&path) {
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                    result => return result.map(|()| path),
                }
            }
        };
        let cannot =
            |error| Error::in_file(&self.folder, format_args!("cannot record here: {error}"));
        let path = claim().map_err(cannot)?;
        // One that cannot be removed only takes up room.
        earlier.iter().skip(KEPT - 1).for_each(|old| _ = self.storage.remove(&old.path));
        Ok(path)
    }
}
