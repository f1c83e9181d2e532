//! Paths and ranges of movement on a hexagon of hexes.

use gridgame::prelude::*;
use gridgame::query::{DistanceField, PathFinder};
use gridgame::topology::{HexLayout, HexMap};
use harness::{Options, Row, Unit};
use hexx::Hex;
use hexx::algorithms::{a_star, field_of_movement};

use crate::race_over;

const RADIUS: u32 = 128;
const STEPS: u32 = 20;

struct Island {
    map: HexMap,
    /// False off the hexagon too, so that the peer needs no test of its own for that.
    open: Grid<bool>,
    pairs: Vec<(Pos, Pos)>,
}

impl Island {
    fn new(options: &Options) -> Self {
        let (map, mut rng) = (HexMap::hexagon(RADIUS, HexLayout::Pointy), Rng::new(options.seed));
        let open = Grid::from_fn(map.size(), |pos| map.contains(pos) && !rng.chance(1, 5));
        let cells: Vec<_> = open.find(true).collect();
        let mut pick = || *rng.pick(&cells).unwrap();
        Self { map, pairs: (0..300).map(|_| (pick(), pick())).collect(), open }
    }

    #[inline]
    fn is_open(&self, hex: Hex) -> bool {
        self.open.get(Pos::new(hex.x, hex.y)) == Some(&true)
    }
}

fn hex(pos: Pos) -> Hex {
    Hex::new(pos.x, pos.y)
}

pub fn path(options: &Options) -> Row {
    let (island, mut finder) = (Island::new(options), PathFinder::default());
    let mut ours = |(start, goal)| {
        finder.find(island.map, start, goal, |pos| island.open[pos]).map(|path| path.cells.len())
    };
    let peer = |(start, goal)| {
        a_star(hex(start), hex(goal), |_, to| island.is_open(to).then_some(1))
            .map(|path| path.len())
    };
    island.pairs.iter().for_each(|&pair| assert_eq!(ours(pair), peer(pair)));
    Row::new("hexx 0.25 a_star", Unit::Rate("paths/s"), race_over(5, &island.pairs, ours, peer))
}

pub fn range(options: &Options) -> Row {
    let (island, mut field) = (Island::new(options), DistanceField::default());
    let spread = |field: &mut DistanceField, start| {
        field.spread_within(island.map, [start], STEPS, |pos| island.open[pos]);
    };
    let peer = |start| field_of_movement(hex(start), STEPS, |to| island.is_open(to).then_some(0));
    let starts: Vec<_> = island.pairs.iter().map(|pair| pair.0).collect();
    for &start in &starts {
        spread(&mut field, start);
        assert_eq!(peer(start), field.reached().iter().map(|&pos| hex(pos)).collect());
    }
    let costs = race_over(5, &starts, |start| spread(&mut field, start), peer);
    Row::new("hexx 0.25 field_of_movement", Unit::Microseconds, costs)
}
