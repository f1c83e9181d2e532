//! `content`: check a game's types and scripts, copy them out, or disassemble them.

use std::any::Any;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use gridgame_content::Files;
use gridgame_core::State;
use gridgame_lab::{CONTENT_KEY, Error, LEVELS_FOLDER, Session};
use gridgame_script::Function;

use super::Console;
use super::setup::SetupArgs;
use crate::Entry;

/// Check a game's types and scripts, and list them
#[derive(clap::Args)]
pub struct Content {
    #[command(flatten)]
    setup: SetupArgs,
    /// Write them and the shipped levels into a folder, to edit and play with --content
    #[arg(long, value_name = "DIR")]
    copy_to: Option<PathBuf>,
    /// Show the instructions of every script that the game uses
    #[arg(long, conflicts_with = "copy_to")]
    disassemble: bool,
}

impl Content {
    pub fn run(self, games: &[Entry], console: &mut Console) -> Result<(), Error> {
        let game = self.setup.game(games)?;
        let session = Session::new(&game.rules, &self.setup.start(game)?)?;
        let setting = session.start().settings.into_iter().find(|given| given.key == CONTENT_KEY);
        let files = setting.map(|setting| Files::from_text(&setting.value, &[])).transpose();
        let files = files.map_err(Error::unusable)?.unwrap_or_default();
        if self.disassemble {
            let mut listings = BTreeMap::new();
            add_scripts(session.model(), &mut listings);
            return listings
                .iter()
                .try_for_each(|(file, code)| console.line(format!("{file}\n{code}")));
        }
        let levels = game.rules.level_files.iter().map(|file| {
            let name = Path::new(file.name);
            let inner = name.strip_prefix(LEVELS_FOLDER).unwrap_or(name);
            (Path::new(LEVELS_FOLDER).join(inner), file.text)
        });
        let content = files.iter().map(|file| (PathBuf::from(file.name), file.text));
        let Some(folder) = &self.copy_to else {
            return files.iter().try_for_each(|file| console.line(file.name));
        };
        let copies: Vec<_> =
            content.chain(levels).map(|(name, text)| (folder.join(name), text)).collect();
        if copies.is_empty() {
            return Err(Error::unusable(format!("{} has no content or levels", game.rules.name)));
        }
        if let Some((path, _)) = copies.iter().find(|(path, _)| path.exists()) {
            return Err(Error::in_file(path, "it is already there, so nothing was copied"));
        }
        for (path, text) in copies {
            let made = path.parent().map_or(Ok(()), fs::create_dir_all);
            let written = made.and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()));
            written.map_err(|error| Error::in_file(&path, error))?;
            console.line(path.display())?;
        }
        Ok(())
    }
}

fn add_scripts(state: &dyn State, listings: &mut BTreeMap<String, String>) {
    match (state as &dyn Any).downcast_ref::<Function>().map(Function::script) {
        Some(script) => {
            _ = listings.entry(script.file().into()).or_insert_with(|| script.disassemble())
        }
        None => state.visit_parts(&mut |part| add_scripts(part.value, listings)),
    }
}
