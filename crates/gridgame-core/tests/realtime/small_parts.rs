use gridgame_core::Checksum;
use gridgame_core::prelude::*;
use gridgame_core::realtime::*;

#[test]
fn a_full_pool_follows_its_policy() {
    for (policy, lost, kept) in
        [(WhenFull::Refuse, 3, [1, 2]), (WhenFull::ReplaceOldest, 1, [2, 3])]
    {
        let mut pool = Pool::new(2, policy);
        assert_eq!([1, 2, 3].map(|object| pool.add(object)), [None, None, Some(lost)]);
        assert!(pool.iter().eq(&kept));
        assert_eq!(Pool::new(0, policy).add(4), Some(4));
    }
}

#[test]
fn a_pool_reuses_its_places_and_keeps_age_order() {
    let (mut pool, mut copy) = (Pool::new(99, WhenFull::Refuse), Pool::new(1, WhenFull::Refuse));
    for object in 0..1000u32 {
        pool.add(object);
        pool.retain(|&mut old| old == 1 || old + 2 > object);
    }
    assert!(pool.iter().eq(&[1, 998, 999]));
    assert_eq!(pool.heap_bytes(None), 4 * 12);
    copy.copy_from(&pool);
    assert_eq!((copy.add(7), pool.add(7)), (None, None));
    assert_eq!(Checksum::of(&copy), Checksum::of(&pool));
}

#[test]
fn a_batch_reads_back_and_is_bounded() {
    type Two = Batch<Pos, 2>;
    for text in ["wait", "1,2", "1,2; 3,4"] {
        assert_eq!(Two::from_text(text).unwrap().to_text(), text);
    }
    assert_eq!(Two::from_text("WAIT"), Ok(Two::default()));
    assert!(["", ";", "1,2;", "wait; 1,2"].iter().all(|text| Two::from_text(text).is_err()));
    let error = Two::from_text("1,1;2,2;3,3").unwrap_err();
    assert_eq!(error.reason, "a turn takes at most 2 commands");

    let mut cells = Size::new(3, 1).cells();
    let mut full: Two = cells.by_ref().collect();
    assert!(full.push(Pos::ZERO).is_err());
    assert_eq!((full.len(), cells.count()), (2, 1));
}
