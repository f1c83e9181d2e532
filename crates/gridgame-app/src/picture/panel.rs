//! The title and the figures beside the board.

use gridgame_core::Status;
use gridgame_view::{Color, Point, Scene, Stat};

use super::Studio;
use super::canvas::Canvas;

/// The panel is laid out at this width, and then scaled.
const WIDTH: f32 = 220.0;
const MARGIN: f32 = 20.0;
const ROOM: f32 = WIDTH - 2.0 * MARGIN;

/// Draws lines from the top down, as far as they fit.
struct Column<'a> {
    canvas: &'a mut Canvas,
    y: f32,
    bottom: f32,
}

impl Studio<'_> {
    pub(super) fn draw_panel(&mut self, width: f32) {
        let (outcome, now) = (self.outcome(), self.session.now());
        let height = self.canvas.size().y * WIDTH / width;
        self.canvas.zoom(width / WIDTH);
        self.canvas.fill(Point::default(), Point::new(WIDTH, height), 0.0, Color::PANEL);
        let mut column = Column { canvas: &mut self.canvas, y: MARGIN, bottom: height - 70.0 };
        column.line(self.game.view.title(), 29.0, Color::ACCENT);
        self.session.level().iter().for_each(|level| column.line(level, 15.0, Color::DIM));
        outcome.iter().for_each(|(text, color)| column.line(text, 16.0, *color));
        column.y += 10.0;
        self.scene.drawn_minimap().iter().for_each(|minimap| column.minimap(minimap));
        self.scene.hud.stats.iter().for_each(|stat| column.stat(stat));
        self.scene.hud.lines.iter().for_each(|line| column.line(line, 14.0, Color::TEXT));
        if let Some(layer) = &self.layer {
            column.line(&format!("Layer: {layer}"), 15.0, Color::CYAN);
        }

        (column.y, column.bottom) = (height - 62.0, height);
        let value = match now.ticks {
            0 => now.turns.to_string(),
            ticks => format!("{}, tick {ticks}", now.turns + 1),
        };
        column.stat(&Stat { name: "Turn".into(), value, fill: None });
        column.bar(now.turns as f32 / self.session.end().turns.max(1) as f32, Color::ACCENT);
    }

    fn outcome(&self) -> Option<(String, Color)> {
        let (view, is_solo) = (self.game.view, self.session.seats() == 1);
        let name = |seat| view.seat_name(seat);
        Some(match self.session.status() {
            Status::Playing if is_solo || self.game.is_real_time() => return None,
            Status::Playing => (format!("{} to move", name(self.session.player())), Color::DIM),
            Status::Won(_) if is_solo => ("Won".into(), Color::GREEN),
            Status::Won(seat) => (format!("{} wins", name(seat)), Color::GREEN),
            Status::Draw => ("Draw".into(), Color::TEXT),
            Status::Lost => ("Game over".into(), Color::ORANGE),
        })
    }
}

impl Column<'_> {
    /// Takes up so much height, and returns its top if there is room.
    fn take(&mut self, height: f32) -> Option<f32> {
        self.y += height;
        (self.y <= self.bottom).then_some(self.y - height)
    }

    fn line(&mut self, text: &str, size: f32, color: Color) {
        for line in textwrap::wrap(text, (ROOM / size * 2.1) as usize) {
            let Some(top) = self.take(size * 1.45) else { return };
            self.canvas.text(&line, Point::new(MARGIN, top + size * 0.7), 0.0, (size, ROOM), color);
        }
    }

    fn stat(&mut self, stat: &Stat) {
        let Some(y) = self.take(32.0).map(|top| top + 16.0) else { return };
        let (left, right) = (Point::new(MARGIN, y), Point::new(WIDTH - MARGIN, y));
        let used = self.canvas.text(&stat.name, left, 0.0, (15.0, ROOM * 0.6), Color::DIM);
        self.canvas.text(&stat.value, right, 1.0, (20.0, ROOM - used - 8.0), Color::TEXT);
        stat.fill.iter().for_each(|&fill| self.bar(fill, Color::GREEN));
    }

    fn bar(&mut self, fill: f32, color: Color) {
        let Some(corner) = self.take(14.0).map(|top| Point::new(MARGIN, top + 1.0)) else { return };
        for (share, color) in [(1.0, Color::TILE), (fill, color)] {
            self.canvas.fill(corner, corner + Point::new(ROOM * share, 7.0), 3.5, color);
        }
    }

    fn minimap(&mut self, minimap: &Scene) {
        let Some(top) = self.take(Scene::MINIMAP_SIDE + 8.0) else { return };
        self.canvas.scene(minimap, Point::new(MARGIN, top));
    }
}
