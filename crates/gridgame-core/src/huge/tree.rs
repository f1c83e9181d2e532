//! The copy-on-write tree under a chunked layer.
//!
//! Its depth is part of its type, so reading a cell is a fixed chain of loads. Every `corner` here
//! is the top left cell of a node, on the board.

use alloc::sync::Arc;
use core::array;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::{CHUNK_SIDE, Chunk};
use crate::grid::Pos;

/// The two reference counts in front of whatever an `Arc` holds.
const ARC_HEADER: usize = 2 * size_of::<usize>();

/// A square of the board, a power of two across.
pub trait Node<T>: Clone {
    /// The logarithm of its side.
    const BITS: u32;

    fn filled(blank: &Arc<Chunk<T>>) -> Arc<Self>;

    /// The chunk that holds a cell.
    fn chunk(&self, cell: Pos) -> &Chunk<T>;

    /// The same chunk, once no snapshot shares it.
    fn chunk_mut(&mut self, cell: Pos) -> &mut Chunk<T>;

    /// The wrapping sum of `term` over the chunks. It is asked only about those written since.
    fn sum(&self, corner: Pos, term: &impl Fn(Pos, &Chunk<T>) -> u64) -> u64;

    /// Visits the corner of each chunk that is not shared with `other`, and returns the bytes of
    /// the branches that are not.
    fn visit_unshared(
        &self,
        other: Option<&Self>,
        corner: Pos,
        visit: &mut impl FnMut(Pos),
    ) -> usize;
}

/// The heap bytes of a shared `N`.
pub const fn shared_bytes<N>() -> usize {
    ARC_HEADER + size_of::<N>()
}

/// [`Node::visit_unshared`], skipping a node that is itself shared.
#[inline]
pub fn visit_unshared<T, N: Node<T>>(
    node: &Arc<N>,
    other: Option<&Arc<N>>,
    corner: Pos,
    visit: &mut impl FnMut(Pos),
) -> usize {
    match other {
        Some(other) if Arc::ptr_eq(node, other) => 0,
        _ => node.visit_unshared(other.map(Arc::as_ref), corner, visit),
    }
}

impl<T: Clone> Node<T> for Chunk<T> {
    const BITS: u32 = CHUNK_SIDE.ilog2();

    fn filled(blank: &Arc<Self>) -> Arc<Self> {
        Arc::clone(blank)
    }

    #[inline]
    fn chunk(&self, _: Pos) -> &Self {
        self
    }

    #[inline]
    fn chunk_mut(&mut self, _: Pos) -> &mut Self {
        self
    }

    #[inline]
    fn sum(&self, corner: Pos, term: &impl Fn(Pos, &Self) -> u64) -> u64 {
        term(corner, self)
    }

    fn visit_unshared(&self, _: Option<&Self>, corner: Pos, visit: &mut impl FnMut(Pos)) -> usize {
        visit(corner);
        0
    }
}

/// A chunk may stand in many places, but a branch stands in one, so it can remember sums that
/// depend on the place.
pub struct Branch<N, const CHILDREN: usize> {
    children: [Arc<N>; CHILDREN],
    /// A bit for each child whose sum is remembered. Threads that race store the same sums.
    summed: AtomicU32,
    /// In halves, because some 32-bit targets have no wider atomic.
    sums: [[AtomicU32; 2]; CHILDREN],
}

impl<N, const CHILDREN: usize> Clone for Branch<N, CHILDREN> {
    fn clone(&self) -> Self {
        let summed = self.summed.load(Acquire).into();
        let copy = |sum: &[AtomicU32; 2]| sum.each_ref().map(|half| half.load(Relaxed).into());
        Self { summed, sums: self.sums.each_ref().map(copy), children: self.children.clone() }
    }
}

impl<N, const CHILDREN: usize> Branch<N, CHILDREN> {
    /// The children along each side.
    const FAN: i32 = CHILDREN.isqrt() as i32;

    #[inline]
    fn child_at(cell: Pos, bits: u32) -> usize {
        let along = |coordinate: i32| (coordinate >> bits) & (Self::FAN - 1);
        (along(cell.y) * Self::FAN + along(cell.x)) as usize
    }

    #[inline]
    fn child_corner(corner: Pos, child: usize, bits: u32) -> Pos {
        let child = child as i32;
        Pos::new(corner.x | (child % Self::FAN) << bits, corner.y | (child / Self::FAN) << bits)
    }
}

impl<T, N: Node<T>, const CHILDREN: usize> Node<T> for Branch<N, CHILDREN> {
    const BITS: u32 = N::BITS + Self::FAN.ilog2();

    fn filled(blank: &Arc<Chunk<T>>) -> Arc<Self> {
        let children = array::from_fn(|_| N::filled(blank));
        Arc::new(Self { children, summed: 0.into(), sums: array::from_fn(|_| Default::default()) })
    }

    #[inline]
    fn chunk(&self, cell: Pos) -> &Chunk<T> {
        self.children[Self::child_at(cell, N::BITS)].chunk(cell)
    }

    #[inline]
    fn chunk_mut(&mut self, cell: Pos) -> &mut Chunk<T> {
        let child = Self::child_at(cell, N::BITS);
        *self.summed.get_mut() &= !(1 << child);
        Arc::make_mut(&mut self.children[child]).chunk_mut(cell)
    }

    fn sum(&self, corner: Pos, term: &impl Fn(Pos, &Chunk<T>) -> u64) -> u64 {
        let all: u32 = (1 << CHILDREN) - 1;
        let mut stale = all & !self.summed.load(Acquire);
        while stale != 0 {
            let child = stale.trailing_zeros() as usize;
            let sum = self.children[child].sum(Self::child_corner(corner, child, N::BITS), term);
            self.sums[child][0].store(sum as u32, Relaxed);
            self.sums[child][1].store((sum >> 32) as u32, Relaxed);
            stale &= stale - 1;
            if stale == 0 {
                self.summed.store(all, Release);
            }
        }
        let join = |[low, high]: &[AtomicU32; 2]| {
            u64::from(high.load(Relaxed)) << 32 | u64::from(low.load(Relaxed))
        };
        self.sums.iter().map(join).fold(0, u64::wrapping_add)
    }

    fn visit_unshared(
        &self,
        other: Option<&Self>,
        corner: Pos,
        visit: &mut impl FnMut(Pos),
    ) -> usize {
        let below = self.children.iter().enumerate().map(|(child, node)| {
            let other = other.map(|other| &other.children[child]);
            visit_unshared(node, other, Self::child_corner(corner, child, N::BITS), visit)
        });
        shared_bytes::<Self>() + below.sum::<usize>()
    }
}
