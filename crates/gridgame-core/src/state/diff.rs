//! The fields and cells in which two states differ.

use alloc::collections::BTreeMap;
use alloc::string::String;
use core::fmt::{self, Display, Formatter};
use core::ops::ControlFlow;

use super::{Form, Path, State, parts};
use crate::Checksum;
use crate::grid::{AnyLayer, Pos};

/// One field or cell that differs.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    /// The field.
    pub path: &'a Path,
    /// The cell, if the field is a layer.
    pub cell: Option<Pos>,
    /// The value before, or `None` for an item that was added.
    pub old: Option<&'a dyn State>,
    /// The value after, or `None` for an item that was removed.
    pub new: Option<&'a dyn State>,
}

impl Display for Change<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let show = |value: Option<&dyn State>| match value {
            None => String::from("(absent)"),
            Some(value) if self.cell.is_some() => value.symbol(),
            Some(value) => value.label(),
        };
        write!(f, "{}", self.path)?;
        if let Some(cell) = self.cell {
            write!(f, " at {cell}")?;
        }
        write!(f, ": {} -> {}", show(self.old), show(self.new))
    }
}

type Visit<'v> = dyn FnMut(Change<'_>) -> ControlFlow<()> + 'v;

/// Visits what differs between two states of one type, in the order of their fields, until
/// `visit` breaks.
pub fn diff(
    old: &dyn State,
    new: &dyn State,
    mut visit: impl FnMut(Change<'_>) -> ControlFlow<()>,
) {
    let _ = compare(old, new, &mut Path::default(), &mut visit);
}

fn compare(
    old: &dyn State,
    new: &dyn State,
    path: &mut Path,
    visit: &mut Visit<'_>,
) -> ControlFlow<()> {
    match (old.form(), new.form()) {
        (Form::Layer(a), Form::Layer(b)) if a.extent() == b.extent() => {
            compare_cells(a, b, path, visit)
        }
        _ if Checksum::of(old) == Checksum::of(new) => ControlFlow::Continue(()),
        (Form::Record(a), Form::Record(b)) if a == b => compare_parts(old, new, path, visit),
        (Form::List(_), Form::List(_)) => compare_parts(old, new, path, visit),
        _ => visit(Change { path, cell: None, old: Some(old), new: Some(new) }),
    }
}

fn compare_cells(
    old: &dyn AnyLayer,
    new: &dyn AnyLayer,
    path: &Path,
    visit: &mut Visit<'_>,
) -> ControlFlow<()> {
    old.changed_cells(new, &mut |pos| {
        visit(Change { path, cell: Some(pos), old: Some(old.cell(pos)), new: Some(new.cell(pos)) })
    })
}

fn compare_parts(
    old: &dyn State,
    new: &dyn State,
    path: &mut Path,
    visit: &mut Visit<'_>,
) -> ControlFlow<()> {
    let new_parts = parts(new);
    let mut unmatched: BTreeMap<_, _> = new_parts.iter().map(|p| (p.key, p.value)).collect();
    for part in parts(old) {
        path.0.push(part.key);
        match unmatched.remove(&part.key) {
            Some(new) => compare(part.value, new, path, visit)?,
            None => visit(Change { path, cell: None, old: Some(part.value), new: None })?,
        }
        path.0.pop();
    }
    unmatched.into_iter().try_for_each(|(key, value)| {
        visit(Change { path: &path.join(key), cell: None, old: None, new: Some(value) })
    })
}
