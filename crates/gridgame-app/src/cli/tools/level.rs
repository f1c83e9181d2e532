//! `level`: a level file as it was understood.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gridgame_content::{Cell, LayerKind, Map, MapLayer, Properties, ending};
use gridgame_core::grid::{Grid, format_rows};
use gridgame_core::state::layers;
use gridgame_lab::{Error, LevelEntry, Levels, Rules, Session, read_maps};
use serde::Serialize;

use super::Console;
use crate::Entry;

/// The most columns and rows of a layer that are drawn.
const LARGEST_DRAWN: i32 = 128;

/// Show a level file as it was understood: Tiled's, LDtk's, or a game's own
#[derive(clap::Args)]
pub struct Level {
    /// The file
    file: PathBuf,
    /// Show only this level, counting from 1
    #[arg(long, value_name = "N")]
    index: Option<usize>,
    /// Print it all as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    levels: &'a [Map],
}

impl Level {
    pub fn run(self, games: &[Entry], console: &mut Console) -> Result<(), Error> {
        let maps = match read_maps(&self.file)? {
            Some(maps) => maps.into_iter().map(Ok).collect(),
            None => boards(games, &self.file)?,
        };
        let (first, last) = self.index.map_or((1, maps.len()), |index| (index, index));
        if first == 0 || last > maps.len() {
            let error = format!("there is no level {first}: the levels are 1 to {}", maps.len());
            return Err(Error::in_file(&self.file, error));
        }
        let chosen = (1..).zip(maps).take(last).skip(first - 1);
        let whole =
            chosen.filter_map(|(n, map)| Some((n, map.map_err(|e| console.report(&e)).ok()?)));
        let (numbers, levels): (Vec<u32>, Vec<Map>) = whole.unzip();
        let levels = &levels[..];
        for tileset in levels.iter().flat_map(|map| &map.missing) {
            console
                .remark(format_args!("note: {tileset} is missing, so its tiles have no classes"));
        }
        if self.json && !levels.is_empty() {
            return console
                .line(serde_json::to_string(&Report { levels }).map_err(Error::unusable)?);
        }
        for (number, map) in numbers.into_iter().zip(levels) {
            let Map { name, width, height, orientation, properties, .. } = map;
            let infinite = if map.infinite { ", infinite" } else { "" };
            let shape = format!("{width}x{height}, {orientation}{infinite}");
            console.line(format_args!("level {number}: {name}, {shape}{}", listed(properties)))?;
            map.layers.iter().try_for_each(|layer| show(layer, console))?;
        }
        Ok(())
    }
}

/// The boards that a file's levels start with, in the game that makes the most of it.
fn boards(games: &[Entry], file: &Path) -> Result<Vec<Result<Map, Error>>, Error> {
    let mut readers: Vec<_> = games.iter().map(|game| &game.rules).collect();
    // Where none can read it, the error is that of a game which ships such files.
    readers
        .sort_by_key(|rules| rules.level_files.iter().any(|own| ending(own.name) == ending(file)));
    let readings = readers.into_iter().map(|rules| {
        Ok(Levels::read(rules, file)?.0.iter().map(|level| board(rules, level)).collect::<Vec<_>>())
    });
    let best = readings.max_by_key(|levels| levels.iter().flatten().flatten().count());
    best.expect("a program has a game")
}

fn board(rules: &Rules, level: &LevelEntry) -> Result<Map, Error> {
    let start = level.start(0)?;
    if start.settings.is_empty() {
        return Err(start.blame("it sets nothing"));
    }
    let session = Session::new(rules, &start)?;
    let shown = layers(session.model()).into_iter().next();
    let symbols = shown.map(|layer| Grid::from_cells(layer.size(), layer.rows().concat()));
    let mut map = symbols.map(|symbols| Map::from_symbols(&symbols, "")).unwrap_or_default();
    map.layers.iter_mut().for_each(|layer| layer.name = rules.name.into());
    let short = start.settings.into_iter().filter(|setting| !setting.value.contains('\n'));
    let properties = Properties(short.map(|setting| (setting.key, setting.value.into())).collect());
    Ok(Map { name: level.name().into(), properties, ..map })
}

fn show(layer: &MapLayer, console: &mut Console) -> Result<(), Error> {
    let holds = match layer.kind {
        LayerKind::Cells => format!("{} cells", layer.cells.len()),
        LayerKind::Objects => format!("{} objects", layer.objects.len()),
        LayerKind::Picture => "a picture".into(),
    };
    console.line(format_args!("layer {}: {holds}{}", layer.name, listed(&layer.properties)))?;
    for (value, tile) in &layer.legend {
        console.line(format_args!("  {value} = {}{}", tile.class, listed(&tile.properties)))?;
    }
    drawn(layer).into_iter().try_for_each(|picture| console.line(picture))?;
    layer.objects.iter().try_for_each(|object| {
        let class = if object.class.is_empty() { "(no class)" } else { &object.class };
        let name =
            if object.name.is_empty() { String::new() } else { format!(" {:?}", object.name) };
        let (x, y) = object.cell;
        console.line(format_args!("  {class}{name} on {x},{y}{}", listed(&object.properties)))
    })
}

/// The part of a layer that is not empty, as rows of values, or of their classes if those are letters.
fn drawn(MapLayer { cells, legend, .. }: &MapLayer) -> Option<String> {
    let range =
        |of: fn(&Cell) -> i32| Some(cells.iter().map(of).min()?..=cells.iter().map(of).max()?);
    let (columns, rows) = (range(|cell| cell.0)?, range(|cell| cell.1)?);
    let (left, top, right, bottom) = (columns.start(), rows.start(), columns.end(), rows.end());
    let extent = format!("  from {left},{top} to {right},{bottom}");
    if right.saturating_sub(*left).max(bottom.saturating_sub(*top)) >= LARGEST_DRAWN {
        return Some(format!("{extent}: too large to draw, but --json lists every cell"));
    }
    let values: BTreeMap<_, _> = cells.iter().map(|&Cell(x, y, value)| ((x, y), value)).collect();
    let letter = |value| legend.get(value).map(|tile| tile.class.clone()).filter(|c| c.len() == 1);
    let written = |value| letter(value).unwrap_or_else(|| value.to_string());
    let symbol = |x, y| values.get(&(x, y)).map_or(".".into(), written);
    let rows: Vec<_> = rows.map(|y| columns.clone().map(|x| symbol(x, y)).collect()).collect();
    Some(format!("{extent}:\n  {}", format_rows(&rows).replace('\n', "\n  ")))
}

fn listed(properties: &Properties) -> String {
    properties.texts().map(|(name, value)| format!("; {name} = {}", value.escape_debug())).collect()
}
