//! A level as an editor saved it, in one form for every editor.

mod board;

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use gridgame_core::grid::{Grid, Layer, Pos};
use gridgame_core::{Invalid, Text};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::document::json_text;
use crate::plain;

/// A level's layers and objects, with its tilesets and templates resolved.
///
/// A game whose setup has a field `map` of this type opens Tiled and LDtk files as levels. Its text
/// form is the JSON that `level --json` prints; rows of symbols are read too, as one layer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Map {
    /// Its identifier in LDtk, or the file's name.
    pub name: String,
    /// Its columns.
    pub width: u32,
    /// Its rows.
    pub height: u32,
    /// The shape of its cells.
    pub orientation: Orientation,
    /// Whether cells can lie outside its width and height.
    #[serde(skip_serializing_if = "is_default")]
    pub infinite: bool,
    /// Its custom properties or fields.
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
    /// Its layers, in the file's order.
    pub layers: Vec<MapLayer>,
    /// Tilesets that it names but that are not there. Their tiles have no [`TileType`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<String>,
}

/// How a map's cells lie. A staggered or hex map says which lines are pushed right or down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Orientation {
    /// Squares.
    #[default]
    Orthogonal,
    /// Diamonds in a diamond.
    Isometric,
    /// Diamonds in a rectangle.
    Staggered {
        /// Whether columns are pushed, and not rows.
        columns: bool,
        /// Whether the even lines are pushed, and not the odd ones.
        even: bool,
    },
    /// Hexes in a rectangle.
    Hexagonal {
        /// Whether columns are pushed, and not rows.
        columns: bool,
        /// Whether the even lines are pushed, and not the odd ones.
        even: bool,
    },
}

impl Display for Orientation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (shape, columns, even) = match *self {
            Self::Orthogonal => return f.write_str("orthogonal"),
            Self::Isometric => return f.write_str("isometric"),
            Self::Staggered { columns, even } => ("staggered", columns, even),
            Self::Hexagonal { columns, even } => ("hexagonal", columns, even),
        };
        let lines = if columns { "columns" } else { "rows" };
        write!(f, "{shape} with the {} {lines} pushed", if even { "even" } else { "odd" })
    }
}

/// What a layer holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LayerKind {
    /// Tiled's tiles, or LDtk's IntGrid.
    #[default]
    Cells,
    /// Tiled's objects, or LDtk's entities.
    Objects,
    /// Only a picture: an image, or LDtk's tiles.
    Picture,
}

/// One layer of a [`Map`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapLayer {
    /// Its name, after those of its groups: `group/layer`.
    pub name: String,
    /// What it holds.
    pub kind: LayerKind,
    /// Its columns, which in LDtk can differ from the map's.
    pub width: u32,
    /// Its rows.
    pub height: u32,
    /// The cells that are not empty, in reading order: a GID without its flags, or an IntGrid value.
    pub cells: Vec<Cell>,
    /// The cells whose tile is flipped: 8 horizontally, 4 vertically, 2 diagonally (or turned by
    /// 60 degrees on hexes) and 1 turned by 120 degrees.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flips: Vec<Cell>,
    /// LDtk's placed and automatic tiles, bottom first, each by its id in the layer's tileset.
    /// [`flips`](Self::flips) has an entry for each that is flipped.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tiles: Vec<Cell>,
    /// What the editor knows of the values in its cells.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub legend: BTreeMap<u32, TileType>,
    /// Its objects.
    pub objects: Vec<Object>,
    /// Its custom properties.
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
}

/// A column, a row and a value, in the file's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell(pub i32, pub i32, pub u32);

/// What a tileset says of a tile, or LDtk of an IntGrid value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TileType {
    /// Its class or identifier.
    pub class: String,
    /// Its custom properties.
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
}

/// An object or entity, with what its template and its tile give it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Object {
    /// Its class or identifier.
    #[serde(rename = "type")]
    pub class: String,
    /// Its left edge or anchor, in pixels, as in the file.
    pub x: f64,
    /// Its top edge or anchor, likewise.
    pub y: f64,
    /// The column and row that it stands on.
    pub cell: (i32, i32),
    /// Its width in pixels.
    #[serde(skip_serializing_if = "is_default")]
    pub width: f64,
    /// Its height in pixels.
    #[serde(skip_serializing_if = "is_default")]
    pub height: f64,
    /// Its name.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// What other objects' properties refer to it by.
    #[serde(skip_serializing_if = "is_default")]
    pub id: String,
    /// The cells at the corners of a polygon or polyline.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<(i32, i32)>,
    /// Its custom properties or fields.
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Custom properties or fields. An LDtk point is its cell, `"x,y"`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Properties(pub BTreeMap<String, Value>);

impl Properties {
    /// Each name with the text form of its value. A list's items are words.
    pub fn texts(&self) -> impl Iterator<Item = (&str, String)> {
        let given = self.0.iter().filter(|(_, value)| !value.is_null());
        given.map(|(name, value)| (name.as_str(), json_text(value)))
    }

    /// The value of a property, if it has one, whatever the case and separators of its name.
    ///
    /// # Errors
    /// If it is not a `T`.
    pub fn get<T: Text>(&self, name: &str) -> Result<Option<T>, Invalid> {
        let found = self.texts().find(|(given, _)| plain(given) == plain(name));
        found.map(|(_, text)| T::from_text(text.trim()).map_err(|e| e.within(name))).transpose()
    }
}

impl Map {
    /// A map of one layer, whose legend has a class for each symbol but the `empty` one.
    pub fn from_symbols(symbols: &Grid<String>, empty: &str) -> Self {
        let (width, height) = (symbols.size().width as u32, symbols.size().height as u32);
        let mut layer = MapLayer { width, height, ..MapLayer::default() };
        let mut values = BTreeMap::new();
        for (Pos { x, y }, symbol) in symbols.iter().filter(|(_, symbol)| *symbol != empty) {
            let next = values.len() as u32 + 1;
            layer.cells.push(Cell(x, y, *values.entry(symbol).or_insert(next)));
        }
        let tile = |class: &String| TileType { class: class.clone(), ..TileType::default() };
        layer.legend = values.into_iter().map(|(class, value)| (value, tile(class))).collect();
        Self { width, height, layers: vec![layer], ..Self::default() }
    }
}

impl Text for Map {
    fn to_text(&self) -> String {
        serde_json::to_string(self).expect("a map can be written as JSON")
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        if text.starts_with('{') {
            serde_json::from_str(text).map_err(|error| Invalid::new(error.to_string()))
        } else {
            Grid::from_ascii(text).map(|symbols| Self::from_symbols(&symbols, "."))
        }
    }
}
