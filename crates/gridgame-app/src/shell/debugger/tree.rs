//! The state as rows that unfold.

use std::collections::{BTreeMap, BTreeSet};

use gridgame_core::State;
use gridgame_core::state::{Form, Key, Part, Path};
use gridgame_view::Color;

use crate::shell::{Command, Control};

/// How many items of a list are shown at first, and added at a time.
const PAGE: usize = 50;
const LONGEST_LABEL: usize = 120;

pub type Row = (Control, Color);

#[derive(Default)]
pub struct Tree {
    /// The row that the keys act on, while they do.
    pub cursor: Option<usize>,
    /// The open rows, and how many parts each shows.
    unfolded: BTreeMap<Path, usize>,
}

impl Tree {
    pub fn unfold(&mut self, path: &Path) {
        if self.unfolded.remove(path).is_none() {
            self.extend(path);
        }
    }

    pub fn extend(&mut self, path: &Path) {
        *self.unfolded.entry(path.clone()).or_default() += PAGE;
    }

    /// Adds the rows of one part of the state at `parent`, indented `depth` steps.
    pub fn add(
        &self,
        part: Part<'_>,
        parent: &Path,
        depth: usize,
        changed: &BTreeSet<Path>,
        rows: &mut Vec<Row>,
    ) {
        let (path, indent) = (parent.join(part.key), "  ".repeat(depth));
        let shown = self.unfolded.get(&path).copied();
        let (sign, command) = match part.value.form() {
            Form::Layer(_) => ('#', Command::Overlay(Some(path.to_string()))),
            _ if !has_parts(part.value) => (' ', Command::Why(path.clone())),
            _ => (if shown.is_some() { '-' } else { '+' }, Command::Unfold(path.clone())),
        };
        let label: String = part.value.label().chars().take(LONGEST_LABEL).collect();
        let color = if changed.contains(&path) { Color::CYAN } else { Color::TEXT };
        rows.push((
            Control::new(format_args!("{indent}{sign} {}: {label}", part.key), command),
            color,
        ));
        let (Some(shown), mut count) = (shown, 0) else { return };
        part.value.visit_parts(&mut |inner| {
            if count < shown {
                self.add(inner, &path, depth + 1, changed, rows);
            }
            count += 1;
        });
        if count > shown {
            let label = format!("{indent}    {} more", count - shown);
            rows.push((Control::new(label, Command::Extend(path)), Color::DIM));
        }
    }
}

fn has_parts(state: &dyn State) -> bool {
    if let Form::List(length) = state.form() {
        return length > 0;
    }
    let mut found = false;
    state.visit_parts(&mut |_| found = true);
    found
}

/// An actor and its components, each with the path of the collection that holds it.
pub fn find_actor<'a>(
    state: &'a dyn State,
    path: &Path,
    id: u64,
    found: &mut Vec<(Path, Part<'a>)>,
) {
    state.visit_parts(&mut |part| match part.value.form() {
        Form::Record(_) => find_actor(part.value, &path.join(part.key), id, found),
        Form::List(_) => {
            // Ids count from 1, so a list that has an item 0 is a plain one.
            let (mut is_plain, mut actor) = (false, None);
            part.value.visit_parts(&mut |item| {
                is_plain |= item.key == Key::Index(0);
                actor = actor.or((item.key == Key::Index(id)).then_some(item));
            });
            found.extend(actor.filter(|_| !is_plain).map(|actor| (path.join(part.key), actor)));
        }
        Form::Value | Form::Layer(_) => {}
    });
}
