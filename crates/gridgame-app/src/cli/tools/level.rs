//! `level`: a Tiled or LDtk file as it was understood.

use std::collections::BTreeMap;
use std::path::PathBuf;

use gridgame_content::{Cell, LayerKind, Map, MapLayer, Properties};
use gridgame_core::grid::format_rows;
use gridgame_lab::{Error, read_maps};
use serde::Serialize;

use super::Console;

/// The most columns and rows of a layer that are drawn.
const LARGEST_DRAWN: i32 = 128;

/// Show a Tiled or LDtk file as it was understood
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
    pub fn run(self, console: &mut Console) -> Result<(), Error> {
        let maps = read_maps(&self.file)?;
        let (first, last) = self.index.map_or((1, maps.len()), |index| (index, index));
        let Some(levels) = maps.get(first.wrapping_sub(1)..last) else {
            let error = format!("there is no level {first}: the levels are 1 to {}", maps.len());
            return Err(Error::in_file(&self.file, error));
        };
        for tileset in levels.iter().flat_map(|map| &map.missing) {
            console
                .remark(format_args!("note: {tileset} is missing, so its tiles have no classes"));
        }
        if self.json {
            return console
                .line(serde_json::to_string(&Report { levels }).map_err(Error::unusable)?);
        }
        for (number, map) in (first..).zip(levels) {
            let Map { name, width, height, orientation, properties, .. } = map;
            let infinite = if map.infinite { ", infinite" } else { "" };
            let shape = format!("{width}x{height}, {orientation}{infinite}");
            console.line(format_args!("level {number}: {name}, {shape}{}", listed(properties)))?;
            map.layers.iter().try_for_each(|layer| show(layer, console))?;
        }
        Ok(())
    }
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
    drawn(&layer.cells).into_iter().try_for_each(|picture| console.line(picture))?;
    layer.objects.iter().try_for_each(|object| {
        let class = if object.class.is_empty() { "(no class)" } else { &object.class };
        let name =
            if object.name.is_empty() { String::new() } else { format!(" {:?}", object.name) };
        let (x, y) = object.cell;
        console.line(format_args!("  {class}{name} on {x},{y}{}", listed(&object.properties)))
    })
}

/// The part of a layer that is not empty, as rows of values.
fn drawn(cells: &[Cell]) -> Option<String> {
    let range =
        |of: fn(&Cell) -> i32| Some(cells.iter().map(of).min()?..=cells.iter().map(of).max()?);
    let (columns, rows) = (range(|cell| cell.0)?, range(|cell| cell.1)?);
    let (left, top, right, bottom) = (columns.start(), rows.start(), columns.end(), rows.end());
    let extent = format!("  from {left},{top} to {right},{bottom}");
    if right.saturating_sub(*left).max(bottom.saturating_sub(*top)) >= LARGEST_DRAWN {
        return Some(format!("{extent}: too large to draw, but --json lists every cell"));
    }
    let values: BTreeMap<_, _> = cells.iter().map(|&Cell(x, y, value)| ((x, y), value)).collect();
    let symbol = |x, y| values.get(&(x, y)).map_or(".".into(), u32::to_string);
    let rows: Vec<_> = rows.map(|y| columns.clone().map(|x| symbol(x, y)).collect()).collect();
    Some(format!("{extent}:\n  {}", format_rows(&rows).replace('\n', "\n  ")))
}

fn listed(properties: &Properties) -> String {
    properties.texts().map(|(name, value)| format!("; {name} = {}", value.escape_debug())).collect()
}
