use std::collections::{BTreeMap, BTreeSet, VecDeque};

use gridgame_core::Checksum;
use gridgame_core::board::Side;
use gridgame_core::prelude::*;

#[derive(State, Wire, Clone)]
struct Everything {
    grid: Grid<Option<Dir>>,
    inline: InlineGrid<i16, 2, 3>,
    bits: (BitGrid, Bitboard<3, 3>),
    lists: (VecDeque<char>, BTreeSet<u64>, BTreeMap<u8, String>),
    rest: (Shared<[Side; 2]>, Scratch<Vec<u8>>, Box<Pos>),
}

#[test]
fn a_model_reads_back_and_no_damage_to_its_bytes_panics() {
    let size = Size::new(3, 2);
    let model = Everything {
        grid: Grid::from_fn(size, |pos| Dir::ALL.get((pos.x + 2 * pos.y) as usize).copied()),
        inline: InlineGrid::from_fn(|pos| (pos.x - 7 * pos.y) as i16),
        bits: (BitGrid::from_fn(size, |pos| pos.x > pos.y), Bitboard::only(Pos::new(2, 1))),
        lists: (['é', 'x'].into(), [9, u64::MAX].into(), [(1, "één".into())].into()),
        rest: (
            Shared::new([Side::Second, Side::First]),
            Scratch::default(),
            Pos::new(-1, 5).into(),
        ),
    };
    let bytes = model.to_wire();
    let read = |bytes: &[u8]| Everything::from_wire(bytes).map(|read| Checksum::of(&read));
    assert_eq!(read(&bytes), Some(Checksum::of(&model)));
    for place in 0..bytes.len() {
        assert_eq!(read(&bytes[..place]), None);
        for flip in [1, 0x40, 0xff] {
            let mut damaged = bytes.clone();
            damaged[place] ^= flip;
            assert_ne!(read(&damaged), Some(Checksum::of(&model)));
        }
    }
}

#[test]
fn nesting_and_lengths_are_bounded() {
    #[derive(Wire)]
    enum Chain {
        End,
        Link(Box<Chain>),
    }

    let chain = |links| Chain::from_wire(&[vec![1; links], vec![0]].concat()).is_some();
    assert_eq!([chain(64), chain(65), chain(1 << 20)], [true, false, false]);
    assert_eq!(Vec::<()>::from_wire(&u32::MAX.to_wire()), None);
}
