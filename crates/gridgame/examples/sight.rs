//! `sight MAP X Y` prints each cell of a Moving AI map that is seen from `X,Y`, in reading order.

#[path = "moving_ai/command.rs"]
mod command;
#[path = "moving_ai/map.rs"]
mod map;

use std::path::Path;
use std::process::ExitCode;

use gridgame::lab::Error;
use gridgame::prelude::*;
use gridgame::query::Sight;

fn main() -> ExitCode {
    command::finish(match &std::env::args_os().collect::<Vec<_>>()[..] {
        [_, map, x, y] => visible(map.as_ref(), &format!("{},{}", x.display(), y.display())),
        _ => Err(Error::unusable("usage: sight MAP X Y")),
    })
}

fn visible(map: &Path, viewer: &str) -> Result<Vec<String>, Error> {
    let viewer = Pos::from_text(viewer).map_err(Error::unusable)?;
    let (walls, mut sight) = (command::read(map, map::read)?, Sight::default());
    if !walls.contains(viewer) {
        return Err(Error::in_file(map, format!("{viewer} is off the {} map", walls.size())));
    }
    sight.look(walls.size(), viewer, Sight::UNLIMITED, |pos| walls[pos]);
    Ok(sight.cells().map(|pos| pos.to_string()).collect())
}
