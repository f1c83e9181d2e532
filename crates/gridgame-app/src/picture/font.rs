//! Text as outlines, in the window's fonts.

use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};
use vello_cpu::kurbo::BezPath;

/// How far the middle of a capital or a digit is above the baseline, at size 1.
const HALF_HEIGHT: f32 = 0.35;
/// More letters than a picture has room for.
const LONGEST: usize = 500;

pub struct Fonts([FontRef<'static>; 2]);

impl Fonts {
    pub fn new() -> Self {
        let font = |bytes| FontRef::new(bytes).expect("the built-in fonts are sound");
        Self([UBUNTU_LIGHT, HACK_REGULAR].map(font))
    }

    /// The outline and width of a line at size 1. It starts at the origin, half way up.
    pub fn outline(&self, text: &str) -> (BezPath, f32) {
        let mut pen = Pen { path: BezPath::new(), left: 0.0, scale: 1.0 };
        let (size, place) = (Size::unscaled(), LocationRef::default());
        let find =
            |letter| self.0.iter().find_map(|font| Some((font, font.charmap().map(letter)?)));
        let letters = text.chars().take(LONGEST).map(|c| if c.is_whitespace() { ' ' } else { c });
        for (font, glyph) in letters.filter_map(|letter| find(letter).or_else(|| find('?'))) {
            pen.scale = f32::from(font.metrics(size, place).units_per_em).recip();
            if let Some(outline) = font.outline_glyphs().get(glyph) {
                _ = outline.draw(DrawSettings::unhinted(size, place), &mut pen);
            }
            let advance = font.glyph_metrics(size, place).advance_width(glyph);
            pen.left += pen.scale * advance.unwrap_or(0.0);
        }
        (pen.path, pen.left)
    }
}

struct Pen {
    path: BezPath,
    left: f32,
    scale: f32,
}

impl Pen {
    fn at(&self, x: f32, y: f32) -> (f32, f32) {
        (self.left + x * self.scale, HALF_HEIGHT - y * self.scale)
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.at(x, y));
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        self.path.quad_to(self.at(x0, y0), self.at(x, y));
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.curve_to(self.at(x0, y0), self.at(x1, y1), self.at(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
