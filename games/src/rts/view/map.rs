//! The land, the fog over it, and the minimap.

use std::sync::Arc;

use gridgame::board::Side;
use gridgame::prelude::*;
use gridgame::view::Image;

use super::art::{SCENERY, TEAMS};
use super::pieces::DOTS;
use super::watcher;
use crate::rts::{BLINK, Blocks, Body, Fog, Mine, Rts, Terrain};

/// The pixels to a cell from which trees and rocks are drawn.
const SCENIC: f32 = 7.0;

fn color(terrain: &Terrain) -> Color {
    Color::rgb(match terrain {
        Terrain::Grass => 0x6aab52,
        Terrain::Meadow => 0x7fb95a,
        Terrain::Forest => 0x3f8549,
        Terrain::Sand => 0xdccb8f,
        Terrain::Shallows => 0x62b0d9,
        Terrain::Water => 0x2f78c2,
        Terrain::Hills => 0x99a070,
        Terrain::Rock => 0x6b7084,
        Terrain::Yard => 0xb59a68,
    })
}

/// Pictures of the whole map with a pixel for each block, which are made again when the fog is.
#[derive(Default)]
struct Charts {
    of: Option<(u32, Option<Side>)>,
    /// The fog, and then where there are pieces.
    images: Vec<Arc<Image>>,
}

impl Rts {
    pub(super) fn draw_land(&self, scene: &mut Scene) {
        scene.map("land", &self.terrain, color);
        if scene.camera.scale() < SCENIC || scene.is_terminal() {
            return;
        }
        for pos in scene.visible_cells() {
            let chance = Rng::stream(pos.x as u64, pos.y as u64).next_u64();
            let (name, size) = match (self.terrain[pos], chance % 48) {
                (Terrain::Forest, 0..9) => ("fir", 2.0),
                (Terrain::Forest, 9..13) => ("oak", 2.0),
                (Terrain::Rock, 0..8) => ("peak", 2.6),
                (Terrain::Hills, 0..2) => ("stone", 1.0),
                (Terrain::Grass, 0..2) => ("tuft", 1.0),
                (Terrain::Meadow, 0..2) => ("flower", 1.0),
                (Terrain::Water, 0..2)
                    if (chance >> 8).wrapping_add(u64::from(self.turn / 12)) % 4 > 0 =>
                {
                    ("wave", 1.3)
                }
                _ => continue,
            };
            let [right, down] =
                [16, 24].map(|bits| f32::from((chance >> bits) as u8) / 512.0 - 0.25);
            SCENERY.draw(scene, name, pos).size(size).offset(right, down - size / 4.0);
        }
    }

    pub(super) fn draw_fog(&self, scene: &mut Scene, ui: &mut Ui) {
        let (watcher, of) = (watcher(ui), Some((self.turn / BLINK, watcher(ui))));
        let charts = ui.local::<Charts>();
        if std::mem::replace(&mut charts.of, of) != of {
            charts.images = vec![self.chart_of_fog(watcher), self.chart_of_pieces(watcher)];
        }
        let cover = |scene: &mut Scene, chart: usize| {
            let whole = Point::new(scene.size().width as f32, scene.size().height as f32);
            let shape = Shape::Map(Arc::clone(&charts.images[chart]));
            scene.shape(whole * 0.5, shape, Color::WHITE).stretch(whole.x, whole.y).is_smooth =
                chart == 0;
        };
        cover(scene, 0);
        if scene.camera.scale() < DOTS {
            cover(scene, 1);
        }
        let minimap = scene.minimap();
        minimap.map("land", &self.terrain, color);
        [0, 1].into_iter().for_each(|chart| cover(minimap, chart));
    }

    /// The lie of the land shows faintly through what is unknown.
    fn chart_of_fog(&self, watcher: Option<Side>) -> Arc<Image> {
        image(&self.players[watcher.unwrap_or(Side::First)].fog.blocks.map(|&fog| {
            Color::BACKGROUND.faded(match watcher.map_or(Fog::Clear, |_| fog) {
                Fog::Unknown => 0.82,
                Fog::Remembered => 0.42,
                Fog::Clear => 0.0,
            })
        }))
    }

    fn chart_of_pieces(&self, watcher: Option<Side>) -> Arc<Image> {
        let mut chart = Blocks::new(self.paces.blocks.map(|_| Color::CLEAR));
        for (_, mine) in self.pieces.iter::<Mine>() {
            chart.set(mine.at.cell(), Color::YELLOW);
        }
        self.pieces.parts::<Body>().for_each(|(_, body)| {
            if watcher.is_none_or(|side| self.knows(side, body)) {
                chart.set(body.at.cell(), TEAMS[body.side]);
            }
        });
        image(&chart.blocks)
    }
}

fn image(colors: &Grid<Color>) -> Arc<Image> {
    let (width, height) = (colors.size().width as usize, colors.size().height as usize);
    Arc::new(Image { width, height, pixels: colors.as_slice().to_vec() })
}
