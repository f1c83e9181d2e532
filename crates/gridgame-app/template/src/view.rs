//! The picture, for the window and the terminal alike.

use gridgame::prelude::*;

use crate::rules::{Flipped, Lamps};

impl View for Lamps {
    const ABOUT: &str = "Press a lamp to flip it and its neighbours. Light them all.";

    fn draw(&self, scene: &mut Scene, _: &mut Ui) {
        scene.backdrop(Color::PANEL);
        for (lamp, &lit) in self.lit.iter() {
            scene.shape(lamp, Shape::Square, Color::TILE).size(0.9);
            if lit {
                scene.piece(lamp, Shape::Circle, Color::YELLOW).size(0.7);
            }
        }
        scene.hud.stat("Presses", self.presses);
    }

    fn animate(&self, &Flipped(lamp): &Flipped, ui: &mut Ui) {
        if self.lit[lamp] { ui.appear(lamp) } else { ui.vanish(lamp) };
        ui.sound(Sound::POP);
    }
}
