use std::fmt::Debug;

use gridgame::prelude::*;
use gridgame::query::{DistanceField, Flood, Path, PathFinder, Regions};
use gridgame::topology::{Diagonals, SquareMap};

use crate::scout::{Hexes, Scout, Squares};
use crate::{any_cell, on_every_map, random_walls};

type Tolls = Grid<Option<u32>>;

fn random_tolls(size: Size, rng: &mut Rng) -> Tolls {
    let dearest = *rng.pick(&[1, 4, 5000]).unwrap();
    Grid::from_fn(size, |_| rng.chance(3, 4).then(|| rng.range(1..=dearest)))
}

/// Relaxes every step until nothing improves.
fn brute_force(map: impl Topology, tolls: &Tolls, sources: &[Pos]) -> Tolls {
    let mut costs = Grid::from_fn(map.size(), |pos| sources.contains(&pos).then_some(0));
    loop {
        let before = costs.clone();
        for (from, cost) in map.cells().filter_map(|pos| Some((pos, before[pos]?))) {
            map.for_each_step(
                from,
                |pos| tolls[pos],
                |to, length, toll| {
                    let offer = toll.map(|toll| cost + length * toll);
                    costs[to] = costs[to].into_iter().chain(offer).min();
                },
            );
        }
        if costs == before {
            return costs;
        }
    }
}

/// What it costs to walk along `cells`, if every step is allowed.
pub fn walked(map: impl Topology, cells: &[Pos], toll: impl Fn(Pos) -> Option<u32>) -> Option<u32> {
    let step = |&[from, to]: &[Pos; 2]| {
        let mut cost = None;
        map.for_each_step(from, &toll, |next, length, toll| {
            cost = cost.or(toll.filter(|_| next == to).map(|toll| length * toll))
        });
        cost
    };
    cells.array_windows().map(step).sum()
}

#[test]
fn a_star_and_distance_fields_equal_brute_force() {
    fn check(
        map: impl Topology + Debug,
        rng: &mut Rng,
        (finder, field): &mut (PathFinder, DistanceField),
    ) {
        let (tolls, start) = (random_tolls(map.size(), rng), any_cell(map, rng));
        let (expected, budget) = (brute_force(map, &tolls, &[start]), rng.range(0..30));
        field.spread_within(map, [start], budget, |pos| tolls[pos]);
        for goal in map.cells() {
            assert_eq!(field.cost(goal), expected[goal].filter(|&cost| cost <= budget), "{map:?}");
            let path = finder.find(map, start, goal, |pos| tolls[pos]);
            assert_eq!(path.map(|path| path.cost), expected[goal], "{map:?} {start} {goal}");
            if let Some(Path { cells, cost }) = path {
                assert_eq!((cells[0], cells[cells.len() - 1]), (start, goal));
                assert_eq!(walked(map, cells, |pos| tolls[pos]), Some(cost));
            }
        }
        assert_eq!(field.reached().len(), map.cells().filter_map(|pos| field.cost(pos)).count());
    }
    // The same buffers serve every board.
    let (mut rng, mut kept) = (Rng::new(2), Default::default());
    crate::square_maps().into_iter().for_each(|map| check(map, &mut rng, &mut kept));
    crate::hex_maps().into_iter().for_each(|map| check(map, &mut rng, &mut kept));
}

#[test]
fn a_field_over_plain_walls_equals_brute_force() {
    fn check(map: impl Topology + Debug, rng: &mut Rng) {
        let (walls, sources) =
            (random_walls(map.size(), 25, rng), [(); 2].map(|()| any_cell(map, rng)));
        let tolls = Grid::from_fn(map.size(), |pos| (!walls[pos]).then_some(1));
        let (expected, mut field) = (brute_force(map, &tolls, &sources), DistanceField::default());
        for budget in [0, 3, 12, 300, u32::MAX] {
            field.spread_within(map, sources, budget, |pos| !walls[pos]);
            for pos in map.cells() {
                assert_eq!(
                    field.cost(pos),
                    expected[pos].filter(|&cost| cost <= budget),
                    "{map:?}"
                );
            }
        }
    }
    on_every_map!(check);
}

#[test]
fn a_cost_too_large_to_count_is_out_of_reach() {
    let (map, mut finder) = (Size::new(3, 2), PathFinder::default());
    let moat = |pos: Pos| Some(if pos == Pos::new(1, 0) { u32::MAX } else { 1 });
    assert_eq!(finder.find(map, Pos::ZERO, Pos::new(2, 0), moat).unwrap().cost, 4);
    assert_eq!(finder.find(map, Pos::ZERO, Pos::new(1, 0), moat), None);
}

#[test]
fn a_star_goes_straight_across_open_ground() {
    let map = SquareMap::new(Size::new(300, 300), Diagonals::BothOpen).with_lengths(2378, 3363);
    let mut finder = PathFinder::default();
    finder.find(map, Pos::ZERO, Pos::new(299, 130), |_| true).unwrap();
    assert!(finder.explored().reached().len() < 6 * 300);
}

#[test]
fn a_field_is_zero_at_its_sources_and_every_descent_arrives() {
    fn check(map: impl Topology + Debug, rng: &mut Rng) {
        let (mut tolls, goals) =
            (random_tolls(map.size(), rng), [(); 3].map(|()| any_cell(map, rng)));
        goals.iter().for_each(|&goal| tolls[goal] = Some(3));
        let (mut outward, mut inward) = (DistanceField::default(), DistanceField::default());
        outward.spread(map, goals, |pos| tolls[pos]);
        inward.flow_to(map, goals, |pos| tolls[pos]);
        let expected = brute_force(map, &tolls, &goals);
        assert!(
            goals.iter().all(|&goal| inward.cost(goal) == Some(0) && inward.next(goal).is_none())
        );
        for pos in map.cells() {
            assert_eq!(outward.cost(pos), expected[pos]);
            assert_eq!(inward.cost(pos).is_some(), expected[pos].is_some());
            let way: Vec<_> = inward.descent(pos).collect();
            if let Some(end) = way.last() {
                assert!(
                    goals.contains(end) && goals.contains(&outward.descent(pos).last().unwrap())
                );
                assert_eq!(walked(map, &way, |pos| tolls[pos]), inward.cost(pos), "{map:?}");
            }
        }
        let start = *rng.pick(inward.reached()).unwrap();
        let from_start = brute_force(map, &tolls, &[start]);
        assert_eq!(inward.cost(start), goals.iter().filter_map(|&goal| from_start[goal]).min());
    }
    on_every_map!(check);
}

#[test]
fn floods_and_regions_equal_brute_force() {
    fn check(map: impl Topology + Debug, rng: &mut Rng) {
        let (walls, start) = (random_walls(map.size(), 45, rng), any_cell(map, rng));
        let (mut flood, mut regions) = (Flood::default(), Regions::default());
        regions.find(map, |pos| Some(walls[pos]));
        flood.fill(map, [start], |pos| walls[pos] == walls[start]);
        let alike = Grid::from_fn(map.size(), |pos| (walls[pos] == walls[start]).then_some(1));
        let expected = brute_force(map, &alike, &[start]);
        for pos in map.cells() {
            assert_eq!(flood.has(pos), expected[pos].is_some(), "{map:?}");
            assert_eq!(regions.label_of(pos) == regions.label_of(start), flood.has(pos), "{map:?}");
        }
        assert_eq!(regions.iter().map(<[Pos]>::len).sum::<usize>(), map.cells().count());
        assert!(regions.iter().is_sorted_by_key(|cells| cells[0]));
    }
    on_every_map!(check);
}

#[test]
fn a_star_handles_the_ends_of_its_range() {
    let walls = BitGrid::from_ascii("..#.\n..##").unwrap();
    let mut finder = PathFinder::default();
    let mut find = |start: (i32, i32), goal: (i32, i32)| {
        let path = finder.find(walls.size(), start.into(), goal.into(), |pos| !walls[pos]);
        path.map(|path| (path.cost, path.cells.len()))
    };
    assert_eq!(find((1, 1), (1, 1)), Some((0, 1)));
    assert_eq!(find((0, 0), (3, 0)), None);
    assert_eq!(find((0, 0), (2, 0)), None);
    assert_eq!(find((-1, 0), (0, 0)), None);
    assert_eq!(find((0, 0), (9, 9)), None);
}

#[test]
fn a_star_has_no_step_limit() {
    let size = Size::new(500, 499);
    let snake = |pos: Pos| pos.y % 2 == 0 || pos.x == if pos.y % 4 == 1 { 499 } else { 0 };
    let mut finder = PathFinder::default();
    assert_eq!(
        finder.find(size, Pos::ZERO, Pos::new(0, 498), snake).unwrap().cost,
        250 * 499 + 498
    );
}

#[test]
fn queries_kept_in_a_model_conform_and_are_layers() {
    gridgame::conformance::check::<Scout<Hexes>>(&(), 60).unwrap();
    gridgame::conformance::check::<Scout<Squares>>(&(), 60).unwrap();
    let game = Controller::<Scout<Hexes>>::new(&(), 1).unwrap();
    let layers = gridgame::state::layers(game.model());
    let names: Vec<_> = layers.iter().map(|layer| layer.name.as_str()).collect();
    assert_eq!(names[2..5], ["sight", "range.costs", "range.flows"]);
    assert_eq!(layers[3].label(game.model().scout), "0");
}
