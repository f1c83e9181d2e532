//! Where cells lie in the plane that is drawn.

use gridgame_core::grid::{Pos, Size};
use gridgame_core::topology::HexLayout;

use crate::Point;
use crate::point::bounds;

/// How a board's cells are arranged. In the plane, neighbouring cells are about one unit apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Rows and columns of squares.
    #[default]
    Square,
    /// The same seen from the far side of the table, with the origin at the bottom right.
    UpsideDown,
    /// Squares seen as diamonds, with x running down to the right and y down to the left.
    Isometric,
    /// Hexagons. [`Scene::hex_board`](crate::Scene::hex_board) sets this from a map.
    Hex(HexLayout),
}

/// How far a row of pointy hexagons is pushed right, or a column of flat ones down, at a coordinate
/// across those lines. It changes smoothly between their middles.
fn push(hexes: HexLayout, across: f32) -> f32 {
    let line = across - 0.5;
    let oddness = 1.0 - (line.rem_euclid(2.0) - 1.0).abs();
    0.5 * match hexes {
        HexLayout::Pointy | HexLayout::Flat => line,
        HexLayout::OddRows | HexLayout::OddColumns => oddness,
        HexLayout::EvenRows | HexLayout::EvenColumns => 1.0 - oddness,
    }
}

/// A layout, with the distance between lines of hexagons.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection {
    pub layout: Layout,
    pitch: f32,
}

const HEX_PITCH: f32 = 0.866_025_4;

impl Projection {
    /// In a terminal, cells must land on whole characters.
    pub fn new(layout: Layout, terminal: bool) -> Self {
        match layout {
            Layout::Isometric if terminal => Self { layout: Layout::Square, pitch: 1.0 },
            _ => Self { layout, pitch: if terminal { 1.0 } else { HEX_PITCH } },
        }
    }

    pub fn to_plane(self, Point { x, y }: Point) -> Point {
        match self.layout {
            Layout::Square => Point::new(x, y),
            Layout::UpsideDown => Point::new(-x, -y),
            Layout::Isometric => Point::new(x - y, (x + y) / 2.0),
            Layout::Hex(hexes) if hexes.is_pointy() => {
                Point::new(x + push(hexes, y), y * self.pitch)
            }
            Layout::Hex(hexes) => Point::new(x * self.pitch, y + push(hexes, x)),
        }
    }

    pub fn to_board(self, Point { x, y }: Point) -> Point {
        match self.layout {
            Layout::Square => Point::new(x, y),
            Layout::UpsideDown => Point::new(-x, -y),
            Layout::Isometric => Point::new(y + x / 2.0, y - x / 2.0),
            Layout::Hex(hexes) if hexes.is_pointy() => {
                Point::new(x - push(hexes, y / self.pitch), y / self.pitch)
            }
            Layout::Hex(hexes) => Point::new(x / self.pitch, y - push(hexes, x / self.pitch)),
        }
    }

    pub fn is_hex(self) -> bool {
        matches!(self.layout, Layout::Hex(_))
    }

    /// The cell that covers a point of the plane. A hexagon is what is nearest to its middle.
    pub fn cell_at(self, point: Point) -> Pos {
        let guess = self.to_board(point).cell();
        if !self.is_hex() {
            return guess;
        }
        let distance = |&pos: &Pos| (self.to_plane(pos.into()) - point).length();
        let around = Size::new(3, 3).cells().map(|offset| guess + offset - (1, 1));
        around.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(guess)
    }

    /// A cell's corners, clockwise around its middle.
    pub fn corners(self) -> &'static [(f32, f32)] {
        const FAR: f32 = 0.5 / HEX_PITCH;
        const NEAR: f32 = FAR / 2.0;
        match self.layout {
            Layout::Square | Layout::UpsideDown => {
                &[(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            }
            Layout::Isometric => &[(0.0, -0.5), (1.0, 0.0), (0.0, 0.5), (-1.0, 0.0)],
            Layout::Hex(hexes) if hexes.is_pointy() => {
                &[(0.0, -FAR), (0.5, -NEAR), (0.5, NEAR), (0.0, FAR), (-0.5, NEAR), (-0.5, -NEAR)]
            }
            Layout::Hex(_) => {
                &[(-NEAR, -0.5), (NEAR, -0.5), (FAR, 0.0), (NEAR, 0.5), (-NEAR, 0.5), (-FAR, 0.0)]
            }
        }
    }

    /// The box in the plane around these cells.
    pub fn bounds(self, cells: impl IntoIterator<Item = Pos>) -> (Point, Point) {
        let (min, max) = bounds(cells.into_iter().map(|pos| self.to_plane(pos.into())));
        let reach = match self.layout {
            Layout::Hex(_) if self.pitch == 1.0 => Point::new(0.5, 0.5),
            _ => bounds(self.corners().iter().map(|&corner| corner.into())).1,
        };
        (min - reach, max + reach)
    }
}
