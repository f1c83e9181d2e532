use gridgame::prelude::*;

use super::{Event, Twenty48};

/// A colour for each tile from 2 to 2048.
const COLORS: [u32; 11] = [
    0xe9edf6, 0xc5d8f5, 0x7db8ff, 0x4a8cff, 0x8f7bff, 0xc86bf0, 0xf25f9c, 0xf2555f, 0xff8a48,
    0xffb347, 0xffd84d,
];

impl View for Twenty48 {
    const ABOUT: &str = "Slide with the arrow keys or a swipe. Equal tiles merge; reach 2048.";

    fn draw(&self, scene: &mut Scene, _: &mut Ui) {
        scene.backdrop(Color::PANEL);
        for pos in self.tiles.size().cells() {
            scene.shape(pos, Shape::Square, Color::TILE).size(0.9);
        }
        for (pos, tile) in self.tiles.iter().filter(|(_, tile)| tile.0 > 0) {
            let color = Color::rgb(COLORS[usize::from(tile.0 - 1).min(COLORS.len() - 1)]);
            scene.piece(pos, Shape::Square, color).size(0.9).label(tile.value());
        }
        scene.hud.stat("Score", self.score);
        let best = self.tiles.values().map(|tile| tile.value()).max().unwrap_or(0);
        scene.hud.meter("Best tile", best, 2048);
    }

    fn animate(&self, event: &Event, ui: &mut Ui) {
        match *event {
            Event::Slid(dir, tiles) => {
                tiles.into_iter().for_each(|from| _ = ui.slide(from, from + dir).seconds(0.04));
            }
            Event::Merged(at) => {
                ui.pop(at);
                ui.sound_after(Sound::POP.pitch(2 * self.tiles[at].0.min(12) as i8 - 8));
            }
            Event::Spawned(at) => {
                ui.appear(at).seconds(0.08);
                ui.sound(Sound::TAP);
            }
        }
    }

    fn ending(&self) -> Option<String> {
        let won = self.status() == Status::Won(0);
        Some(if won { "You made 2048." } else { "Nothing can slide." }.into())
    }
}
