use std::fmt::Debug;
use std::ops::ControlFlow;

use gridgame::prelude::*;
use gridgame::query::{Sight, in_sight};
use gridgame::topology::Lattice;

use crate::{answers, any_cell, data, map, on_every_map, random_walls};

#[test]
fn if_a_sees_b_then_b_sees_a() {
    fn check(map: impl Topology + Debug, rng: &mut Rng) {
        let walls = random_walls(map.size(), *rng.pick(&[8, 25]).unwrap(), rng);
        let (radius, mut sight) = (*rng.pick(&[3, Sight::UNLIMITED]).unwrap(), Sight::default());
        let floors: Vec<_> = map.cells().filter(|&pos| !walls[pos]).collect();
        let mut views = Grid::new(map.size(), Sight::default());
        for &viewer in &floors {
            sight.look(map, viewer, radius, |pos| walls[pos]);
            assert!(sight.cells().eq(map.cells().filter(|&pos| sight.sees(pos))));
            views[viewer] = sight.clone();
        }
        for (a, b) in floors.iter().flat_map(|&a| floors.iter().map(move |&b| (a, b))) {
            let line = in_sight(map, a, b, |pos| walls[pos]);
            assert_eq!(views[a].sees(b), views[b].sees(a), "{map:?} {a} {b}\n{walls:?}");
            assert_eq!(line, in_sight(map, b, a, |pos| walls[pos]));
            if !map.wraps() && radius == Sight::UNLIMITED {
                assert_eq!(line, views[a].sees(b), "{map:?} {a} {b}\n{walls:?}");
            }
        }
    }
    on_every_map!(check);
}

#[test]
fn a_radius_only_trims_the_view() {
    fn check(map: impl Topology + Debug, rng: &mut Rng) {
        let (walls, viewer) = (random_walls(map.size(), 10, rng), any_cell(map, rng));
        let [mut whole, mut near]: [Sight; 2] = Default::default();
        whole.look(map, viewer, Sight::UNLIMITED, |pos| walls[pos]);
        for radius in (0..9).rev().filter(|_| !map.wraps()) {
            near.look(map, viewer, radius, |pos| walls[pos]);
            let in_range = |&pos: &Pos| match (map.lattice(), pos - viewer) {
                (Lattice::Hex, _) => map.distance(viewer, pos) <= radius,
                (_, Pos { x, y }) => (x * x + y * y) as u32 <= radius * radius,
            };
            assert!(near.cells().eq(whole.cells().filter(in_range)), "{map:?} {viewer} {radius}");
        }
    }
    on_every_map!(check);
}

#[test]
fn a_viewer_off_the_board_sees_nothing() {
    let mut sight = Sight::default();
    sight.look(Size::new(4, 4), Pos::ZERO, 9, |_| false);
    assert_eq!(sight.cells().count(), 16);
    sight.look(Size::new(4, 4), Pos::new(4, 0), 9, |_| false);
    assert_eq!(sight.cells().count(), 0);
}

#[test]
fn a_view_is_exact_along_the_longest_board() {
    let (size, mut rng) = (Size::new(Size::MAX_SIDE, 7), Rng::new(9));
    let walls = BitGrid::from_fn(size, |pos| pos.y != 3 && rng.chance(1, 3000));
    let (viewer, mut sight) = (Pos::new(0, 3), Sight::default());
    sight.look(size, viewer, Sight::UNLIMITED, |pos| walls[pos]);
    // The floors on either side of where a shadow begins or ends.
    let borders =
        size.cells().filter(|&pos| pos.x > 0 && sight.sees(pos) != sight.sees(pos - (1, 0)));
    let floors: Vec<_> =
        borders.flat_map(|pos| [pos, pos - (1, 0)]).filter(|&pos| !walls[pos]).collect();
    assert!(floors.len() > 10);
    for pos in floors {
        assert_eq!(sight.sees(pos), in_sight(size, viewer, pos, |pos| walls[pos]), "{pos}");
    }
}

#[test]
fn on_a_huge_board_a_view_and_its_diff_cost_only_its_range() {
    let [before, after] = [100, 101].map(|x| {
        let mut sight = Sight::default();
        sight.look(Size::new(16384, 16384), Pos::new(x, 50), 1, |_| false);
        sight
    });
    assert_eq!(after.heap_bytes(None), 9);
    let mut changes = Vec::new();
    gridgame::state::diff(&before, &after, |change| {
        changes.extend(change.cell.map(|cell| cell.to_string()));
        ControlFlow::Continue(())
    });
    assert_eq!(changes, ["100,49", "101,49", "99,50", "102,50", "100,51", "101,51"]);
}

#[test]
#[ignore = "needs third-party data"]
fn views_equal_those_of_the_reference_implementation() {
    let (mut sight, rows) = (Sight::default(), answers("fov"));
    assert_eq!(rows.len(), 60);
    for row in rows {
        let walls = map::read(&data(&format!("movingai/{}", row[0]))).unwrap();
        let viewer = Pos::new(row[1].parse().unwrap(), row[2].parse().unwrap());
        sight.look(walls.size(), viewer, Sight::UNLIMITED, |pos| walls[pos]);
        let lines: String = sight.cells().map(|pos| format!("{pos}\n")).collect();
        assert_eq!(sight.cells().count().to_string(), row[3], "{row:?}");
        assert_eq!(format!("{:08x}", crc32fast::hash(lines.as_bytes())), row[5], "{row:?}");
    }

    let walls = map::read(&data("fov/example.map.txt")).unwrap();
    sight.look(walls.size(), Pos::new(9, 3), Sight::UNLIMITED, |pos| walls[pos]);
    let picture = data("fov/example.visible.txt");
    let shown = (0..).zip(picture.lines()).flat_map(|(y, row)| {
        (0..)
            .zip(row.chars())
            .filter(|&(_, letter)| letter != ' ')
            .map(move |(x, _)| Pos::new(x, y))
    });
    assert!(sight.cells().eq(shown));
}
