//! `paths MAP SCEN` prints the length of each problem in a Moving AI scenario, or `inf` where
//! there is no path.

#[path = "moving_ai/command.rs"]
mod command;
#[path = "moving_ai/map.rs"]
mod map;
#[path = "moving_ai/scenario.rs"]
mod scenario;

use std::path::Path;
use std::process::ExitCode;

use gridgame::lab::Error;
use gridgame::prelude::*;
use gridgame::query::PreparedFinder;

fn main() -> ExitCode {
    command::finish(match &std::env::args_os().collect::<Vec<_>>()[..] {
        [_, map, scenario] => lengths(map.as_ref(), scenario.as_ref()),
        _ => Err(Error::unusable("usage: paths MAP SCEN")),
    })
}

fn lengths(map: &Path, scenario: &Path) -> Result<Vec<String>, Error> {
    let walls = command::read(map, map::read)?;
    let problems = command::read(scenario, |text| scenario::read(text, walls.size()))?;
    let (board, mut finder) = (scenario::octile(walls.size()), PreparedFinder::default());
    let lengths = problems.iter().map(|problem| {
        let path = finder.find(board, &walls, problem.start, problem.goal);
        format!("{:.8}", path.map_or(f64::INFINITY, |path| scenario::length(path.cells)))
    });
    Ok(lengths.collect())
}
