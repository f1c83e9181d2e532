//! Levels in the formats that every game reads: setup keys in JSON or TOML, and editors' maps.

use std::path::Path;

use gridgame_content::{Map, plain, read_settings};
use gridgame_core::{Level, LevelFile, Setting, Text};

use crate::Rules;

/// The setup key that takes an editor's map.
pub const MAP_KEY: &str = "map";

pub fn read(rules: &Rules, file: LevelFile<'_>) -> Level {
    let name = Path::new(file.name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    match read_settings(file) {
        _ if file.text.trim().is_empty() => {
            Level { name, settings: Err("the file is empty".into()) }
        }
        Ok(settings) => titled(rules, name, settings),
        Err(error) => Level { name, settings: Err(error) },
    }
}

/// A map's own properties set the keys of the same name. Its others are left for the rules to read.
pub fn of_map(rules: &Rules, map: &Map) -> Level {
    let properties = map.properties.texts().map(|(key, value)| Setting::new(key, value));
    let settings = properties.filter(|setting| rules.has_key(&setting.key) || is_title(setting));
    let settings = settings.chain([Setting::new(MAP_KEY, map.to_text())]);
    let settings = settings.map(|setting| Setting { line: Some(0), ..setting });
    titled(rules, map.name.clone(), settings.collect())
}

fn is_title(setting: &Setting) -> bool {
    ["name", "title"].contains(&plain(&setting.key).as_str())
}

fn titled(rules: &Rules, name: String, mut settings: Vec<Setting>) -> Level {
    let titles = settings.extract_if(.., |given| is_title(given) && !rules.has_key(&given.key));
    Level { name: titles.last().map_or(name, |title| title.value), settings: Ok(settings) }
}
