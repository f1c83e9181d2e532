use std::collections::BTreeSet;
use std::fmt::Debug;

use gridgame::prelude::*;
use gridgame::query::DistanceField;
use gridgame::topology::{Diagonals, HexLayout, HexMap, Lattice, SquareMap, Wrap};

use crate::{POLICIES, any_cell, hex_maps, on_every_map};

#[test]
fn hex_layouts_round_trip_and_repeat_every_two_lines() {
    for layout in HexLayout::ALL {
        let around = |pos| {
            let steps = Lattice::Hex.directions().iter();
            steps
                .map(|&step| layout.from_axial(layout.to_axial(pos) + step) - pos)
                .collect::<Vec<_>>()
        };
        for pos in Size::new(101, 101).cells().map(|pos| pos - (50, 50)) {
            assert_eq!(layout.from_axial(layout.to_axial(pos)), pos);
            assert_eq!(layout.to_axial(layout.from_axial(pos)), pos);
            assert_eq!(around(pos), around(Pos::new(pos.x & 1, pos.y & 1)), "{layout:?} {pos}");
        }
    }
}

#[test]
fn each_offset_layout_pushes_the_lines_that_it_names() {
    let picture = |layout| {
        let map = HexMap::new(Size::new(3, 3), layout);
        BitGrid::from_fn(map.size(), |pos| map.distance(pos, Pos::new(1, 1)) == 1).to_ascii()
    };
    assert_eq!(picture(HexLayout::OddRows), ".##\n#.#\n.##");
    assert_eq!(picture(HexLayout::EvenRows), "##.\n#.#\n##.");
    assert_eq!(picture(HexLayout::OddColumns), ".#.\n#.#\n###");
    assert_eq!(picture(HexLayout::EvenColumns), "###\n#.#\n.#.");
}

#[test]
fn every_cell_of_a_wrapped_hex_map_has_six_mutual_neighbours() {
    let closed: Vec<_> =
        hex_maps().into_iter().filter_map(|map| map.wrapped(Wrap::Both).ok()).collect();
    assert!(closed.len() > 50);
    for map in closed {
        for pos in map.cells() {
            let neighbors: BTreeSet<_> = map.neighbors(pos).collect();
            assert_eq!(neighbors.len(), 6, "{map:?} {pos}");
            let mutual =
                |&other: &Pos| map.contains(other) && map.neighbors(other).any(|back| back == pos);
            assert!(!neighbors.contains(&pos) && neighbors.iter().all(mutual), "{map:?} {pos}");
        }
    }
}

#[test]
fn a_size_that_cannot_wrap_is_refused() {
    let refusal = |map: HexMap, wrap| map.wrapped(wrap).unwrap_err().to_string();
    let rows = HexMap::new(Size::new(6, 5), HexLayout::OddRows);
    assert!(rows.wrapped(Wrap::Horizontal).is_ok());
    assert!(refusal(rows, Wrap::Vertical).contains("even height"));
    assert!(
        refusal(HexMap::new(Size::new(5, 6), HexLayout::EvenColumns), Wrap::Both)
            .contains("even width")
    );
    assert!(
        refusal(HexMap::new(Size::new(2, 6), HexLayout::Pointy), Wrap::Both).contains("too narrow")
    );
    assert!(refusal(HexMap::hexagon(3, HexLayout::Flat), Wrap::Vertical).contains("six sides"));
    assert!(SquareMap::new(Size::new(9, 2), Diagonals::Never).wrapped(Wrap::Both).is_err());
}

#[test]
fn each_diagonal_policy_holds_with_none_one_and_two_flanking_walls() {
    let center = Pos::new(1, 1);
    for (policy, most_walls) in POLICIES.into_iter().zip([-1, 0, 1, 2]) {
        for corner in [(0, 0), (2, 0), (0, 2), (2, 2)].map(Pos::from) {
            let (a, b) = (Pos::new(corner.x, 1), Pos::new(1, corner.y));
            for walls in [&[][..], &[a], &[b], &[a, b]] {
                let (map, mut field) =
                    (SquareMap::new(Size::new(3, 3), policy), DistanceField::default());
                field.spread(map, [center], |pos| !walls.contains(&pos));
                assert_eq!(
                    field.cost(corner) == Some(1),
                    walls.len() as i32 <= most_walls,
                    "{policy:?}"
                );
            }
        }
    }
}

#[test]
fn distances_rings_and_ranges_equal_a_walk_over_neighbours() {
    fn check(map: impl Topology + Debug, rng: &mut Rng) {
        for center in [(); 4].map(|()| any_cell(map, rng)) {
            let (mut ring, mut within) = (BTreeSet::from([center]), BTreeSet::from([center]));
            for radius in 0..20 {
                let found: Vec<_> = map.ring(center, radius).collect();
                assert_eq!(found.len(), ring.len(), "{map:?} {center} {radius}");
                assert!(found.iter().all(|pos| ring.contains(pos)));
                assert!(ring.iter().all(|&pos| map.distance(center, pos) == radius), "{map:?}");
                assert!(ring.iter().all(|&pos| map.distance(pos, center) == radius), "{map:?}");
                assert_eq!(map.range(center, radius).count(), within.len());
                ring = ring
                    .iter()
                    .flat_map(|&pos| map.neighbors(pos))
                    .filter(|&pos| within.insert(pos))
                    .collect();
            }
            let spiral: Vec<_> = map.range(center, u32::MAX).collect();
            assert_eq!(spiral.len(), map.cells().count());
            assert!(spiral.is_sorted_by_key(|&pos| map.distance(center, pos)));
        }
    }
    on_every_map!(check);
}

#[test]
fn a_line_is_a_shortest_walk_that_stays_near_the_straight_one() {
    for lattice in [Lattice::Four, Lattice::Eight, Lattice::Hex] {
        for end in Size::new(25, 25).cells().map(|pos| pos - (12, 12)) {
            let (line, steps): (Vec<_>, _) = (lattice.line(end).collect(), lattice.steps(end));
            assert_eq!(
                (line[0], line[steps as usize], line.len()),
                (Pos::ZERO, end, steps as usize + 1)
            );
            assert!(line.array_windows().all(|&[a, b]| lattice.steps(b - a) == 1));
            assert!(
                line.iter().all(|pos| 2 * (pos.x * end.y - pos.y * end.x).unsigned_abs() <= steps)
            );
        }
    }
}

#[test]
fn rotations_and_reflections_keep_distances_and_compose() {
    for (lattice, turns) in [(Lattice::Four, 4), (Lattice::Eight, 4), (Lattice::Hex, 6)] {
        for offset in Size::new(9, 9).cells().map(|pos| pos - (4, 4)) {
            assert_eq!(lattice.rotated(offset, turns / 2), -offset);
            for n in -7..7 {
                let (turned, mirrored) = (lattice.rotated(offset, n), lattice.reflected(offset, n));
                assert_eq!(lattice.rotated(turned, 1), lattice.rotated(offset, n + 1));
                assert_eq!(lattice.reflected(mirrored, n), offset);
                assert_eq!(
                    [turned, mirrored].map(|it| lattice.steps(it)),
                    [lattice.steps(offset); 2]
                );
            }
        }
    }
    let (board, center) = (Size::new(5, 3), Pos::new(2, 1));
    assert_eq!(board.rotated(Pos::new(3, 1), center, 1), Some(Pos::new(2, 2)));
    assert_eq!(board.rotated(Pos::new(4, 1), center, 1), None);
    assert_eq!(board.reflected(Pos::new(4, 0), center, 0), Some(Pos::new(4, 2)));
}
