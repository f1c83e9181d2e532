//! The ticks that changed a cell, a field or an actor.

use std::fmt::{self, Display, Formatter};
use std::ops::{ControlFlow, Range};

use gridgame_core::grid::Pos;
use gridgame_core::state::{Form, Key, Part, layers, parts};
use gridgame_core::{Checksum, Invalid, Moment, State};

use super::tracker::{Tracker, Value};
use super::{Cursor, Difference};
use crate::{AnyTimeline, Audience, lookup};

/// How many of one tick's changes are put in words.
const MOST_LISTED: usize = 8;

/// A cell, a field or an actor to follow through a game.
///
/// Its searches leave the timeline where it was. They run the rules, so call them within
/// [`Session::travel`](crate::Session::travel).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    /// Each step of the path, also as a number if it is one.
    steps: Vec<(String, Option<u64>)>,
    cell: Option<Pos>,
}

/// A tick that changed a [`Target`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    /// Just before the tick.
    pub before: Moment,
    /// Just after it.
    pub after: Moment,
    /// The turn's input, unless it is secret.
    pub input: Option<String>,
    /// The phase that ran, unless there are secrets to keep.
    pub phase: Option<String>,
    /// The first few changes, each with its old and new value. A cell or a number has just one.
    pub changes: Vec<Difference>,
    /// How many changes there were.
    pub count: usize,
    /// The notes that the tick left on the cell.
    pub notes: Vec<String>,
}

impl Cause {
    /// The turn, counted from 1.
    pub fn turn(&self) -> u32 {
        self.before.turns + 1
    }

    /// The tick within the turn, counted from 1.
    pub fn tick(&self) -> u32 {
        self.before.ticks + 1
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path())?;
        self.cell.map_or(Ok(()), |cell| write!(f, " at {cell}"))
    }
}

impl Target {
    /// The field or actor at a path of the model, such as `score` or `units.3`. It need not exist
    /// all through the game.
    pub fn field(path: impl Display) -> Self {
        let step = |name: &str| (name.trim().to_owned(), name.trim().parse().ok());
        Self { steps: path.to_string().split('.').map(step).collect(), cell: None }
    }

    /// A cell of the layer with this name.
    pub fn cell(layer: impl Display, cell: Pos) -> Self {
        Self { cell: Some(cell), ..Self::field(layer) }
    }

    /// A cell of the layer that a person named, or else of the shown layer.
    ///
    /// # Errors
    /// If `model` has no such layer or cell.
    pub fn cell_in(model: &dyn State, layer: Option<&str>, cell: Pos) -> Result<Self, Invalid> {
        let layers = layers(model);
        let names = layers.iter().map(|layer| layer.name.as_str());
        let place = layer.map_or(Ok(0), |name| lookup("layer", name, names))?;
        let layer = layers.get(place).ok_or("this game has no layers")?;
        if !layer.size().contains(cell) {
            let (name, size) = (&layer.name, layer.size());
            return Err(Invalid::new(format!("cell {cell} is outside {name}, which is {size}")));
        }
        Ok(Self::cell(&layer.name, cell))
    }

    fn path(&self) -> String {
        self.steps.iter().map(|step| step.0.as_str()).collect::<Vec<_>>().join(".")
    }

    /// The target's part of `model`, or the last part on the way to it and the step that failed.
    fn find<'a>(&self, model: &'a dyn State) -> Result<Part<'a>, (&'a dyn State, &str)> {
        self.steps.iter().try_fold(Part::field("", model), |parent, (name, index)| {
            let mut found = None;
            parent.value.visit_parts(&mut |part| match part.key {
                _ if found.is_some() => {}
                Key::Field(field) if field == name => found = Some(part),
                Key::Index(place) if Some(place) == *index => found = Some(part),
                _ => {}
            });
            found.ok_or((parent.value, name.as_str()))
        })
    }

    fn find_cell<'a>(&self, model: &'a dyn State) -> Option<(Part<'a>, &'a dyn State)> {
        let (part, pos) = (self.find(model).ok()?, self.cell?);
        let Form::Layer(layer) = part.value.form() else { return None };
        layer.extent().contains(pos).then(|| (part, layer.cell(pos)))
    }

    /// The checksum of what it holds in `model`, if it is there.
    pub fn checksum(&self, model: &dyn State) -> Option<Checksum> {
        let whole = || self.find(model).ok().filter(|_| self.cell.is_none());
        let held = self.find_cell(model).map(|found| found.1).or_else(|| Some(whole()?.value));
        held.map(Checksum::of)
    }

    /// What it holds in `model`.
    ///
    /// # Errors
    /// If it is not there. The error lists what is.
    pub fn value(&self, model: &dyn State) -> Result<String, Invalid> {
        match (self.find_cell(model), self.find(model)) {
            (Some((part, cell)), _) => Ok(Value::of_cell(&part, cell).shown),
            (None, Ok(part)) if self.cell.is_none() => Ok(part.value.label()),
            (None, Ok(_)) => Err(Invalid::new(format!("there is no {self}"))),
            (None, Err((parent, step))) => {
                let known = parts(parent).into_iter().take(40).map(|part| part.key.to_string());
                let known: Vec<String> = known.collect();
                let place = lookup("field", step, known.iter().map(String::as_str))?;
                Err(Invalid::new(format!("the field {step:?} is spelt {:?}", known[place])))
            }
        }
    }

    /// Visits the ticks within `span` that changed it, oldest first, until `visit` breaks.
    pub fn causes(
        &self,
        timeline: &mut dyn AnyTimeline,
        audience: Audience,
        span: Range<Moment>,
        mut visit: impl FnMut(Cause) -> ControlFlow<()>,
    ) {
        let home = timeline.now();
        // From the start of the turn, so that the cursor sees its input.
        timeline.seek(Moment::after(span.start.turns));
        _ = self.scan(&mut *timeline.cursor(audience), span, &mut visit);
        timeline.seek(home);
    }

    fn scan(
        &self,
        cursor: &mut dyn Cursor,
        span: Range<Moment>,
        visit: &mut dyn FnMut(Cause) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        while cursor.now() < span.start && cursor.step(None) {}
        let (path, field) = (self.path(), Tracker::new(self.path()));
        let mut watch = Watch { target: self, path, field, cell: None };
        watch.look(cursor.model());
        let mut before = cursor.now();
        while before < span.end && cursor.step(self.cell) {
            let ((changes, count), after) = (watch.look(cursor.model()), cursor.now());
            if count > 0 {
                let (input, phase, notes) = (cursor.input(), cursor.phase(), cursor.notes().into());
                visit(Cause { before, after, input, phase, changes, count, notes })?;
            }
            before = after;
        }
        ControlFlow::Continue(())
    }
}

/// What a target held at the last look.
struct Watch<'a> {
    target: &'a Target,
    path: String,
    field: Tracker,
    cell: Option<(Checksum, Value)>,
}

impl Watch<'_> {
    /// The first few changes since the last look, and how many there are.
    fn look(&mut self, model: &dyn State) -> (Vec<Difference>, usize) {
        let (mut changes, mut count) = (Vec::new(), 0);
        let mut report = |field: &str, cell, old: Option<&Value>, new: Option<&Value>| {
            count += 1;
            if count <= MOST_LISTED {
                changes.push(Difference::new(field, cell, [old, new]));
            }
        };
        if self.target.cell.is_none() {
            self.field.update(self.target.find(model).ok().as_ref(), &mut report);
            return (changes, count);
        }
        let found = self.target.find_cell(model);
        let checksum = found.map(|(_, cell)| Checksum::of(cell));
        if checksum != self.cell.as_ref().map(|old| old.0) {
            let new = checksum.zip(found.map(|(part, cell)| Value::of_cell(&part, cell)));
            let old = std::mem::replace(&mut self.cell, new);
            let [old, new] = [&old, &self.cell].map(|held| held.as_ref().map(|held| &held.1));
            report(&self.path, self.target.cell, old, new);
        }
        (changes, count)
    }
}
