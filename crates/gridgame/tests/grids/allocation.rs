use gridgame::huge::DoubleBuffer;
use gridgame::prelude::*;
use gridgame::query::{DistanceField, Flood, PathFinder, PreparedFinder, Regions, Sight};
use gridgame::topology::{Diagonals, HexLayout, HexMap, SquareMap};

use crate::{any_cell, random_walls};

fn check(map: impl Topology) {
    let mut rng = Rng::new(5);
    let walls = random_walls(map.size(), 15, &mut rng);
    let pairs = [(); 20].map(|()| (any_cell(map, &mut rng), any_cell(map, &mut rng)));
    let (mut flood, mut regions, mut sight) =
        (Flood::default(), Regions::default(), Sight::default());
    let (mut field, mut finder) = (DistanceField::default(), PathFinder::default());
    let (mut prepared, mut buffer) = (PreparedFinder::default(), DoubleBuffer::new(walls.clone()));
    let mut ask = || {
        let open = |pos| !walls[pos];
        for (start, goal) in pairs {
            flood.fill(map, [start], open);
            regions.find(map, |pos| Some(walls[pos]));
            sight.look(map, start, 12, |pos| walls[pos]);
            field.spread_within(map, [start], 9, open);
            field.flow_to(map, [start, goal], open);
            finder.find(map, start, goal, open);
            prepared.find(map, &walls, start, goal);
            buffer.step(|old, new| new.set(goal, old[start]));
        }
    };
    assert!(allocation_counter::measure(&mut ask).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut ask).count_total, 0);
}

#[test]
fn a_repeated_query_allocates_nothing() {
    check(SquareMap::new(Size::new(50, 40), Diagonals::BothOpen).with_lengths(5, 7));
    check(HexMap::hexagon(20, HexLayout::EvenColumns));
}
