//! Match-3 in macroquad, with the game's own view. Drag or click gems to swap them; the right
//! button undoes.

mod paint;

use gridgame::Log;
use gridgame::prelude::*;
use gridgame_games::match3::{Match3, Options};
use macroquad::prelude as mq;

const SEED: u64 = 1;
/// The height of the strip under the board, in pixels.
const FOOTER: f32 = 64.0;

struct Table {
    timeline: Timeline<Match3>,
    scene: Scene,
    ui: Ui,
    pressed: Option<Pos>,
}

fn window() -> mq::Conf {
    let window_title = "Match-3 in macroquad".into();
    mq::Conf {
        window_title,
        window_width: 640,
        window_height: 704,
        sample_count: 4,
        ..Default::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let start = Controller::new(&Options::default(), SEED).expect("the default options are valid");
    let (scene, ui) = (Scene::new(false), Ui::default());
    let mut table = Table { timeline: Timeline::new(start), scene, ui, pressed: None };
    loop {
        table.advance(mq::get_frame_time());
        table.paint();
        table.read_mouse();
        mq::next_frame().await;
    }
}

impl Table {
    /// Runs each tick once the motions of the one before are over.
    fn advance(&mut self, mut seconds: f32) {
        self.ui.pass_time(seconds);
        while let Some(rest) = self.ui.finish_motions(seconds)
            && self.timeline.now() < self.timeline.end()
        {
            seconds = rest;
            self.describe();
            self.ui.remember(&self.scene);
            let mut log = Log::default();
            self.timeline.step(&mut log);
            log.events.iter().for_each(|event| self.timeline.model().animate(event, &mut self.ui));
        }
    }

    fn describe(&mut self) {
        let game = self.timeline.model();
        let viewport = Point::new(mq::screen_width(), mq::screen_height() - FOOTER);
        self.scene.begin(viewport, game.gems.size());
        game.draw(&mut self.scene, &mut self.ui);
    }

    fn paint(&mut self) {
        self.describe();
        self.ui.animate(&mut self.scene);
        self.ui.selected.into_iter().for_each(|cell| self.scene.mark(cell, Color::ACCENT));
        mq::clear_background(paint::tint(Color::BACKGROUND));
        self.scene.items().iter().for_each(|item| paint::item(&self.scene, item));

        let stats = self.scene.hud.stats.iter().map(|stat| format!("{} {}", stat.name, stat.value));
        let footer = match self.timeline.controller().status() {
            Status::Playing => stats.collect::<Vec<_>>().join("    "),
            _ => self.timeline.model().ending().unwrap_or_default(),
        };
        let at = Point::new(mq::screen_width() / 2.0, mq::screen_height() - FOOTER / 2.0);
        paint::text(&footer, at, 32.0, Color::TEXT);
    }

    fn read_mouse(&mut self) {
        let cell = self.scene.cell_at(mq::mouse_position().into());
        self.ui.hover = Some(cell).filter(|&cell| self.scene.size().contains(cell));
        if mq::is_mouse_button_pressed(mq::MouseButton::Right) {
            self.timeline.undo();
            self.timeline.truncate();
            self.ui.settle();
        }
        if mq::is_mouse_button_pressed(mq::MouseButton::Left) {
            self.pressed = self.ui.hover;
        }
        if mq::is_mouse_button_released(mq::MouseButton::Left)
            && let Some(from) = self.pressed.take()
            && !self.ui.is_moving()
        {
            self.play(if from == cell { Gesture::Click(cell) } else { Gesture::Drag(from, cell) });
        }
    }

    fn play(&mut self, gesture: Gesture<'_>) {
        if let Some(swap) = self.timeline.model().gesture(gesture, &mut self.ui)
            && self.timeline.submit(swap).is_err()
        {
            self.timeline.model().animate_refusal(&swap, &mut self.ui);
        }
    }
}
