//! The Moving AI maps that the square rows share.

use std::fs;

use gridgame::prelude::*;
use harness::{Costs, Options};

use crate::scenario::Problem;

pub struct Map {
    pub name: String,
    pub walls: Grid<bool>,
    pub problems: Vec<Problem>,
}

impl Map {
    /// Problems at even intervals, so that all lengths are among them.
    pub fn sample(&self, count: usize, options: &Options) -> Vec<Problem> {
        let stride = (self.problems.len() / count).max(1);
        let first = Rng::new(options.seed).range(0..stride as u32) as usize;
        self.problems.iter().skip(first).step_by(stride).copied().collect()
    }

    /// How the peers read the map: a bounds check and a flat vector.
    #[inline]
    pub fn is_open(&self, x: i32, y: i32) -> bool {
        let Size { width, height } = self.walls.size();
        (0..width).contains(&x)
            && (0..height).contains(&y)
            && !self.walls.as_slice()[y.wrapping_mul(width).wrapping_add(x) as usize]
    }
}

/// Measures each 512x512 map in the folder, or each map if there is none of that size.
pub fn on_each(options: &Options, measure: impl Fn(&Map) -> Costs) -> Vec<(String, Costs)> {
    let files = fs::read_dir(&options.maps).expect("the folder of maps exists");
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "map"));
    paths.sort();
    let mut maps = Vec::new();
    for path in paths {
        let walls = crate::map::read(&fs::read_to_string(&path).unwrap()).unwrap();
        let scenario = fs::read_to_string(path.with_extension("map.scen")).expect("a scenario");
        maps.push(Map {
            name: path.file_stem().unwrap().to_string_lossy().into(),
            problems: crate::scenario::read(&scenario, walls.size()).unwrap(),
            walls: Grid::from_fn(walls.size(), |pos| walls[pos]),
        });
    }
    let standard = |map: &Map| map.walls.size() == Size::new(512, 512);
    if maps.iter().any(standard) {
        maps.retain(standard);
    }
    maps.iter().map(|map| (map.name.clone(), measure(map))).collect()
}
