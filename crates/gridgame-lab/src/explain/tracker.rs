//! Following a state from tick to tick, and putting its changes in words.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use gridgame_core::grid::{AnyLayer, Pos};
use gridgame_core::state::{Form, Key, Part, parts};
use gridgame_core::{Checksum, State};

/// What a layer's field says in place of a value, after its size.
pub const LAYER: &str = " layer";

/// A value in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value {
    /// As the inspector or the board shows it.
    pub shown: String,
    /// All that it holds, where the shown form may leave something out. Otherwise empty.
    pub exact: String,
}

impl Value {
    pub fn plain(shown: impl Into<String>) -> Self {
        Self { shown: shown.into(), exact: String::new() }
    }

    /// A cell of the layer that is `part`.
    pub fn of_cell(part: &Part<'_>, cell: &dyn State) -> Self {
        let shown = part.cell_label.map_or_else(|| cell.symbol(), |label| label(cell));
        let mut has_parts = false;
        cell.visit_parts(&mut |_| has_parts = true);
        let may_be_lossy = has_parts || part.cell_label.is_some();
        Self { shown, exact: if may_be_lossy { spell(cell) } else { String::new() } }
    }

    /// The shortest forms that tell two values apart.
    pub fn contrast(values: [Option<&Self>; 2]) -> [String; 2] {
        let look_alike = matches!(values, [Some(a), Some(b)] if a.shown == b.shown);
        values.map(|value| match value {
            None => "(absent)".into(),
            Some(value) if look_alike && !value.exact.is_empty() => value.exact.clone(),
            Some(value) => value.shown.clone(),
        })
    }
}

fn spell(value: &dyn State) -> String {
    let mut text = match value.form() {
        Form::Value | Form::Layer(_) => return value.label(),
        Form::Record(name) => name.to_owned(),
        Form::List(_) => String::new(),
    };
    let mut separator = "(";
    value.visit_parts(&mut |part| {
        text += std::mem::replace(&mut separator, ", ");
        if let Key::Field(name) = part.key {
            text.extend([name, ": "]);
        }
        text += &spell(part.value);
    });
    if separator == "(" { text } else { text + ")" }
}

/// Takes a field's path, a cell if it is a layer, and the old and new value.
pub type Report<'a> = dyn FnMut(&str, Option<Pos>, Option<&Value>, Option<&Value>) + 'a;

/// What one part of a state held when it was last looked at.
pub struct Tracker {
    field: String,
    checksum: Option<Checksum>,
    /// A plain value, a record's name, a list's length or a layer's size.
    own: Option<Value>,
    parts: BTreeMap<Key, Tracker>,
    cells: Option<Box<dyn AnyLayer>>,
}

impl Tracker {
    /// A tracker of the field with this path, which has seen nothing yet.
    pub fn new(field: String) -> Self {
        Self { field, checksum: None, own: None, parts: BTreeMap::new(), cells: None }
    }

    /// Reports how `part` differs from last time. It looks only into parts whose checksum changed.
    pub fn update(&mut self, part: Option<&Part<'_>>, report: &mut Report<'_>) {
        let checksum = part.map(|part| Checksum::of(part.value));
        if std::mem::replace(&mut self.checksum, checksum) == checksum {
            return;
        }
        let own = part.map(|part| match part.value.form() {
            Form::Value => Value::plain(part.value.label()),
            Form::Record(name) => Value::plain(name),
            Form::List(len) => Value::plain(format!("{len} items")),
            Form::Layer(layer) => Value::plain(format!("{}{LAYER}", layer.extent())),
        });
        if own != self.own {
            report(&self.field, None, self.own.as_ref(), own.as_ref());
            self.own = own;
        }
        let old_cells = self.cells.take();
        match part.map(|part| (part, part.value.form())) {
            Some((part, Form::Layer(layer))) => {
                self.report_cells(part, old_cells.as_deref(), layer, report);
                self.cells = Some(layer.snapshot());
            }
            _ => self.update_parts(&part.map(|part| parts(part.value)).unwrap_or_default(), report),
        }
    }

    fn update_parts(&mut self, parts: &[Part<'_>], report: &mut Report<'_>) {
        for part in parts {
            let dot = if self.field.is_empty() { "" } else { "." };
            let fresh = || Self::new(format!("{}{dot}{}", self.field, part.key));
            self.parts.entry(part.key).or_insert_with(fresh).update(Some(part), report);
        }
        if self.parts.len() > parts.len() {
            let mut kept: Vec<Key> = parts.iter().map(|part| part.key).collect();
            kept.sort_unstable();
            let gone = self.parts.extract_if(.., |key, _| kept.binary_search(key).is_err());
            gone.for_each(|(_, mut tracker)| tracker.update(None, report));
        }
    }

    fn report_cells(
        &self,
        part: &Part<'_>,
        old: Option<&dyn AnyLayer>,
        new: &dyn AnyLayer,
        report: &mut Report<'_>,
    ) {
        let old = old.filter(|old| old.extent() == new.extent());
        let mut visit = |pos| {
            let value = |layer: &dyn AnyLayer| Value::of_cell(part, layer.cell(pos));
            report(&self.field, Some(pos), old.map(value).as_ref(), Some(&value(new)));
            ControlFlow::Continue(())
        };
        _ = match old {
            Some(old) => new.changed_cells(old, &mut visit),
            None => new.extent().cells().try_for_each(visit),
        };
    }
}
