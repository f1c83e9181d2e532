//! The debugger's panel.

use std::collections::BTreeSet;

use gridgame_core::Text;
use gridgame_core::grid::Pos;
use gridgame_core::state::{Path, parts};
use gridgame_lab::Audience;
use gridgame_view::{Bindings, Color};

use super::tree::{Row, find_actor};
use super::{Break, Debugger, Inspection, Name};
use crate::shell::table::Watched;
use crate::shell::{Command, Control, Widget};

const MOST_EVENTS: usize = 6;
const MOST_NAMES: usize = 24;
const MOST_NOTES: usize = 40;

impl Debugger {
    /// The whole panel, with `news` near its top.
    pub fn panel(
        &self,
        news: Vec<Widget>,
        session: &Watched,
        hover: Option<Pos>,
        keys: &Bindings,
    ) -> Vec<Widget> {
        let keyed = |name: &str, action| match keys.keys(action).next() {
            Some(key) => Widget::heading(format_args!("{name} ({key})")),
            None => Widget::heading(name),
        };
        let mut panel = self.moment(session);
        panel.extend(news);
        panel.push(keyed("Layers", "overlay"));
        let layers = self.layers(session.seen()).map(|layer| {
            let is_shown = self.is_overlay(&layer);
            Control::new(&layer.name, Command::Overlay(Some(layer.name.clone()))).chosen(is_shown)
        });
        panel.push(Widget::Buttons(layers.collect()));
        self.add_actor(session, &mut panel);
        if let Some(cell) = self.cell.or(hover) {
            panel.push(Widget::heading(format_args!("Cell {cell}")));
            let layers = self.layers(session.seen()).filter(|layer| layer.size().contains(cell));
            panel.extend(layers.map(|layer| Widget::pair(&layer.name, layer.label(cell))));
        }
        let rows = self.rows(session);
        let mut shown = panel.iter().filter_map(|widget| match widget {
            Widget::Row(row, _) => Some(row),
            _ => None,
        });
        let is_in_tree =
            shown.any(|row| self.is_asked(row)) || rows.iter().any(|row| self.is_asked(&row.0));
        if let Some(target) = self.why.target().filter(|_| !is_in_tree) {
            panel.push(Widget::heading(format_args!("Why: {target}")));
            let causes = self.why.rows(session.now(), session.end(), "");
            panel.extend(causes.into_iter().map(|(row, color)| Widget::Row(row, color)));
        }
        self.inspection.iter().for_each(|inspection| add_tick(inspection, &mut panel));
        panel.extend([keyed("Break on", "break"), self.break_buttons(), keyed("State", "tree")]);
        panel.extend(rows.into_iter().enumerate().map(|(place, (row, color))| {
            Widget::Row(row.chosen(self.tree.cursor == Some(place)), color)
        }));
        panel
    }

    fn break_buttons(&self) -> Widget {
        let set = &self.breaks.set;
        let named = self.breaks.names.iter().take(MOST_NAMES).cloned().map(Break::Name);
        let mut offered: Vec<_> = named.collect();
        for other in set.iter().cloned().chain(self.selection()) {
            offered.extend((!offered.contains(&other)).then_some(other));
        }
        let toggle = |which: Break| {
            let label = match &which {
                Break::Name(Name::Phase(name)) => name.clone(),
                Break::Name(Name::Event(name)) => format!("{name}!"),
                Break::Change(target) => target.to_string(),
            };
            let is_set = set.contains(&which);
            Control::new(label, Command::Break(which)).chosen(is_set)
        };
        Widget::Buttons(offered.into_iter().map(toggle).collect())
    }

    fn is_asked(&self, row: &Control) -> bool {
        matches!(&row.command, Command::Why(path) if Some(path) == self.field.as_ref())
    }

    /// Lists the changes to the selected field under its row.
    fn add_causes(&self, session: &Watched, rows: &mut Vec<Row>) {
        if let Some(place) = rows.iter().position(|row| self.is_asked(&row.0)) {
            let causes = self.why.rows(session.now(), session.end(), "  | ");
            rows.splice(place + 1..place + 1, causes);
        }
    }

    fn moment(&self, session: &Watched) -> Vec<Widget> {
        let (now, last) = (session.now(), self.inspection.as_ref());
        let mut panel = vec![Widget::Title(format!("At {}", now.to_text())), Widget::dim(now)];
        panel.extend(last.and_then(|last| Some(Widget::pair("input", last.input.as_ref()?))));
        panel.extend(last.and_then(|last| Some(Widget::pair("last phase", last.phase.as_ref()?))));
        if session.audience() == Audience::Author {
            let next = session.next_phase();
            panel.push(Widget::pair("next phase", next.as_deref().unwrap_or("awaits an input")));
            if now.ticks == 0 {
                panel.push(Widget::pair("checksum", session.checksums()[now.turns as usize]));
            }
        }
        panel
    }

    fn add_actor(&self, session: &Watched, panel: &mut Vec<Widget>) {
        let Some(id) = self.actor else { return };
        let (mut found, mut rows) = (Vec::new(), Vec::new());
        find_actor(session.seen(), &Path::default(), id, &mut found);
        panel.push(Widget::heading(format_args!("Actor {id}")));
        if found.is_empty() {
            panel.push(Widget::dim("It is not there at this moment."));
        }
        for (holder, actor) in found {
            let (path, own) = (holder.join(actor.key), parts(actor.value));
            let label = actor.value.label();
            let kind =
                if own.is_empty() { &label } else { label.split('(').next().unwrap_or(&label) };
            panel.push(Widget::pair(&holder, kind));
            own.into_iter()
                .for_each(|part| self.tree.add(part, &path, 0, self.changed(), &mut rows));
            self.add_causes(session, &mut rows);
            panel.extend(rows.drain(..).map(|(row, color)| Widget::Row(row, color)));
        }
    }

    /// The model's fields, then the phase and the RNG unless they are secret.
    pub(super) fn rows(&self, session: &Watched) -> Vec<Row> {
        let mut rows = Vec::new();
        let add =
            |part, rows: &mut _| self.tree.add(part, &Path::default(), 0, self.changed(), rows);
        parts(session.seen()).into_iter().for_each(|part| add(part, &mut rows));
        let model_rows = rows.len();
        if session.audience() == Audience::Author {
            parts(session.controller()).into_iter().skip(1).for_each(|part| add(part, &mut rows));
        }
        // Only the model's fields can be asked about.
        for (row, _) in &mut rows[model_rows..] {
            if let Command::Why(path) = &row.command {
                row.command = Command::Unfold(path.clone());
            }
        }
        self.add_causes(session, &mut rows);
        rows
    }

    fn changed(&self) -> &BTreeSet<Path> {
        static NONE: BTreeSet<Path> = BTreeSet::new();
        self.inspection.as_ref().map_or(&NONE, |inspection| &inspection.changed_paths)
    }
}

fn add_tick(tick: &Inspection, panel: &mut Vec<Widget>) {
    let mut section = |name: &str, count: usize, lines: Vec<Widget>| {
        if count > 0 {
            panel.push(Widget::heading(format_args!("{name}: {count}")));
            panel.extend(lines);
        }
    };
    let notes =
        tick.notes.iter().take(MOST_NOTES).flat_map(|note| match note.text.contains('\n') {
            true => Widget::passage(&format!("{} {}", note.cell, note.text), Color::TEXT).collect(),
            false => vec![Widget::pair(note.cell, &note.text)],
        });
    section("Notes", tick.notes.len(), notes.collect());
    let changes = tick.changes.iter().map(|change| Widget::Text(change.clone(), Color::CYAN));
    section("Changes", tick.change_count, changes.collect());
    section(
        "Events",
        tick.events.len(),
        tick.events.iter().take(MOST_EVENTS).map(Widget::dim).collect(),
    );
}
