//! JSON and TOML as one tree of texts that knows its lines.

use std::fmt;
use std::path::Path;

use gridgame_core::{Invalid, LevelFile, Setting};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

use crate::plain;

/// More keys than any setup has.
const MOST_KEYS: usize = 1000;
/// A list of types, each a table, whose fields are lists of lists, is less deep than this.
const DEEPEST: u32 = 8;

pub struct Node {
    pub line: u32,
    pub value: Value,
}

pub enum Value {
    Text(String),
    List(Vec<Node>),
    /// In the file's order, with any repeated keys.
    Table(Vec<(String, Node)>),
}

/// A file's ending, in lower case.
pub fn ending(name: impl AsRef<Path>) -> String {
    name.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Reads a JSON or TOML file of keys and values. A list becomes lines of text, and a list in a
/// list becomes the words of a line.
///
/// # Errors
/// If the file is malformed, repeats a key, or has a value that has no text form.
pub fn read_settings(file: LevelFile<'_>) -> Result<Vec<Setting>, Invalid> {
    Node::read(file)?.settings()
}

impl Node {
    pub fn read(file: LevelFile<'_>) -> Result<Self, Invalid> {
        let text = file.text.trim_start_matches('\u{feff}');
        let source = Source { text, line_ends: text.match_indices('\n').map(|m| m.0).collect() };
        match ending(file.name).as_str() {
            "json" => {
                let raw = serde_json::from_str(text).map_err(|e| Invalid::new(e.to_string()))?;
                source.json(raw, 0)
            }
            "toml" => {
                let table = DeTable::parse(text).map_err(|error| source.toml_error(&error))?;
                source.toml(DeValue::Table(table.into_inner()), 0, 0)
            }
            _ => Err("the file's name must end in .json or .toml".into()),
        }
    }

    pub fn settings(self) -> Result<Vec<Setting>, Invalid> {
        let Value::Table(entries) = self.value else {
            return Err(Invalid::new("expected keys with their values").at_line(self.line));
        };
        if entries.len() > MOST_KEYS {
            return Err(Invalid::new(format!("there are over {MOST_KEYS} keys")).at_line(self.line));
        }
        let mut seen = std::collections::BTreeSet::new();
        let setting = |(key, Self { line, value }): (String, Self)| {
            if !seen.insert(plain(&key)) {
                return Err(Invalid::new(format!("{key:?} is given twice")).at_line(line));
            }
            let value = value.text(&["\n", " "]).map_err(|e| e.within(&key).at_line(line))?;
            Ok(Setting { key, value, line: Some(line) })
        };
        entries.into_iter().map(setting).collect()
    }
}

impl Value {
    fn text(self, separators: &[&str]) -> Result<String, Invalid> {
        match (self, separators) {
            (Self::Text(text), _) => Ok(text),
            (Self::List(items), [separator, inner @ ..]) => {
                let texts = items.into_iter().map(|item| item.value.text(inner));
                Ok(texts.collect::<Result<Vec<_>, _>>()?.join(separator))
            }
            _ => Err("expected a number, a text or a list of rows".into()),
        }
    }
}

/// The text form of a JSON value. A list's items become words.
pub fn json_text(value: &serde_json::Value) -> String {
    use serde_json::Value as Json;
    match value {
        Json::Null => ".".into(),
        Json::String(text) => text.clone(),
        Json::Array(items) => items.iter().map(json_text).collect::<Vec<_>>().join(" "),
        other => other.to_string().trim_end_matches(".0").into(),
    }
}

struct Source<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
}

impl Source<'_> {
    fn line(&self, offset: usize) -> u32 {
        1 + self.line_ends.partition_point(|&end| end < offset) as u32
    }

    fn line_within_depth(&self, offset: usize, depth: u32) -> Result<u32, Invalid> {
        let too_deep = || Invalid::new(format!("this is nested more than {DEEPEST} deep"));
        let line = self.line(offset);
        if depth <= DEEPEST { Ok(line) } else { Err(too_deep().at_line(line)) }
    }

    /// A raw value is a slice of the text, which tells where it is.
    fn json(&self, raw: &RawValue, depth: u32) -> Result<Node, Invalid> {
        let text = raw.get();
        let line =
            self.line_within_depth(text.as_ptr().addr() - self.text.as_ptr().addr(), depth)?;
        let malformed = |_| Invalid::expected("a JSON value", text).at_line(line);
        let inner = |raw| self.json(raw, depth + 1);
        let value = if text.starts_with('{') {
            let pairs = serde_json::Deserializer::from_str(text).deserialize_map(Pairs);
            let entries = pairs.map_err(malformed)?.into_iter();
            let entries = entries.map(|(key, raw)| inner(raw).map(|node| (key, node)));
            Value::Table(entries.collect::<Result<_, _>>()?)
        } else if text.starts_with('[') {
            let items: Vec<&RawValue> = serde_json::from_str(text).map_err(malformed)?;
            Value::List(items.into_iter().map(inner).collect::<Result<_, _>>()?)
        } else {
            Value::Text(json_text(&serde_json::from_str(text).map_err(malformed)?))
        };
        Ok(Node { line, value })
    }

    fn toml(&self, value: DeValue<'_>, offset: usize, depth: u32) -> Result<Node, Invalid> {
        let line = self.line_within_depth(offset, depth)?;
        let value = match value {
            DeValue::String(text) => Value::Text(text.into()),
            DeValue::Boolean(flag) => Value::Text(flag.to_string()),
            DeValue::Datetime(time) => Value::Text(time.to_string()),
            DeValue::Integer(number) => {
                let decimal = i128::from_str_radix(number.as_str(), number.radix());
                Value::Text(decimal.map_or_else(|_| number.to_string(), |n| n.to_string()))
            }
            DeValue::Float(number) => Value::Text(number.as_str().trim_end_matches(".0").into()),
            DeValue::Array(items) => {
                let items = items.into_iter().map(|item| (item.span().start, item.into_inner()));
                let items = items.map(|(offset, item)| self.toml(item, offset, depth + 1));
                Value::List(items.collect::<Result<_, _>>()?)
            }
            DeValue::Table(table) => {
                let mut entries: Vec<_> = table.into_iter().collect();
                entries.sort_by_key(|(key, _)| key.span().start);
                let entries = entries.into_iter().map(|(key, value)| {
                    let node = self.toml(value.into_inner(), key.span().start, depth + 1);
                    node.map(|node| (key.into_inner().into(), node))
                });
                Value::Table(entries.collect::<Result<_, _>>()?)
            }
        };
        Ok(Node { line, value })
    }

    fn toml_error(&self, error: &toml::de::Error) -> Invalid {
        let found = error.span().and_then(|span| self.text.get(span)).unwrap_or_default().trim();
        let found = if found.is_empty() { String::new() } else { format!(" at `{found:.40}`") };
        let line = error.span().map(|span| self.line(span.start));
        Invalid { reason: format!("{}{found}", error.message()), line }
    }
}

/// Keeps repeated keys, which a map would drop.
struct Pairs;

impl<'a> Visitor<'a> for Pairs {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
