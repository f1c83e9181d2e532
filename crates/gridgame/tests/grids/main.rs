//! Topologies, queries and huge boards, against brute force and published answers.

mod allocation;
mod geometry;
mod huge;
mod life;
#[path = "../../examples/moving_ai/map.rs"]
mod map;
mod moving_ai;
mod paths;
mod prepared;
#[path = "../../examples/life/rle.rs"]
mod rle;
#[path = "../../examples/life/rules.rs"]
mod rules;
#[path = "../../examples/moving_ai/scenario.rs"]
mod scenario;
#[allow(dead_code, reason = "only the example's view reads the events")]
#[path = "../../examples/scout/rules.rs"]
mod scout;
mod sight;
mod views;

use gridgame::prelude::*;
use gridgame::topology::{Diagonals, HexLayout, HexMap, SquareMap, Wrap};

const POLICIES: [Diagonals; 4] =
    [Diagonals::Never, Diagonals::BothOpen, Diagonals::OneOpen, Diagonals::Always];
const WRAPS: [Wrap; 3] = [Wrap::Horizontal, Wrap::Vertical, Wrap::Both];

/// Calls a generic function with boards of every kind, and an RNG.
macro_rules! on_every_map {
    ($check:ident) => {
        let mut rng = Rng::new(1);
        crate::square_maps().into_iter().for_each(|map| $check(map, &mut rng));
        crate::hex_maps().into_iter().for_each(|map| $check(map, &mut rng));
    };
}

use on_every_map;

const SIZES: [Size; 5] =
    [Size::new(1, 1), Size::new(3, 12), Size::new(14, 4), Size::new(8, 8), Size::new(9, 7)];

fn square_maps() -> Vec<SquareMap> {
    let bounded =
        SIZES.into_iter().flat_map(|size| POLICIES.map(|policy| SquareMap::new(size, policy)));
    let bounded = bounded.flat_map(|map| [map, map.with_lengths(5, 7), map.with_lengths(70, 99)]);
    let wrapped = bounded.clone().flat_map(|map| WRAPS.map(|wrap| map.wrapped(wrap))).flatten();
    bounded.chain(wrapped).collect()
}

fn hex_maps() -> Vec<HexMap> {
    let bounded = HexLayout::ALL.into_iter().flat_map(|layout| {
        let hexagons = [1, 4].map(|radius| HexMap::hexagon(radius, layout));
        SIZES.map(|size| HexMap::new(size, layout)).into_iter().chain(hexagons)
    });
    let wrapped = bounded.clone().flat_map(|map| WRAPS.map(|wrap| map.wrapped(wrap))).flatten();
    bounded.chain(wrapped).collect()
}

fn any_cell(map: impl Topology, rng: &mut Rng) -> Pos {
    *rng.pick(&map.cells().collect::<Vec<_>>()).unwrap()
}

fn random_walls(size: Size, percent: u32, rng: &mut Rng) -> BitGrid {
    BitGrid::from_fn(size, |_| rng.chance(percent, 100))
}

/// A file of third-party test data.
fn data(name: &str) -> String {
    std::fs::read_to_string(format!("{}/{name}", env!("GRIDGAME_DATA"))).unwrap()
}

/// The rows of a table of answers, without its header.
fn answers(folder: &str) -> Vec<Vec<String>> {
    let table = data(&format!("{folder}/expected.tsv"));
    table.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect()
}

fn whole_sets() -> bool {
    std::env::var_os("GRIDGAME_FULL").is_some()
}
