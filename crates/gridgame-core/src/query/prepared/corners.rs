//! The cells at which a shortest path may have to turn, and which of them lead straight to which.
//!
//! These are the subgoals of Uras, Koenig and Hernández (2013). A *corner* is an open cell that
//! touches a wall diagonally, with both cells between them open. Some shortest path always runs
//! from corner to corner, each leg as short as it would be on open ground.

use alloc::vec::Vec;

use crate::grid::{BitGrid, Layer, Pos, Size};

/// Right, down, left and up, so that each pair of neighbours spans a quadrant.
const SIDES: [Pos; 4] = [Pos::new(1, 0), Pos::new(0, 1), Pos::new(-1, 0), Pos::new(0, -1)];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Floor,
    Corner,
    Wall,
}

/// A board's walls and corners, within a border of walls.
#[derive(Default)]
pub struct Corners {
    /// The size with the border.
    width: i32,
    height: i32,
    kinds: Vec<Kind>,
    /// For each side, a bit for each wall or corner, ordered so that a step that way is the next bit.
    stops: [Vec<u8>; 4],
}

impl Corners {
    pub fn rebuild(&mut self, walls: &BitGrid) {
        let size = walls.size();
        (self.width, self.height) = (size.width + 2, size.height + 2);
        let cells = self.width as usize * self.height as usize;
        self.kinds.clear();
        self.kinds.resize(cells, Kind::Wall);
        for stops in &mut self.stops {
            stops.clear();
            stops.resize(cells / 8 + size_of::<u64>() + 1, u8::MAX);
        }
        size.cells().filter(|&pos| !walls[pos]).for_each(|pos| {
            let index = self.index(pos);
            self.kinds[index] = Kind::Floor;
        });
        size.cells().for_each(|pos| self.classify(pos));
    }

    /// Builds or removes a wall, and visits the corners around it.
    pub fn set_wall(&mut self, size: Size, pos: Pos, wall: bool, mut visit: impl FnMut(Pos)) {
        let index = self.index(pos);
        self.kinds[index] = if wall { Kind::Wall } else { Kind::Floor };
        let around = Size::new(3, 3).cells().map(|offset| pos + offset - (1, 1));
        for pos in around.filter(|&pos| size.contains(pos)) {
            self.classify(pos);
            if self.is_corner(pos) {
                visit(pos);
            }
        }
    }

    #[inline]
    fn classify(&mut self, pos: Pos) {
        let (index, width) = (self.index(pos), self.width as usize);
        let row = |middle: usize| {
            let three: &[Kind; 3] = self.kinds[middle - 1..].first_chunk().expect("a border");
            three.map(|kind| kind == Kind::Wall)
        };
        let (above, level, below) = (row(index - width), row(index), row(index + width));
        let juts = |row: [bool; 3]| !row[1] & (row[0] & !level[0] | row[2] & !level[2]);
        let open = if juts(above) | juts(below) { Kind::Corner } else { Kind::Floor };
        let kind = if level[1] { Kind::Wall } else { open };
        self.kinds[index] = kind;
        for (side, bit) in self.bits(pos).into_iter().enumerate() {
            let byte = &mut self.stops[side][bit / 8];
            *byte = *byte & !(1 << (bit % 8)) | u8::from(kind != Kind::Floor) << (bit % 8);
        }
    }

    // Cannot wrap, here and in `bits`: positions are on the board or its border.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index(&self, pos: Pos) -> usize {
        pos.y.wrapping_add(1).wrapping_mul(self.width).wrapping_add(pos.x).wrapping_add(1) as usize
    }

    /// A cell's place in each of `stops`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bits(&self, pos: Pos) -> [usize; 4] {
        let down = pos.x.wrapping_add(1).wrapping_mul(self.height).wrapping_add(pos.y);
        let (right, down) = (self.index(pos), down.wrapping_add(1) as usize);
        let last = self.kinds.len().wrapping_sub(1);
        [right, down, last.wrapping_sub(right), last.wrapping_sub(down)]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_corner(&self, pos: Pos) -> bool {
        self.kinds[self.index(pos)] == Kind::Corner
    }

    /// Whether a step of one cell, in any direction, enters no wall and cuts no corner.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn allows(&self, from: Pos, step: Pos) -> bool {
        let open = |pos| self.kinds[self.index(pos)] != Kind::Wall;
        open(from + step) & open(from + (step.x, 0)) & open(from + (0, step.y))
    }

    /// The number of plain floors in a row beside `pos`, or any number from `limit` up.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn clearance(&self, pos: Pos, side: usize, limit: i32) -> i32 {
        /// What is left of a word, wherever in its first byte a read starts.
        const READ: i32 = 56;
        let (first, mut clear) = (self.bits(pos)[side] + 1, 0);
        loop {
            let bit = first + clear as usize;
            let word = self.stops[side][bit / 8..].first_chunk().expect("spare bytes at the end");
            let run = (u64::from_le_bytes(*word) >> (bit % 8) | 1 << READ).trailing_zeros() as i32;
            clear += run;
            if run < READ || clear >= limit {
                return clear;
            }
        }
    }

    /// Visits the corners that can be reached from `from` by diagonal steps and then straight ones,
    /// less those to which a way as short leads through another corner.
    #[inline]
    pub fn scan(&self, from: Pos, mut visit: impl FnMut(Pos)) {
        let mut look = |pos: Pos, side: usize, reach: i32| {
            let clear = self.clearance(pos, side, reach);
            if clear < reach && self.is_corner(pos + SIDES[side] * (clear + 1)) {
                visit(pos + SIDES[side] * (clear + 1));
            }
            clear.min(reach)
        };
        let reaches = [0, 1, 2, 3].map(|side| look(from, side, i32::MAX));
        let mut ends = [None; 4];
        for (left, end) in ends.iter_mut().enumerate() {
            let right = (left + 1) % 4;
            let (mut pos, step) = (from, SIDES[left] + SIDES[right]);
            let mut reach = (reaches[left], reaches[right]);
            while self.allows(pos, step) {
                pos += step;
                if self.is_corner(pos) {
                    *end = Some(pos);
                    break;
                }
                reach = (look(pos, left, reach.0), look(pos, right, reach.1));
            }
        }
        ends.into_iter().flatten().for_each(visit);
    }
}
