use gridgame::board::Side;
use gridgame::prelude::*;
use gridgame::query::Flood;
use gridgame::topology::{HexLayout, HexMap};
use gridgame::view::board::draw_stone;

use super::Hex;
use super::rules::{STEPS, edges};

const COLOR: [Color; 2] = [Color::RED, Color::BLUE];

/// The steps that lead off the board from each side's two edges.
const OUTWARD: [[(i32, i32); 2]; 2] = [[(0, -1), (0, 1)], [(-1, 0), (1, 0)]];

impl View for Hex {
    const TITLE: &str = "Hex";
    const ABOUT: &str = "Join your two edges: red X from top to bottom, blue O from left to right.";
    const SEATS: &[&str] = &["Red X", "Blue O"];

    fn draw(&self, scene: &mut Scene, ui: &mut Ui) {
        let size = self.stones.size();
        let map = HexMap::new(size, HexLayout::Pointy);
        scene.hex_board(map);
        draw_edges(scene, size);
        let mut winners = Flood::default();
        if let Some(side) = self.status().winner().map(Side::of) {
            winners.fill(map, self.last, |pos| self.stones[pos] == Some(side));
        }
        let is_lit = |pos| winners.has(pos) || self.last == Some(pos);
        for pos in size.cells() {
            let ground = Color::TILE.mix(Color::ACCENT, if is_lit(pos) { 0.8 } else { 0.0 });
            scene.tile(pos, ground).outline(Color::BACKGROUND, 0.05);
            if scene.is_terminal() && self.stones[pos].is_none() {
                scene.text(pos, '·', Color::DIM, 1.0);
            }
        }
        // Links show at a glance which stones are joined.
        for (pos, side) in self.stones.pieces() {
            for next in STEPS[..3].iter().map(|&step| pos + step) {
                if self.stones.get(next) == Some(&Some(side)) {
                    scene.line(pos, next, COLOR[side].mix(Color::BLACK, 0.15), 0.26);
                }
            }
        }
        for (pos, side) in self.stones.pieces() {
            let (sign, letter) = [(Shape::Cross, 'X'), (Shape::Ring, 'O')][side].clone();
            if scene.is_terminal() {
                let fill = COLOR[side].mix(Color::WHITE, if is_lit(pos) { 0.55 } else { 0.0 });
                scene.tile(pos, fill).label_as(letter, Color::BACKGROUND, 1.0);
            } else {
                draw_stone(scene, pos, COLOR[side], 0.72, letter);
                scene.piece(pos, sign, Color::WHITE.faded(0.85)).size(0.32);
            }
        }
        if let Some(pos) = ui.hover.filter(|pos| ui.may_play(self) && self.begin(pos).is_ok()) {
            scene.shape(pos, Shape::Circle, COLOR[self.turn].faded(0.45)).size(0.72).detail();
        }
        scene.hud.stat("Stones", self.stones.pieces().count());
        scene.hud.stat("Last", self.last.map_or("-".into(), |last| last.to_text()));
    }

    fn animate(&self, &pos: &Pos, ui: &mut Ui) {
        ui.appear(pos);
        ui.pop(pos);
        ui.sound(Sound::KNOCK.pitch(4));
    }

    fn ending(&self) -> Option<String> {
        Some(["Red joined the top to the bottom.", "Blue joined left to right."][!self.turn].into())
    }
}

/// Colours each side's edges, and numbers the columns and rows along the first of them.
fn draw_edges(scene: &mut Scene, size: Size) {
    let terminal = scene.is_terminal();
    let corners = [Pos::ZERO, Pos::new(size.width - 1, size.height - 1)];
    scene.frame(corners, 1.0);
    for side in Side::BOTH {
        for (nth, (edge, outward)) in edges(size, side).into_iter().zip(OUTWARD[side]).enumerate() {
            for (number, pos) in edge.enumerate() {
                let (inside, outside) = (Point::from(pos), Point::from(pos + outward));
                if terminal {
                    scene.tile(pos + outward, COLOR[side].mix(Color::BACKGROUND, 0.55));
                } else {
                    let (right, down) = [(0.0, 0.22), (0.2, -0.11)][side];
                    let sign = if nth == 0 { -1.0 } else { 1.0 };
                    scene.tile(pos, COLOR[side]).offset(sign * right, sign * down);
                }
                // Numbers of two digits would run together over a terminal's narrowest columns.
                let has_room = number < 10 || number % 2 == 0 || side == Side::Second;
                if nth == 0 && (has_room || scene.camera.scale() > 2.0) {
                    let ink = if terminal { Color::TEXT } else { Color::DIM };
                    let reach = if terminal { 1.0 } else { 1.15 };
                    scene.text(inside.toward(outside, reach), number, ink, 0.32);
                }
            }
        }
    }
}
