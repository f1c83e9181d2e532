//! Stones that live and die in groups.

use alloc::string::String;
use alloc::vec::Vec;
use core::cell::OnceCell;
use core::{iter, mem};

use super::Side;
use super::padded::Padded;
use crate::grid::{Grid, Pos, Size};
use crate::rng::split_mix;
use crate::state::{Form, Part, Scratch, summarize};
use crate::{Hasher, State};

/// What a point holds is one of these or [`stone`], so that the sides near it can be or-ed.
const EMPTY: u8 = 0;
const BORDER: u8 = 4;

#[inline]
const fn stone(side: Side) -> u8 {
    1 << side.seat()
}

#[inline]
fn side_of(content: u8) -> Option<Side> {
    [None, Some(Side::First), Some(Side::Second), None][usize::from(content & 3)]
}

#[derive(Clone, Copy, Debug)]
struct Point {
    content: u8,
    /// The stone that keeps the group's totals, which are the fields after `next`.
    head: u16,
    /// The next stone, in a ring through the group.
    next: u16,
    /// Decides which of two groups is renamed when they merge, and may stop at 255.
    weight: u8,
    /// Pairs of a stone and an empty neighbour: cheaper to keep than liberties, and 0 when they are.
    contacts: u16,
    key: u64,
}

impl Point {
    #[inline]
    fn alone(index: usize, content: u8) -> Self {
        Self { content, head: index as u16, next: index as u16, weight: 1, contacts: 0, key: 0 }
    }
}

/// The debugger's layers, which are worked out only when it asks.
#[derive(Debug)]
struct Layers {
    stones: Grid<Option<Side>>,
    groups: Grid<Option<u32>>,
    liberties: Grid<Option<u32>>,
}

/// A square board of stones, where those of one side that touch form a group. A group's liberties
/// are the empty cells beside it. The debugger shows the layers `stones`, `groups` and `liberties`.
///
/// ```
/// use gridgame_core::{board::*, prelude::*};
///
/// let (corner, mut board) = (Pos::ZERO, Groups::new(Size::new(3, 3)));
/// board.place(corner, Side::Second);
/// board.place(Pos::new(1, 0), Side::First);
/// assert_eq!(board.liberties(corner), 1);
/// if board.place(Pos::new(0, 1), Side::First) {
///     board.capture_around(Pos::new(0, 1), |taken| assert_eq!(taken, corner));
/// }
/// assert_eq!(board.at(corner), None);
/// ```
#[derive(Debug)]
pub struct Groups {
    board: Padded,
    points: Vec<Point>,
    key: u64,
    layers: OnceCell<Layers>,
    flood: Scratch<(Vec<u8>, Vec<usize>)>,
}

impl Groups {
    /// An empty board.
    ///
    /// # Panics
    /// If a side is longer than 128.
    pub fn new(size: Size) -> Self {
        assert!(
            size.width.max(size.height) <= 128,
            "a board of groups is at most 128 cells a side"
        );
        let board = Padded::new(size);
        let mut points: Vec<_> = (0..board.len()).map(|at| Point::alone(at, BORDER)).collect();
        size.cells().for_each(|pos| points[board.index(pos)].content = EMPTY);
        Self { board, points, key: 0, layers: OnceCell::new(), flood: Scratch::default() }
    }

    /// The size of the board.
    #[inline]
    pub fn size(&self) -> Size {
        self.board.size
    }

    /// Whose stone is on a cell of the board.
    #[inline]
    #[track_caller]
    pub fn at(&self, pos: Pos) -> Option<Side> {
        side_of(self.points[self.board.index(pos)].content)
    }

    /// The position's Zobrist key, for [`Positions`](super::Positions).
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The key once a stone is placed on an empty cell and its captures are made, or `None` if its
    /// own group would be left without a liberty.
    #[inline]
    pub fn key_after(&self, pos: Pos, side: Side) -> Option<u64> {
        let (index, points) = (self.board.index(pos), &self.points[..]);
        let heads = self.board.around(index).map(|next| points[next].head);
        let (mut key, mut breathes) = (self.key ^ stone_key(index, side), false);
        // Random play makes every test here a coin toss, so none of them branches.
        for (nth, &head) in heads.iter().enumerate() {
            let count = |heads: &[u16]| heads.iter().filter(|&&other| other == head).count();
            let group = &points[usize::from(head)];
            let last_liberty = usize::from(group.contacts) == count(&heads);
            let captured = (group.content == stone(!side)) & last_liberty;
            let lends_liberty = (group.content == stone(side)) & !last_liberty;
            breathes |= (group.content == EMPTY) | lends_liberty | captured;
            key ^= group.key & u64::from(captured & (count(&heads[..nth]) == 0)).wrapping_neg();
        }
        breathes.then_some(key)
    }

    /// Puts a stone down, and tells whether it took the last liberty of an enemy group.
    ///
    /// # Panics
    /// If the cell is taken or off the board.
    #[inline]
    #[track_caller]
    pub fn place(&mut self, pos: Pos, side: Side) -> bool {
        self.layers.take();
        let (index, points) = (self.board.index(pos), &mut self.points[..]);
        assert!(points[index].content == EMPTY, "a stone needs an empty cell");
        let around = self.board.around(index);
        let (mut contacts, mut friends, mut surrounds) = (0_u16, 0_u8, false);
        for (nth, next) in around.into_iter().enumerate() {
            let group = &mut points[usize::from(points[next].head)];
            // The totals of a point with no stone mean nothing, and may wrap.
            group.contacts = group.contacts.wrapping_sub(1);
            contacts += u16::from(group.content == EMPTY);
            friends |= u8::from(group.content == stone(side)) << nth;
            surrounds |= (group.content == stone(!side)) & (group.contacts == 0);
        }
        let key = stone_key(index, side);
        points[index] = Point { contacts, key, ..Point::alone(index, stone(side)) };
        self.key ^= key;
        while friends != 0 {
            merge(points, index, around[friends.trailing_zeros() as usize & 3]);
            friends &= friends - 1;
        }
        surrounds
    }

    /// Removes the enemy groups beside the stone at `pos` that have no liberty, and gives each of
    /// their cells to `taken`.
    pub fn capture_around(&mut self, pos: Pos, mut taken: impl FnMut(Pos)) {
        self.layers.take();
        let Some(side) = self.at(pos) else { return };
        let (board, points) = (self.board, &mut self.points[..]);
        for start in board.around(board.index(pos)) {
            let group = points[usize::from(points[start].head)];
            if (group.content != stone(!side)) | (group.contacts != 0) {
                continue;
            }
            self.key ^= group.key;
            let mut index = start;
            while points[index].content != EMPTY {
                for next in board.around(index) {
                    let group = &mut points[usize::from(points[next].head)];
                    group.contacts = group.contacts.wrapping_add(1);
                }
                taken(board.pos(index));
                index = mem::replace(&mut points[index], Point::alone(index, EMPTY)).next.into();
            }
        }
    }

    /// One stone of each group, and whose it is.
    pub fn groups(&self) -> impl Iterator<Item = (Pos, Side)> {
        let points = self.points.iter().enumerate();
        let heads = points.filter(|&(index, point)| usize::from(point.head) == index);
        heads
            .filter_map(|(at, point)| side_of(point.content).map(|side| (self.board.pos(at), side)))
    }

    /// The stones of the group that has one at `pos`.
    pub fn group(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        self.ring(self.board.index(pos)).map(|index| self.board.pos(index))
    }

    /// How many liberties the group at `pos` has. It costs a walk through the group.
    pub fn liberties(&self, pos: Pos) -> u32 {
        let start = self.board.index(pos);
        let in_group = |&index: &usize| self.points[index].head == self.points[start].head;
        // A liberty is counted by the first of the stones beside it.
        let counted_by = |stone: usize| {
            self.board.around(stone).into_iter().filter(move |&next| {
                self.points[next].content == EMPTY
                    && self.board.around(next).into_iter().find(in_group) == Some(stone)
            })
        };
        self.ring(start).flat_map(counted_by).count() as u32
    }

    /// Visits each stone, and each empty cell from which only one side's stones can be reached.
    pub fn visit_areas(&self, mut visit: impl FnMut(Pos, Side)) {
        let (reached, pending) = &mut *self.flood.borrow_mut();
        let is_empty = |&index: &usize| self.points[index].content == EMPTY;
        reached.clear();
        reached.extend(self.points.iter().map(|point| point.content & !BORDER));
        pending.extend((0..reached.len()).filter(is_empty));
        while let Some(index) = pending.pop() {
            let around = self.board.around(index);
            let sides = around.iter().fold(0, |sides, &next| sides | reached[next]);
            if mem::replace(&mut reached[index], sides) != sides {
                pending.extend(around.into_iter().filter(is_empty));
            }
        }
        self.size().cells().for_each(|pos| {
            side_of(reached[self.board.index(pos)]).into_iter().for_each(|side| visit(pos, side));
        });
    }

    fn ring(&self, start: usize) -> impl Iterator<Item = usize> {
        let first = side_of(self.points[start].content).map(|_| start);
        iter::successors(first, move |&index| {
            Some(self.points[index].next.into()).filter(|&next| next != start)
        })
    }

    fn work_out_layers(&self) -> Layers {
        let size = self.size();
        let (mut groups, mut liberties) = (Grid::new(size, None), Grid::new(size, None));
        for (head, _) in self.groups() {
            // A group is numbered by its first cell, whatever the order in which it was built.
            let number = self.group(head).min().map(|first| size.index_of(first) as u32);
            let count = Some(self.liberties(head));
            self.group(head).for_each(|pos| (groups[pos], liberties[pos]) = (number, count));
        }
        Layers { stones: Grid::from_fn(size, |pos| self.at(pos)), groups, liberties }
    }
}

#[inline]
fn stone_key(index: usize, side: Side) -> u64 {
    split_mix(0, (index as u64) << 1 | u64::from(side.seat()))
}

/// Makes one group of those that two stones are in.
#[inline]
fn merge(points: &mut [Point], a: usize, b: usize) {
    let (a, b) = (usize::from(points[a].head), usize::from(points[b].head));
    if a == b {
        return;
    }
    let (small, large) = if points[a].weight <= points[b].weight { (a, b) } else { (b, a) };
    let (joining, group) = (points[small], &mut points[large]);
    group.weight = group.weight.saturating_add(joining.weight);
    group.contacts += joining.contacts;
    group.key ^= joining.key;
    let rest = mem::replace(&mut group.next, joining.next);
    let mut index = usize::from(joining.next);
    while index != small {
        points[index].head = large as u16;
        index = points[index].next.into();
    }
    (points[small].head, points[small].next) = (large as u16, rest);
}

impl Clone for Groups {
    fn clone(&self) -> Self {
        let points = self.points.clone();
        Self { points, layers: OnceCell::new(), flood: Scratch::default(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        (self.board, self.key) = (source.board, source.key);
        self.points.clone_from(&source.points);
        self.layers.take();
    }
}

impl State for Groups {
    fn hash_into(&self, hasher: &mut Hasher) {
        self.size().hash_into(hasher);
        hasher.write_each(&self.points, |point| [point.content]);
    }

    fn form(&self) -> Form<'_> {
        Form::Record("Groups")
    }

    fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        let layers = self.layers.get_or_init(|| self.work_out_layers());
        visit(Part::field("stones", &layers.stones));
        visit(Part::field("groups", &layers.groups));
        visit(Part::field("liberties", &layers.liberties));
    }

    fn label(&self) -> String {
        summarize(self)
    }

    fn heap_bytes(&self, _: Option<&Self>) -> usize {
        size_of_val(&self.points[..])
    }
}
