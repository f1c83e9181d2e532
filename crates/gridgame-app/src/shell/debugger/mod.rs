//! The debugger: what a tick did, any layer as an overlay, and the state as a tree.

mod inspection;
mod panel;
mod tree;

use gridgame_core::State;
use gridgame_core::grid::Pos;
use gridgame_core::state::{LayerRef, layers};
use gridgame_view::{AnyView, Color, DebugLayers, Point, Scene, Shape};

use super::Command;
use super::table::Watched;
use inspection::Inspection;
use tree::Tree;

#[derive(Default)]
pub struct Debugger {
    pub is_open: bool,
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
}

impl Debugger {
    /// Catches up with the session. While a real-time game races, single ticks are not inspected.
    pub fn refresh(&mut self, session: &mut Watched, view: &dyn AnyView, is_racing: bool) {
        if self.version == Some(session.version()) && (is_racing || self.inspection.is_some()) {
            return;
        }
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
            _ => {}
        }
    }

    /// Whether the direction keys move through the tree.
    pub fn has_focus(&self) -> bool {
        self.is_open && self.tree.cursor.is_some()
    }

    /// Takes the action if it is for the tree.
    pub fn steer_tree(&mut self, action: &str, session: &Watched) -> bool {
        if action == "tree" {
            self.tree.cursor = (!self.has_focus()).then_some(0);
            self.is_open = true;
            return true;
        }
        let (true, Some(cursor)) = (self.is_open, self.tree.cursor) else { return false };
        let rows = self.rows(session);
        let last = rows.len().saturating_sub(1);
        match action {
            "up" => self.tree.cursor = Some(cursor.min(last).saturating_sub(1)),
            "down" => self.tree.cursor = Some(last.min(cursor + 1)),
            "select" | "left" | "right" => {
                rows.get(cursor).into_iter().for_each(|row| self.command(&row.0.command))
            }
            _ => return false,
        }
        true
    }

    /// Shows the next layer, or none after the last.
    pub fn next_overlay(&mut self, model: &dyn State) {
        let names: Vec<_> = self.layers(model).map(|layer| layer.name).collect();
        let shown = names.iter().position(|name| Some(name) == self.overlay.as_ref());
        self.overlay = names.into_iter().nth(shown.map_or(0, |place| place + 1));
        self.is_open = true;
    }

    /// Selects the cell at a point of the board, and the nearest actor within a cell of it.
    pub fn pick(&mut self, point: Point, scene: &Scene) {
        let distances = scene.actors().map(|(id, at)| ((at - point).length(), id));
        let nearest = distances.filter(|near| near.0 <= 1.0).min_by(|a, b| a.0.total_cmp(&b.0));
        let cell = scene.cell_at(scene.pixel_at(point));
        self.actor = nearest.map(|near| near.1);
        self.cell = (self.cell != Some(cell) || self.actor.is_some()).then_some(cell);
    }

    /// Adds the overlay, the changed cells, the notes and the selection to the picture.
    pub fn draw(&self, model: &dyn State, scene: &mut Scene) {
        let overlay = self.layers(model).find(|layer| Some(&layer.name) == self.overlay.as_ref());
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

    fn layers<'a>(&'a self, model: &'a dyn State) -> impl Iterator<Item = LayerRef<'a>> {
        layers(model).into_iter().chain(self.extra_layers.iter())
    }
}
