//! Looking inside any state without knowing its type.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::State;
use crate::grid::{AnyLayer, Pos, Size};

/// What kind of thing a [`State`] is.
#[derive(Clone, Copy)]
pub enum Form<'a> {
    /// Something with no parts, such as a number.
    Value,
    /// A struct or an enum variant of this name.
    Record(&'static str),
    /// A collection of this many items.
    List(usize),
    /// A value for each cell of a board.
    Layer(&'a dyn AnyLayer),
}

/// What a part is called within its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// A named field.
    Field(&'static str),
    /// A place in a tuple or list, or an item's id.
    Index(u64),
}

impl Display for Key {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(name) => f.write_str(name),
            Self::Index(index) => index.fmt(f),
        }
    }
}

/// A field of a record or an item of a list.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// Its name or place.
    pub key: Key,
    /// Its value.
    pub value: &'a dyn State,
    /// For a layer, what labels its cells in place of [`State::symbol`].
    pub cell_label: Option<fn(&dyn State) -> String>,
}

impl<'a> Part<'a> {
    /// A named field.
    pub fn field(name: &'static str, value: &'a dyn State) -> Self {
        Self { key: Key::Field(name), value, cell_label: None }
    }

    /// An item of a list or tuple.
    pub fn item(index: usize, value: &'a dyn State) -> Self {
        Self { key: Key::Index(index as u64), value, cell_label: None }
    }
}

/// The way from a state down to one of its parts, written as `board.gems` or `units.3.health`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Path(pub Vec<Key>);

impl Path {
    /// The path one step further down.
    pub fn join(&self, key: Key) -> Self {
        Self(self.0.iter().copied().chain([key]).collect())
    }
}

impl Display for Path {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (depth, key) in self.0.iter().enumerate() {
            write!(f, "{}{key}", if depth == 0 { "" } else { "." })?;
        }
        Ok(())
    }
}

/// A state's fields or items.
pub fn parts(state: &dyn State) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    state.visit_parts(&mut |part| parts.push(part));
    parts
}

/// A label made from the labels of a state's first few parts.
pub fn summarize(state: &dyn State) -> String {
    const SHOWN: usize = 6;
    let listed = || {
        let mut labels = Vec::new();
        state.visit_parts(&mut |part| match part.key {
            _ if labels.len() > SHOWN => {}
            _ if labels.len() == SHOWN => labels.push("...".to_string()),
            Key::Field(name) => labels.push(format!("{name}: {}", part.value.label())),
            Key::Index(_) => labels.push(part.value.label()),
        });
        labels.join(", ")
    };
    match state.form() {
        Form::Value => listed(),
        Form::Record(name) => match listed() {
            fields if fields.is_empty() => name.into(),
            fields => format!("{name}({fields})"),
        },
        Form::List(len) if len > SHOWN => format!("{len} items"),
        Form::List(_) => format!("[{}]", listed()),
        Form::Layer(layer) => format!("{} layer", layer.extent()),
    }
}

/// One layer of a model, with its name.
#[derive(Clone)]
pub struct LayerRef<'a> {
    /// The path of its field.
    pub name: String,
    /// Its cells.
    pub cells: &'a dyn AnyLayer,
    /// What labels a cell in place of [`State::symbol`].
    pub cell_label: Option<fn(&dyn State) -> String>,
}

impl LayerRef<'_> {
    /// The size of the board.
    pub fn size(&self) -> Size {
        self.cells.extent()
    }

    /// The label of a cell on the board: `.` if there is nothing to show.
    pub fn label(&self, pos: Pos) -> String {
        let cell = self.cells.cell(pos);
        self.cell_label.map_or_else(|| cell.symbol(), |label| label(cell))
    }

    /// Every cell's label, top row first.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let size = self.size();
        (0..size.height).map(|y| size.row(y).map(|pos| self.label(pos)).collect()).collect()
    }
}

/// The layers of a model, in the order of its fields. The first is the one that is shown.
pub fn layers(model: &dyn State) -> Vec<LayerRef<'_>> {
    /// Longer lists hold things on the board, not layers of it.
    const LONGEST_LIST: usize = 32;

    fn collect<'a>(state: &'a dyn State, path: &Path, found: &mut Vec<LayerRef<'a>>) {
        state.visit_parts(&mut |Part { key, value, cell_label }| match value.form() {
            Form::Layer(cells) => {
                found.push(LayerRef { name: path.join(key).to_string(), cells, cell_label });
            }
            Form::Record(_) | Form::List(..=LONGEST_LIST) => collect(value, &path.join(key), found),
            Form::Value | Form::List(_) => {}
        });
    }

    let mut found = Vec::new();
    collect(model, &Path::default(), &mut found);
    found
}
