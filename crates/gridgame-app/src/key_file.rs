//! The player's own key bindings.

use std::collections::BTreeMap;
use std::path::Path;

use gridgame_core::Invalid;
use gridgame_lab::{Error, line_at, lookup, read_text};
use gridgame_view::{Binding, Bindings, STANDARD_KEYS};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::Entry;

type Rebindings = Vec<(&'static str, Vec<String>)>;

/// `keys.toml`: a line `action = ["key", ...]` for all games, or under `[game]` for one.
#[derive(Debug, Default)]
pub struct KeyFile {
    for_all: Rebindings,
    by_game: BTreeMap<&'static str, Rebindings>,
}

impl KeyFile {
    const FORMAT_VERSION: &str = "1";

    /// Reads the file, if there is one.
    pub fn read(path: &Path, games: &[Entry]) -> Result<Self, Error> {
        if !path.exists() {
            return Ok(Self::default());
        }
        Self::parse(&read_text(path, 1)?, games).map_err(|error| Error::in_file(path, error))
    }

    fn parse(text: &str, games: &[Entry]) -> Result<Self, Invalid> {
        let table = DeTable::parse(text).map_err(|error| Invalid {
            reason: error.message().to_owned(),
            line: error.span().map(|span| line_at(text, span.start)),
        })?;
        let mut file = Self::default();
        for (name, value) in table.get_ref() {
            let here = |error: Invalid| error.at_line(line_at(text, name.span().start));
            match value.get_ref() {
                DeValue::Table(entries) => {
                    let names = games.iter().map(|game| game.rules.name);
                    let game = &games[lookup("game", name.get_ref(), names).map_err(here)?];
                    let own = || game.view.keys().iter();
                    let read = entries.iter().map(|entry| rebinding(text, entry, own()));
                    file.by_game.insert(game.rules.name, read.collect::<Result<_, _>>()?);
                }
                DeValue::Integer(version) if name.get_ref() == "format_version" => {
                    if version.as_str() != Self::FORMAT_VERSION {
                        return Err(here(Invalid::expected("format version 1", version.as_str())));
                    }
                }
                _ => {
                    let own = games.iter().flat_map(|game| game.view.keys());
                    file.for_all.push(rebinding(text, (name, value), own)?);
                }
            }
        }
        Ok(file)
    }

    /// The keys in force in `game`, or in menus.
    pub fn bindings(&self, game: Option<&Entry>) -> Bindings {
        let own = game.map_or(&[][..], |game| game.view.keys());
        let for_game = game.and_then(|game| self.by_game.get(game.rules.name));
        let mut bindings = Bindings::new(own);
        for (action, keys) in self.for_all.iter().chain(for_game.into_iter().flatten()) {
            if own.iter().chain(STANDARD_KEYS).any(|binding| binding.action == *action) {
                bindings.rebind(action, keys);
            }
        }
        bindings
    }
}

fn rebinding<'a>(
    text: &str,
    (name, value): (&Spanned<DeString<'_>>, &Spanned<DeValue<'_>>),
    own: impl Iterator<Item = &'a Binding>,
) -> Result<(&'static str, Vec<String>), Invalid> {
    let read = || {
        let actions: Vec<_> = own.chain(STANDARD_KEYS).map(|binding| binding.action).collect();
        let action = actions[lookup("action", name.get_ref(), actions.iter().copied())?];
        let values = match value.get_ref() {
            DeValue::Array(values) => &values[..],
            _ => std::slice::from_ref(value),
        };
        let keys = values.iter().map(|value| match value.get_ref() {
            DeValue::String(key) => Bindings::key_named(key).map_err(Invalid::new),
            _ => Err("expected a key in quotes, or a list of them".into()),
        });
        Ok((action, keys.collect::<Result<_, _>>()?))
    };
    read().map_err(|error: Invalid| error.at_line(line_at(text, name.span().start)))
}
