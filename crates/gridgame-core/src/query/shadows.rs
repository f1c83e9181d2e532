//! Albert Ford's symmetric shadowcasting.
//!
//! The plane around the viewer is cut into sectors, and each sector into rows at growing depth. A
//! wall fills its share of its row, and a floor is seen if a line to its centre gets through.
//!
//! The wrapping arithmetic here never wraps: no number exceeds a few times the side of a board.

use alloc::vec::Vec;

use crate::grid::{Pos, Size};
use crate::topology::Lattice;

/// A wedge of the plane. Its row at depth `d` has the columns from `first * d` to `d`.
#[derive(Clone, Copy)]
pub struct Sector {
    forward: Pos,
    sideways: Pos,
    first: i64,
}

pub const SQUARE_SECTORS: [Sector; 4] = {
    const fn facing(x: i32, y: i32) -> Sector {
        Sector { forward: Pos::new(x, y), sideways: Pos::new(y.abs(), x.abs()), first: -1 }
    }
    [facing(1, 0), facing(0, 1), facing(-1, 0), facing(0, -1)]
};

pub const HEX_SECTORS: [Sector; 6] = {
    const fn facing(side: usize) -> Sector {
        let steps = Lattice::Hex.directions();
        Sector { forward: steps[side], sideways: steps[(side + 2) % 6], first: 0 }
    }
    [facing(0), facing(1), facing(2), facing(3), facing(4), facing(5)]
};

/// How far a sector may reach: in depth, and in columns to either side.
#[derive(Clone, Copy)]
pub struct Bounds {
    depth: i32,
    before: i32,
    after: i32,
}

impl Bounds {
    pub const NONE: Self = Self { depth: i32::MAX, before: i32::MAX, after: i32::MAX };

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of_board(size: Size, viewer: Pos, sector: Sector) -> Self {
        let room = |step| match step {
            Pos { x: 1, .. } => size.width - 1 - viewer.x,
            Pos { x: -1, .. } => viewer.x,
            Pos { y: 1, .. } => size.height - 1 - viewer.y,
            _ => viewer.y,
        };
        let Sector { forward, sideways, .. } = sector;
        Self { depth: room(forward), before: room(-sideways), after: room(sideways) }
    }
}

/// Columns for each row of depth, in fixed point, so that following a line takes no division.
#[derive(Clone, Copy)]
struct Slope(i64);

const POINT: u32 = 46;
const ONE: i64 = 1 << POINT;
/// A line that is drawn this near to the middle or the edge of a cell really passes through it:
/// rounding moves it less than 2^15, and a true miss is wider than 2^29.
const HAIR: i64 = 1 << 20;

impl Slope {
    /// The slope through the edge before a column.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn before(column: i32, depth: i32) -> Self {
        Self(((2 * i64::from(column) - 1) << (POINT - 1)).wrapping_div(depth.into()))
    }

    /// The column at or before the point that is `past` where the line crosses a row.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn column(self, depth: i32, past: i64) -> i32 {
        (self.0.wrapping_mul(depth.into()).wrapping_add(past) >> POINT) as i32
    }
}

/// A wedge of light that has passed the row at `depth`.
#[derive(Clone, Copy)]
struct Beam {
    depth: i32,
    start: Slope,
    end: Slope,
}

#[derive(Default)]
pub struct Caster {
    beams: Vec<Beam>,
    /// For each depth, the furthest column that is in range.
    reach: Vec<i32>,
    hex: bool,
}

impl Caster {
    /// Sets the range.
    #[inline]
    pub fn aim(&mut self, radius: i32, hex: bool) {
        if (self.reach.first(), self.hex) != (Some(&radius), hex) {
            let half_chord = |depth: i32| ((radius - depth) * (radius + depth)).isqrt();
            self.reach.clear();
            self.reach
                .extend((0..=radius).map(|depth| if hex { radius } else { half_chord(depth) }));
            self.hex = hex;
        }
    }

    /// Lights a sector, given each point's `place` in `seen` and whether it is a wall.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn cast(
        &mut self,
        Sector { forward, sideways, first }: Sector,
        (origin, bounds): (Pos, Bounds),
        seen: &mut [bool],
        place: impl Fn(Pos) -> usize,
        is_wall: impl Fn(Pos) -> bool,
    ) {
        let Self { beams, reach, .. } = self;
        let reach = &reach[..reach.len().min(bounds.depth as usize + 1)];
        let mut next = Some(Beam { depth: 0, start: Slope(first * ONE), end: Slope(ONE) });
        while let Some(Beam { depth, mut start, end }) = next.take().or_else(|| beams.pop()) {
            let depth = depth.wrapping_add(1);
            let Some(&reach) = reach.get(depth as usize) else { continue };
            let row = origin.wrapping_add(scaled(forward, depth));
            let point = |column| row.wrapping_add(scaled(sideways, column));
            // The columns that the beam touches.
            let mut column =
                start.column(depth, ONE / 2 + HAIR).max(reach.min(bounds.before).wrapping_neg());
            let last = end.column(depth, ONE / 2 - HAIR).min(reach.min(bounds.after));
            while column <= last {
                if is_wall(point(column)) {
                    seen[place(point(column))] = true;
                    column = column.wrapping_add(1);
                    if column <= last {
                        start = Slope::before(column, depth);
                    }
                    continue;
                }
                // Of a run of floors, only the first and the last can have their middles in shadow.
                let mut is_lit = start.column(depth, ONE - HAIR) <= column;
                while column < last && !is_wall(point(column.wrapping_add(1))) {
                    seen[place(point(column))] |= core::mem::replace(&mut is_lit, true);
                    column = column.wrapping_add(1);
                }
                seen[place(point(column))] |= is_lit & (column <= end.column(depth, HAIR));
                if column == last {
                    next = Some(Beam { depth, start, end });
                    break;
                }
                column = column.wrapping_add(1);
                beams.push(Beam { depth, start, end: Slope::before(column, depth) });
            }
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn scaled(step: Pos, times: i32) -> Pos {
    Pos::new(step.x.wrapping_mul(times), step.y.wrapping_mul(times))
}
