//! Type objects and the importers.

mod data;
mod ldtk;
mod limits;
mod tiled;
mod types;

use gridgame_content::{Map, import_built_in};
use gridgame_core::LevelFile;

fn files<'a>(named: &[(&'a str, &'a str)]) -> Vec<LevelFile<'a>> {
    named.iter().map(|&(name, text)| LevelFile { name, text }).collect()
}

/// The levels of the first file, which may refer to the others.
fn levels(named: &[(&str, &str)]) -> Result<Vec<Map>, String> {
    let files = files(named);
    import_built_in(files[0], &files).map_err(|error| error.to_string())
}

/// A Tiled map of 16-pixel cells, unless `attributes` give a size.
fn tmx(attributes: &str, inner: &str) -> String {
    let tile =
        if attributes.contains("tilewidth") { "" } else { r#"tilewidth="16" tileheight="16""# };
    format!("<map {attributes} {tile}>\n{inner}\n</map>")
}

#[track_caller]
fn assert_mentions(error: &str, words: &[&str]) {
    words.iter().for_each(|word| assert!(error.contains(word), "no {word:?} in: {error}"));
}
