use gridgame_core::prelude::*;

fn offsets(reach: i32) -> impl Iterator<Item = Pos> {
    Size::new(2 * reach + 1, 2 * reach + 1).cells().map(move |pos| pos - (reach, reach))
}

#[test]
fn a_size_walks_its_rows_lanes_and_neighbours() {
    let size = Size::new(3, 2);
    let text = |cells: &mut dyn Iterator<Item = Pos>| Vec::from_iter(cells).to_text();
    assert_eq!(text(&mut size.cells()), "0,0 1,0 2,0 0,1 1,1 2,1");
    assert_eq!(text(&mut size.row(1).chain(size.column(2))), "0,1 1,1 2,1 2,0 2,1");
    assert_eq!(text(&mut size.lanes(Dir::Right).flatten()), "2,0 1,0 0,0 2,1 1,1 0,1");
    assert_eq!(text(&mut size.lanes(Dir::Up).flatten()), "0,0 0,1 1,0 1,1 2,0 2,1");
    assert_eq!(text(&mut size.neighbors(Pos::new(2, 0))), "2,1 1,0");
    assert!(size.cells().all(|pos| size.pos_at(size.index_of(pos)) == pos));
}

#[test]
fn a_size_from_outside_is_checked() {
    assert_eq!(Size::checked(3_u64, 4), Ok(Size::new(3, 4)));
    for (width, height) in [(0, 1), (1, -1), (16_385, 1), (1, (1 << 32) + 1), (i64::MIN, 1)] {
        assert!(Size::checked(width, height).unwrap_err().reason.contains("1 to 16384"));
    }
}

#[test]
#[should_panic(expected = "cell 3,0 is off the 3x2 board")]
fn a_cell_past_the_end_of_a_row_is_not_the_next_row() {
    let _ = Grid::new(Size::new(3, 2), 0)[Pos::new(3, 0)];
}

#[test]
fn every_storage_keeps_what_is_written() {
    fn exercise(mut layer: impl Layer<Cell = bool>) {
        let (size, mut rng) = (layer.size(), Rng::new(1));
        let mut expected = vec![true; size.area()];
        layer.fill(true);
        for _ in 0..300 {
            let [a, b] = [0; 2].map(|_| rng.range(0..size.area()));
            expected[a] = rng.chance(1, 2);
            layer.set(size.pos_at(a), expected[a]);
            expected.swap(a, b);
            layer.swap(size.pos_at(a), size.pos_at(b));
            assert!(layer.values().eq(&expected));
        }
        assert!(layer.find(true).eq(size.cells().filter(|&pos| expected[size.index_of(pos)])));
        assert_eq!([layer.get(Pos::new(-1, 1)), layer.get(Pos::new(size.width, 0))], [None; 2]);
    }
    exercise(Grid::new(Size::new(5, 3), false));
    exercise(InlineGrid::<bool, 5, 3>::default());
    exercise(Bitboard::<8, 8>::EMPTY);
    exercise(BitGrid::new(Size::new(19, 11)));
}

#[test]
fn whole_board_operations_equal_cell_by_cell_ones() {
    fn exercise<const W: usize, const H: usize>() {
        let mut rng = Rng::new(3);
        for offset in offsets(9) {
            let grid = InlineGrid::<u8, W, H>::from_fn(|_| rng.range(0..3));
            let set = Bitboard::<W, H>::from_bits(rng.next_u64());
            let cells = |test: &dyn Fn(Pos) -> bool| -> Bitboard<W, H> {
                grid.size().cells().filter(|&pos| test(pos)).collect()
            };
            let arrives = |pos| set.get(pos - offset) == Some(&true);
            assert_eq!(set.shifted(offset), cells(&arrives), "{W}x{H} by {offset}");
            assert_eq!(grid.select(|&value| value == 1), cells(&|pos| grid[pos] == 1));

            let dir = Dir::ALL[rng.range(0..4_usize)];
            assert_eq!(set.stepped(dir), set.shifted(dir), "{W}x{H} {dir}");
            assert_eq!(grid.same_as(dir), cells(&|pos| grid.get(pos + dir) == grid.get(pos)));

            let (mut painted, mut slid) = (grid, grid);
            painted.paint(set, 9);
            slid.slide(set, dir, 9);
            for pos in grid.size().cells() {
                assert_eq!(painted[pos], if set[pos] { 9 } else { grid[pos] });
                let arrives = set.get(pos - dir) == Some(&true);
                assert_eq!(slid[pos], if arrives { grid[pos - dir] } else { painted[pos] });
            }
        }
    }
    exercise::<4, 4>();
    exercise::<8, 8>();
    exercise::<3, 7>();
    exercise::<64, 1>();
    exercise::<1, 64>();
    exercise::<1, 1>();
}

#[test]
fn opposite_directions_cancel() {
    assert!(Dir::ALL.iter().all(|dir| dir.opposite().offset() == -dir.offset()));
}

#[test]
fn picking_from_a_bitboard_equals_picking_from_its_list() {
    let mut rng = Rng::new(4);
    for round in 0..2000 {
        let set = Bitboard::<8, 8>::from_bits((rng.next_u64() | rng.next_u64()) << (round % 64));
        let expected = rng.clone().pick(&Vec::from_iter(set)).copied();
        assert_eq!(set.pick(&mut rng), expected);
    }
    assert_eq!(Bitboard::<2, 2>::EMPTY.pick(&mut rng), None);
}

#[test]
fn bit_grids_equal_cell_by_cell_work_at_every_size() {
    let (mut rng, mut set) = (Rng::new(5), BitGrid::default());
    for size in Size::new(19, 19).cells().map(|pos| Size::new(pos.x, pos.y)) {
        let grid = Grid::from_fn(size, |_| rng.range(0..6_u16));
        set.select(&grid, |&value| value == 0);
        assert_eq!(set, BitGrid::from_fn(size, |pos| grid[pos] == 0), "{size}");
        assert!(set.ones().eq(grid.find(0)), "{size}");
        assert_eq!(set.len() as usize, grid.find(0).count());

        for dir in Dir::ALL {
            let mut smeared = set.clone();
            smeared.smear(dir);
            let behind = |pos| size.ray(pos, dir.opposite()).any(|pos| set[pos]);
            assert_eq!(smeared, BitGrid::from_fn(size, behind), "{size} {dir}");
        }
        let (offset, mut seen) = (Pos::new(rng.range(-8..=8), rng.range(-8..=8)), set.clone());
        seen.add_from(&set, |near| !near.at(offset));
        assert_eq!(seen, BitGrid::from_fn(size, |pos| set[pos] || !set.has(pos + offset)));
        seen -= &set;
        assert!(set.ones().all(|pos| !seen[pos]));
    }
}

#[test]
fn ascii_reads_the_same_however_it_was_typed() {
    let clean = Grid::<u8>::from_ascii("123\n456").unwrap();
    for text in ["123\r\n456\r\n", "\n  123 \n\n  456\n\n", "1 2 3\n4  5\t6"] {
        assert_eq!(Grid::from_ascii(text).as_ref(), Ok(&clean), "{text:?}");
    }
    let wide = clean.map(|&value| u16::from(value) * 20);
    assert_eq!(wide.to_ascii(), " 20  40  60\n 80 100 120");
    assert_eq!(Grid::from_text(&wide.to_text()), Ok(wide));
}

#[test]
fn bad_ascii_names_the_place() {
    let error = |text: &str| Grid::<u8>::from_ascii(text).unwrap_err().to_string();
    assert_eq!(error("123\n45"), "row 2 has 2 cells, not 3");
    assert!(error("123\n4é6").starts_with("row 2, column 2: expected a whole number"));
    assert_eq!(error("10 20\n30"), "row 2 has 1 cells, not 2");
    assert!(error("").contains("not 0x0"));
    assert!(error(&"1".repeat(20_000)).contains("not 20000x1"));
    let wrong_size = InlineGrid::<u8, 2, 2>::from_ascii("123").unwrap_err();
    assert_eq!(wrong_size.to_string(), "the board is 3x1, not 2x2");
}
