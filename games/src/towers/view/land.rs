//! The terrain, and the way that creeps will take across it.

use gridgame::prelude::*;

use crate::towers::{Cell, Field};

const GRASS: Color = Color::rgb(0x3d6b45);
const ROAD: Color = Color::rgb(0x8a7651);
const HILL: Color = Color::rgb(0x7b9150);
const PINE: Color = Color::rgb(0x1d5038);
const WATER: Color = Color::rgb(0x2b6394);
const STONE: Color = Color::rgb(0xc9cfdd);

pub fn draw(field: &Field, scene: &mut Scene, time: f32) {
    scene.hex_board(field.hexes);
    for (pos, &cell) in field.cells.iter() {
        let color = match cell {
            Cell::Grass | Cell::Tower => GRASS,
            Cell::Road | Cell::Gate | Cell::Keep => ROAD,
            Cell::Hill => HILL,
            Cell::Forest => GRASS.mix(Color::BLACK, 0.4),
            Cell::Water => WATER,
        };
        let color = color.mix(Color::BLACK, 0.1 * grain(pos));
        scene.tile(pos, color).outline(color.mix(Color::BLACK, 0.18), 0.03);
    }
    field.cells.iter().for_each(|(pos, &cell)| decorate(pos, cell, scene, time));
}

/// A fixed number from 0 to 1 for each cell, so that no two look quite alike.
fn grain(Pos { x, y }: Pos) -> f32 {
    ((x * 73 + y * 151 + x * y * 29) % 17) as f32 / 16.0
}

fn decorate(pos: Pos, cell: Cell, scene: &mut Scene, time: f32) {
    let shift = grain(pos) - 0.5;
    let sign = match cell {
        Cell::Forest => Some(('♣', Color::GREEN.mix(PINE, 0.6))),
        Cell::Hill => Some(('^', HILL.mix(Color::WHITE, 0.4))),
        Cell::Gate => Some(('Ω', Color::PURPLE)),
        Cell::Keep => Some(('♜', Color::WHITE)),
        _ => None,
    };
    if scene.is_terminal() {
        return sign.into_iter().for_each(|(sign, color)| _ = scene.text(pos, sign, color, 1.0));
    }
    let mut part = |shape, color, (width, height), (right, down)| {
        scene.shape(pos, shape, color).stretch(width, height).offset(right, down);
    };
    match cell {
        Cell::Grass if shift > 0.2 => {
            for right in [-0.07, 0.0, 0.07] {
                let blade = GRASS.mix(Color::YELLOW, 0.14);
                part(
                    Shape::Triangle,
                    blade,
                    (0.05, 0.13),
                    (right + shift - 0.35, 0.15 - right.abs()),
                );
            }
        }
        Cell::Hill => {
            part(Shape::Cell, HILL.mix(Color::BLACK, 0.3), (0.74, 0.74), (0.0, 0.04));
            part(Shape::Cell, HILL.mix(Color::WHITE, 0.16), (0.74, 0.74), (0.0, -0.04));
        }
        Cell::Forest => {
            for (right, down) in [(-0.2, -0.1), (0.2, -0.06 + 0.2 * shift), (0.2 * shift, 0.16)] {
                part(Shape::Triangle, PINE.mix(Color::BLACK, 0.25), (0.42, 0.42), (right, down));
                let lit = PINE.mix(Color::GREEN, 0.2 + down);
                part(Shape::Triangle, lit, (0.32, 0.36), (right, down - 0.12));
            }
        }
        Cell::Water => {
            let drift = 0.08 * (time + 9.0 * shift).sin();
            for (right, down) in [(drift - 0.1, -0.13), (0.1 - drift, 0.15)] {
                part(Shape::Square, WATER.mix(Color::WHITE, 0.2), (0.3, 0.035), (right, down));
            }
        }
        Cell::Gate => {
            let pulse = 0.62 + 0.06 * (3.0 * time).sin();
            part(Shape::Circle, Color::PANEL, (0.88, 0.88), (0.0, 0.0));
            part(Shape::Ring, Color::PURPLE, (pulse, pulse), (0.0, 0.0));
            part(Shape::Circle, Color::PURPLE.faded(0.5), (0.9 - pulse, 0.9 - pulse), (0.0, 0.0));
        }
        Cell::Keep => {
            part(Shape::Rect, STONE.mix(Color::BLACK, 0.2), (0.6, 0.44), (0.0, 0.12));
            for (right, down) in [(-0.3, 0.06), (0.3, 0.06), (0.0, -0.14)] {
                part(Shape::Rect, STONE, (0.22, 0.56), (right, down));
                part(Shape::Triangle, Color::RED, (0.3, 0.28), (right, down - 0.39));
            }
            part(Shape::Square, Color::PANEL, (0.17, 0.22), (0.0, 0.23));
        }
        _ => {}
    }
}

/// Dots that drift from each gate to the keep.
pub fn draw_ways(field: &Field, scene: &mut Scene, color: Color, time: f32) {
    for from in field.gates.iter().flat_map(|&gate| field.ground.descent(gate)) {
        let Some(to) = field.ground.next(from) else { continue };
        if scene.is_terminal() && field.cells[from] != Cell::Gate {
            scene.text(from, '·', color, 1.0);
        }
        scene.line(from, to, color.faded(0.12), 0.2);
        for third in [0.0, 1.0, 2.0] {
            let at = Point::from(from).toward(to.into(), (time.fract() + third) / 3.0);
            scene.shape(at, Shape::Circle, color.faded(0.6)).size(0.07).detail();
        }
    }
}
