//! A scene as egui shapes.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::epaint::{RectShape, Vertex};
use eframe::egui::{
    Color32, ColorImage, Context, FontId, Mesh, Pos2, Rect, Shape, Stroke, StrokeKind,
    TextureHandle, TextureId, TextureOptions, pos2, vec2,
};
use gridgame_view::{Color, Figure, Image, Item, Label, Point, Scene};

pub fn color(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// Keeps the textures of the images that the last frame drew.
#[derive(Default)]
pub struct Painter {
    /// Holding an image keeps its address from being reused.
    textures: HashMap<*const Image, (Arc<Image>, TextureHandle, bool)>,
}

impl Painter {
    pub fn shapes(&mut self, context: &Context, scene: &Scene, origin: Pos2) -> Vec<Shape> {
        let mut canvas = Canvas { context, origin, shapes: Vec::new(), plain: Mesh::default() };
        // Each image's mesh, and its place among the shapes.
        let mut batches: HashMap<*const Image, (usize, Mesh)> = HashMap::new();
        for item in scene.items() {
            let stroke = item
                .stroke
                .map(|(tone, width)| Stroke::new(width * scene.camera.scale(), color(tone)));
            match scene.figure(item) {
                Figure::Image(image, region, corners) => {
                    let (_, mesh) = batches.entry(Arc::as_ptr(image)).or_insert_with(|| {
                        canvas.add(Shape::Noop);
                        let texture = self.texture(context, image, item.is_smooth);
                        (canvas.shapes.len() - 1, Mesh::with_texture(texture))
                    });
                    add_quad(
                        mesh,
                        corners.map(|corner| canvas.at(corner)),
                        region,
                        color(item.color),
                    );
                }
                figure => canvas.figure(figure, color(item.color), stroke.unwrap_or(Stroke::NONE)),
            }
            if let Some(label) = &item.text {
                canvas.label(label, item, scene);
            }
        }
        canvas.add(Shape::Noop);
        batches.into_values().for_each(|(place, mesh)| canvas.shapes[place] = Shape::mesh(mesh));
        canvas.shapes
    }

    pub fn end_frame(&mut self) {
        self.textures.retain(|_, (_, _, in_use)| std::mem::take(in_use));
    }

    fn texture(&mut self, context: &Context, image: &Arc<Image>, is_smooth: bool) -> TextureId {
        let filter = if is_smooth { TextureOptions::LINEAR } else { TextureOptions::NEAREST };
        let (_, texture, in_use) = self.textures.entry(Arc::as_ptr(image)).or_insert_with(|| {
            let pixels = ColorImage::new(
                [image.width, image.height],
                image.pixels.iter().copied().map(color).collect(),
            );
            (Arc::clone(image), context.load_texture("scene", pixels, filter), true)
        });
        *in_use = true;
        texture.id()
    }
}

fn add_quad(
    mesh: &mut Mesh,
    corners: [Pos2; 4],
    [left, top, right, bottom]: [f32; 4],
    color: Color32,
) {
    let first = mesh.vertices.len() as u32;
    let places = [pos2(left, top), pos2(right, top), pos2(right, bottom), pos2(left, bottom)];
    mesh.vertices.extend(corners.into_iter().zip(places).map(|(pos, uv)| Vertex {
        pos,
        uv,
        color,
    }));
    mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
}

struct Canvas<'a> {
    context: &'a Context,
    origin: Pos2,
    shapes: Vec<Shape>,
    /// A run of plain rectangles and specks, which are many and need no smoothing.
    plain: Mesh,
}

impl Canvas<'_> {
    /// Anything narrower than this many pixels is drawn as a square.
    const SPECK: f32 = 5.0;

    fn at(&self, point: Point) -> Pos2 {
        self.origin + vec2(point.x, point.y)
    }

    fn add(&mut self, shape: Shape) {
        if !self.plain.is_empty() {
            self.shapes.push(Shape::mesh(std::mem::take(&mut self.plain)));
        }
        self.shapes.push(shape);
    }

    fn block(&mut self, rect: Rect, fill: Color32) {
        let rect = Rect::from_center_size(rect.center(), rect.size().max(vec2(1.0, 1.0)));
        self.plain.add_colored_rect(rect, fill);
    }

    fn figure(&mut self, figure: Figure<'_>, fill: Color32, stroke: Stroke) {
        match figure {
            Figure::Rect(min, max, radius) => {
                match Rect::from_min_max(self.at(min), self.at(max)) {
                    rect if radius < 1.0 && stroke.is_empty() => self.block(rect, fill),
                    rect => self
                        .add(RectShape::new(rect, radius, fill, stroke, StrokeKind::Middle).into()),
                }
            }
            Figure::Disc(center, radius) if 2.0 * radius < Self::SPECK => {
                self.block(
                    Rect::from_center_size(self.at(center), vec2(radius, radius) * 1.8),
                    fill,
                );
            }
            Figure::Disc(center, radius) => {
                let center = self.at(center);
                self.add(Shape::circle_filled(center, radius, fill));
                self.ring(center, radius - stroke.width / 2.0, stroke);
            }
            Figure::Ring(center, radius, width) => {
                self.ring(self.at(center), radius - width / 2.0, Stroke::new(width, fill));
            }
            Figure::Line(from, to, width) => {
                self.add(Shape::line_segment([self.at(from), self.at(to)], (width.max(1.0), fill)));
            }
            Figure::Polygon(corners) => {
                self.polygon(
                    corners.into_iter().map(|corner| self.at(corner)).collect(),
                    fill,
                    stroke,
                );
            }
            Figure::Image(..) | Figure::None => {}
        }
    }

    /// egui draws a circle's line outside its radius.
    fn ring(&mut self, center: Pos2, inner_radius: f32, stroke: Stroke) {
        if !stroke.is_empty() {
            self.add(Shape::circle_stroke(center, inner_radius, stroke));
        }
    }

    /// egui fills only convex polygons, so this fills a fan and smooths its edge with a thin line.
    fn polygon(&mut self, corners: Vec<Pos2>, fill: Color32, stroke: Stroke) {
        let bounds = Rect::from_points(&corners);
        if bounds.size().max_elem() < Self::SPECK {
            return self.block(bounds, fill);
        }
        let (first, count) = (self.plain.vertices.len() as u32, corners.len() as u32);
        let sum = corners.iter().fold(Pos2::ZERO, |sum, corner| sum + corner.to_vec2());
        corners
            .iter()
            .chain([&(sum / count as f32)])
            .for_each(|&at| self.plain.colored_vertex(at, fill));
        (0..count).for_each(|n| {
            self.plain.add_triangle(first + n, first + (n + 1) % count, first + count)
        });
        if !stroke.is_empty() {
            self.add(Shape::closed_line(corners, stroke));
        } else if fill.is_opaque() {
            self.add(Shape::closed_line(corners, (1.0, fill)));
        }
    }

    fn label(&mut self, label: &Label, item: &Item, scene: &Scene) {
        const SMALLEST: f32 = 5.0;
        const LARGEST: f32 = 200.0;
        let (extent, tone) = (item.extent * scene.camera.scale(), color(label.color));
        let wanted = (extent.y.abs() * label.size).min(LARGEST);
        if wanted < SMALLEST {
            return;
        }
        // Few sizes keep the font atlas small while labels grow and shrink.
        let snap = |size: f32| ((size.max(1.0).log2() * 10.0).floor() / 10.0).exp2().round();
        let lay_out = |size| {
            let font = FontId::proportional(snap(size));
            self.context.fonts_mut(|fonts| fonts.layout_no_wrap(label.text.clone(), font, tone))
        };
        let mut galley = lay_out(wanted);
        let squeeze = extent.x.abs() * 0.84 / galley.size().x;
        if squeeze < 1.0 && item.shape != gridgame_view::Shape::None {
            galley = lay_out(wanted * squeeze);
        }
        let corner = self.at(scene.camera.to_pixels(item.at)) - galley.size() / 2.0;
        // The font is light; a second stroke beside the first makes it bold enough for a board.
        let weight = (galley.size().y / 28.0).floor();
        for step in 0..=weight as u8 {
            let shift = vec2(f32::from(step) - weight / 2.0, 0.0);
            self.add(Shape::galley(corner + shift, Arc::clone(&galley), tone));
        }
    }
}
