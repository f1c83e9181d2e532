use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use gridgame::huge::DoubleBuffer;
use gridgame::prelude::*;
use gridgame::state::Form;
use gridgame::{Checksum, Hasher};

use crate::any_cell;

fn changes<L: Layer<Cell: PartialEq>>(a: &L, b: &L) -> Vec<Pos> {
    let mut cells = Vec::new();
    let _ = a.visit_changes(b, &mut |pos| {
        cells.push(pos);
        ControlFlow::Continue(())
    });
    cells
}

#[test]
fn chunks_behave_as_a_flat_grid_through_writes_and_snapshots() {
    let mut rng = Rng::new(6);
    for (width, height) in [(1, 1), (32, 32), (20, 33), (64, 5), (130, 129), (600, 40), (35, 530)] {
        let size = Size::new(width, height);
        let stripes = |pos: Pos| u16::from(pos.x % 50 == 3 && pos.y > 9);
        let mut now = (ChunkGrid::from_fn(size, stripes), Grid::from_fn(size, stripes));
        let mut past = vec![now.clone()];
        for _ in 0..60 {
            let (pos, value, earlier) =
                (any_cell(size, &mut rng), rng.range(0..3), rng.pick(&past).unwrap());
            match rng.range(0..20) {
                0 => _ = (now.0.fill(value), now.1.fill(value)),
                1..=2 => _ = (now.0.clone_from(&earlier.0), now.1.clone_from(&earlier.1)),
                3..=9 => (now.0[pos], now.1[pos]) = (value, value),
                10..=12 => {
                    let chunk = Pos::new(pos.x / 32, pos.y / 32);
                    *now.0.chunk_mut(chunk) = [[value; 32]; 32];
                    let cells = Size::new(32, 32).cells().map(|cell| chunk * 32 + cell);
                    cells.filter(|&pos| size.contains(pos)).for_each(|pos| now.1[pos] = value);
                }
                _ => _ = (now.0.set(pos, value), now.1.set(pos, value)),
            }
            assert_eq!(changes(&now.0, &earlier.0), changes(&now.1, &earlier.1));
            assert_eq!(now.0 == earlier.0, now.1 == earlier.1);
            // Some snapshots are taken before their checksum is known, and some after.
            if rng.chance(1, 2) {
                assert_eq!(Checksum::of(&now.0), Checksum::of(&now.1), "{size}");
            }
            past.push(now.clone());
        }
        for (chunked, flat) in &past {
            assert!(chunked.values().eq(flat.values()));
            assert_eq!(Checksum::of(chunked), Checksum::of(flat));
        }
    }
    assert_eq!(Checksum::of(&ChunkGrid::<u8>::default()), Checksum::of(&Grid::<u8>::default()));
}

/// How many times a `Counted` has been copied, compared or hashed.
static TOUCHES: AtomicUsize = AtomicUsize::new(0);

struct Counted(u8);

impl Counted {
    fn touch(&self) -> u8 {
        TOUCHES.fetch_add(1, Ordering::Relaxed);
        self.0
    }
}

impl Clone for Counted {
    fn clone(&self) -> Self {
        Self(self.touch())
    }
}

impl PartialEq for Counted {
    fn eq(&self, other: &Self) -> bool {
        self.touch() == other.0
    }
}

impl State for Counted {
    fn hash_into(&self, hasher: &mut Hasher) {
        self.touch().hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> String {
        self.0.to_string()
    }
}

#[test]
fn a_snapshot_a_checksum_and_a_diff_touch_only_what_changed() {
    let mut board = DoubleBuffer::new(ChunkGrid::new(Size::new(4096, 4096), Counted(0)));
    let (first, before) = (Checksum::of(&board), board.clone());
    board.step(|_, new| new.set(Pos::new(4000, 77), Counted(1)));
    assert_ne!(Checksum::of(&board), first);
    let mut found = Vec::new();
    gridgame::state::diff(&before, &board, |change| {
        found.push(change.cell);
        ControlFlow::Continue(())
    });
    assert_eq!(found, [Some(Pos::new(4000, 77))]);
    assert!(TOUCHES.load(Ordering::Relaxed) < 8 * 1024);
}

#[test]
fn heap_bytes_equal_what_is_allocated() {
    let (mut rng, mut boards) = (Rng::new(7), Vec::with_capacity(20));
    let held = allocation_counter::measure(|| {
        let mut board = ChunkGrid::new(Size::new(2000, 1500), 0u16);
        for _ in 0..20 {
            (0..30).for_each(|_| board[Pos::new(rng.range(0..2000), rng.range(0..1500))] += 1);
            boards.push(board.clone());
        }
    });
    let later = boards.array_windows().map(|[earlier, board]| board.heap_bytes(Some(earlier)));
    let counted = boards[0].heap_bytes(None) + later.sum::<usize>();
    assert_eq!(counted as i64, held.bytes_current);
}
