//! A scene as characters. Each character is two pixels, one above the other.

use gridgame_view::{Color, Figure, Image, Item, Point, Scene, Shape};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{self, Style};
use ratatui::text::Span;

pub fn color(Color([red, green, blue, _]): Color) -> style::Color {
    style::Color::Rgb(red, green, blue)
}

#[derive(Clone, Copy)]
struct Character {
    halves: [Color; 2],
    letter: Option<(char, Color)>,
}

struct Canvas<'a> {
    scene: &'a Scene,
    width: i32,
    rows: i32,
    characters: Vec<Character>,
}

pub fn draw(scene: &Scene, area: Rect, buffer: &mut Buffer) {
    let blank = Character { halves: [Color::BACKGROUND; 2], letter: None };
    let characters = vec![blank; area.area() as usize];
    let mut canvas =
        Canvas { scene, width: area.width.into(), rows: area.height.into(), characters };
    scene.items().iter().filter(|item| !item.is_detail).for_each(|item| canvas.item(item));
    for (at, Character { halves: [top, bottom], letter }) in area.positions().zip(canvas.characters)
    {
        let (letter, ink, ground) = match letter {
            Some((letter, ink)) => (letter, ink.over(top), top),
            None => (if top == bottom { ' ' } else { '▀' }, top, bottom),
        };
        buffer[at].set_char(letter).set_style(Style::new().fg(color(ink)).bg(color(ground)));
    }
}

impl Canvas<'_> {
    fn item(&mut self, item: &Item) {
        let (center, extent) =
            (self.scene.camera.to_pixels(item.at), item.extent * self.scene.camera.scale());
        let is_block = matches!(item.shape, Shape::Cell | Shape::Rect | Shape::Square);
        match (self.scene.figure(item), item.character) {
            (Figure::Line(from, to, _), Some(letter)) => {
                let steps = (to - from).length().min(2000.0).ceil().max(1.0);
                for step in 0..=steps as u32 {
                    self.write(
                        from.toward(to, step as f32 / steps),
                        &letter.to_string(),
                        item.color,
                    );
                }
                return;
            }
            (_, Some(letter)) => return self.write(center, &letter.to_string(), item.color),
            (Figure::Image(image, region, corners), None) => {
                self.image(image, region, corners, item.color)
            }
            _ if is_block => {
                // There is no room for a line, so an outline alone tints what it surrounds.
                let outline =
                    item.stroke.filter(|_| item.color.0[3] < 64).map(|(tone, _)| tone.faded(0.45));
                self.block(center, extent, outline.unwrap_or(item.color));
            }
            _ if item.text.is_none() => {
                let tone = item
                    .stroke
                    .filter(|_| item.color == Color::CLEAR)
                    .map_or(item.color, |stroke| stroke.0);
                item.shape
                    .glyph()
                    .into_iter()
                    .for_each(|letter| self.write(center, &letter.to_string(), tone));
            }
            _ if item.shape != Shape::None => self.block(center, extent, item.color),
            _ => {}
        }
        if let Some(label) = &item.text {
            self.write(center, &label.text, label.color);
        }
    }

    fn block(&mut self, center: Point, extent: Point, fill: Color) {
        // Where cells are large enough, rounding down leaves a gap between tiles.
        let rounding = if self.scene.camera.scale() >= 4.0 { 0.01 } else { 0.5 };
        let span = |middle: f32, length: f32, limit: i32| {
            let start = (middle - length.abs() / 2.0 + 0.49).floor();
            let length = (length.abs() + rounding).floor().max(1.0);
            (start as i32).max(0)..((start + length) as i32).min(limit)
        };
        for y in span(center.y, extent.y, 2 * self.rows) {
            span(center.x, extent.x, self.width).for_each(|x| self.pixel(x, y, fill));
        }
    }

    fn image(
        &mut self,
        image: &Image,
        [left, top, right, bottom]: [f32; 4],
        corners: [Point; 4],
        tint: Color,
    ) {
        let (origin, across, down) = (corners[0], corners[1] - corners[0], corners[3] - corners[0]);
        let cross = |a: Point, b: Point| a.x * b.y - a.y * b.x;
        let (min, max) = (
            corners.into_iter().fold(origin, Point::min),
            corners.into_iter().fold(origin, Point::max),
        );
        let span = |min: f32, max: f32, limit: i32| {
            (min.floor() as i32).max(0)..(max.ceil() as i32).min(limit)
        };
        let sample = |share: f32, first: f32, last: f32, count: usize| {
            let place = ((first + (last - first) * share) * count as f32) as usize;
            (0.0..1.0).contains(&share).then_some(place.min(count - 1))
        };
        for y in span(min.y, max.y, 2 * self.rows) {
            for x in span(min.x, max.x, self.width) {
                // The pixel's middle, as shares of the parallelogram's two sides.
                let at = (Point::new(x as f32 + 0.5, y as f32 + 0.5) - origin)
                    * cross(across, down).recip();
                let column = sample(cross(at, down), left, right, image.width);
                let row = sample(cross(across, at), top, bottom, image.height);
                let (Some(column), Some(row)) = (column, row) else { continue };
                let found = image.pixels[row * image.width + column];
                let tinted = |channel: usize| {
                    (u16::from(found.0[channel]) * u16::from(tint.0[channel]) / 255) as u8
                };
                self.pixel(x, y, Color(std::array::from_fn(tinted)));
            }
        }
    }

    fn pixel(&mut self, x: i32, y: i32, fill: Color) {
        let character = &mut self.characters[(y / 2 * self.width + x) as usize];
        let half = &mut character.halves[(y % 2) as usize];
        *half = fill.over(*half);
        if fill.0[3] == u8::MAX && y % 2 == 0 {
            character.letter = None;
        }
    }

    fn write(&mut self, center: Point, text: &str, ink: Color) {
        let row = ((center.y - 0.25) / 2.0).floor() as i32;
        let first = (center.x - text.chars().count() as f32 / 2.0 + 0.25).floor() as i32;
        for (x, letter) in (first.min(self.width)..).zip(text.chars()) {
            if (0..self.width).contains(&x) && (0..self.rows).contains(&row) {
                let is_one_column = !letter.is_control()
                    && Span::raw(&*letter.encode_utf8(&mut [0; 4])).width() == 1;
                let letter = if is_one_column { letter } else { '?' };
                self.characters[(row * self.width + x) as usize].letter = Some((letter, ink));
            }
        }
    }
}
