//! Draws a scene's figures with macroquad. It leaves out images, which match-3 has none of.

use std::f32::consts::FRAC_PI_2;

use gridgame::view::{Color, Figure, Item, Point, Scene};
use macroquad::prelude as mq;

const SIDES: u8 = 48;

pub fn tint(color: Color) -> mq::Color {
    color.0.into()
}

pub fn item(scene: &Scene, item: &Item) {
    let (color, scale) = (tint(item.color), scene.camera.scale());
    match scene.figure(item) {
        Figure::Rect(min, max, radius) => polygon(&rounded(min, max, radius), item, scale),
        Figure::Polygon(corners) => polygon(&corners, item, scale),
        Figure::Disc(at, radius) => mq::draw_poly(at.x, at.y, SIDES, radius, 0.0, color),
        Figure::Ring(at, radius, width) => {
            mq::draw_poly_lines(at.x, at.y, SIDES, radius - width / 2.0, 0.0, width, color);
        }
        Figure::Line(from, to, width) => mq::draw_line(from.x, from.y, to.x, to.y, width, color),
        Figure::Image(..) | Figure::None => {}
    }
    if let Some(label) = &item.text {
        let height = label.size * item.extent.y * scale;
        text(&label.text, scene.camera.to_pixels(item.at), height, label.color);
    }
}

/// Writes `text` with its middle at `at`.
pub fn text(text: &str, at: Point, height: f32, color: Color) {
    let size = mq::measure_text(text, None, height as u16, 1.0);
    mq::draw_text(text, at.x - size.width / 2.0, at.y + size.offset_y / 2.0, height, tint(color));
}

fn rounded(min: Point, max: Point, radius: f32) -> Vec<Point> {
    let (min, max) = (min + Point::new(radius, radius), max - Point::new(radius, radius));
    let pivots = [max, Point::new(min.x, max.y), min, Point::new(max.x, min.y)];
    let arcs = pivots.into_iter().zip(0..4_u8).flat_map(|(pivot, quarter)| {
        let angle = move |step: u8| FRAC_PI_2 * (f32::from(quarter) + f32::from(step) / 4.0);
        (0..=4).map(move |step| pivot + Point::new(radius, 0.0).rotated(angle(step)))
    });
    arcs.collect()
}

fn polygon(corners: &[Point], item: &Item, scale: f32) {
    let corners: Vec<_> = corners.iter().map(|corner| mq::vec2(corner.x, corner.y)).collect();
    let middle = corners.iter().sum::<mq::Vec2>() / corners.len() as f32;
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        mq::draw_triangle(middle, from, to, tint(item.color));
        if let Some((color, width)) = item.stroke {
            mq::draw_line(from.x, from.y, to.x, to.y, width * scale, tint(color));
        }
    }
}
