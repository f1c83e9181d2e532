//! Reading Tiled's and LDtk's files into [`Map`]s.

mod budget;
mod ldtk;
mod tiled;

use std::io;
use std::path::{Component, Path, PathBuf};

use gridgame_core::{Invalid, LevelFile};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{Map, ending};
use budget::Budget;
pub(crate) use budget::MOST_IN_LAYER;

/// The editor that a level file comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editor {
    /// A `.tmx`, `.tmj` or `.json` map.
    Tiled,
    /// An `.ldtk` or `.json` project, or one `.ldtkl` level of it.
    Ldtk,
}

impl Editor {
    /// The endings of level files that the editors write, besides `json`.
    pub const ENDINGS: [&str; 3] = ["tmx", "tmj", "ldtk"];

    /// The editor that wrote a level file, if one did. A `.json` file is told by its keys.
    pub fn of(file: LevelFile<'_>) -> Option<Self> {
        match ending(file.name).as_str() {
            "tmx" | "tmj" | "xml" => Some(Self::Tiled),
            "ldtk" | "ldtkl" => Some(Self::Ldtk),
            _ => match Keys::of(file)? {
                Keys { tilewidth: Some(_), .. } => Some(Self::Tiled),
                Keys { defs, .. } => defs.and(Some(Self::Ldtk)),
            },
        }
    }

    /// Whether a file is a tileset, its picture or a template, which levels refer to.
    pub fn is_part(file: LevelFile<'_>) -> bool {
        let says_so = |keys: Keys| keys.r#type.is_some_and(|t| t == "tileset" || t == "template");
        ["tsx", "tsj", "tx", "tj", "svg"].contains(&&*ending(file.name))
            || Keys::of(file).is_some_and(says_so)
    }
}

/// The keys that tell what a `.json` file is.
#[derive(Deserialize)]
struct Keys {
    tilewidth: Option<IgnoredAny>,
    defs: Option<IgnoredAny>,
    r#type: Option<String>,
}

impl Keys {
    fn of(file: LevelFile<'_>) -> Option<Self> {
        (ending(file.name) == "json").then(|| from_json(file.text).ok())?
    }
}

/// The levels of a Tiled or LDtk file. `read` gives the text of a tileset, template or external
/// level that it names. No image is ever asked for.
///
/// # Errors
/// If the file is malformed or over a limit, or a template or external level cannot be read.
pub fn import(
    file: LevelFile<'_>,
    read: &mut dyn FnMut(&Path) -> io::Result<String>,
) -> Result<Vec<Map>, Invalid> {
    let mut source = Source { read, budget: Budget::default() };
    match Editor::of(file) {
        _ if Editor::is_part(file) => Err("this is a tileset or a template, not a map".into()),
        Some(Editor::Tiled) => tiled::import(file, &mut source).map(|map| vec![map]),
        Some(Editor::Ldtk) => ldtk::import(file, &mut source),
        None if ending(file.name) == "json" => from_json::<IgnoredAny>(file.text)
            .and(Err("this is neither a Tiled map nor an LDtk project".into())),
        None => Err("expected a .tmx, .tmj or .json file of Tiled, or an .ldtk file".into()),
    }
}

/// Does as [`import`], for a file that finds its tilesets and templates among the `others`.
///
/// # Errors
/// As for [`import`].
pub fn import_built_in(file: LevelFile<'_>, others: &[LevelFile<'_>]) -> Result<Vec<Map>, Invalid> {
    import(file, &mut |path| {
        let found = others.iter().find(|other| tidy(other.name.as_ref()) == tidy(path));
        found.map(|other| other.text.into()).ok_or(io::ErrorKind::NotFound.into())
    })
}

impl Map {
    /// The first level of a game's [`LEVELS`](gridgame_core::Game::LEVELS), for its setup's default.
    ///
    /// # Panics
    /// If the first file holds no level.
    pub fn first_of(levels: &[LevelFile<'_>]) -> Self {
        let maps = import_built_in(levels[0], levels);
        maps.unwrap_or_else(|error| panic!("{}: {error}", levels[0].name)).swap_remove(0)
    }
}

/// The path without `.`, and without a `..` that follows a folder's name.
fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => _ = tidied.pop(),
            part => tidied.push(part),
        }
    }
    tidied
}

/// The files that a level names, and what it may still take.
struct Source<'a> {
    read: &'a mut dyn FnMut(&Path) -> io::Result<String>,
    budget: Budget,
}

impl Source<'_> {
    /// The text of a file, or `None` if it is not there.
    fn text(&mut self, path: &Path) -> Result<Option<String>, Invalid> {
        match (self.read)(path) {
            Ok(text) => self.budget.keep(text.len()).map(|()| Some(text)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Invalid::new(error.to_string())),
        }
    }

    /// Reads a file that must be there, and puts its name in front of any error.
    fn parse<T>(
        &mut self,
        path: &Path,
        parse: impl FnOnce(&str) -> Result<T, Invalid>,
    ) -> Result<T, Invalid> {
        let text = self.text(path).and_then(|text| text.ok_or("the file is missing".into()));
        text.and_then(|text| parse(&text)).map_err(|error| in_file(path, &error))
    }
}

fn in_file(path: &Path, error: &Invalid) -> Invalid {
    Invalid::new(format!("{}: {error}", path.display()))
}

/// The path of a file that the file at `path` calls `name`.
fn beside(path: &Path, name: &str) -> PathBuf {
    path.parent().unwrap_or(path).join(name.replace('\\', "/"))
}

fn from_json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Invalid> {
    let text = text.trim_start_matches('\u{feff}');
    serde_json::from_str(text).map_err(|error| Invalid::new(format!("{:.300}", error.to_string())))
}
