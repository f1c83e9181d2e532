//! Which cell a pixel is on.

use gridgame_core::Invalid;

use super::format::Map;
use crate::Orientation;

#[derive(Clone, Copy)]
pub struct Geometry {
    pub orientation: Orientation,
    pub tile: (f64, f64),
    /// The length of a hex's side that runs across the lines. A diamond is a hex without one.
    side: f64,
}

impl Geometry {
    pub fn of(map: &Map) -> Result<Self, Invalid> {
        let columns = map.staggeraxis.as_deref() == Some("x");
        let even = map.staggerindex.as_deref() == Some("even");
        let (orientation, side) = match map.orientation.as_deref() {
            // An oblique map is drawn skewed, but stored as an orthogonal one is.
            None | Some("orthogonal" | "oblique") => (Orientation::Orthogonal, None),
            Some("isometric") => (Orientation::Isometric, None),
            Some("staggered") => (Orientation::Staggered { columns, even }, None),
            Some("hexagonal") => (Orientation::Hexagonal { columns, even }, map.hexsidelength),
            Some(other) => {
                let known = "the orientation orthogonal, isometric, staggered or hexagonal";
                return Err(Invalid::expected(known, other));
            }
        };
        if map.tilewidth == 0 || map.tileheight == 0 {
            return Err("tilewidth and tileheight must be at least 1".into());
        }
        let tile = (map.tilewidth.into(), map.tileheight.into());
        Ok(Self { orientation, tile, side: side.unwrap_or(0).into() })
    }

    /// A way on the screen in the coordinates of objects, which differ only in an isometric map.
    pub fn unproject(self, (x, y): (f64, f64)) -> (f64, f64) {
        let across = x * self.tile.1 / self.tile.0;
        if self.orientation == Orientation::Isometric { (y + across, y - across) } else { (x, y) }
    }

    pub fn cell_at(self, (x, y): (f64, f64)) -> (i32, i32) {
        let (width, height) = self.tile;
        match self.orientation {
            Orientation::Orthogonal => ((x / width).floor() as i32, (y / height).floor() as i32),
            Orientation::Isometric => ((x / height).floor() as i32, (y / height).floor() as i32),
            Orientation::Staggered { columns, even } | Orientation::Hexagonal { columns, even } => {
                if columns {
                    let (row, column) = staggered((y, x), (height, width), self.side, even);
                    (column, row)
                } else {
                    staggered((x, y), self.tile, self.side, even)
                }
            }
        }
    }
}

/// The cell under a point, where every other row is pushed right by half a tile.
fn staggered((x, y): (f64, f64), (width, height): (f64, f64), side: f64, even: bool) -> (i32, i32) {
    let (pitch, tip) = ((height + side) / 2.0, (height - side) / 2.0);
    let along = |row: f64| {
        let is_pushed = (row.rem_euclid(2.0) == 0.0) == even;
        x / width - if is_pushed { 0.5 } else { 0.0 }
    };
    let mut row = (y / pitch).floor();
    // Beside a cell's tip, the point is on the row above.
    let from_middle = (along(row).rem_euclid(1.0) - 0.5).abs() * 2.0;
    if y - row * pitch < tip * from_middle {
        row -= 1.0;
    }
    (along(row).floor() as i32, row as i32)
}
