//! Items as plain geometry, so that a pixel renderer needs to know no shape or layout.

use std::f32::consts::TAU;
use std::sync::Arc;

use crate::{Image, Item, Point, Scene, Shape};

/// An item's geometry, in the pixels of the viewport.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure<'a> {
    /// An upright rectangle: top left, bottom right, and the radius of its corners.
    Rect(Point, Point, f32),
    /// A disc: middle and radius.
    Disc(Point, f32),
    /// A circular line: middle, radius and width.
    Ring(Point, f32, f32),
    /// A filled polygon, all of whose corners are in sight of their average.
    Polygon(Vec<Point>),
    /// A straight line: its ends and its width.
    Line(Point, Point, f32),
    /// Part of an image (left, top, right and bottom, from 0 to 1) on a parallelogram whose corners
    /// run clockwise from the image's top left.
    Image(&'a Arc<Image>, [f32; 4], [Point; 4]),
    /// Nothing but the item's label.
    None,
}

const SQUARE: [(f32, f32); 4] = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
const DIAMOND: [(f32, f32); 4] = [(0.0, -0.56), (0.48, 0.0), (0.0, 0.56), (-0.48, 0.0)];
const TRIANGLE: [(f32, f32); 3] = [(0.0, -0.5), (0.53, 0.43), (-0.53, 0.43)];

/// `count` corners, clockwise from the top, at distances given by `radius`.
fn around(count: u32, radius: impl Fn(u32) -> f32) -> impl Iterator<Item = Point> {
    (0..count).map(move |n| Point::new(0.0, -radius(n)).rotated(TAU * n as f32 / count as f32))
}

fn cross() -> impl Iterator<Item = Point> {
    let arm = [(-0.13, -0.56), (0.13, -0.56), (0.13, -0.13)].map(Point::from);
    (0..4).flat_map(move |n| arm.map(|corner| corner.rotated(TAU * (n as f32 + 0.5) / 4.0)))
}

fn heart(corners: u32) -> impl Iterator<Item = Point> {
    (0..corners).map(move |n| {
        let t = TAU * n as f32 / corners as f32;
        let y = 13.0 * t.cos() - 5.0 * (2.0 * t).cos() - 2.0 * (3.0 * t).cos() - (4.0 * t).cos();
        Point::new(0.53 * t.sin().powi(3), (-y - 2.0) / 30.0)
    })
}

impl Scene {
    /// The geometry of one of this scene's items.
    pub fn figure<'a>(&self, item: &'a Item) -> Figure<'a> {
        let (center, scale) = (self.camera.to_pixels(item.at), self.camera.scale());
        let extent = item.extent * scale;
        let place = |corner: Point| {
            let offset = Point::new(corner.x * extent.x, corner.y * extent.y);
            center + if item.angle == 0.0 { offset } else { offset.rotated(item.angle) }
        };
        let listed = |corners: &[(f32, f32)]| {
            Figure::Polygon(corners.iter().map(|&corner| place(corner.into())).collect())
        };
        let computed = |corners: &mut dyn Iterator<Item = Point>| {
            Figure::Polygon(corners.map(place).collect())
        };
        let half = Point::new(extent.x.abs(), extent.y.abs()) * 0.5;
        let rect = |radius| match item.angle {
            0.0 => Figure::Rect(center - half, center + half, radius),
            _ => listed(&SQUARE),
        };
        // A small curve needs few corners, and a crowded board has many small curves.
        let curve = 2 * ((half.x.max(half.y) * 0.7) as u32).clamp(6, 20);
        match &item.shape {
            Shape::Cell if self.projection.corners() == SQUARE => rect(0.0),
            Shape::Cell => listed(self.projection.corners()),
            Shape::Rect => rect(0.0),
            Shape::Square => rect((half.x.min(half.y) * 0.26).min(scale * 0.2)),
            Shape::Circle if half.x == half.y => Figure::Disc(center, half.x),
            Shape::Circle => computed(&mut around(curve, |_| 0.5)),
            Shape::Ring => Figure::Ring(center, half.x * 0.84, half.x * 0.32),
            Shape::Diamond => listed(&DIAMOND),
            Shape::Triangle => listed(&TRIANGLE),
            Shape::Hexagon => computed(&mut around(6, |_| 0.54)),
            Shape::Star => computed(&mut around(10, |n| if n % 2 == 0 { 0.58 } else { 0.29 })),
            Shape::Cross => computed(&mut cross()),
            Shape::Heart => computed(&mut heart(curve)),
            Shape::Polygon(corners) => listed(corners),
            Shape::Line(to) => Figure::Line(center, center + *to * scale, extent.y),
            Shape::Sprite(image, region) => {
                Figure::Image(image, *region, SQUARE.map(|corner| place(corner.into())))
            }
            Shape::Map(image) => {
                let middle = self.projection.to_board(item.at);
                let corners = SQUARE.map(|(x, y)| {
                    let corner = middle + Point::new(x * item.extent.x, y * item.extent.y);
                    self.camera.to_pixels(self.projection.to_plane(corner))
                });
                Figure::Image(image, [0.0, 0.0, 1.0, 1.0], corners)
            }
            Shape::None => Figure::None,
        }
    }
}
