//! Towers and creeps, drawn from what their types say.

use gridgame::prelude::*;

use crate::towers::{Creep, Emblem, Tower, Towers};

const STONE: Color = Color::rgb(0x4a5270);
const WING: &[(f32, f32)] = &[(-0.5, 0.2), (-0.1, -0.4), (0.5, -0.5), (0.35, 0.1), (0.0, 0.5)];

impl From<Emblem> for Shape {
    fn from(emblem: Emblem) -> Self {
        match emblem {
            Emblem::Circle => Self::Circle,
            Emblem::Ring => Self::Ring,
            Emblem::Diamond => Self::Diamond,
            Emblem::Triangle => Self::Triangle,
            Emblem::Hexagon => Self::Hexagon,
            Emblem::Star => Self::Star,
            Emblem::Cross => Self::Cross,
            Emblem::Heart => Self::Heart,
        }
    }
}

impl Towers {
    pub(super) fn draw_tower(&self, tower: &Tower, scene: &mut Scene) {
        let (pos, kind) = (tower.pos, &self.catalog.towers[tower.kind]);
        let color = Color::from(kind.color);
        if scene.is_terminal() {
            scene.tile(pos, Color::PANEL.mix(color, 0.12 * tower.tier.min(4) as f32));
            scene.shape(pos, kind.emblem.into(), color);
            return;
        }
        scene.tile(pos, Color::BLACK.faded(0.4)).size(0.9).offset(0.02, 0.07);
        scene.tile(pos, STONE).size(0.88).outline(STONE.mix(color, 0.55), 0.04);
        // The barrel kicks back when it fires.
        let reach = if tower.reload + 1 >= kind.reload { 0.33 } else { 0.44 };
        let steps = (scene.pixel_at(tower.facing.into()) - scene.pixel_at(pos.into())).length();
        let way = scene.pixel_at(pos.into()).toward(
            scene.pixel_at(tower.facing.into()),
            reach * scene.camera.scale() / steps.max(1.0),
        );
        scene.line(pos, scene.point_at(way), Color::BACKGROUND, 0.19);
        scene.line(pos, scene.point_at(way), color.mix(Color::BLACK, 0.2), 0.11);
        scene.shape(pos, Shape::Circle, Color::PANEL).size(0.58).outline(Color::BACKGROUND, 0.03);
        scene.shape(pos, kind.emblem.into(), color).size(0.3 + 0.04 * tower.tier.min(3) as f32);
        let pips = tower.tier.min(5) - 1;
        for pip in 0..pips {
            let right = 0.2 * (pip as f32 - (pips - 1) as f32 / 2.0);
            scene.shape(pos, Shape::Star, Color::ACCENT).size(0.2).offset(right, 0.35);
        }
    }

    pub(super) fn draw_creep(&self, creep: &Creep, scene: &mut Scene, time: f32) {
        let kind = &self.catalog.creeps[creep.kind];
        let (at, size) = (scene.actor(creep.id.into(), creep.place), f32::from(kind.size) / 100.0);
        let color = match (creep.slow.strength, creep.poison.strength) {
            (0, 0) => kind.color.into(),
            (0, _) => Color::from(kind.color).mix(Color::rgb(0x9dff3c), 0.5),
            _ => Color::from(kind.color).mix(Color::CYAN, 0.6),
        };
        if scene.is_terminal() {
            let letter = self.catalog.creeps.name(creep.kind).as_str().chars().next();
            scene.shape(at, Shape::Circle, color).glyph(letter.unwrap_or('?'));
            return;
        }
        let beat = (time * kind.speed as f32 / 10.0 + creep.id as f32).sin();
        let lift = if kind.flies { -0.28 } else { -0.05 * beat.abs() };
        let (dark, shadow) = (color.mix(Color::BLACK, 0.65), Color::BLACK.faded(0.3));
        scene.shape(at, Shape::Circle, shadow).stretch(size, size * 0.4).offset(0.0, size * 0.45);
        for side in [-1.0, 1.0].into_iter().filter(|_| kind.flies) {
            let wing = scene.shape(at, Shape::Polygon(WING), color.mix(Color::BLACK, 0.3));
            wing.size(size * 0.9).offset(side * size * 0.65, lift).flip(side < 0.0);
            wing.rotate(side * beat * 0.5);
        }
        let body = scene.shape(at, kind.emblem.into(), color).size(size).offset(0.0, lift);
        body.outline(dark, 0.035);
        for side in [-0.17, 0.17] {
            for (color, width) in [(Color::WHITE, 0.27), (Color::BLACK, 0.13)] {
                scene.shape(at, Shape::Circle, color).size(size * width).offset(side * size, lift);
            }
        }
        if creep.health < creep.full_health {
            let (share, up) =
                (creep.health as f32 / creep.full_health as f32, lift - size * 0.55 - 0.08);
            scene.shape(at, Shape::Rect, Color::BACKGROUND).stretch(0.54, 0.1).offset(0.0, up);
            let bar = scene.shape(at, Shape::Rect, Color::RED.mix(Color::GREEN, share));
            bar.stretch(0.5 * share, 0.06).offset(0.25 * (share - 1.0), up);
        }
    }
}
