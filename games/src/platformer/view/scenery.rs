//! The sky, the tiles and the water.

use gridgame::prelude::*;

use super::SPRITES;
use crate::platformer::parts::Purpose;
use crate::platformer::{Platformer, Tile};

const SKY: Color = Color::rgb(0x7cc4f4);
const STORM: Color = Color::rgb(0x39406b);
const WATER: Color = Color::rgb(0x2a7de1);

impl Platformer {
    pub(super) fn draw_sky(&self, scene: &mut Scene) {
        let stormy = self.things.parts().any(|(_, purpose)| Purpose::Vane == *purpose);
        let (sky, viewport) = (if stormy { STORM } else { SKY }, scene.camera.viewport());
        let (min, max) = (scene.point_at(Point::default()), scene.point_at(viewport));
        let (middle, extent) = (min.toward(max, 0.5), max - min);
        scene.shape(middle, Shape::Rect, sky).stretch(extent.x, extent.y).detail();
        // Each layer repeats, and slides by at a share of the camera's speed.
        let places = |share: f32, spacing: f32| {
            let first = (min.x * share / spacing).floor() as i32 - 1;
            (first..first + 4 + (extent.x / spacing) as i32)
                .map(move |n| (n as f32 * spacing + min.x * (1.0 - share), (n * n * 7 % 5) as f32))
        };
        let cloud = sky.mix(Color::WHITE, if stormy { 0.12 } else { 0.75 });
        for (x, varied) in places(0.15, 9.0) {
            for (right, up, width) in [(0.0, 0.0, 3.6), (0.3, 0.45, 1.9)] {
                let at = (x + right, min.y + 1.8 + varied - up);
                scene.shape(at, Shape::Square, cloud).stretch(width, 0.8).detail();
            }
        }
        for (share, spacing, height, depth) in [(0.3, 8.0, 15.0, 0.2), (0.55, 11.0, 9.0, 0.4)] {
            let color = sky.mix(Color::rgb(if stormy { 0x12151f } else { 0x2f8070 }), depth);
            for (x, varied) in places(share, spacing) {
                let hill = scene.shape((x, max.y), Shape::Circle, color);
                hill.stretch(spacing * 1.4, height + varied).detail();
            }
        }
        for (x, varied) in places(1.0, 1.7).filter(|_| self.is_gusty()) {
            let at =
                (x - self.turn as f32 * 0.3 % 1.7, min.y + (x * 7.3 + varied).rem_euclid(14.0));
            scene.shape(at, Shape::Rect, Color::WHITE.faded(0.4)).stretch(1.1, 0.05).glyph('‹');
        }
    }

    pub(super) fn draw_tiles(&self, scene: &mut Scene) {
        for pos in scene.visible_cells() {
            let covered = self.tiles.get(pos + Dir::Up).copied().unwrap_or(Tile::Ground);
            let name = match self.tiles[pos] {
                Tile::Air => continue,
                Tile::Water => {
                    scene.tile(pos, WATER.faded(0.75));
                    continue;
                }
                Tile::Ground if matches!(covered, Tile::Ground | Tile::Water) => "earth",
                Tile::Ground => "grass",
                Tile::Brick => "brick",
                Tile::Ledge => "ledge",
                Tile::Spikes => "spikes",
                Tile::Crate => "crate",
                Tile::Door => "door",
            };
            SPRITES.draw(scene, name, pos);
            let plants = ["bush", "", "tuft", "", "", "flower", "", "tuft", "", "", ""];
            let plant = plants[(pos.x * (pos.x + 3) + pos.y) as usize % plants.len()];
            if name == "grass" && covered == Tile::Air && !plant.is_empty() {
                SPRITES.draw(scene, plant, pos + Dir::Up);
            }
        }
    }

    /// A tint over whatever is under water, and ripples on top.
    pub(super) fn draw_water(&self, scene: &mut Scene) {
        for pos in scene.visible_cells().filter(|&pos| self.tiles[pos] == Tile::Water) {
            scene.tile(pos, WATER.faded(0.2)).detail();
            if self.tiles.get(pos + Dir::Up) == Some(&Tile::Air) {
                let swell = (self.turn as f32 * 0.07 + pos.x as f32 * 1.3).sin() * 0.04;
                let foam = scene.shape(pos, Shape::Rect, Color::WHITE.faded(0.6));
                foam.stretch(1.0, 0.1).offset(0.0, swell - 0.5).detail();
            }
        }
    }
}
