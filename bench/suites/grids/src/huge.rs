//! Snapshots and checksums of a large layer, chunked against flat.

use std::hint::black_box;
use std::time::Instant;

use gridgame::Checksum;
use gridgame::prelude::*;
use harness::{Options, Row, Unit, race, race_timed};

const SIZE: Size = Size::new(1024, 1024);
const TURNS: u64 = 500;

/// A board of random values, its last snapshot, and the source of its writes.
struct Board<L> {
    cells: L,
    snapshot: L,
    rng: Rng,
}

impl<L: Layer<Cell = u16> + State + Clone> Board<L> {
    fn new(options: &Options, make: impl Fn(&mut dyn FnMut(Pos) -> u16) -> L) -> Self {
        let mut rng = Rng::new(options.seed);
        let cells = make(&mut |_| rng.next_u64() as u16);
        Self { snapshot: cells.clone(), cells, rng }
    }

    /// Replaces the snapshot, which also frees the old one's chunks, and writes 16 cells.
    fn turn(&mut self) {
        self.snapshot.clone_from(&self.cells);
        black_box(&self.snapshot);
        for _ in 0..16 {
            let pos = Pos::new(self.rng.range(0..SIZE.width), self.rng.range(0..SIZE.height));
            self.cells.set(pos, self.rng.next_u64() as u16);
        }
    }

    fn turns(&mut self) -> u64 {
        (0..TURNS).for_each(|_| self.turn());
        TURNS
    }

    /// The median seconds of a checksum after a turn. The thread's clock is too slow to read here.
    fn checksum_seconds(&mut self) -> f64 {
        let mut times = [(); TURNS as usize].map(|()| {
            self.turn();
            let start = Instant::now();
            black_box(Checksum::of(&self.cells));
            start.elapsed()
        });
        times.select_nth_unstable(TURNS as usize / 2).1.as_secs_f64()
    }
}

fn boards(options: &Options) -> (Board<ChunkGrid<u16>>, Board<Grid<u16>>) {
    let mut chunked = Board::new(options, |value| ChunkGrid::from_fn(SIZE, value));
    let mut flat = Board::new(options, |value| Grid::from_fn(SIZE, value));
    assert_eq!(chunked.turns(), flat.turns());
    assert!(chunked.snapshot.values().eq(flat.snapshot.values()));
    assert_eq!(Checksum::of(&chunked.cells), Checksum::of(&flat.cells));
    (chunked, flat)
}

pub fn snapshot(options: &Options) -> Row {
    let (mut chunked, mut flat) = boards(options);
    Row::new(
        "copying a flat vector",
        Unit::Microseconds,
        race(9, || chunked.turns(), || flat.turns()),
    )
}

pub fn checksum(options: &Options) -> Row {
    let (mut chunked, mut flat) = boards(options);
    let costs = race_timed(5, || chunked.checksum_seconds(), || flat.checksum_seconds());
    Row::new("hashing a flat vector", Unit::Microseconds, costs)
}
