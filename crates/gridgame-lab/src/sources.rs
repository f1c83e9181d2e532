//! The files on disk that a game is made from, in place of those that are built in.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use gridgame_content::{Editor, Files, ending};
use gridgame_core::{LevelFile, Setting};
use walkdir::WalkDir;

use crate::{Error, LevelEntry, Levels, Rules, Start, read_text};

/// The setup key that takes a game's types and scripts.
pub const CONTENT_KEY: &str = "content";
/// Where a content folder keeps its levels.
pub const LEVELS_FOLDER: &str = "levels";

/// The most files and folders in a content folder.
const MOST_ENTRIES: usize = 10_000;
/// The most that its types and scripts can take together, in mebibytes.
const LARGEST_CONTENT: usize = 8;

/// What `--level` and `--content` name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources {
    /// A level file.
    pub level: Option<PathBuf>,
    /// A folder whose types and scripts override the shipped ones, and whose `levels` folder, if
    /// it has one, replaces the shipped levels.
    pub folder: Option<PathBuf>,
}

/// When some files were last written. It differs once one of them is saved, added or removed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamp(Vec<(PathBuf, Option<(SystemTime, u64)>)>);

impl Sources {
    /// The file or folder that holds the levels, unless they are the shipped ones.
    pub fn levels_path(&self) -> Option<PathBuf> {
        let in_folder = || Some(self.folder.as_ref()?.join(LEVELS_FOLDER)).filter(|p| p.is_dir());
        self.level.clone().or_else(in_folder)
    }

    /// The levels of the file, or else of the folder, or else the game's own.
    ///
    /// # Errors
    /// If they cannot be read.
    pub fn levels(&self, rules: &Rules) -> Result<Levels, Error> {
        if let Some(file) = &self.level {
            return Levels::read(rules, file);
        }
        let Some(folder) = self.levels_path() else { return Ok(Levels::built_in(rules)) };
        let own = rules.level_files.iter().map(|file| ending(file.name));
        let usual = Editor::ENDINGS.into_iter().chain(["json", "toml"]).map(String::from);
        let endings: Vec<String> = own.chain(usual).collect();
        let mut levels = Levels::default();
        for file in visible_files(&folder)?.iter().filter(|file| endings.contains(&ending(file))) {
            levels.0.extend(Levels::read_any(rules, file)?.0);
        }
        if levels.0.is_empty() {
            Err(Error::in_file(&folder, "it holds no level"))
        } else {
            Ok(levels)
        }
    }

    /// Does as [`Start::on`], under the folder's content.
    ///
    /// # Errors
    /// If the level is broken, or the folder is unreadable or too large.
    pub fn start(
        &self,
        level: Option<&LevelEntry>,
        seed: u64,
        settings: &[Setting],
    ) -> Result<Start, Error> {
        let mut start = Start::on(level, seed, settings)?;
        start.settings.extend(self.content()?);
        Ok(start)
    }

    /// The setting that lays the folder's types and scripts over the shipped ones, if it has any.
    fn content(&self) -> Result<Option<Setting>, Error> {
        let Some(folder) = &self.folder else { return Ok(None) };
        let (mut texts, mut bytes) = (Vec::new(), 0);
        for path in visible_files(folder)? {
            let inner = path.strip_prefix(folder).unwrap_or(&path);
            if inner.starts_with(LEVELS_FOLDER) || !Files::ENDINGS.contains(&&*ending(inner)) {
                continue;
            }
            let text = read_text(&path, LARGEST_CONTENT as u64)?;
            bytes += text.len();
            if bytes > LARGEST_CONTENT << 20 {
                let error =
                    format!("its content is larger than the limit of {LARGEST_CONTENT} MiB");
                return Err(Error::in_file(folder, error));
            }
            texts.push((inner.to_string_lossy().replace('\\', "/"), text));
        }
        let files: Vec<_> = texts.iter().map(|(name, text)| LevelFile { name, text }).collect();
        Ok((!files.is_empty()).then(|| Setting::new(CONTENT_KEY, Files::of(&files).to_overrides())))
    }

    /// The present state of the folder, the level file, and any files that `levels` refer to.
    pub fn stamp(&self, levels: &Levels) -> Stamp {
        let in_folder =
            self.folder.iter().flat_map(|folder| visible_files(folder).unwrap_or_default());
        let of_files = levels.0.chunk_by(|a, b| Arc::ptr_eq(&a.parts, &b.parts));
        let parts = of_files.flat_map(|levels| levels[0].parts.iter().cloned());
        let stamped = in_folder.chain(self.level.clone()).chain(parts).map(|path| {
            let written = path.metadata().and_then(|file| Ok((file.modified()?, file.len())));
            (path, written.ok())
        });
        Stamp(stamped.collect())
    }
}

/// The files below a folder in order of name, without the hidden ones that text editors leave.
fn visible_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    if !folder.is_dir() {
        return Err(Error::in_file(folder, "there is no such folder"));
    }
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let visible =
        walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let paths = visible.take(MOST_ENTRIES + 1).map(|entry| entry.map(|entry| entry.into_path()));
    let paths = paths.collect::<Result<Vec<_>, _>>().map_err(Error::unusable)?;
    if paths.len() > MOST_ENTRIES {
        return Err(Error::in_file(folder, format_args!("it has over {MOST_ENTRIES} files")));
    }
    Ok(paths.into_iter().filter(|path| path.is_file()).collect())
}
