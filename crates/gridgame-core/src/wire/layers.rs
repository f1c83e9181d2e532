//! Boards and their coordinates on the wire.

use alloc::vec::Vec;

use super::std_types::sent_as;
use super::{Reader, Wire};
use crate::board::Side;
use crate::grid::{BitGrid, Bitboard, Dir, Grid, InlineGrid, Layer, Pos, Size};

sent_as!([] Pos as (i32, i32), |pos| (pos.x, pos.y), |(x, y)| Some(Pos::new(x, y)));
sent_as!([] Dir as u8, |&dir| dir as u8, |place| Dir::ALL.get(usize::from(place)).copied());
sent_as!([] Side as u8, |side| side.seat(), |seat| Side::BOTH.get(usize::from(seat)).copied());
sent_as!([] Size as (i32, i32), |size| (size.width, size.height), |(width, height)| {
    let fits = |side| (0..=Size::MAX_SIDE).contains(&side);
    (fits(width) && fits(height)).then_some(Size { width, height })
});
sent_as!([const W: usize, const H: usize] Bitboard<W, H> as u64, |board| board.bits(), |bits| {
    (bits & !Self::FULL.bits() == 0).then(|| Self::from_bits(bits))
});
sent_as!(
    [] BitGrid as Grid<bool>,
    |bits| Grid::from_fn(bits.size(), |pos| bits.has(pos)),
    |grid| Some(BitGrid::from_fn(grid.size(), |pos| grid[pos]))
);

impl<T: Wire + Clone> Wire for Grid<T> {
    fn encode(&self, out: &mut Vec<u8>) {
        self.size().encode(out);
        self.values().for_each(|cell| cell.encode(out));
    }

    fn decode(reader: &mut Reader<'_>) -> Option<Self> {
        let size = Size::decode(reader)?;
        Some(Self::from_cells(size, reader.items::<T, _>(size.area())?))
    }
}

impl<T: Wire, const W: usize, const H: usize> Wire for InlineGrid<T, W, H> {
    fn encode(&self, out: &mut Vec<u8>) {
        self.as_slice().iter().for_each(|cell| cell.encode(out));
    }

    fn decode(reader: &mut Reader<'_>) -> Option<Self> {
        Wire::decode(reader).map(Self::from_rows)
    }
}
