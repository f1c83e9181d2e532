//! Geometry on an endless plane of squares or hexes.

use crate::grid::Pos;

/// An endless tiling. Its methods work on offsets, which on hexes are axial: `x` is q and `y` is r.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lattice {
    /// Squares that touch along their sides.
    Four,
    /// Squares that also touch at their corners.
    Eight,
    /// Hexes.
    Hex,
}

const fn offsets<const N: usize>(xs: [i32; N], ys: [i32; N]) -> [Pos; N] {
    let (mut offsets, mut next) = ([Pos::ZERO; N], 0);
    while next < N {
        offsets[next] = Pos::new(xs[next], ys[next]);
        next += 1;
    }
    offsets
}

const FOUR: [Pos; 4] = offsets([1, 0, -1, 0], [0, 1, 0, -1]);
const EIGHT: [Pos; 8] = offsets([1, 1, 0, -1, -1, -1, 0, 1], [0, 1, 1, 1, 0, -1, -1, -1]);
const HEX: [Pos; 6] = offsets([1, 0, -1, -1, 0, 1], [0, 1, 1, 0, -1, -1]);

impl Lattice {
    /// The offset of each neighbour, clockwise from `1,0`.
    #[inline]
    pub const fn directions(self) -> &'static [Pos] {
        match self {
            Self::Four => &FOUR,
            Self::Eight => &EIGHT,
            Self::Hex => &HEX,
        }
    }

    /// The fewest steps that cover `offset`.
    #[inline]
    pub fn steps(self, offset: Pos) -> u32 {
        let (x, y) = (offset.x.unsigned_abs(), offset.y.unsigned_abs());
        match self {
            Self::Four => x + y,
            Self::Eight => x.max(y),
            Self::Hex => x.max(y).max((offset.x + offset.y).unsigned_abs()),
        }
    }

    /// `offset` after some turns clockwise, each a quarter on squares and a sixth on hexes.
    /// Negative turns go the other way.
    pub fn rotated(self, offset: Pos, turns: i32) -> Pos {
        let axes: &[Pos] = if self == Self::Hex { &HEX } else { &FOUR };
        let first = turns.rem_euclid(axes.len() as i32) as usize;
        axes[first] * offset.x + axes[(first + 1) % axes.len()] * offset.y
    }

    /// The mirror image of `offset`. Axis 0 runs along `1,0`, and each further one is half a
    /// [turn](Self::rotated) clockwise: squares have four and hexes six.
    pub fn reflected(self, Pos { x, y }: Pos, axis: i32) -> Pos {
        self.rotated(Pos::new(if self == Self::Hex { x + y } else { x }, -y), axis)
    }

    /// The offsets that are exactly `radius` steps long, clockwise from `radius,0`.
    #[inline]
    pub fn ring(self, radius: u32) -> impl Iterator<Item = Pos> + Clone {
        let (radius, sides) = (radius as i32, if radius == 0 { 1 } else { usize::MAX });
        self.sectors().take(sides).flat_map(move |(corner, side)| {
            (0..radius.max(1)).map(move |along| corner * radius + side * along)
        })
    }

    /// The offsets along a straight line from zero to `end`, each one step from the last.
    #[inline]
    pub fn line(self, end: Pos) -> impl Iterator<Item = Pos> + Clone {
        self.leaning_line(end, true)
    }

    /// A line that takes the clockwise cell, or the other one, wherever it runs between two.
    pub(crate) fn leaning_line(
        self,
        end: Pos,
        clockwise: bool,
    ) -> impl Iterator<Item = Pos> + Clone {
        let cross = |a: Pos, b: Pos| i64::from(a.x * b.y) - i64::from(a.y * b.x);
        let holds_end = |&(corner, side): &(Pos, Pos)| {
            cross(corner, end) >= 0 && cross(end, corner + side) >= 0
        };
        let (corner, side) = self.sectors().find(holds_end).expect("the sectors cover the plane");
        let (steps, sideways) = (i64::from(self.steps(end)), cross(corner, end));
        (0..=steps).map(move |step| {
            let doubled = 2 * step * sideways + steps - i64::from(!clockwise);
            corner * step as i32 + side * doubled.checked_div(2 * steps).unwrap_or(0) as i32
        })
    }

    /// Each direction, with the offset from it to the next one clockwise.
    #[inline]
    pub(crate) fn sectors(self) -> impl Iterator<Item = (Pos, Pos)> + Clone {
        let corners = self.directions().iter();
        corners.clone().zip(corners.cycle().skip(1)).map(|(&corner, &next)| (corner, next - corner))
    }
}
