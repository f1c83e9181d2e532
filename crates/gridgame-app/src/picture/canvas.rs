//! A scene as pixels.

use std::collections::HashMap;
use std::sync::Arc;

use gridgame_view::{Color, Figure, Image, Item, Label, Point, Scene, Shape};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{self, Affine, BezPath, Cap, Circle, Line, Rect, Stroke};
use vello_cpu::peniko::{ImageAlphaType, ImageQuality, ImageSampler};
use vello_cpu::{ImageSource, PixelMetadata, Pixmap, RenderContext, Resources, Tint, TintMode};

use super::font::Fonts;

/// How far a drawn curve may stray from the true one, in pixels.
const TOLERANCE: f64 = 0.05;

pub struct Canvas {
    context: RenderContext,
    resources: Resources,
    pixels: Pixmap,
    fonts: Fonts,
    /// The images of this picture. Holding one keeps its address from being reused.
    textures: HashMap<*const Image, (Arc<Image>, Arc<Pixmap>)>,
}

fn paint(Color([red, green, blue, alpha]): Color) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(red, green, blue, alpha)
}

fn at(point: Point) -> kurbo::Point {
    (point.x, point.y).into()
}

impl Canvas {
    pub fn new((width, height): (u16, u16)) -> Self {
        let (context, pixels) = (RenderContext::new(width, height), Pixmap::new(width, height));
        let (resources, textures) = (Resources::new(), HashMap::new());
        Self { context, resources, pixels, fonts: Fonts::new(), textures }
    }

    pub fn size(&self) -> Point {
        Point::new(self.pixels.width().into(), self.pixels.height().into())
    }

    /// Magnifies whatever is drawn from now until the picture is finished.
    pub fn zoom(&mut self, factor: f32) {
        self.context.set_transform(Affine::scale(factor.into()));
    }

    /// The picture so far. What is drawn next starts another.
    pub fn finish(&mut self) -> &Pixmap {
        self.context.flush();
        self.context.render(&mut self.pixels, &mut self.resources);
        self.context.reset();
        self.context.reset_transform();
        self.textures.clear();
        &self.pixels
    }

    /// Fills a rectangle whose corners have this radius.
    pub fn fill(&mut self, min: Point, max: Point, radius: f32, color: Color) {
        let rect = Rect::from_points(at(min), at(max));
        self.shape(&rect.to_rounded_rect(f64::from(radius)), color, None);
    }

    /// Draws a scene with its top left corner at `origin`.
    pub fn scene(&mut self, scene: &Scene, origin: Point) {
        let outer = *self.context.transform();
        self.context.set_transform(outer.pre_translate(at(origin).to_vec2()));
        // As in the window, all of an image's sprites are drawn at the depth of the first.
        let mut depths = HashMap::new();
        let items = scene.items().iter().enumerate().map(|(depth, item)| match &item.shape {
            Shape::Sprite(image, _) => (*depths.entry(Arc::as_ptr(image)).or_insert(depth), item),
            _ => (depth, item),
        });
        let mut items: Vec<_> = items.collect();
        items.sort_by_key(|&(depth, _)| depth);
        for (_, item) in items {
            self.figure(scene, item);
            item.text.iter().for_each(|label| self.label(scene, item, label));
        }
        self.context.set_transform(outer);
    }

    fn figure(&mut self, scene: &Scene, item: &Item) {
        let fill = item.color;
        let edge = item.stroke.map(|(color, width)| (color, width * scene.camera.scale()));
        match scene.figure(item) {
            Figure::Rect(min, max, radius) if radius < 1.0 && edge.is_none() => {
                // Whole pixels leave no seam between neighbours.
                let rect = Rect::from_points(at(min), at(max)).round();
                self.context.set_paint(paint(fill));
                self.context.fill_rect(&rect.with_size(rect.size().max((1.0, 1.0).into())));
            }
            Figure::Rect(min, max, radius) => {
                let rect = Rect::from_points(at(min), at(max));
                self.shape(&rect.to_rounded_rect(f64::from(radius)), fill, edge);
            }
            Figure::Disc(center, radius) => {
                self.shape(&Circle::new(at(center), radius.max(0.6).into()), fill, edge);
            }
            Figure::Ring(center, radius, width) => {
                let circle = Circle::new(at(center), radius.into());
                self.shape(&circle, Color::CLEAR, Some((fill, width)));
            }
            Figure::Line(from, to, width) => {
                self.shape(
                    &Line::new(at(from), at(to)),
                    Color::CLEAR,
                    Some((fill, width.max(1.0))),
                );
            }
            Figure::Polygon(corners) => {
                let mut path = BezPath::new();
                corners.last().into_iter().for_each(|&corner| path.move_to(at(corner)));
                corners.iter().for_each(|&corner| path.line_to(at(corner)));
                path.extend(corners.first().map(|_| kurbo::PathEl::ClosePath));
                // A thin edge in its own colour hides the seams between neighbours.
                self.shape(&path, fill, edge.or((fill.0[3] == u8::MAX).then_some((fill, 0.7))));
            }
            Figure::Image(image, region, corners) => self.image(image, region, corners, item),
            Figure::None => {}
        }
    }

    fn shape(&mut self, shape: &impl kurbo::Shape, fill: Color, edge: Option<(Color, f32)>) {
        let path = shape.to_path(TOLERANCE);
        if !path.is_finite() {
            return;
        }
        if fill != Color::CLEAR {
            self.context.set_paint(paint(fill));
            self.context.fill_path(&path);
        }
        if let Some((color, width)) = edge {
            self.context.set_paint(paint(color));
            self.context.set_stroke(Stroke::new(width.into()).with_caps(Cap::Butt));
            self.context.stroke_path(&path);
        }
    }

    fn image(&mut self, image: &Arc<Image>, region: [f32; 4], corners: [Point; 4], item: &Item) {
        let (width, height) = (image.width as f64, image.height as f64);
        let [left, top, right, bottom] = region.map(f64::from);
        let part = Rect::new(left * width, top * height, right * width, bottom * height);
        let [origin, across, _, down] = corners.map(|corner| at(corner).round());
        let (x, y) = ((across - origin) / part.width(), (down - origin) / part.height());
        let place = Affine::new([x.x, x.y, y.x, y.y, origin.x, origin.y]);
        if !place.determinant().is_normal() {
            return;
        }
        let (_, texture) = self.textures.entry(Arc::as_ptr(image)).or_insert_with(|| {
            let bytes = image.pixels.iter().map(|pixel| pixel.0).collect::<Vec<_>>();
            let kind = PixelMetadata::new(ImageAlphaType::Alpha, true);
            let (width, height) = (image.width as u16, image.height as u16);
            (
                Arc::clone(image),
                Pixmap::from_parts(bytes.into_flattened(), width, height, kind).into(),
            )
        });
        let (image, outer) = (ImageSource::Pixmap(Arc::clone(texture)), *self.context.transform());
        let quality = if item.is_smooth { ImageQuality::Medium } else { ImageQuality::Low };
        let sampler = ImageSampler { quality, ..ImageSampler::default() };
        self.context.set_paint(vello_cpu::Image { image, sampler });
        self.context.set_tint(Some(Tint { color: paint(item.color), mode: TintMode::Multiply }));
        self.context.set_transform(outer * place.pre_translate(-part.origin().to_vec2()));
        self.context.fill_rect(&part);
        self.context.set_transform(outer);
        self.context.reset_tint();
    }

    fn label(&mut self, scene: &Scene, item: &Item, label: &Label) {
        let (extent, middle) =
            (item.extent * scene.camera.scale(), scene.camera.to_pixels(item.at));
        let room = if item.shape == Shape::None { f32::INFINITY } else { extent.x.abs() * 0.84 };
        let size = extent.y.abs() * label.size;
        if size >= 5.0 {
            self.text(&label.text, middle, 0.5, (size, room), label.color);
        }
    }

    /// Writes a line at a size, or smaller to fit the room, and returns its width. `anchor` is the
    /// share of it that lies left of `place`.
    pub fn text(
        &mut self,
        text: &str,
        place: Point,
        anchor: f32,
        (size, room): (f32, f32),
        color: Color,
    ) -> f32 {
        let (outline, width) = self.fonts.outline(text);
        let size = size.min(room / width);
        let start = at(place - Point::new(anchor * width * size, 0.0));
        let outline = Affine::scale(size.into()).then_translate(start.to_vec2()) * outline;
        // The font is light; an edge makes it bold enough for a board.
        self.shape(&outline, color, Some((color, size * size.min(36.0) / 900.0)));
        width * size
    }
}
