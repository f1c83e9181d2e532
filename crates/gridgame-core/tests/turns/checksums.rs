use std::collections::{BTreeMap, VecDeque};

use gridgame_core::huge::ChunkGrid;
use gridgame_core::prelude::*;
use gridgame_core::{Checksum, Hasher};
use xxhash_rust::xxh64::xxh64;

#[test]
fn the_hash_is_xxh64_however_the_bytes_are_split() {
    let mut rng = Rng::new(1);
    for len in (0..600).chain([5000]) {
        let bytes: Vec<u8> = (0..len).map(|_| rng.range(0..=255)).collect();
        for piece in [1, 7, 32, 255, 257, 5000] {
            let (mut written, mut batched) = (Hasher::new(), Hasher::new());
            bytes.chunks(piece).for_each(|piece| written.write(piece));
            bytes.chunks(piece).for_each(|piece| u8::hash_all(piece, &mut batched));
            assert_eq!(written.finish().0, xxh64(&bytes, 0), "{len} bytes in pieces of {piece}");
            assert_eq!(batched.finish(), written.finish());
        }
    }
}

#[derive(State, Clone)]
enum Mood {
    Calm,
    Angry { at: Pos },
}

/// The bytes are the same for any word size and byte order. A change here breaks every replay.
#[test]
fn the_bytes_of_a_state_are_frozen() {
    let expect = |state: &dyn State, bytes: &[u8]| {
        assert_eq!(Checksum::of(state).0, xxh64(bytes, 0), "{}", state.label());
    };
    expect(&(0x0102_u16, -2_i32, true, 'é'), &[2, 1, 254, 255, 255, 255, 1, 0xe9, 0, 0, 0]);
    expect(&vec![0x0102_u16], &[1, 0, 0, 0, 0, 0, 0, 0, 2, 1]);
    expect(&String::from("hi"), b"\x02\0\0\0\0\0\0\0hi");
    expect(&[None, Some(Dir::Left)], &[0, 1, 2]);
    expect(&[Mood::Calm, Mood::Angry { at: Pos::new(3, 4) }], &[0, 1, 3, 0, 0, 0, 4, 0, 0, 0]);
    expect(&BTreeMap::from([(9_u8, 1_u8), (2, 3)]), &[2, 0, 0, 0, 0, 0, 0, 0, 2, 3, 9, 1]);
    expect(&Grid::<u8>::from_ascii("123\n456").unwrap(), &[3, 0, 2, 0, 1, 2, 3, 4, 5, 6]);
    let large = Grid::from_fn(Size::new(70, 33), |pos| (pos.x * pos.y) as u16);
    assert_eq!(Checksum::of(&large).to_text(), "8170a531a4f46967");
}

#[test]
fn equal_contents_have_equal_checksums_in_every_storage() {
    let mut rng = Rng::new(2);
    for (width, height) in [(1, 1), (7, 7), (9, 3), (32, 32), (33, 5), (5, 65), (100, 70)] {
        let size = Size::new(width, height);
        let mut flat = Grid::from_fn(size, |_| rng.chance(1, 2));
        let checksum = Checksum::of(&flat);
        assert_eq!(Checksum::of(&BitGrid::from_fn(size, |pos| flat[pos])), checksum, "{size}");
        assert_eq!(Checksum::of(&ChunkGrid::from_fn(size, |pos| flat[pos])), checksum, "{size}");
        flat[Pos::new(width - 1, height - 1)] ^= true;
        assert_ne!(Checksum::of(&flat), checksum, "{size}");
    }
    let small = InlineGrid::<bool, 5, 7>::from_fn(|_| rng.chance(1, 2));
    assert_eq!(Checksum::of(&small.select(|&set| set)), Checksum::of(&small));
    assert_eq!(Checksum::of(&Grid::from_fn(small.size(), |pos| small[pos])), Checksum::of(&small));
    let wide = InlineGrid::<u16, 40, 3>::from_fn(|_| rng.range(0..1000));
    assert_eq!(Checksum::of(&Grid::from_fn(wide.size(), |pos| wide[pos])), Checksum::of(&wide));
}

#[test]
fn the_same_bytes_in_another_arrangement_have_another_checksum() {
    let lists = |a: &[u8], b: &[u8]| Checksum::of(&(a.to_vec(), b.to_vec()));
    assert_ne!(lists(&[1], &[2]), lists(&[1, 2], &[]));
    let blank = |width, height| Checksum::of(&Grid::new(Size::new(width, height), 0_u8));
    assert_ne!(blank(2, 3), blank(3, 2));
    let dot = |x| Checksum::of(&Grid::from_fn(Size::new(64, 32), |pos| pos == Pos::new(x, 0)));
    assert_ne!(dot(0), dot(32));
}

#[test]
fn a_queue_is_hashed_by_its_order_and_not_its_layout() {
    let mut wrapped = VecDeque::from([2_u8, 3]);
    wrapped.push_front(1);
    assert_eq!(Checksum::of(&wrapped), Checksum::of(&vec![1_u8, 2, 3]));
}

#[test]
fn wrappers_are_hashed_alike_singly_and_in_bulk() {
    #[derive(State, Clone)]
    struct Height(u16);
    let heights: Vec<u16> = (0..37).collect();
    let wrapped: Vec<_> = heights.iter().copied().map(Height).collect();
    assert_eq!(Checksum::of(&wrapped), Checksum::of(&heights));
}

#[test]
fn a_position_key_leaves_out_history_and_the_rng() {
    #[derive(State, Clone)]
    struct Walk(Pos, #[state(history)] u32);
    let (early, late) = (Walk(Pos::ZERO, 1), Walk(Pos::ZERO, 9));
    assert_ne!(Checksum::of(&early), Checksum::of(&late));
    assert_eq!(Checksum::of_position(&early), Checksum::of_position(&late));
    assert_ne!(Checksum::of_position(&early), Checksum::of_position(&Walk(Pos::new(1, 0), 1)));

    let (game, mut rerolled) = (crate::rain::start(), crate::rain::start());
    rerolled.reroll(Rng::new(77));
    assert_ne!(game.checksum(), rerolled.checksum());
    assert_eq!(Checksum::of_position(&game), Checksum::of_position(&rerolled));
}
