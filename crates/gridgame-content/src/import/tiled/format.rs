//! Tiled's files, in the shape of their JSON. Fields that are not named here are ignored.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::Value;

use crate::Properties;

#[derive(Deserialize)]
pub struct Map {
    pub width: u32,
    pub height: u32,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub layers: Vec<Layer>,
    pub orientation: Option<String>,
    pub staggeraxis: Option<String>,
    pub staggerindex: Option<String>,
    pub hexsidelength: Option<u32>,
    #[serde(default)]
    pub infinite: bool,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(default, deserialize_with = "properties")]
    pub properties: Properties,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub offsetx: f64,
    pub offsety: f64,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

pub enum Data {
    Gids(Vec<u32>),
    Base64(String),
}

/// What is left out comes from its template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: Option<u32>,
    pub template: Option<String>,
    pub name: Option<String>,
    /// Tiled 1.9 called the type a class.
    pub class: Option<String>,
    pub r#type: Option<String>,
    pub gid: Option<u32>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    #[serde(alias = "polyline")]
    pub polygon: Option<Vec<Point>>,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
pub struct Template {
    pub object: Object,
    pub tileset: Option<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub objectalignment: Option<String>,
    #[serde(deserialize_with = "tiles")]
    pub tiles: Vec<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    pub class: Option<String>,
    pub r#type: Option<String>,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
}

/// A list of names and values, or before Tiled 1.2 a table of them.
fn properties<'de, D: Deserializer<'de>>(reader: D) -> Result<Properties, D::Error> {
    let pair = |mut item: Value| {
        let value = item.get_mut("value").map(Value::take).unwrap_or_default();
        Some((item["name"].as_str()?.to_owned(), value))
    };
    Ok(Properties(match Value::deserialize(reader)? {
        Value::Array(items) => items.into_iter().filter_map(pair).collect(),
        Value::Object(table) => table.into_iter().collect(),
        _ => Default::default(),
    }))
}

/// A list of tiles, or before Tiled 1.2 a table of them by id.
fn tiles<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Tile>, D::Error> {
    let tiles = match Value::deserialize(reader)? {
        Value::Object(table) => {
            let keyed = table.into_iter().filter_map(|(id, tile)| Some((id.parse().ok()?, tile)));
            keyed.map(|(id, tile)| Ok(Tile { id, ..Tile::deserialize(tile)? })).collect()
        }
        list => Vec::deserialize(list),
    };
    tiles.map_err(serde::de::Error::custom)
}

/// An untagged enum would first hold each number in eight times its size.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Data;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of tiles, or Base64")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Base64(text.into()))
            }

            fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<Data, S::Error> {
                let gids = std::iter::from_fn(|| list.next_element().transpose());
                gids.collect::<Result<_, _>>().map(Data::Gids)
            }
        }

        reader.deserialize_any(Either)
    }
}
