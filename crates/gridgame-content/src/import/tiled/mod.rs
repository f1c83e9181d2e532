//! Tiled maps, in XML or JSON.
//!
//! The `tiled` crate reads no JSON, hides GIDs and unpacks without a limit, so this builds on
//! crates for the encodings instead.

mod cells;
mod format;
mod geometry;
mod objects;
mod parts;
mod xml;

use std::path::Path;

use gridgame_core::{Invalid, LevelFile};
use serde::de::DeserializeOwned;

use super::{Source, from_json};
use crate::{LayerKind, Map, MapLayer};
use format::{Chunk, Layer};
use geometry::Geometry;
use parts::{Parts, Tilesets};
use xml::Element;

/// How deep groups go, and properties of a class.
const DEEPEST: u32 = 32;

fn too_deep() -> Invalid {
    Invalid::new(format!("this is nested more than {DEEPEST} deep"))
}

/// Reads either form of a file, since a map in one may name a tileset in the other.
fn parse<T: DeserializeOwned>(
    text: &str,
    tag: &str,
    read_xml: fn(Element<'_>) -> Result<T, Invalid>,
) -> Result<T, Invalid> {
    let start = text.trim_start_matches('\u{feff}').trim_start();
    if start.starts_with('{') { from_json(text) } else { xml::document(text, tag, read_xml) }
}

pub fn import(file: LevelFile<'_>, source: &mut Source<'_>) -> Result<Map, Invalid> {
    let (path, mut parts) = (Path::new(file.name), Parts::new(source));
    let read = parse(file.text, "map", |root: Element<'_>| root.map())?;
    let geometry = Geometry::of(&read)?;
    let format::Map { width, height, infinite, properties, layers, tilesets, .. } = read;
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let orientation = geometry.orientation;
    let map = Map { name, width, height, orientation, infinite, properties, ..Map::default() };
    let tilesets = parts.tilesets(path, tilesets)?;
    let mut importer = Importer { path, parts, tilesets, geometry, map };
    importer.add_layers(layers, &Group::default())?;
    Ok(Map { missing: importer.parts.missing, ..importer.map })
}

/// What a group hands down to its layers.
#[derive(Default)]
struct Group {
    prefix: String,
    offset: (f64, f64),
    depth: u32,
}

struct Importer<'s, 'a> {
    path: &'s Path,
    parts: Parts<'s, 'a>,
    tilesets: Tilesets,
    geometry: Geometry,
    map: Map,
}

impl Importer<'_, '_> {
    fn add_layers(&mut self, layers: Vec<Layer>, group: &Group) -> Result<(), Invalid> {
        if group.depth > DEEPEST {
            return Err(too_deep());
        }
        for layer in layers {
            let name = format!("{}{}", group.prefix, layer.name);
            self.parts.source.budget.keep(size_of::<MapLayer>() + name.len())?;
            let offset = (group.offset.0 + layer.offsetx, group.offset.1 + layer.offsety);
            if layer.kind == "group" {
                let inner = Group { prefix: name + "/", offset, depth: group.depth + 1 };
                self.add_layers(layer.layers, &inner)?;
            } else {
                let blame = |error: Invalid| error.within(format_args!("layer \"{name:.100}\""));
                let layer = self.layer(layer, offset).map_err(blame)?;
                self.map.layers.push(MapLayer { name, ..layer });
            }
        }
        Ok(())
    }

    fn layer(&mut self, layer: Layer, offset: (f64, f64)) -> Result<MapLayer, Invalid> {
        let Map { width, height, infinite, .. } = self.map;
        let kind = match layer.kind.as_str() {
            "tilelayer" => LayerKind::Cells,
            "objectgroup" => LayerKind::Objects,
            _ => LayerKind::Picture,
        };
        let properties = layer.properties;
        let mut read = MapLayer { kind, width, height, properties, ..MapLayer::default() };
        let mut chunks = layer.chunks;
        if kind == LayerKind::Cells && !infinite && chunks.is_empty() {
            let (width, height) = (layer.width.unwrap_or(width), layer.height.unwrap_or(height));
            (read.width, read.height) = (width, height);
            chunks.push(Chunk {
                x: 0,
                y: 0,
                width,
                height,
                data: layer.data.ok_or("it has no data")?,
            });
        }
        let budget = &mut self.parts.source.budget;
        cells::read(chunks, &layer.compression, &mut read, budget)?;
        for gid in read.cells.chunk_by(|a, b| a.2 == b.2).map(|run| run[0].2) {
            if let Some((_, Some(tile))) = self.tilesets.find(gid)
                && !read.legend.contains_key(&gid)
            {
                read.legend.insert(gid, budget.keep_copy(tile.clone())?);
            }
        }
        for own in layer.objects {
            let template = own.template.as_ref().map(|name| self.parts.template(self.path, name));
            let template = template.transpose()?.unwrap_or_default();
            let object = objects::resolve(own, &template, &self.tilesets, self.geometry, offset);
            read.objects.push(self.parts.source.budget.keep_copy(object)?);
        }
        Ok(read)
    }
}
