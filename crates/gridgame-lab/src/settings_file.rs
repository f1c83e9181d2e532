//! A level written as setup keys in JSON or TOML.

use std::fmt;
use std::path::Path;

use gridgame_core::{Invalid, Level, LevelFile, Setting};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;
use toml::Spanned;

use crate::Rules;
use crate::files::{ending, line_at};
use crate::names::plain;

/// A key, its value, and the place in the file of one or the other.
type Entry = (String, Value, usize);

/// More keys than any setup has.
const MOST_KEYS: usize = 1000;

pub fn read(rules: &Rules, file: LevelFile<'_>) -> Level {
    let mut name =
        Path::new(file.name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let entries = match ending(file.name).as_str() {
        "json" => read_json(file.text),
        "toml" => read_toml(file.text),
        _ => Err("a level file of this game must end in .json or .toml".into()),
    };
    let mut settings = entries.and_then(|entries| settings(file.text, entries));
    let is_title = |setting: &mut Setting| {
        let key = plain(&setting.key);
        ["name", "title"].contains(&key.as_str()) && !rules.keys.iter().any(|own| own.name == key)
    };
    if let Ok(settings) = &mut settings
        && let Some(title) = settings.extract_if(.., is_title).last()
    {
        name = title.value;
    }
    Level { name, settings }
}

fn settings(text: &str, entries: Vec<Entry>) -> Result<Vec<Setting>, Invalid> {
    if entries.len() > MOST_KEYS {
        return Err(Invalid::new(format!("a level has at most {MOST_KEYS} keys")));
    }
    let mut settings: Vec<Setting> = Vec::new();
    for (key, value, offset) in entries {
        let line = line_at(text, offset);
        if settings.iter().any(|earlier| plain(&earlier.key) == plain(&key)) {
            return Err(Invalid::new(format!("{key:?} is given twice")).at_line(line));
        }
        let value = value_text(&value, &["\n", " "]).map_err(|e| e.within(&key).at_line(line))?;
        settings.push(Setting { key, value, line: Some(line) });
    }
    Ok(settings)
}

/// A value's text form. A list becomes lines, and a list in a list becomes the words of a line.
fn value_text(value: &Value, separators: &[&str]) -> Result<String, Invalid> {
    match (value, separators) {
        (Value::Null, _) => Ok(".".into()),
        (Value::String(text), _) => Ok(text.clone()),
        (Value::Number(number), _) => {
            let text = number.to_string();
            Ok(text.strip_suffix(".0").unwrap_or(&text).into())
        }
        (Value::Bool(flag), _) => Ok(flag.to_string()),
        (Value::Array(items), [separator, inner @ ..]) => {
            let texts: Result<Vec<_>, _> =
                items.iter().map(|item| value_text(item, inner)).collect();
            Ok(texts?.join(separator))
        }
        _ => Err("expected a number, a text or a list of rows".into()),
    }
}

fn read_toml(text: &str) -> Result<Vec<Entry>, Invalid> {
    let table: std::collections::BTreeMap<Spanned<String>, Value> =
        toml::from_str(text).map_err(|error| Invalid {
            reason: error.message().to_owned(),
            line: error.span().map(|span| line_at(text, span.start)),
        })?;
    let entries =
        table.into_iter().map(|(key, value)| (key.get_ref().clone(), value, key.span().start));
    let mut entries: Vec<Entry> = entries.collect();
    entries.sort_by_key(|entry| entry.2);
    Ok(entries)
}

fn read_json(text: &str) -> Result<Vec<Entry>, Invalid> {
    /// Keeps repeated keys, and each value as a slice of the text, which tells where it is.
    struct Pairs;

    impl<'a> Visitor<'a> for Pairs {
        type Value = Vec<(String, &'a RawValue)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object of setup keys")
        }

        fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }

    let invalid = |error: serde_json::Error| Invalid::new(error.to_string());
    let mut reader = serde_json::Deserializer::from_str(text);
    let pairs = reader.deserialize_map(Pairs).map_err(invalid)?;
    reader.end().map_err(invalid)?;
    let entries = pairs.into_iter().map(|(key, raw)| {
        let offset = raw.get().as_ptr().addr() - text.as_ptr().addr();
        let value = serde_json::from_str(raw.get()).map_err(|error| invalid(error).within(&key))?;
        Ok((key, value, offset))
    });
    entries.collect()
}
