//! The arguments that choose a game and its start.

use std::path::PathBuf;

use gridgame_core::Setting;
use gridgame_lab::{Error, LevelEntry, Levels, Sources, Start};

use crate::Entry;

#[derive(clap::Args)]
pub struct SetupArgs {
    /// The game: see `list`
    game: String,
    /// The seed of all chance [default: 0, or a fresh one for `play`]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// A level file
    #[arg(long, value_name = "FILE")]
    pub level: Option<PathBuf>,
    /// A folder of types, scripts and levels that override the game's own: see `content`
    #[arg(long, value_name = "DIR")]
    pub content: Option<PathBuf>,
    /// Which level of the file, or of the game's own, counting from 1
    #[arg(long, value_name = "N")]
    pub index: Option<usize>,
    /// Set an option, over the level's value: see `list GAME`
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = setting)]
    pub settings: Vec<Setting>,
}

fn setting(text: &str) -> Result<Setting, &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
    Ok(Setting::new(key, value))
}

impl SetupArgs {
    pub fn game<'a>(&self, games: &'a [Entry]) -> Result<&'a Entry, Error> {
        Entry::named(games, &self.game)
    }

    pub fn sources(&self) -> Sources {
        Sources { level: self.level.clone(), folder: self.content.clone() }
    }

    /// The levels of `--level` or `--content`, or else the game's own.
    pub fn levels(&self, game: &Entry) -> Result<Levels, Error> {
        self.sources().levels(&game.rules)
    }

    /// The place among `levels` of the one that is asked for, if any is.
    pub fn level_place(&self, levels: &Levels) -> Result<Option<usize>, Error> {
        let source = self.sources().levels_path();
        let Some(number) = self.index.or(source.as_ref().map(|_| 1)) else { return Ok(None) };
        let in_file = |error| source.iter().map(|path| path.display()).fold(error, Error::within);
        levels.number(number).map(|_| Some(number - 1)).map_err(in_file)
    }

    /// The start that all the arguments describe.
    pub fn start(&self, game: &Entry) -> Result<Start, Error> {
        let levels = self.levels(game)?;
        self.start_on(self.level_place(&levels)?.map(|place| &levels.0[place]))
    }

    /// The start on `level`, with these arguments' seed and settings.
    pub fn start_on(&self, level: Option<&LevelEntry>) -> Result<Start, Error> {
        self.sources().start(level, self.seed.unwrap_or(0), &self.settings)
    }
}
