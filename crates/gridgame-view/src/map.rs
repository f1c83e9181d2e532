//! Large layers drawn as images, of which only changed and visible chunks are redrawn.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use gridgame_core::grid::{AnyLayer, Layer, Pos, Size};
use gridgame_core::topology::Topology;

use crate::{Color, Image, Point, Scene, Shape};

/// The side of a chunk's image, in pixels.
const CHUNK: i32 = 64;

/// The chunks of each layer that the last frame drew.
#[derive(Default)]
pub(crate) struct Maps(HashMap<String, Map>);

struct Map {
    /// The layer as it was drawn.
    drawn: Box<dyn AnyLayer>,
    /// A pixel stands for `1 << coarseness` cells each way.
    coarseness: u32,
    /// A chunk that changes is dropped, and is made again only when it is next in view.
    chunks: HashMap<Pos, Arc<Image>>,
    in_use: bool,
}

impl Maps {
    pub fn begin(&mut self) {
        self.0.retain(|_, map| std::mem::take(&mut map.in_use));
    }

    fn refresh(&mut self, name: &str, layer: &dyn AnyLayer, coarseness: u32) -> &mut Map {
        let fresh =
            || Map { drawn: layer.snapshot(), coarseness, chunks: HashMap::new(), in_use: true };
        let map = self.0.entry(name.to_owned()).or_insert_with(fresh);
        if map.coarseness != coarseness || map.drawn.extent() != layer.extent() {
            *map = fresh();
        }
        let (side, mut last) = (CHUNK << coarseness, None);
        let _ = map.drawn.changed_cells(layer, &mut |pos| {
            let chunk = Pos::new(pos.x / side, pos.y / side);
            if last.replace(chunk) != Some(chunk) {
                map.chunks.remove(&chunk);
            }
            ControlFlow::Continue(())
        });
        if last.is_some() {
            map.drawn = layer.snapshot();
        }
        map.in_use = true;
        map
    }
}

impl Scene {
    /// Colours every cell of a layer, however large. Chunks of it are kept as images under `name`
    /// and redrawn only when they change, so `color` must depend on the cell alone. Where a pixel
    /// covers several cells, it shows the first of them.
    pub fn map<L: Layer + AnyLayer>(
        &mut self,
        name: &str,
        layer: &L,
        color: impl Fn(&L::Cell) -> Color,
    ) {
        self.map_cells(name, layer, &|pos| color(&layer[pos]));
    }

    pub(crate) fn map_cells(
        &mut self,
        name: &str,
        layer: &dyn AnyLayer,
        color: &dyn Fn(Pos) -> Color,
    ) {
        let (size, scale) = (layer.extent(), self.camera.scale());
        // An image cannot show the shape of a hex, which matters once it is this many pixels wide.
        if self.projection.is_hex() && scale >= if self.is_terminal() { 2.0 } else { 8.0 } {
            let cells = self.visible_cells().filter(|&pos| size.contains(pos));
            for (pos, color) in cells.map(|pos| (pos, color(pos))) {
                if color != Color::CLEAR {
                    self.tile(pos, color);
                }
            }
            return;
        }
        let hexes = self.hexes;
        let color = &|pos| {
            if hexes.is_none_or(|map| map.contains(pos)) { color(pos) } else { Color::CLEAR }
        };
        let coarseness = (scale.recip().log2().ceil().max(0.0) as u32).min(14);
        let (side, (first, last)) = (CHUNK << coarseness, self.visible_corners());
        let columns = first.x / side..=last.x.min(size.width - 1).div_euclid(side);
        let rows = first.y / side..=last.y.min(size.height - 1).div_euclid(side);
        let map = self.maps.refresh(name, layer, coarseness);
        map.chunks.retain(|chunk, _| columns.contains(&chunk.x) && rows.contains(&chunk.y));
        let mut shown = Vec::new();
        for chunk in rows.flat_map(|y| columns.clone().map(move |x| Pos::new(x, y))) {
            let corner = chunk * side;
            let part = Size::new(side.min(size.width - corner.x), side.min(size.height - corner.y));
            let image =
                map.chunks.entry(chunk).or_insert_with(|| paint(corner, part, coarseness, color));
            shown.push((corner, part, Arc::clone(image)));
        }
        for (corner, part, image) in shown {
            let (width, height) = (part.width as f32, part.height as f32);
            let middle = Point::new(corner.x as f32 + width / 2.0, corner.y as f32 + height / 2.0);
            self.shape(middle, Shape::Map(image), Color::WHITE).stretch(width, height);
        }
    }
}

fn paint(corner: Pos, part: Size, coarseness: u32, color: &dyn Fn(Pos) -> Color) -> Arc<Image> {
    let step = 1 << coarseness;
    let size = Size::new((part.width + step - 1) / step, (part.height + step - 1) / step);
    let pixels = size.cells().map(|pixel| color(corner + pixel * step)).collect();
    Arc::new(Image { width: size.width as usize, height: size.height as usize, pixels })
}
