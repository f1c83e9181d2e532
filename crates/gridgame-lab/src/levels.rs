//! The levels of a game: its own, or those of a file.

use std::path::Path;

use gridgame_core::{Invalid, Level, LevelFile};

use crate::{Error, Rules, Start, read_text, settings_file};

/// The largest level file, in mebibytes.
const LARGEST_FILE: u64 = 32;

/// A level, and where it came from.
#[derive(Clone, Debug)]
pub struct LevelEntry {
    level: Level,
    origin: String,
}

impl LevelEntry {
    /// The level's name.
    pub fn name(&self) -> &str {
        &self.level.name
    }

    /// The start of a game on this level.
    ///
    /// # Errors
    /// If the level is broken.
    pub fn start(&self, seed: u64) -> Result<Start, Error> {
        let (level, origin) = (Some(self.level.name.clone()), Some(self.origin.clone()));
        let start = Start { seed, level, settings: Vec::new(), origin };
        let settings = self.level.settings.clone().map_err(|error| start.blame(error))?;
        Ok(Start { settings, ..start })
    }
}

/// A list of levels. One that is broken does not stop the others from opening.
#[derive(Clone, Debug, Default)]
pub struct Levels(pub Vec<LevelEntry>);

impl Levels {
    /// The levels that ship with a game.
    pub fn built_in(rules: &Rules) -> Self {
        Self(rules.level_files.iter().flat_map(|&file| Self::parse(rules, file).0).collect())
    }

    /// The levels of a file.
    ///
    /// # Errors
    /// If the file cannot be read, or holds no level.
    pub fn read(rules: &Rules, path: &Path) -> Result<Self, Error> {
        let text = read_text(path, LARGEST_FILE)?;
        let levels = Self::parse(rules, LevelFile { name: &path.to_string_lossy(), text: &text });
        if levels.0.is_empty() {
            Err(Error::in_file(path, "it holds no level"))
        } else {
            Ok(levels)
        }
    }

    fn parse(rules: &Rules, file: LevelFile<'_>) -> Self {
        let read =
            || (rules.read_levels)(file).unwrap_or_else(|| vec![settings_file::read(rules, file)]);
        let levels = crate::catch(read).unwrap_or_else(|panic| {
            vec![Level { name: file.name.into(), settings: Err(Invalid::new(panic)) }]
        });
        let several = levels.len() > 1;
        let entries = (1..).zip(levels).map(|(number, level): (u32, Level)| {
            let origin = match several {
                true => format!("{}: level {number} ({})", file.name, level.name),
                false => file.name.to_owned(),
            };
            LevelEntry { level, origin }
        });
        Self(entries.collect())
    }

    /// The level with this number, counted from 1.
    ///
    /// # Errors
    /// If there are not that many.
    pub fn number(&self, number: usize) -> Result<&LevelEntry, Error> {
        self.0.get(number.wrapping_sub(1)).ok_or_else(|| {
            Error::unusable(match self.0.len() {
                0 => format!("there is no level {number}: this game has no levels"),
                count => format!("there is no level {number}: the levels are 1 to {count}"),
            })
        })
    }
}
