//! A map as a game's layers and spawns.

use std::collections::BTreeMap;

use gridgame_core::grid::{Grid, Pos, Size};
use gridgame_core::topology::HexLayout;
use gridgame_core::{Invalid, Text};

use super::{Cell, LayerKind, Map, MapLayer, Object, Orientation};
use crate::import::MOST_IN_LAYER;
use crate::{lookup, plain};

/// The first and last column and row.
type Extent = ((i32, i32), (i32, i32));

impl Map {
    /// How its hexes lie, if it is a hex map. It allows for where an infinite map starts.
    pub fn hex_layout(&self) -> Option<HexLayout> {
        let Orientation::Hexagonal { columns, even } = self.orientation else { return None };
        let (left, top) = self.extent().map_or((0, 0), |(first, _)| first);
        Some(match (columns, even ^ (if columns { left } else { top } & 1 == 1)) {
            (false, false) => HexLayout::OddRows,
            (false, true) => HexLayout::EvenRows,
            (true, false) => HexLayout::OddColumns,
            (true, true) => HexLayout::EvenColumns,
        })
    }

    /// The layer of cells with this name, in any group, or else the only one that there is.
    ///
    /// # Errors
    /// If there is neither.
    pub fn layer(&self, name: &str) -> Result<&MapLayer, Invalid> {
        let layers: Vec<_> = self.layers.iter().filter(|l| l.kind == LayerKind::Cells).collect();
        if let [only] = layers[..] {
            return Ok(only);
        }
        let whole = layers.iter().position(|layer| plain(&layer.name) == plain(name));
        let own_names = layers.iter().filter_map(|layer| layer.name.rsplit('/').next());
        Ok(layers[whole.map_or_else(|| lookup("layer", name, own_names), Ok)?])
    }

    /// A [`layer`](Self::layer) as a board. An infinite map is cut to the cells that it uses.
    ///
    /// An empty cell is `T`'s default. Any other is what `classes` gives for its tile's class, or
    /// else the `T` whose text is that class, or is the cell's number if it has no class.
    ///
    /// # Errors
    /// If the layer is missing or too large, or a cell is none of those.
    pub fn grid<T: Text + Clone + Default>(
        &self,
        layer: &str,
        classes: &[(&str, T)],
    ) -> Result<Grid<T>, Invalid> {
        let layer = self.layer(layer)?;
        let (origin, size) = frame(self.extent(), layer)?;
        let (mut grid, mut known) = (Grid::new(size, T::default()), BTreeMap::<u32, T>::new());
        for &Cell(x, y, value) in &layer.cells {
            let blame = |error: Invalid| error.within(format_args!("cell {x},{y}"));
            let pos = place(origin, size, (x, y)).map_err(blame)?;
            grid[pos] = match known.get(&value) {
                Some(cell) => cell.clone(),
                None => {
                    let cell = self.read_cell(layer, value, classes).map_err(blame)?;
                    known.entry(value).or_insert(cell).clone()
                }
            };
        }
        Ok(grid)
    }

    /// Every object that has a class, with its cell on the board and what `classes` gives for it.
    /// Objects without a class are taken for decoration.
    ///
    /// # Errors
    /// If an object is off the map or of another class.
    pub fn spawns<T: Clone>(
        &self,
        classes: &[(&str, T)],
    ) -> Result<Vec<(Pos, T, &Object)>, Invalid> {
        let (mut spawns, extent) = (Vec::new(), self.extent());
        for layer in self.layers.iter().filter(|layer| !layer.objects.is_empty()) {
            let (origin, size) = frame(extent, layer)?;
            for object in layer.objects.iter().filter(|object| !object.class.is_empty()) {
                let (x, y) = object.cell;
                let blame = |error: Invalid| error.within(format_args!("the object at {x},{y}"));
                let pos = place(origin, size, object.cell).map_err(blame)?;
                spawns.push((pos, of_class(&object.class, classes).map_err(blame)?, object));
            }
        }
        Ok(spawns)
    }

    fn read_cell<T: Text + Clone>(
        &self,
        layer: &MapLayer,
        value: u32,
        classes: &[(&str, T)],
    ) -> Result<T, Invalid> {
        match layer.legend.get(&value).map(|tile| &*tile.class).filter(|class| !class.is_empty()) {
            Some(class) if classes.is_empty() => T::from_text(class),
            Some(class) => of_class(class, classes).or_else(|e| T::from_text(class).or(Err(e))),
            None => T::from_text(&value.to_string()).map_err(|_| {
                let names: Vec<_> = classes.iter().map(|class| class.0).collect();
                Invalid::new(match self.missing.first() {
                    Some(tileset) => format!("tile {value} has no class, and {tileset} is missing"),
                    None => format!("tile {value} has no class; known: {}", names.join(", ")),
                })
            }),
        }
    }

    /// The part that an infinite map uses.
    fn extent(&self) -> Option<Extent> {
        let used = self.layers.iter().filter(|_| self.infinite).flat_map(|layer| {
            let spawns = layer.objects.iter().filter(|object| !object.class.is_empty());
            layer.cells.iter().map(|&Cell(x, y, _)| (x, y)).chain(spawns.map(|object| object.cell))
        });
        used.map(|cell| (cell, cell)).reduce(|(min, max), ((x, y), _)| {
            ((min.0.min(x), min.1.min(y)), (max.0.max(x), max.1.max(y)))
        })
    }
}

/// Where a layer's board starts in the file's coordinates, and its size.
fn frame(extent: Option<Extent>, layer: &MapLayer) -> Result<((i32, i32), Size), Invalid> {
    let length = |first: i32, last: i32| i64::from(last) - i64::from(first) + 1;
    let (origin, size) = match extent {
        Some((min, max)) => (min, Size::checked(length(min.0, max.0), length(min.1, max.1))?),
        None => ((0, 0), Size::checked(layer.width, layer.height)?),
    };
    if size.area() as u64 > MOST_IN_LAYER {
        return Err(Invalid::new(format!("{size} is over the limit of {MOST_IN_LAYER} cells")));
    }
    Ok((origin, size))
}

fn place(origin: (i32, i32), size: Size, (x, y): (i32, i32)) -> Result<Pos, Invalid> {
    let pos = Pos::new(x.saturating_sub(origin.0), y.saturating_sub(origin.1));
    if size.contains(pos) {
        Ok(pos)
    } else {
        Err(Invalid::new(format!("it is off the {size} map")))
    }
}

fn of_class<T: Clone>(class: &str, classes: &[(&str, T)]) -> Result<T, Invalid> {
    Ok(classes[lookup("class", class, classes.iter().map(|known| known.0))?].1.clone())
}
