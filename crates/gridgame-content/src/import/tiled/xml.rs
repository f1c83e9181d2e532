//! Tiled's XML, read into the shape of its JSON.

use std::str::FromStr;

use gridgame_core::Invalid;
use roxmltree::{Document, Node, ParsingOptions};
use serde_json::Value;

use super::format::{Chunk, Data, Layer, Map, Object, Point, Template, Tile, Tileset};
use super::{DEEPEST, too_deep};
use crate::Properties;

/// Enough for a layer of 1024 by 1024 with an element for each tile.
const MOST_NODES: u32 = 2_500_000;

type Read<T> = Result<T, Invalid>;

/// Reads a document whose root element must be `tag`.
pub fn document<T>(text: &str, tag: &str, read: fn(Element<'_>) -> Read<T>) -> Read<T> {
    // Old maps name a DTD, which is harmless. Entities could multiply the text.
    if text.contains("<!ENTITY") {
        return Err("a level cannot define XML entities".into());
    }
    // Blank lines before a declaration are not XML, but are easily pasted in.
    let start = text.trim_start_matches('\u{feff}').trim_start();
    let text = if start.starts_with("<?xml") { start } else { text };
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => {
            Invalid::new(format!("the XML is over the limit of {MOST_NODES} nodes"))
        }
        error => Invalid::new(format!("the XML is malformed: {:.300}", error.to_string())),
    })?;
    let root = Element(document.root_element());
    if root.tag() != tag {
        return Err(root.blame(Invalid::expected(format_args!("a <{tag}>"), root.tag())));
    }
    read(root)
}

#[derive(Clone, Copy)]
pub struct Element<'a>(Node<'a, 'a>);

impl<'a> Element<'a> {
    fn tag(self) -> &'a str {
        self.0.tag_name().name()
    }

    fn blame(self, error: Invalid) -> Invalid {
        error.at_line(self.0.document().text_pos_at(self.0.range().start).row)
    }

    fn children(self, tag: &'a str) -> impl Iterator<Item = Self> {
        self.0.children().filter(move |child| child.has_tag_name(tag)).map(Self)
    }

    fn child(self, tag: &'a str) -> Option<Self> {
        self.children(tag).next()
    }

    fn text(self) -> String {
        self.0.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
    }

    fn word(self, name: &str) -> Option<String> {
        self.0.attribute(name).map(Into::into)
    }

    fn parse<T: FromStr>(self, what: &str, text: &str) -> Read<T> {
        text.trim()
            .parse()
            .map_err(|_| self.blame(Invalid::expected("a number", text).within(what)))
    }

    fn number<T: FromStr>(self, name: &str) -> Read<Option<T>> {
        self.0.attribute(name).map(|text| self.parse(name, text)).transpose()
    }

    /// Rust would read `NaN` and `inf`, which a map's JSON cannot hold.
    fn pixels(self, name: &str) -> Read<Option<f64>> {
        match self.number::<f64>(name)? {
            Some(odd) if !odd.is_finite() => {
                Err(self.blame(Invalid::expected("a number", &odd.to_string()).within(name)))
            }
            number => Ok(number),
        }
    }

    fn required<T: FromStr>(self, name: &str) -> Read<T> {
        let missing = || self.blame(Invalid::new(format!("<{}> has no {name}", self.tag())));
        self.number(name)?.ok_or_else(missing)
    }

    pub fn map(self) -> Read<Map> {
        Ok(Map {
            width: self.required("width")?,
            height: self.required("height")?,
            tilewidth: self.required("tilewidth")?,
            tileheight: self.required("tileheight")?,
            orientation: self.word("orientation"),
            staggeraxis: self.word("staggeraxis"),
            staggerindex: self.word("staggerindex"),
            hexsidelength: self.number("hexsidelength")?,
            infinite: matches!(self.0.attribute("infinite"), Some("1" | "true")),
            tilesets: self.children("tileset").map(Self::tileset).collect::<Read<_>>()?,
            layers: self.layers(0)?,
            properties: self.properties(0)?,
        })
    }

    pub fn tileset(self) -> Read<Tileset> {
        let tile = |tile: Self| {
            let (class, r#type) = (tile.word("class"), tile.word("type"));
            Ok(Tile { id: tile.required("id")?, class, r#type, properties: tile.properties(0)? })
        };
        Ok(Tileset {
            firstgid: self.number("firstgid")?.unwrap_or(0),
            source: self.word("source"),
            objectalignment: self.word("objectalignment"),
            tiles: self.children("tile").map(tile).collect::<Read<_>>()?,
        })
    }

    pub fn template(self) -> Read<Template> {
        let object = self.child("object").ok_or("the template has no <object>")?.object()?;
        Ok(Template { object, tileset: self.child("tileset").map(Self::tileset).transpose()? })
    }

    fn layers(self, depth: u32) -> Read<Vec<Layer>> {
        if depth > DEEPEST {
            return Err(self.blame(too_deep()));
        }
        let layers = self.0.children().map(Self).filter_map(|child| match child.tag() {
            "layer" => Some(child.layer("tilelayer", depth)),
            kind @ ("objectgroup" | "imagelayer" | "group") => Some(child.layer(kind, depth)),
            _ => None,
        });
        layers.collect()
    }

    fn layer(self, kind: &str, depth: u32) -> Read<Layer> {
        let mut layer = Layer {
            kind: kind.into(),
            name: self.word("name").unwrap_or_default(),
            width: self.number("width")?,
            height: self.number("height")?,
            offsetx: self.pixels("offsetx")?.unwrap_or(0.0),
            offsety: self.pixels("offsety")?.unwrap_or(0.0),
            objects: self.children("object").map(Self::object).collect::<Read<_>>()?,
            layers: if kind == "group" { self.layers(depth + 1)? } else { Vec::new() },
            properties: self.properties(0)?,
            ..Layer::default()
        };
        if let Some(data) = self.child("data") {
            let encoding = data.0.attribute("encoding");
            for chunk in data.children("chunk") {
                let (x, y) = (chunk.required("x")?, chunk.required("y")?);
                let (width, height) = (chunk.required("width")?, chunk.required("height")?);
                layer.chunks.push(Chunk { x, y, width, height, data: chunk.data(encoding)? });
            }
            layer.compression = data.word("compression").unwrap_or_default();
            layer.data = Some(data.data(encoding)?);
        }
        Ok(layer)
    }

    fn data(self, encoding: Option<&str>) -> Read<Data> {
        let gids: Read<_> = match encoding {
            Some("base64") => return Ok(Data::Base64(self.text())),
            Some("csv") => {
                let text = self.text();
                let words = text.split([',', '\n']).filter(|word| !word.trim().is_empty());
                words.map(|word| self.parse("tile", word)).collect()
            }
            None => {
                self.children("tile").map(|tile| Ok(tile.number("gid")?.unwrap_or(0))).collect()
            }
            Some(other) => Err(self.blame(Invalid::expected("the encoding csv or base64", other))),
        };
        gids.map(Data::Gids)
    }

    fn object(self) -> Read<Object> {
        let point = |pair: &str| {
            let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
            Ok(Point { x: self.parse("points", x)?, y: self.parse("points", y)? })
        };
        let shape = self.child("polygon").or_else(|| self.child("polyline"));
        let points = shape.and_then(|shape| shape.0.attribute("points"));
        let polygon =
            points.map(|points| points.split_whitespace().map(point).collect::<Read<_>>());
        Ok(Object {
            id: self.number("id")?,
            template: self.word("template"),
            name: self.word("name"),
            class: self.word("class"),
            r#type: self.word("type"),
            gid: self.number("gid")?,
            x: self.pixels("x")?.unwrap_or(0.0),
            y: self.pixels("y")?.unwrap_or(0.0),
            width: self.pixels("width")?,
            height: self.pixels("height")?,
            rotation: self.pixels("rotation")?,
            polygon: polygon.transpose()?,
            properties: self.properties(0)?,
        })
    }

    fn properties(self, depth: u32) -> Read<Properties> {
        let all = self.children("properties").flat_map(|list| list.children("property"));
        let named = all.map(|one| Ok((one.word("name").unwrap_or_default(), one.value(depth)?)));
        named.collect::<Read<_>>().map(Properties)
    }

    fn value(self, depth: u32) -> Read<Value> {
        if depth > DEEPEST {
            return Err(self.blame(too_deep()));
        }
        let text = self.word("value").unwrap_or_else(|| self.text());
        Ok(match self.0.attribute("type") {
            Some("class") => self.properties(depth + 1)?.0.into_iter().collect(),
            Some("list") => {
                self.children("item").map(|item| item.value(depth + 1)).collect::<Read<_>>()?
            }
            Some("bool") => matches!(text.as_str(), "true" | "1").into(),
            Some("int" | "float" | "object") => text.parse().map_or(text.into(), Value::Number),
            _ => text.into(),
        })
    }
}
