use std::collections::BTreeMap;

use gridgame_core::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

#[test]
fn the_stream_is_xoshiro256_plus_plus() {
    for seed in [0, 1, 42, 1 << 63, u64::MAX] {
        let (mut ours, mut theirs) = (Rng::new(seed), Xoshiro256PlusPlus::seed_from_u64(seed));
        (0..1000).for_each(|_| assert_eq!(ours.next_u64(), theirs.next_u64()));
    }
}

/// A change here breaks every replay.
#[test]
fn ranges_shuffles_and_picks_are_frozen() {
    let mut rng = Rng::new(42);
    assert_eq!([0; 8].map(|_| rng.range(1..=6_u8)), [5, 2, 6, 5, 5, 4, 1, 4]);
    assert_eq!([0; 3].map(|_| rng.range(-1000..1000_i32)), [-585, 866, 119]);
    // Half of all draws from this range are rejected.
    assert_eq!(
        [0; 3].map(|_| rng.range(0..=1_u64 << 63)),
        [6271952665884413388, 641305402342672094, 3717695011637719134]
    );
    let mut deck = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    rng.shuffle(&mut deck);
    assert_eq!(deck, [6, 9, 8, 3, 7, 2, 4, 0, 1, 5]);
    assert_eq!(rng.pick(&[0, 1, 2, 3, 4]), Some(&4));
    assert_eq!([0; 6].map(|_| *rng.pick_weighted(&[3, 0, 7], |&w| w).unwrap()), [3, 7, 7, 7, 7, 3]);
    assert_eq!(Rng::stream(42, 3).next_u64(), 0x67a4_c6e0_d70b_89b1);
}

#[test]
fn a_draw_does_not_depend_on_the_width_of_its_type() {
    for seed in 0..100 {
        let wide = Rng::new(seed).range(3..200_u64);
        assert_eq!(Rng::new(seed).range(3..200_usize) as u64, wide);
        assert_eq!(u64::from(Rng::new(seed).range(3..=199_u8)), wide);
    }
}

#[test]
fn ranges_reach_both_ends_of_their_type() {
    let mut rng = Rng::new(1);
    let draws: Vec<i8> = (0..5000).map(|_| rng.range(i8::MIN..=i8::MAX)).collect();
    assert!(draws.contains(&i8::MIN) && draws.contains(&i8::MAX));
    assert_eq!(rng.clone().range(0..=u64::MAX), rng.next_u64());
    assert_eq!(rng.range(i64::MIN..=i64::MIN), i64::MIN);
}

#[test]
#[should_panic(expected = "empty range")]
fn an_empty_range_panics() {
    Rng::new(1).range(4..4);
}

fn counts<T: Ord>(mut draw: impl FnMut(&mut Rng) -> T) -> Vec<u32> {
    let (mut rng, mut counts) = (Rng::new(9), BTreeMap::new());
    (0..60_000).for_each(|_| *counts.entry(draw(&mut rng)).or_default() += 1);
    counts.into_values().map(|count: u32| (count + 500) / 1000).collect()
}

#[test]
fn outcomes_come_in_their_stated_proportions() {
    assert_eq!(counts(|rng| rng.chance(1, 10)), [54, 6]);
    assert_eq!(counts(|rng| rng.pick_weighted(&[0, 1, 2, 3], |&w| w).copied()), [10, 20, 30]);
    let orders = counts(|rng| {
        let mut items = [1, 2, 3];
        rng.shuffle(&mut items);
        items
    });
    assert_eq!(orders, [10; 6]);
}

#[test]
fn nothing_is_picked_from_nothing() {
    let mut rng = Rng::new(1);
    assert_eq!(rng.pick::<u8>(&[]), None);
    assert_eq!(rng.pick_weighted(&[1, 2], |_| 0), None);
    assert_eq!(rng, Rng::new(1));
}
