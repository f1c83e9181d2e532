//! Any layer as a coloured, labelled overlay.

use std::any::Any;

use gridgame_core::Checksum;
use gridgame_core::grid::{AnyLayer, Pos, Size};
use gridgame_core::query::Flow;
use gridgame_core::state::LayerRef;

use crate::{Color, Scene, Shape};

/// Layers that are computed only for the debugger: see
/// [`View::debug_layers`](crate::View::debug_layers).
#[derive(Default)]
pub struct DebugLayers(Vec<(String, Box<dyn AnyLayer>)>);

impl DebugLayers {
    /// Adds a layer. Cells whose symbol is `.`, such as `None` and `false`, are left blank.
    pub fn add(&mut self, name: impl ToString, layer: impl AnyLayer) {
        self.0.push((name.to_string(), Box::new(layer)));
    }

    /// The layers, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = LayerRef<'_>> {
        let layers = self.0.iter();
        layers.map(|(name, cells)| LayerRef {
            name: name.clone(),
            cells: &**cells,
            cell_label: None,
        })
    }
}

/// Chooses colours for a layer's labels: a ramp for quantities, and the palette for kinds.
pub(crate) struct Legend {
    /// The top of the ramp, if the layer holds quantities.
    top: Option<u64>,
}

impl Legend {
    pub fn of(layer: &LayerRef<'_>) -> Self {
        let size = layer.size();
        let stride = Pos::new((size.width + 31) / 32, (size.height + 31) / 32);
        let samples = Size::new(32, 32).cells().map(|n| Pos::new(n.x * stride.x, n.y * stride.y));
        let labels = samples.filter(|&pos| size.contains(pos)).map(|pos| layer.label(pos));
        let largest = labels.filter_map(|label| label.parse::<i32>().ok()).max().unwrap_or(0);
        // A power of two keeps the colours steady while the values change.
        Self { top: (largest > 16).then(|| (largest as u64).next_power_of_two()) }
    }

    /// A number that is the same for equal labels, and differs for most others.
    pub fn kind(label: &str) -> usize {
        match label.as_bytes() {
            _ if let Ok(number) = label.parse::<u32>() => number as usize,
            [letter] if letter.is_ascii_alphabetic() => {
                usize::from(letter.to_ascii_lowercase() - b'a')
            }
            _ => (Checksum::of(&label.to_owned()).0 % 8) as usize,
        }
    }

    pub fn color(&self, label: &str) -> Color {
        match (self.top, label.parse::<f32>()) {
            _ if label == "." => Color::CLEAR,
            (Some(top), Ok(value)) => {
                let ramp = [Color::BLUE, Color::GREEN, Color::YELLOW, Color::RED, Color::RED];
                let place = (value / top as f32).clamp(0.0, 1.0) * 3.0;
                ramp[place as usize].mix(ramp[place as usize + 1], place.fract())
            }
            _ => Color::nth(Self::kind(label)),
        }
    }
}

impl Scene {
    /// Whether cells are large enough to carry a label each.
    pub fn can_label_cells(&self) -> bool {
        self.camera.scale() >= if self.is_terminal() { 2.0 } else { 14.0 }
    }

    /// Colours a layer by its labels, as one image.
    pub(crate) fn map_labels(&mut self, layer: &LayerRef<'_>, opacity: f32) {
        let legend = Legend::of(layer);
        let name = format!("{} {:?} {opacity}", layer.name, legend.top);
        self.map_cells(&name, layer.cells, &|pos| legend.color(&layer.label(pos)).faded(opacity));
    }

    /// Draws a layer over the picture, in colour, with labels where they fit.
    pub fn overlay(&mut self, layer: &LayerRef<'_>) {
        if !self.can_label_cells() {
            return self.map_labels(layer, 0.6);
        }
        let legend = Legend::of(layer);
        for pos in self.visible_cells().filter(|&pos| layer.size().contains(pos)) {
            let label = layer.label(pos);
            if label == "." {
                self.tile(pos, Color::BACKGROUND.faded(0.55));
                continue;
            }
            let flow = (layer.cells.cell(pos) as &dyn Any).downcast_ref::<Flow>();
            let color = flow.map_or_else(|| legend.color(&label), |_| Color::BLUE);
            self.tile(pos, color.faded(0.4)).size(0.94).outline(color, 0.04).detail();
            match flow {
                Some(flow) => self.arrow(pos, pos + flow.heading()),
                None => self.badge(pos, label, color),
            }
        }
    }

    fn badge(&mut self, pos: Pos, label: String, color: Color) {
        /// In pixels: a badge takes more of a small cell, to stay legible.
        const LEAST_HEIGHT: f32 = 13.0;
        let height = (LEAST_HEIGHT / self.camera.scale()).clamp(0.42, 0.7);
        let width = (height * (0.33 + 0.48 * label.chars().count() as f32)).clamp(height, 0.9);
        let (width, height) = if self.is_terminal() { (1.0, 1.0) } else { (width, height) };
        let plate = self.shape(pos, Shape::Square, color).stretch(width, height);
        plate.outline(Color::BACKGROUND, 0.02).label_as(label, color.ink(), 0.85);
    }

    /// Points at where a neighbour is drawn, which its column and row do not tell in every layout.
    fn arrow(&mut self, from: Pos, to: Pos) {
        let way = self.projection.to_plane(to.into()) - self.projection.to_plane(from.into());
        let glyph = Flow::arrow(Pos::new((4.0 * way.x) as i32, (4.0 * way.y) as i32));
        let dart = self.shape(from, Shape::Triangle, Color::WHITE).stretch(0.28, 0.55);
        dart.rotate(way.x.atan2(-way.y)).glyph(glyph);
    }

    /// Outlines a cell, or puts a dot on one that is too small for that.
    pub fn mark(&mut self, pos: Pos, color: Color) {
        const DOT: f32 = 2.0;
        if !self.is_terminal() && self.camera.scale() < DOT {
            let cells = DOT / self.camera.scale();
            self.shape(pos, Shape::Rect, color).size(cells);
            return;
        }
        // A terminal tints the whole cell instead.
        let width =
            if self.is_terminal() { 0.0 } else { (1.5 / self.camera.scale()).clamp(0.06, 0.5) };
        self.tile(pos, Color::CLEAR).size(1.0 - width).outline(color, width);
    }
}
