use std::fmt::Debug;

use gridgame::prelude::*;
use gridgame::query::{PathFinder, PreparedFinder};
use gridgame::topology::{Diagonals, SquareMap};

use crate::paths::walked;
use crate::{any_cell, on_every_map, random_walls};

/// Checks a random query against A*, and against a finder that has seen only these walls.
fn check_query(
    map: impl Topology + Debug,
    walls: &BitGrid,
    finders: [&mut PreparedFinder; 2],
    rng: &mut Rng,
) {
    let (start, goal, mut plain) = (any_cell(map, rng), any_cell(map, rng), PathFinder::default());
    let expected = plain.find(map, start, goal, |pos| !walls[pos]).map(|path| path.cost);
    let [path, fresh] = finders.map(|finder| finder.find(map, walls, start, goal));
    assert_eq!(path.map(|path| path.cost), expected, "{map:?} {start} {goal}\n{walls:?}");
    assert_eq!(path, fresh, "{map:?}\n{walls:?}");
    if let Some(path) = path {
        assert_eq!((path.cells[0], path.cells[path.cells.len() - 1]), (start, goal));
        assert_eq!(
            walked(map, path.cells, |pos| (!walls[pos]).then_some(1)),
            expected,
            "\n{walls:?}"
        );
    }
}

#[test]
fn it_is_optimal_and_forgets_its_past_as_walls_change() {
    let (mut rng, mut kept) = (Rng::new(3), PreparedFinder::default());
    for round in 0..if crate::whole_sets() { 3000 } else { 120 } {
        // A long side takes a scan past one word of bits.
        let (short, long) = (rng.range(1..24), rng.range(1..140));
        let size = if round % 2 == 0 { Size::new(short, long) } else { Size::new(long, short) };
        let policy =
            *rng.pick(&[Diagonals::Never, Diagonals::BothOpen, Diagonals::BothOpen]).unwrap();
        let (straight, diagonal) = *rng.pick(&[(1, 1), (1, 2), (5, 7), (2378, 3363)]).unwrap();
        let map = SquareMap::new(size, policy).with_lengths(straight, diagonal);
        let mut walls = random_walls(size, *rng.pick(&[0, 1, 5, 15, 30, 45]).unwrap(), &mut rng);
        for _ in 0..5 {
            let mut fresh = PreparedFinder::default();
            (0..8).for_each(|_| check_query(map, &walls, [&mut kept, &mut fresh], &mut rng));
            let (from, to, wall) =
                (any_cell(map, &mut rng), any_cell(map, &mut rng), rng.chance(2, 3));
            map.line(from, to)
                .take(rng.range(1..30u32) as usize)
                .for_each(|pos| walls.set(pos, wall));
        }
    }
}

#[test]
fn it_gives_the_same_paths_while_it_prepares_again() {
    let (mut rng, map) = (Rng::new(4), SquareMap::new(Size::new(30, 30), Diagonals::BothOpen));
    let [mut kept, mut fresh]: [PreparedFinder; 2] = Default::default();
    kept.prepare(map, &random_walls(map.size(), 20, &mut rng));
    let walls = random_walls(map.size(), 20, &mut rng);
    (0..300).for_each(|_| check_query(map, &walls, [&mut kept, &mut fresh], &mut rng));
}

#[test]
fn it_is_optimal_on_every_kind_of_board() {
    fn check(map: impl Topology + Debug, rng: &mut Rng) {
        let (walls, mut finders) =
            (random_walls(map.size(), 25, rng), <[PreparedFinder; 2]>::default());
        (0..10).for_each(|_| check_query(map, &walls, finders.each_mut(), rng));
    }
    on_every_map!(check);
}
