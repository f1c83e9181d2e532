//! A whole state in words, which can be compared with one from another build.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};

use gridgame_core::State;
use gridgame_core::grid::{Pos, Size};
use gridgame_core::state::{Part, parts};

use super::tracker::{LAYER, Tracker, Value};

/// A field or cell with two values: old and new, or one from each of two runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The field's path in the model, or `(phase)` or `(rng)`.
    pub field: String,
    /// The cell, if the field is a layer.
    pub cell: Option<Pos>,
    /// The two values.
    pub values: [String; 2],
}

impl Difference {
    pub(super) fn new(field: &str, cell: Option<Pos>, values: [Option<&Value>; 2]) -> Self {
        Self { field: field.to_owned(), cell, values: Value::contrast(values) }
    }

    /// The field, and the cell if there is one.
    pub fn place(&self) -> String {
        self.cell.map_or_else(|| self.field.clone(), |cell| format!("{} at {cell}", self.field))
    }
}

impl Display for Difference {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} -> {}", self.place(), self.values[0], self.values[1])
    }
}

/// Follows a cursor's model, phase and RNG. The names of the last two cannot be a field's.
pub struct Trackers([Tracker; 3]);

impl Default for Trackers {
    fn default() -> Self {
        Self(["", "(phase)", "(rng)"].map(|name| Tracker::new(name.into())))
    }
}

impl Trackers {
    /// Reports each new value, given [`Cursor::whole`](super::Cursor::whole) and its model.
    pub fn update(
        &mut self,
        (whole, model): (&dyn State, &dyn State),
        mut set: impl FnMut(&str, Option<Pos>, Option<&Value>),
    ) {
        let is_censored = whole.type_id() == model.type_id();
        let parts = if is_censored { vec![Part::field("model", model)] } else { parts(whole) };
        for (tracker, part) in self.0.iter_mut().zip(&parts) {
            tracker.update(Some(part), &mut |field, cell, old, new| {
                // A new layer's empty cells go without saying.
                if cell.is_none() || old.is_some() || new != Some(&empty()) {
                    set(field, cell, new);
                }
            });
        }
    }
}

fn empty() -> Value {
    Value::plain(".")
}

#[derive(Clone, Default)]
pub struct Dump {
    fields: BTreeMap<String, Field>,
    added: u64,
}

#[derive(Clone)]
struct Field {
    /// Its place in the order of the model's fields.
    rank: u64,
    value: Value,
    /// By row and column.
    cells: BTreeMap<(i32, i32), Value>,
}

impl Dump {
    pub fn set(&mut self, field: &str, cell: Option<Pos>, value: Option<&Value>) {
        match (self.fields.get_mut(field), cell, value.cloned()) {
            (Some(field), Some(pos), Some(value)) => _ = field.cells.insert((pos.y, pos.x), value),
            (_, Some(_), _) => {}
            (_, None, None) => _ = self.fields.remove(field),
            (Some(field), None, Some(value)) => (field.value, field.cells) = (value, [].into()),
            (None, None, Some(value)) => {
                self.added += 1;
                let new = Field { rank: self.added, value, cells: BTreeMap::new() };
                self.fields.insert(field.to_owned(), new);
            }
        }
    }

    /// Visits what differs, in the order of the model's fields.
    pub fn compare(&self, other: &Self, mut visit: impl FnMut(Difference)) {
        let only_theirs = other.fields.iter().filter(|(name, _)| !self.fields.contains_key(*name));
        let mut fields: Vec<_> = self.fields.iter().chain(only_theirs).collect();
        fields.sort_by_key(|(name, field)| (name.starts_with('('), field.rank));
        let empty = empty();
        for (name, _) in fields {
            match [self, other].map(|dump| dump.fields.get(name)) {
                [Some(a), Some(b)] if a.value == b.value => {
                    let cells: BTreeSet<_> = a.cells.keys().chain(b.cells.keys()).collect();
                    for key @ &(y, x) in cells {
                        let values = [a, b].map(|field| field.cells.get(key).or(Some(&empty)));
                        if values[0] != values[1] {
                            visit(Difference::new(name, Some(Pos::new(x, y)), values));
                        }
                    }
                }
                both => visit(Difference::new(name, None, both.map(|one| Some(&one?.value)))),
            }
        }
    }

    fn layer(&self, name: &str) -> Option<(Size, &Field)> {
        let field = self.fields.get(name)?;
        let (width, height) = field.value.shown.strip_suffix(LAYER)?.split_once('x')?;
        Some((Size::checked::<i32>(width.parse().ok()?, height.parse().ok()?).ok()?, field))
    }

    /// The name of the layer that is shown.
    pub fn shown_layer(&self) -> Option<&str> {
        let layers = self.fields.iter().filter(|(name, _)| self.layer(name).is_some());
        layers.min_by_key(|(_, field)| field.rank).map(|(name, _)| name.as_str())
    }

    /// A layer's size and the label of each of its cells.
    pub fn board(&self, name: &str) -> (Size, impl Fn(Pos) -> String + use<'_>) {
        let layer = self.layer(name);
        let cell = move |pos: Pos| layer?.1.cells.get(&(pos.y, pos.x));
        let label = move |pos| cell(pos).map_or(".", |value| &value.shown).to_owned();
        (layer.map_or(Size::new(0, 0), |layer| layer.0), label)
    }
}

/// A board's title, its size and the label of each cell.
pub type Board<'a> = (&'a str, Size, &'a dyn Fn(Pos) -> String);

/// Draws two boards, with brackets around the cells that are `marked`.
/// Of a large board it draws the part around `focus`.
pub fn side_by_side(boards: [Board<'_>; 2], focus: Pos, marked: &dyn Fn(Pos) -> bool) -> String {
    const MOST: i32 = 19;
    let span = |focus: i32, length: i32| {
        let start = focus.saturating_sub(MOST / 2).min(length - MOST).max(0);
        start..length.min(start + MOST)
    };
    let [left, right] = boards.map(|(title, size, label)| {
        let (columns, rows) = (span(focus.x, size.width), span(focus.y, size.height));
        let cells = rows.clone().flat_map(|y| columns.clone().map(move |x| Pos::new(x, y)));
        let widths = cells.map(|pos| label(pos).chars().count().max(pos.x.to_string().len()));
        let (width, margin) = (widths.max().unwrap_or(1), (rows.end - 1).to_string().len());
        let heading: String = columns.clone().map(|x| format!(" {x:>width$} ")).collect();
        let row = |y| {
            let cell = |x| match Pos::new(x, y) {
                pos if marked(pos) => format!("[{:>width$}]", label(pos)),
                pos => format!(" {:>width$} ", label(pos)),
            };
            format!("{y:>margin$} {}", columns.clone().map(cell).collect::<String>())
        };
        let top = [title.to_owned(), format!("{:margin$} {heading}", "")];
        top.into_iter().chain(rows.map(row)).collect::<Vec<_>>()
    });
    let width = left.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let line = |index| {
        let [left, right] = [&left, &right].map(|side| side.get(index).map_or("", String::as_str));
        format!("{left:width$}    {right}").trim_end().to_owned()
    };
    (0..left.len().max(right.len())).map(line).collect::<Vec<_>>().join("\n")
}
