//! LDtk projects. Only the fields that are used are named, so any version's others are ignored.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use gridgame_core::{Invalid, LevelFile};
use serde::Deserialize;
use serde_json::Value;

use super::{Budget, Source, beside, from_json};
use crate::{Cell, LayerKind, Map, MapLayer, Object, Properties, TileType, ending};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Project {
    defs: Definitions,
    levels: Vec<Level>,
    worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    layers: Vec<LayerDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerDefinition {
    uid: i64,
    int_grid_values: Vec<IntGridValue>,
}

#[derive(Deserialize)]
struct IntGridValue {
    value: Option<u32>,
    identifier: Option<String>,
}

#[derive(Deserialize)]
struct World {
    identifier: String,
    levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    identifier: String,
    external_rel_path: Option<String>,
    layer_instances: Option<Vec<Layer>>,
    #[serde(default)]
    field_instances: Vec<Field>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: u32,
    #[serde(rename = "__cHei")]
    height: u32,
    #[serde(rename = "__gridSize")]
    grid_size: std::num::NonZeroU16,
    layer_def_uid: Option<i64>,
    #[serde(default)]
    int_grid_csv: Vec<u32>,
    #[serde(default)]
    grid_tiles: Vec<Tile>,
    #[serde(default)]
    auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
struct Tile {
    px: (i32, i32),
    #[serde(default)]
    t: u32,
    /// Bit 0 flips it horizontally, and bit 1 vertically.
    #[serde(default)]
    f: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entity {
    #[serde(rename = "__identifier")]
    class: String,
    #[serde(rename = "__grid")]
    cell: (i32, i32),
    px: (f64, f64),
    #[serde(default)]
    iid: String,
    #[serde(default)]
    width: f64,
    #[serde(default)]
    height: f64,
    #[serde(default)]
    field_instances: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__value", default)]
    value: Value,
}

/// The name of each IntGrid value, by its layer's definition and the value.
type Classes = BTreeMap<(i64, u32), String>;

pub fn import(file: LevelFile<'_>, source: &mut Source<'_>) -> Result<Vec<Map>, Invalid> {
    let Project { defs, levels, worlds } = match ending(file.name).as_str() {
        "ldtkl" => Project { levels: vec![from_json(file.text)?], ..Project::default() },
        _ => from_json(file.text)?,
    };
    let classes = defs.layers.into_iter().flat_map(|LayerDefinition { uid, int_grid_values }| {
        int_grid_values.into_iter().filter_map(move |v| Some(((uid, v.value?), v.identifier?)))
    });
    let classes: Classes = classes.collect();
    let has_several_worlds = worlds.len() > 1;
    let in_worlds = worlds.into_iter().flat_map(|World { identifier, levels }| {
        let prefix = if has_several_worlds { format!("{identifier:.100}/") } else { String::new() };
        levels.into_iter().map(move |level| (prefix.clone() + &level.identifier, level))
    });
    let named = levels.into_iter().map(|level| (level.identifier.clone(), level)).chain(in_worlds);
    let maps = named.map(|(name, level)| {
        let map = read_level(level, file.name.as_ref(), &classes, source);
        let map = map.map_err(|error| error.within(format_args!("level {name:.100}")))?;
        Ok(Map { name, ..map })
    });
    let maps = maps.collect::<Result<Vec<_>, Invalid>>()?;
    if maps.is_empty() { Err("the project has no level".into()) } else { Ok(maps) }
}

fn read_level(
    mut level: Level,
    project: &Path,
    classes: &Classes,
    source: &mut Source<'_>,
) -> Result<Map, Invalid> {
    if let (None, Some(name)) = (&level.layer_instances, &level.external_rel_path) {
        level = source.parse(&beside(project, name), |text| from_json(text))?;
    }
    let layers = level.layer_instances.ok_or("it has neither layers nor a file of its own")?;
    let layers = layers.into_iter().map(|layer| {
        let place = format!("layer {:.100}", layer.name);
        read_layer(layer, classes, &mut source.budget).map_err(|error| error.within(place))
    });
    let layers = layers.collect::<Result<Vec<_>, _>>()?;
    // Each layer has a grid of its own. The level's is the most common, or else the coarsest.
    let mut counts = BTreeMap::new();
    layers.iter().for_each(|layer| *counts.entry((layer.width, layer.height)).or_insert(0) += 1);
    let usual = counts.into_iter().min_by_key(|&(size, count)| (-count, size));
    let (width, height) = usual.unwrap_or_default().0;
    Ok(Map { width, height, layers, properties: fields(level.field_instances), ..Map::default() })
}

fn read_layer(layer: Layer, classes: &Classes, budget: &mut Budget) -> Result<MapLayer, Invalid> {
    let Layer { name, width, height, int_grid_csv: values, .. } = layer;
    let kind = match layer.kind.as_str() {
        "IntGrid" => LayerKind::Cells,
        "Entities" => LayerKind::Objects,
        _ => LayerKind::Picture,
    };
    let mut read = MapLayer { name, kind, width, height, ..MapLayer::default() };
    if kind == LayerKind::Cells {
        if values.len() != budget.decode(width, height)? {
            let found = values.len();
            return Err(Invalid::new(format!(
                "intGridCsv has {found} cells, not {width}x{height}"
            )));
        }
        let cells = (0..).zip(values).filter(|&(_, value)| value != 0);
        read.cells =
            cells.map(|(n, v): (u32, _)| Cell((n % width) as i32, (n / width) as i32, v)).collect();
        budget.keep(size_of_val(&*read.cells))?;
    }
    for value in read.cells.iter().map(|cell| cell.2).collect::<BTreeSet<_>>() {
        if let Some(class) = layer.layer_def_uid.and_then(|uid| classes.get(&(uid, value))) {
            let tile = TileType { class: class.clone(), ..TileType::default() };
            read.legend.insert(value, budget.keep_copy(tile)?);
        }
    }
    for Tile { px: (x, y), t, f } in layer.auto_layer_tiles.into_iter().chain(layer.grid_tiles) {
        let [x, y] = [x, y].map(|pixels| pixels.div_euclid(layer.grid_size.get().into()));
        read.tiles.push(Cell(x, y, t));
        read.flips.extend((f & 3 != 0).then_some(Cell(x, y, (f & 1) << 3 | (f & 2) << 1)));
    }
    let object = |entity: Entity| {
        let Entity { class, cell, px: (x, y), iid: id, width, height, field_instances } = entity;
        let properties = fields(field_instances);
        Object { class, x, y, cell, width, height, id, properties, ..Object::default() }
    };
    Ok(MapLayer { objects: layer.entity_instances.into_iter().map(object).collect(), ..read })
}

fn fields(fields: Vec<Field>) -> Properties {
    Properties(fields.into_iter().map(|field| (field.name, plain_value(field.value))).collect())
}

/// A point as its cell's text, and a reference as the entity's id.
fn plain_value(value: Value) -> Value {
    match (value.get("cx"), value.get("cy"), value.get("entityIid")) {
        (Some(x), Some(y), _) => format!("{x},{y}").into(),
        (_, _, Some(id)) => id.clone(),
        _ => match value {
            Value::Array(items) => items.into_iter().map(plain_value).collect(),
            other => other,
        },
    }
}
