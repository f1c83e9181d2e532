//! Which part of the plane is on the screen.

use crate::Point;

/// Maps the plane to a viewport. It fits the whole board until someone pans or zooms, and never
/// lets the board leave the screen.
///
/// In a terminal, a pixel is one column wide and half a row tall.
#[derive(Clone, Debug, Default)]
pub struct Camera {
    viewport: Point,
    bounds: (Point, Point),
    center: Option<Point>,
    chosen_scale: Option<f32>,
    /// The least scale at which a terminal can show the layout, or `None` outside a terminal.
    character_scale: Option<f32>,
    scale: f32,
    origin: Point,
}

impl Camera {
    const LARGEST_FIT: f32 = 150.0;
    const LARGEST_TERMINAL_FIT: f32 = 10.0;

    pub(crate) fn resize(&mut self, viewport: Point) {
        self.viewport = viewport;
    }

    /// Sets the board's box. A frame may do so twice, so the first box must not move the camera.
    pub(crate) fn frame(&mut self, bounds: (Point, Point), character_scale: Option<f32>) {
        (self.bounds, self.character_scale) = (bounds, character_scale);
        let center = self.center;
        self.settle();
        self.center = center;
    }

    /// The viewport's size in pixels.
    pub fn viewport(&self) -> Point {
        self.viewport
    }

    /// Pixels to one unit of the plane, which is about one cell.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Where a point of the plane is in the viewport.
    pub fn to_pixels(&self, point: Point) -> Point {
        self.origin + point * self.scale
    }

    /// The point of the plane under a pixel.
    pub fn to_plane(&self, pixel: Point) -> Point {
        (pixel - self.origin) * self.scale.recip()
    }

    /// Whether the whole board is in view.
    pub fn shows_all(&self) -> bool {
        self.scale <= self.fitting_scale()
    }

    /// Goes back to fitting the whole board.
    pub fn reset(&mut self) {
        (self.center, self.chosen_scale) = (None, None);
        self.settle();
    }

    /// Moves the view by so many pixels.
    pub fn pan(&mut self, pixels: Point) {
        self.center_on(self.center() + pixels * self.scale.recip());
    }

    /// Puts a point of the plane in the middle of the view.
    pub fn center_on(&mut self, point: Point) {
        self.center = Some(point);
        self.settle();
    }

    /// Magnifies by `factor`, keeping what is under `pixel` in place.
    pub fn zoom(&mut self, factor: f32, pixel: Point) {
        let anchor = self.to_plane(pixel);
        let least = self.fitting_scale().min(self.default_scale());
        let scale = self.chosen_scale.unwrap_or(self.scale) * factor;
        self.chosen_scale = Some(scale.min(2.0 * self.largest_fit()).max(least));
        self.settle();
        self.pan(self.to_pixels(anchor) - pixel);
    }

    /// Pans just enough to bring a point of the plane well into view.
    pub fn reveal(&mut self, point: Point) {
        let inset = Point::new(self.scale, self.scale).min(self.viewport * 0.25);
        let pixel = self.to_pixels(point);
        self.pan(pixel - pixel.max(inset).min(self.viewport - inset));
    }

    pub(crate) fn is_untouched(&self) -> bool {
        self.chosen_scale.is_none()
    }

    /// Zooms so that the viewport is `height` units tall.
    pub(crate) fn show_height(&mut self, height: f32) {
        let scale = self.viewport.y / height;
        self.chosen_scale = Some(scale.max(self.character_scale.unwrap_or(0.0)));
        self.settle();
    }

    fn center(&self) -> Point {
        self.center.unwrap_or(self.bounds.0.toward(self.bounds.1, 0.5))
    }

    fn largest_fit(&self) -> f32 {
        self.character_scale.map_or(Self::LARGEST_FIT, |_| Self::LARGEST_TERMINAL_FIT)
    }

    fn fitting_scale(&self) -> f32 {
        let extent = (self.bounds.1 - self.bounds.0).max(Point::new(1.0, 1.0));
        (self.viewport.x / extent.x).min(self.viewport.y / extent.y).max(1e-4)
    }

    fn default_scale(&self) -> f32 {
        self.fitting_scale().clamp(self.character_scale.unwrap_or(0.0), self.largest_fit())
    }

    fn settle(&mut self) {
        let wanted = self.chosen_scale.unwrap_or(self.default_scale()).max(1e-4);
        self.scale = match self.character_scale {
            Some(step) if wanted >= step => (wanted / step).floor() * step,
            _ => wanted,
        };
        let (min, max) = self.bounds;
        let middle = min.toward(max, 0.5);
        let reach = self.viewport * (0.5 / self.scale);
        let center = self.center().max((min + reach).min(middle)).min((max - reach).max(middle));
        self.center = self.center.map(|_| center);
        let origin = self.viewport * 0.5 - center * self.scale;
        // Whole pixels keep edges crisp; a terminal row is two of them.
        let row = if self.character_scale.is_some() { 2.0 } else { 1.0 };
        self.origin = Point::new(origin.x.round(), (origin.y / row).round() * row);
    }
}
