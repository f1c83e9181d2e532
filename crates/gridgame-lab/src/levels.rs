//! The levels of a game: its own, or those of a file.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridgame_content::{Editor, Map, import, import_built_in};
use gridgame_core::{Invalid, Level, LevelFile};

use crate::settings_file::{self, MAP_KEY};
use crate::{Error, Rules, Start, read_text};

/// The largest level file, in mebibytes.
const LARGEST_FILE: u64 = 32;

/// A level, and where it came from.
#[derive(Clone, Debug)]
pub struct LevelEntry {
    level: Level,
    origin: String,
    /// The other files that it was read from, such as tilesets.
    pub(crate) parts: Arc<[PathBuf]>,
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
        let import = |file: LevelFile<'_>| import_built_in(file, rules.level_files);
        let of_file = |&file| Self::named(file, parse(rules, file, import), &[].into()).0;
        Self(rules.level_files.iter().flat_map(of_file).collect())
    }

    /// The levels of a file.
    ///
    /// # Errors
    /// If the file cannot be read, or holds no level.
    pub fn read(rules: &Rules, path: &Path) -> Result<Self, Error> {
        let levels = Self::read_any(rules, path)?;
        if levels.0.is_empty() {
            Err(Error::in_file(path, "it holds no level"))
        } else {
            Ok(levels)
        }
    }

    /// The levels of a file, which has none if it is a tileset.
    pub(crate) fn read_any(rules: &Rules, path: &Path) -> Result<Self, Error> {
        let text = read_text(path, LARGEST_FILE)?;
        let (file, mut parts) = (LevelFile { name: &path.to_string_lossy(), text: &text }, vec![]);
        let levels = parse(rules, file, |file| import_from_disk(file, &mut parts));
        Ok(Self::named(file, levels, &parts.into()))
    }

    fn named(file: LevelFile<'_>, levels: Vec<Level>, parts: &Arc<[PathBuf]>) -> Self {
        let several = levels.len() > 1;
        let entries = (1..).zip(levels).map(|(number, level): (u32, Level)| {
            let origin = match several {
                true => format!("{}: level {number} ({})", file.name, level.name),
                false => file.name.to_owned(),
            };
            LevelEntry { level, origin, parts: parts.clone() }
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

/// A file in the game's own format, an editor's, or else as setup keys.
fn parse(
    rules: &Rules,
    file: LevelFile<'_>,
    import: impl FnOnce(LevelFile<'_>) -> Result<Vec<Map>, Invalid>,
) -> Vec<Level> {
    let read = || match (rules.read_levels)(file) {
        Some(levels) => Ok(levels),
        None if Editor::is_part(file) => Ok(Vec::new()),
        None if Editor::of(file).is_none() => Ok(vec![settings_file::read(rules, file)]),
        None if !rules.has_key(MAP_KEY) => {
            Err("this game has no map to take from an editor".into())
        }
        None => Ok(import(file)?.iter().map(|map| settings_file::of_map(rules, map)).collect()),
    };
    let levels = crate::catch(read).unwrap_or_else(|panic| Err(Invalid::new(panic)));
    levels.unwrap_or_else(|error| vec![Level { name: file.name.into(), settings: Err(error) }])
}

/// The levels of a Tiled or LDtk file, for no game in particular. `None` for any other file.
///
/// # Errors
/// If it or a file that it needs is unreadable, malformed or over a limit.
pub fn read_maps(path: &Path) -> Result<Option<Vec<Map>>, Error> {
    let file = LevelFile { name: &path.to_string_lossy(), text: &read_text(path, LARGEST_FILE)? };
    let is_editors = Editor::of(file).is_some() || Editor::is_part(file);
    is_editors
        .then(|| import_from_disk(file, &mut Vec::new()))
        .transpose()
        .map_err(|error| Error::in_file(path, error))
}

fn import_from_disk(file: LevelFile<'_>, parts: &mut Vec<PathBuf>) -> Result<Vec<Map>, Invalid> {
    import(file, &mut |path| {
        parts.push(path.to_owned());
        // A level that named a pipe or a device could otherwise wait for ever.
        if !path.is_file() {
            return Err(io::ErrorKind::NotFound.into());
        }
        read_text(&Path::new(".").join(path), LARGEST_FILE).map_err(io::Error::other)
    })
}
