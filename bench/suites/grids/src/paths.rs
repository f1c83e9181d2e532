//! Paths and distance fields on squares.

use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};
use gridgame::prelude::*;
use gridgame::query::{DistanceField, PathFinder, PreparedFinder};
use harness::{Costs, Options, Row, Unit, race, race_timed, time};
use pathfinding::prelude::{astar, dijkstra_all};

use crate::maps::{Map, on_each};
use crate::scenario::{Problem, length, octile};
use crate::{ask_all, race_over};

const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;
const PATHS: Unit = Unit::Rate("paths/s");

type Cell = (i16, i16);

fn cell(pos: Pos) -> Cell {
    (pos.x as i16, pos.y as i16)
}

/// The steps from a cell and their lengths, with no allocation.
#[inline]
fn steps(map: &Map, (x, y): Cell) -> impl Iterator<Item = (Cell, u32)> {
    let open =
        move |dx: i16, dy: i16| map.is_open(x.wrapping_add(dx).into(), y.wrapping_add(dy).into());
    let offsets = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
    offsets.into_iter().filter_map(move |(dx, dy)| {
        let straight = dx == 0 || dy == 0;
        let allowed = open(dx, dy) && (straight || open(dx, 0) && open(0, dy));
        let next = (x.wrapping_add(dx), y.wrapping_add(dy));
        allowed.then_some((next, if straight { STRAIGHT } else { DIAGONAL }))
    })
}

fn peer_path(map: &Map, problem: Problem, toll: impl Fn(Cell) -> u32) -> Option<u32> {
    let goal = cell(problem.goal);
    let estimate = |&(x, y): &Cell| {
        let (x, y) = (u32::from(x.abs_diff(goal.0)), u32::from(y.abs_diff(goal.1)));
        x.max(y) * STRAIGHT + x.min(y) * (DIAGONAL - STRAIGHT)
    };
    let toll = &toll;
    let next = |&from: &Cell| steps(map, from).map(move |(to, length)| (to, length * toll(to)));
    astar(&cell(problem.start), next, estimate, |&at| at == goal).map(|(_, cost)| cost)
}

/// Each open cell has a random toll from 1 to 4.
pub fn weighted(options: &Options) -> Row {
    let inputs = on_each(options, |map| {
        let mut rng = Rng::new(options.seed);
        let tolls = map.walls.map(|&wall| if wall { 0 } else { rng.range(1..=4u8) });
        let (board, mut finder) = (octile(tolls.size()), PathFinder::default());
        let terrain = |pos| Some(u32::from(tolls[pos])).filter(|&toll| toll > 0);
        let mut ours = |it: Problem| Some(finder.find(board, it.start, it.goal, terrain)?.cost);
        let peer = |it| peer_path(map, it, |(x, y)| tolls[Pos::new(x.into(), y.into())].into());
        let problems = map.sample(12, options);
        problems.iter().for_each(|&it| assert_eq!(ours(it), peer(it)));
        race_over(2, &problems, ours, peer)
    });
    Row { peer_name: "pathfinding 4 astar", unit: PATHS, inputs }
}

pub fn uniform(options: &Options) -> Row {
    let inputs = on_each(options, |map| {
        let walls = BitGrid::from_fn(map.walls.size(), |pos| map.walls[pos]);
        let (board, mut finder) = (octile(walls.size()), PreparedFinder::default());
        let preparation = time(|| {
            finder.prepare(board, &walls);
            1
        });
        eprintln!("{}: prepared in {:.0} ms", map.name, preparation * 1e3);
        let (problems, mut expected) = (map.sample(100, options), Vec::new());
        let peer = time(|| ask_all(&problems, |it| expected.push(peer_path(map, it, |_| 1))));
        for (it, expected) in problems.iter().zip(expected) {
            let path = finder.find(board, &walls, it.start, it.goal);
            assert_eq!(path.map(|path| path.cost), expected);
            // The cells must add up to the cost too.
            let error = path.map_or(0.0, |path| {
                length(path.cells) - f64::from(path.cost) / f64::from(STRAIGHT)
            });
            assert!(error.abs() < 1e-3);
        }
        let mut ours = |it: Problem| Some(finder.find(board, &walls, it.start, it.goal)?.cost);
        // Other problems go before each round, so that the caches are as in steady use: neither
        // emptied by the peer, nor filled by these very paths.
        let mut others = map.problems.clone();
        others.retain(|other| problems.iter().all(|it| it.start != other.start));
        Rng::new(options.seed).shuffle(&mut others);
        others.truncate(300);
        let ours = || {
            ask_all(&others, &mut ours);
            time(|| ask_all(&problems, &mut ours))
        };
        let again = || time(|| ask_all(&problems, |it| peer_path(map, it, |_| 1)));
        let costs = race_timed(2, ours, again);
        Costs { peer: peer.min(costs.peer), ..costs }
    });
    Row { peer_name: "pathfinding 4 astar", unit: PATHS, inputs }
}

impl BaseMap for Map {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let size = self.walls.size();
        let mut exits = SmallVec::new();
        for ((x, y), length) in steps(self, cell(size.pos_at(index))) {
            exits.push((y as usize * size.width as usize + x as usize, length as f32));
        }
        exits
    }
}

pub fn flow_field(options: &Options) -> Row {
    let inputs = on_each(options, |map| {
        let (size, mut field) = (map.walls.size(), DistanceField::default());
        let mut flow = |goal| field.flow_to(octile(size), [goal], |pos| !map.walls[pos]);
        let dijkstra = |goal| dijkstra_all(&cell(goal), |&from| steps(map, from));
        let mut bracket = DijkstraMap::new_empty(size.width, size.height, f32::MAX);
        let mut rebuild = |goal| {
            DijkstraMap::clear(&mut bracket);
            DijkstraMap::build(&mut bracket, &[size.index_of(goal)], map);
        };
        let goals: Vec<_> = map.sample(4, options).iter().map(|it| it.goal).collect();
        let check = goals[0];
        let first = race_over(3, &goals, &mut flow, dijkstra);
        let second = race(3, || ask_all(&goals, &mut flow), || ask_all(&goals, &mut rebuild));
        flow(check);
        rebuild(check);
        let expected = dijkstra(check);
        for pos in size.cells().filter(|&pos| pos != check) {
            assert_eq!(field.cost(pos), expected.get(&cell(pos)).map(|found| found.1));
            let cost = field.cost(pos).map_or(f32::MAX, |cost| cost as f32);
            assert!((bracket.map[size.index_of(pos)] - cost).abs() <= cost * 1e-3);
        }
        Costs { ours: first.ours.min(second.ours), peer: first.peer.min(second.peer) }
    });
    let peer_name = "the faster of pathfinding 4 and bracket-pathfinding 0.8";
    Row { peer_name, unit: Unit::Milliseconds, inputs }
}
