//! Field of view.

use doryen_fov::{FovAlgorithm, FovRecursiveShadowCasting, MapData};
use gridgame::prelude::*;
use gridgame::query::Sight;
use harness::{Options, Row, Unit};

use crate::maps::on_each;
use crate::race_over;

const RADIUS: usize = 20;

/// Clears only what the last look could have lit, and looks again.
fn peer_look(map: &mut MapData, last: &mut Pos, viewer: Pos) {
    let around =
        |at: i32, side| (at as usize).saturating_sub(RADIUS)..(at as usize + RADIUS + 1).min(side);
    for y in around(last.y, map.height) {
        map.fov[y * map.width..][around(last.x, map.width)].fill(false);
    }
    *last = viewer;
    FovRecursiveShadowCasting::new().compute_fov(map, viewer.x as _, viewer.y as _, RADIUS, true);
}

pub fn fov(options: &Options) -> Row {
    let inputs = on_each(options, |map| {
        let (size, mut sight, mut last) = (map.walls.size(), Sight::default(), Pos::ZERO);
        let mut data = MapData::new(size.width as usize, size.height as usize);
        data.transparent = map.walls.values().map(|&wall| !wall).collect();
        let look = |sight: &mut Sight, viewer| {
            sight.look(size, viewer, RADIUS as u32, |pos| map.walls[pos])
        };
        let viewers: Vec<_> = map.sample(1500, options).iter().map(|it| it.start).collect();

        // The peer is not symmetric: it also lights floors of which only an edge is in view. So
        // the answers cannot be equal, but it must see nearly all that we do.
        let (mut seen, mut shared) = (0, 0);
        for &viewer in &viewers {
            look(&mut sight, viewer);
            peer_look(&mut data, &mut last, viewer);
            seen += sight.cells().count();
            shared += sight.cells().filter(|&pos| data.fov[size.index_of(pos)]).count();
        }
        assert!(shared * 100 >= seen * 85, "the peer sees {shared} of our {seen} cells");
        let peer = |viewer| peer_look(&mut data, &mut last, viewer);
        race_over(9, &viewers, |viewer| look(&mut sight, viewer), peer)
    });
    Row { peer_name: "doryen-fov 0.1.1", unit: Unit::Microseconds, inputs }
}
