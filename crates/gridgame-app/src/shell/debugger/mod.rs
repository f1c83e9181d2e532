//! The debugger: what a tick did, any layer as an overlay, the state as a tree, why a value is as
//! it is, and breakpoints.

mod breaks;
mod inspection;
mod panel;
mod search;
mod tree;
mod why;

use gridgame_core::State;
use gridgame_core::grid::Pos;
use gridgame_core::state::{LayerRef, Path, layers};
use gridgame_lab::explain::Target;
use gridgame_view::{AnyView, Color, DebugLayers, Point, Scene, Shape};

use super::Command;
use super::table::Watched;
pub use breaks::{Break, bare_name, step};
use breaks::{Breaks, Name};
use inspection::Inspection;
use tree::{Tree, find_actor};
use why::Why;

/// False in a build for players. The debugger then never opens, and the compiler drops its code.
pub const HAS_DEBUGGER: bool = cfg!(feature = "tools");

/// Whether this build has a standard action.
pub fn offers(action: &str) -> bool {
    let is_step = ["tick-", "phase-", "run-"].iter().any(|start| action.starts_with(start));
    HAS_DEBUGGER || !is_step && !["debugger", "overlay", "tree", "break"].contains(&action)
}

#[derive(Default)]
pub struct Debugger {
    pub is_wanted: bool,
    pub breaks: Breaks,
    /// The name of the layer that is drawn over the board.
    overlay: Option<String>,
    /// The layers that the view computes for the debugger.
    extra_layers: DebugLayers,
    /// The tick that led to the moment shown.
    inspection: Option<Inspection>,
    /// The version of the session that those two are of.
    version: Option<u64>,
    tree: Tree,
    cell: Option<Pos>,
    actor: Option<u64>,
    /// The path of the selected field or actor.
    field: Option<Path>,
    why: Why,
}

impl Debugger {
    #[inline]
    pub fn is_open(&self) -> bool {
        HAS_DEBUGGER && self.is_wanted
    }

    /// Catches up with the session. While a real-time game races, single ticks are not inspected.
    pub fn refresh(
        &mut self,
        session: &mut Watched,
        view: &dyn AnyView,
        is_racing: bool,
    ) -> Result<(), String> {
        if !self.is_open() {
            (self.version, self.why) = Default::default();
            return Ok(());
        }
        if self.version.is_none() {
            self.breaks.survey(session);
        }
        if self.version != Some(session.version()) || !is_racing && self.inspection.is_none() {
            self.inspect(session, view, is_racing);
        }
        self.why.follow(self.target(session.seen()).filter(|_| !is_racing), session)
    }

    pub fn is_busy(&self) -> bool {
        self.why.is_busy() || self.breaks.is_busy()
    }

    /// A break on a change to what is selected.
    pub fn selection(&self) -> Option<Break> {
        self.why.target().cloned().map(Break::Change)
    }

    /// Sets or clears a break on what is selected, or else on the phase that ran last.
    pub fn toggle_break(&mut self) {
        let phase = self.inspection.as_ref().and_then(|last| last.phase.as_deref());
        let phase = phase.map(|phase| Break::Name(Name::Phase(bare_name(phase).into())));
        self.selection().or(phase).iter().for_each(|which| self.breaks.toggle(which));
        self.is_wanted = true;
    }

    /// What is selected: a field, an actor, or a cell of the overlay or else of the shown layer.
    fn target(&self, model: &dyn State) -> Option<Target> {
        let cell = || {
            let in_overlay = Target::cell_in(model, self.overlay.as_deref(), self.cell?);
            in_overlay.or(Target::cell_in(model, None, self.cell?)).ok()
        };
        self.field.as_ref().map(Target::field).or_else(cell)
    }

    fn inspect(&mut self, session: &mut Watched, view: &dyn AnyView, is_racing: bool) {
        let shows_extra = self.extra_layers.iter().any(|layer| self.overlay == Some(layer.name));
        if !is_racing || shows_extra || self.version.is_none() {
            self.extra_layers = view.debug_layers(session.seen());
        }
        self.inspection = (!is_racing).then(|| Inspection::of_last_tick(session));
        self.version = Some(session.version());
    }

    pub fn command(&mut self, command: &Command) {
        match command {
            Command::Overlay(name) => self.overlay = name.clone().filter(|_| *name != self.overlay),
            Command::Unfold(path) => self.tree.unfold(path),
            Command::Extend(path) => self.tree.extend(path),
            Command::Why(path) => {
                self.field = (self.field.as_ref() != Some(path)).then(|| path.clone())
            }
            Command::Break(which) => self.breaks.toggle(which),
            _ => {}
        }
    }

    /// Whether the direction keys move through the tree.
    pub fn has_focus(&self) -> bool {
        self.is_open() && self.tree.cursor.is_some()
    }

    /// Takes the action if it is for the tree, and returns the command of any row that it presses.
    pub fn steer_tree(&mut self, action: &str, session: &Watched) -> Option<Option<Command>> {
        if action == "tree" {
            self.tree.cursor = (!self.has_focus()).then_some(0);
            self.is_wanted = true;
            return Some(None);
        }
        let cursor = self.tree.cursor.filter(|_| self.is_open())?;
        let rows = self.rows(session);
        let last = rows.len().saturating_sub(1);
        match action {
            "up" => self.tree.cursor = Some(cursor.min(last).saturating_sub(1)),
            "down" => self.tree.cursor = Some(last.min(cursor + 1)),
            "select" | "left" | "right" => {
                return Some(rows.get(cursor).map(|row| row.0.command.clone()));
            }
            _ => return None,
        }
        Some(None)
    }

    /// Shows the next layer, or none after the last.
    pub fn next_overlay(&mut self, model: &dyn State) {
        let names: Vec<_> = self.layers(model).map(|layer| layer.name).collect();
        let shown = names.iter().position(|name| Some(name) == self.overlay.as_ref());
        self.overlay = names.into_iter().nth(shown.map_or(0, |place| place + 1));
        self.is_wanted = true;
    }

    /// Selects the cell at a point of the board, and the nearest actor within a cell of it.
    pub fn pick(&mut self, point: Point, model: &dyn State, scene: &Scene) {
        let distances = scene.actors().map(|(id, at)| ((at - point).length(), id));
        let nearest = distances.filter(|near| near.0 <= 1.0).min_by(|a, b| a.0.total_cmp(&b.0));
        let cell = scene.cell_at(scene.pixel_at(point));
        self.actor = nearest.map(|near| near.1);
        let mut found = Vec::new();
        self.actor.into_iter().for_each(|id| find_actor(model, &Path::default(), id, &mut found));
        self.field = found.first().map(|(holder, actor)| holder.join(actor.key));
        self.cell = (self.cell != Some(cell) || self.actor.is_some()).then_some(cell);
    }

    /// Adds the overlay, the changed cells, the notes and the selection to the picture.
    pub fn draw(&self, model: &dyn State, scene: &mut Scene) {
        let overlay = self.layers(model).find(|layer| self.is_overlay(layer));
        overlay.iter().for_each(|layer| scene.overlay(layer));
        if let Some(inspection) = &self.inspection {
            let outlined = overlay.or_else(|| self.layers(model).next());
            let changed = outlined.and_then(|layer| inspection.changed_cells.get(&layer.name));
            for &cell in changed.into_iter().flatten() {
                if scene.shows(cell) {
                    scene.mark(cell, Color::CYAN);
                }
            }
            for note in &inspection.notes {
                let flag = scene
                    .shape(note.cell, Shape::Circle, Color::ACCENT)
                    .size(0.2)
                    .offset(0.33, -0.33);
                flag.outline(Color::BACKGROUND, 0.03).detail();
            }
        }
        let actor = scene.actors().find(|actor| Some(actor.0) == self.actor);
        match actor {
            Some((_, at)) => {
                _ = scene
                    .shape(at, Shape::Square, Color::CLEAR)
                    .size(1.3)
                    .outline(Color::PINK, 0.08)
            }
            None => self.cell.into_iter().for_each(|cell| scene.mark(cell, Color::PINK)),
        }
    }

    /// The overlaid layer in another model than the one in play.
    pub fn overlay_of<'a>(&self, model: &'a dyn State) -> Option<LayerRef<'a>> {
        layers(model).into_iter().find(|layer| self.is_overlay(layer))
    }

    fn is_overlay(&self, layer: &LayerRef<'_>) -> bool {
        Some(&layer.name) == self.overlay.as_ref()
    }

    fn layers<'a>(&'a self, model: &'a dyn State) -> impl Iterator<Item = LayerRef<'a>> {
        layers(model).into_iter().chain(self.extra_layers.iter())
    }
}
