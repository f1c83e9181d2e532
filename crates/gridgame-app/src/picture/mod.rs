//! Pictures of a replay, made from the same scene as the window, with no display.

mod canvas;
mod encode;
mod film;
mod font;
mod panel;

use gridgame_core::Invalid;
use gridgame_core::state::layers;
use gridgame_lab::{Audience, Session, lookup};
use gridgame_view::{Color, Point, Scene, Ui};
use vello_cpu::Pixmap;

pub use encode::{Animation, write_png};

use crate::Entry;
use canvas::Canvas;

/// How pictures are to look.
pub struct Look {
    pub size: (u16, u16),
    pub has_panel: bool,
    pub audience: Audience,
}

/// A game, and all that it takes to draw it. The game's code runs in here, and may panic.
pub struct Studio<'a> {
    game: &'a Entry,
    session: Session,
    look: Look,
    layer: Option<String>,
    scene: Scene,
    ui: Ui,
    /// In real time, how much of the next turn's time has passed.
    owed: f32,
    canvas: Canvas,
}

impl<'a> Studio<'a> {
    pub fn new(game: &'a Entry, session: Session, look: Look) -> Self {
        let (scene, canvas) = (Scene::new(false), Canvas::new(look.size));
        let ui = fresh_ui(look.audience);
        Self { game, session, look, layer: None, scene, ui, owed: 1.0, canvas }
    }

    /// Draws one of the model's layers, or of the view's, over the board from now on.
    pub fn show_layer(&mut self, name: &str) -> Result<(), Invalid> {
        let extra = self.game.view.debug_layers(self.session.model());
        let all = layers(self.session.model()).into_iter().chain(extra.iter());
        let mut names: Vec<_> = all.map(|layer| layer.name).collect();
        let place = lookup("layer", name, names.iter().map(String::as_str))?;
        self.layer = Some(names.swap_remove(place));
        Ok(())
    }

    /// The picture of the current moment.
    pub fn shoot(&mut self) -> &Pixmap {
        self.describe();
        self.ui.animate(&mut self.scene);
        self.ui.elapsed = 0.0;
        if self.layer.is_some() {
            let model = self.session.model_for(self.look.audience);
            let extra = self.game.view.debug_layers(&*model);
            let mut all = layers(&*model).into_iter().chain(extra.iter());
            let layer = all.find(|layer| Some(&layer.name) == self.layer.as_ref());
            layer.iter().for_each(|layer| self.scene.overlay(layer));
        }
        let (panel_width, size) = (self.panel_width(), self.canvas.size());
        self.canvas.fill(Point::default(), size, 0.0, Color::BACKGROUND);
        self.canvas.scene(&self.scene, Point::new(panel_width, 0.0));
        if self.look.has_panel {
            self.draw_panel(panel_width);
        }
        self.canvas.finish()
    }

    /// Has the game fill the scene.
    fn describe(&mut self) {
        let viewport = self.canvas.size() - Point::new(self.panel_width(), 0.0);
        let is_smoothed = (1..film::FRAMES_A_SECOND).contains(&self.game.view.turns_per_second());
        self.scene.set_time(self.session.now().turns, if is_smoothed { self.owed } else { 1.0 });
        let model = self.session.model_for(self.look.audience);
        self.game.view.draw(&*model, viewport, &mut self.scene, &mut self.ui);
    }

    fn panel_width(&self) -> f32 {
        let size = self.canvas.size();
        if self.look.has_panel { (size.x * 0.29).min(size.y * 0.41).round() } else { 0.0 }
    }
}

fn fresh_ui(audience: Audience) -> Ui {
    let mut ui = Ui::default();
    ui.seat = if let Audience::Seat(seat) = audience { seat } else { None };
    ui
}
