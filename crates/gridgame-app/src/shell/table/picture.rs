//! The game's picture, with what the app adds to it.

use gridgame_view::{Color, Point, Scene};

use super::Table;

impl Table {
    pub fn draw(&mut self, viewport: Point) -> &Scene {
        let (model, scene) = (self.session.seen(), &mut self.scene);
        let is_between_turns =
            self.game.is_real_time() && !self.is_paused && !self.ui.held("rewind");
        let is_moving = is_between_turns && self.session.status() == gridgame_core::Status::Playing;
        self.viewport = viewport;
        scene.set_time(self.session.turns_seen(), if is_moving { self.clock.blend() } else { 1.0 });
        self.game.view.draw(model, viewport, scene, &mut self.ui);
        self.ui.animate(scene);
        self.ui.elapsed = 0.0;
        if self.debugger.is_open() {
            self.debugger.draw(model, scene);
        }
        for cell in self.hint.iter().flat_map(|hint| self.game.view.cells(model, hint)) {
            scene.mark(cell, Color::GREEN);
        }
        self.ui.selected.into_iter().for_each(|cell| scene.mark(cell, Color::ACCENT));
        self.cursor.into_iter().for_each(|cell| scene.mark(cell, Color::WHITE));
        scene
    }
}
