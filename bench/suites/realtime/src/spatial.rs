//! Moving points: bring the index up to date, and then find every pair in range.

use std::hint::black_box;

use gridgame::prelude::*;
use gridgame::realtime::{Spatial, UniformGrid};
use harness::{Options, Row, Unit, race_timed, time};

const COUNT: u32 = 50_000;
const RADIUS: i32 = 32;
/// At which a point has about 8 neighbours.
const SIDE: i32 = 4484;
const FRAMES: u64 = 4;
const PEER_CELL_SIZES: [i32; 4] = [32, 64, 96, 128];

/// Where the points are in each frame.
fn frames(seed: u64) -> Vec<Vec<Pos>> {
    let mut rng = Rng::new(seed);
    let mut within = |low, high| Pos::new(rng.range(low..high), rng.range(low..high));
    let points: Vec<_> = (0..COUNT).map(|_| (within(0, SIDE), within(-2, 3))).collect();
    // Out and back, so that the first frame follows smoothly from the last.
    let steps = (0..FRAMES as i32).map(|frame| frame.min(FRAMES as i32 - frame));
    steps
        .map(|steps| points.iter().map(|&(start, speed)| start + speed * steps).collect())
        .collect()
}

/// The sum of these stands for a set of pairs, whatever their order.
fn mark(a: i32, b: i32) -> u64 {
    (a as u64).wrapping_mul(b as u64).wrapping_add(1)
}

pub fn pairs(options: &Options) -> Row {
    let (frames, mut index) = (frames(options.seed), UniformGrid::default());
    let mut ours = || {
        let mut sum = 0u64;
        for points in &frames {
            index.rebuild(RADIUS, points.iter().copied().zip(0..COUNT));
            index.pairs(RADIUS, |a, b| sum = sum.wrapping_add(mark(a.pos.x, b.pos.x)));
        }
        sum
    };
    let floats = |pos: &Pos| [pos.x as f32, pos.y as f32];
    let mut peers = PEER_CELL_SIZES.map(|size| {
        let mut grid = flat_spatial::Grid::<u32, [f32; 2]>::new(size);
        let points = frames[0].iter().zip(0..);
        let handles: Vec<_> =
            points.map(|(pos, number)| grid.insert(floats(pos), number)).collect();
        let frames = &frames;
        move || {
            let mut sum = 0u64;
            for points in frames {
                handles
                    .iter()
                    .zip(points)
                    .for_each(|(&handle, pos)| grid.set_position(handle, floats(pos)));
                grid.maintain();
                for (&handle, pos) in handles.iter().zip(points) {
                    // Each pair is found from its upper point, which halves the search.
                    let ([x, y], reach) = (floats(pos), RADIUS as f32);
                    grid.query_visitor([x - reach, y], [x + reach, y + reach], |(other, near)| {
                        let (across, down) = (near[0] - x, near[1] - y);
                        let is_below = (down > 0.0) | (down == 0.0) & (other > handle);
                        let is_near = across * across + down * down <= reach * reach;
                        // No branch, since none could be predicted.
                        let pair = mark(pos.x, near[0] as i32);
                        sum = sum.wrapping_add(pair * u64::from(is_near & is_below));
                    });
                }
            }
            sum
        }
    });
    peers.iter_mut().for_each(|peer| assert_eq!(peer(), ours()));
    let timed = |work: &mut dyn FnMut() -> u64| {
        time(|| {
            black_box(work());
            FRAMES
        })
    };
    let best_peer = || peers.iter_mut().map(|peer| timed(peer)).fold(f64::MAX, f64::min);
    Row::new("flat_spatial 0.6", Unit::Milliseconds, race_timed(5, || timed(&mut ours), best_peer))
}
