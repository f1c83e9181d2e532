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
    /// Rows of hexagons that have a corner at the top.
    PointyHex(Stagger),
    /// Columns of hexagons that have a side at the top.
    FlatHex(Stagger),
}

impl From<HexLayout> for Layout {
    fn from(layout: HexLayout) -> Self {
        let stagger = match layout {
            HexLayout::Pointy | HexLayout::Flat => Stagger::Axial,
            HexLayout::OddRows | HexLayout::OddColumns => Stagger::Odd,
            HexLayout::EvenRows | HexLayout::EvenColumns => Stagger::Even,
        };
        if layout.is_pointy() { Self::PointyHex(stagger) } else { Self::FlatHex(stagger) }
    }
}

/// Which rows of pointy hexagons are pushed right, or which columns of flat ones down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stagger {
    /// Each by half a cell more than the last: axial coordinates, in which a board is a rhombus.
    Axial,
    /// The odd ones, by half a cell.
    Odd,
    /// The even ones, by half a cell.
    Even,
}

impl Stagger {
    /// The push at a coordinate across the lines, changing smoothly between their middles.
    fn push(self, across: f32) -> f32 {
        let line = across - 0.5;
        let oddness = 1.0 - (line.rem_euclid(2.0) - 1.0).abs();
        0.5 * match self {
            Self::Axial => line,
            Self::Odd => oddness,
            Self::Even => 1.0 - oddness,
        }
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
            Layout::PointyHex(stagger) => Point::new(x + stagger.push(y), y * self.pitch),
            Layout::FlatHex(stagger) => Point::new(x * self.pitch, y + stagger.push(x)),
        }
    }

    pub fn to_board(self, Point { x, y }: Point) -> Point {
        match self.layout {
            Layout::Square => Point::new(x, y),
            Layout::UpsideDown => Point::new(-x, -y),
            Layout::Isometric => Point::new(y + x / 2.0, y - x / 2.0),
            Layout::PointyHex(stagger) => {
                Point::new(x - stagger.push(y / self.pitch), y / self.pitch)
            }
            Layout::FlatHex(stagger) => {
                Point::new(x / self.pitch, y - stagger.push(x / self.pitch))
            }
        }
    }

    pub fn is_hex(self) -> bool {
        matches!(self.layout, Layout::PointyHex(_) | Layout::FlatHex(_))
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
            Layout::PointyHex(_) => {
                &[(0.0, -FAR), (0.5, -NEAR), (0.5, NEAR), (0.0, FAR), (-0.5, NEAR), (-0.5, -NEAR)]
            }
            Layout::FlatHex(_) => {
                &[(-NEAR, -0.5), (NEAR, -0.5), (FAR, 0.0), (NEAR, 0.5), (-NEAR, 0.5), (-FAR, 0.0)]
            }
        }
    }

    /// The box in the plane around these cells.
    pub fn bounds(self, cells: impl IntoIterator<Item = Pos>) -> (Point, Point) {
        let (min, max) = bounds(cells.into_iter().map(|pos| self.to_plane(pos.into())));
        let reach = match self.layout {
            Layout::PointyHex(_) | Layout::FlatHex(_) if self.pitch == 1.0 => Point::new(0.5, 0.5),
            _ => bounds(self.corners().iter().map(|&corner| corner.into())).1,
        };
        (min - reach, max + reach)
    }
}
