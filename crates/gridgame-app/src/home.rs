//! What a program keeps in the user's folders.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridgame_lab::{Disk, Error, Session, Storage};
use gridgame_view::Services;

use crate::Entry;
use crate::key_file::KeyFile;
use crate::recordings::Recordings;

/// A program's games, with the user's keys and recordings.
pub struct Home {
    pub games: &'static [Entry],
    pub keys: KeyFile,
    pub key_path: PathBuf,
    pub recordings: Recordings,
    pub services: Services,
}

impl Home {
    /// In the user's own folders. A program of one game has folders named after it.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn of_user(games: &'static [Entry]) -> Result<Self, Error> {
        let folders = directories::ProjectDirs::from("", "", Entry::program_name(games));
        let folders = folders.ok_or_else(|| Error::unusable("there is no home folder"))?;
        Self::new(games, folders.config_dir(), folders.data_dir())
    }

    pub fn new(games: &'static [Entry], config: &Path, data: &Path) -> Result<Self, Error> {
        Self::in_storage(Arc::new(Disk), games, config, data)
    }

    pub fn in_storage(
        storage: Arc<dyn Storage>,
        games: &'static [Entry],
        config: &Path,
        data: &Path,
    ) -> Result<Self, Error> {
        let (key_path, recordings) =
            (config.join("keys.toml"), Recordings::new(storage, &data.join("replays")));
        let keys = KeyFile::read(&key_path, games)?;
        Ok(Self { games, keys, key_path, recordings, services: Services::default() })
    }

    pub fn storage(&self) -> &dyn Storage {
        &*self.recordings.storage
    }

    /// Has a game recorded from its next turn on, with all that went before.
    pub fn record(&self, session: &mut Session) {
        self.recorder()(session);
    }

    /// Does as [`record`](Self::record) for a game that is still to come.
    pub fn recorder(&self) -> impl Fn(&mut Session) + use<> {
        let (recordings, games) = (self.recordings.clone(), self.games);
        move |session| {
            let (recordings, game) = (recordings.clone(), session.rules().name);
            let games: Vec<_> = games.iter().map(|game| game.rules.name).collect();
            session.record_when_played(recordings.storage.clone(), move || {
                recordings.create(game, &games)
            });
        }
    }
}
