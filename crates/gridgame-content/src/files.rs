//! The files that a game's content is made of.

use std::any::type_name;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use gridgame_core::{Invalid, LevelFile, Setup};
use gridgame_script::{Host, Script};
use serde::{Deserialize, Serialize};

use crate::{Types, ending, lookup, plain};

/// Type files and scripts by name, from which a game [loads](crate::Load) its content.
#[derive(Clone, Debug, Default)]
pub struct Files {
    texts: BTreeMap<String, String>,
    /// The sorts of type that have been asked for.
    sorts: BTreeSet<String>,
    /// By file and host.
    compiled: BTreeMap<(String, &'static str), Arc<Script>>,
}

/// The text form of a setup's content.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Bundle {
    /// All of it, as a replay holds it.
    Files(BTreeMap<String, String>),
    /// What replaces the shipped files, or adds to them.
    Overrides(BTreeMap<String, String>),
}

impl Bundle {
    fn text(&self) -> String {
        serde_json::to_string(self).expect("texts can be written as JSON")
    }
}

fn is_script(name: &str) -> bool {
    ending(name) == "script"
}

/// What two files have in common if one overrides the other: a script's name, wherever it is, or
/// a type file's path without its ending.
fn identity(name: &str) -> (bool, String) {
    let path = Path::new(name).with_extension("");
    let kept = if is_script(name) { path.file_name().unwrap_or_default() } else { path.as_ref() };
    (is_script(name), plain(&kept.to_string_lossy()))
}

/// Whether the file is `SORT.toml`, `SORT.json`, or one such in a folder `SORT`.
fn holds_sort(name: &str, sort: &str) -> bool {
    !is_script(name) && identity(name).1.split('/').next() == Some(&plain(sort))
}

impl Files {
    /// The endings of content files.
    pub const ENDINGS: [&str; 3] = ["toml", "json", "script"];

    /// These files. A name's leading `content/` is left out.
    pub fn of(files: &[LevelFile<'_>]) -> Self {
        let name = |file: &LevelFile<'_>| file.name.trim_start_matches("content/").to_owned();
        let texts = files.iter().map(|file| (name(file), file.text.to_owned())).collect();
        Self { texts, ..Self::default() }
    }

    /// Reads the value of a setup's `content` key, which may build on the `shipped` files.
    ///
    /// # Errors
    /// If it was not made by [`to_text`](Self::to_text) or [`to_overrides`](Self::to_overrides).
    pub fn from_text(text: &str, shipped: &[LevelFile<'_>]) -> Result<Self, Invalid> {
        let bundle = serde_json::from_str(text);
        let expected = |_| Invalid::expected("a folder's files, as --content gives them", text);
        let texts = match bundle.map_err(expected)? {
            Bundle::Files(texts) => texts,
            Bundle::Overrides(mut texts) => {
                let replaced: BTreeSet<_> = texts.keys().map(|name| identity(name)).collect();
                let shipped = Self::of(shipped).texts.into_iter();
                texts.extend(shipped.filter(|(name, _)| !replaced.contains(&identity(name))));
                texts
            }
        };
        Ok(Self { texts, ..Self::default() })
    }

    /// A value for a setup's `content` key that is exactly these files.
    pub fn to_text(&self) -> String {
        Bundle::Files(self.texts.clone()).text()
    }

    /// A value for a setup's `content` key that lays these files over the shipped ones.
    pub fn to_overrides(&self) -> String {
        Bundle::Overrides(self.texts.clone()).text()
    }

    /// Every file, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = LevelFile<'_>> {
        self.texts.iter().map(|(name, text)| LevelFile { name, text })
    }

    /// The types in `SORT.toml` or `SORT.json`, and then in the files of a folder `SORT`.
    ///
    /// # Errors
    /// At the first mistake, with its file and line, or if there is no such file.
    pub fn types<T: Setup + Clone>(&mut self, sort: &str) -> Result<Types<T>, Invalid> {
        self.sorts.insert(sort.into());
        let files: Vec<_> = self.iter().filter(|file| holds_sort(file.name, sort)).collect();
        if files.is_empty() {
            return Err(Invalid::new(format!("there is no {sort}.toml or {sort}.json")));
        }
        Types::read(sort, &files)
    }

    /// The script in `NAME.script`, in any folder, compiled against the functions of `H`.
    ///
    /// # Errors
    /// If it does not compile, or there is not exactly one such file.
    pub fn script<H: Host>(&mut self, name: impl AsRef<str>) -> Result<Arc<Script>, Invalid> {
        let scripts: Vec<_> = self.texts.iter().filter(|(name, _)| is_script(name)).collect();
        let stems: Vec<_> = scripts.iter().map(|(name, _)| stem(name)).collect();
        let place = lookup("script", name.as_ref(), stems.iter().copied())?;
        let (file, source) = scripts[place];
        if let Some((twin, _)) =
            scripts[place + 1..].iter().find(|s| identity(s.0) == identity(file))
        {
            return Err(Invalid::new(format!("{file} and {twin} have the same name")));
        }
        let key = (file.clone(), type_name::<H>());
        if !self.compiled.contains_key(&key) {
            self.compiled.insert(key.clone(), Script::compile::<H>(file, source)?);
        }
        Ok(self.compiled[&key].clone())
    }

    /// Fails if a type file was never asked for, which a misspelt name would otherwise hide.
    pub(crate) fn check_all_read(&self) -> Result<(), Invalid> {
        let is_read = |name: &&String| self.sorts.iter().any(|sort| holds_sort(name, sort));
        for name in self.texts.keys().filter(|name| !is_script(name) && !is_read(name)) {
            let sort = name.split('/').next().map_or("", stem);
            let known = self.sorts.iter().map(String::as_str);
            lookup("sort of type", sort, known).map_err(|error| error.within(name))?;
        }
        Ok(())
    }
}

fn stem(name: &str) -> &str {
    Path::new(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or(name)
}
