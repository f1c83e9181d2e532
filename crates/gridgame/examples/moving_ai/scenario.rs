//! The scenarios of the Moving AI pathfinding benchmarks, and the way that they measure paths.

use gridgame::prelude::*;
use gridgame::topology::{Diagonals, SquareMap};

use super::map::lines;

/// Eight directions with no corner cut. The lengths are in the ratio √2 to eight digits.
pub fn octile(size: Size) -> SquareMap {
    SquareMap::new(size, Diagonals::BothOpen).with_lengths(2378, 3363)
}

/// The true length of a path, in cells.
pub fn length(path: &[Pos]) -> f64 {
    let diagonals = path.windows(2).filter(|step| step[0].dir_to(step[1]).is_none()).count();
    (path.len() - 1 - diagonals) as f64 + diagonals as f64 * std::f64::consts::SQRT_2
}

/// A line of a scenario.
#[derive(Clone, Copy)]
pub struct Problem {
    pub start: Pos,
    pub goal: Pos,
}

/// Reads the problems of a scenario for a map of `size`.
pub fn read(text: &str, size: Size) -> Result<Vec<Problem>, Invalid> {
    require(lines(text).next().is_some(), "there is no scenario in it")?;
    let rows = lines(text).filter(|(_, line)| !line.to_lowercase().starts_with("version"));
    rows.map(|(number, line)| read_problem(line, size).map_err(|error| error.at_line(number)))
        .collect()
}

fn read_problem(line: &str, size: Size) -> Result<Problem, Invalid> {
    // Counted from the end, since the name of the map may hold spaces.
    let words: Vec<_> = line.split_whitespace().collect();
    let [_bucket, _map, .., width, height, x0, y0, x1, y1, _optimal] = words[..] else {
        return Err(Invalid::expected("nine columns, with tabs or spaces between them", line));
    };
    let cell = |x: &str, y: &str| {
        let pos = Pos::new(i32::from_text(x)?, i32::from_text(y)?);
        let off_map = || Invalid::new(format!("{pos} is off the {size} map"));
        size.contains(pos).then_some(pos).ok_or_else(off_map)
    };
    if (i32::from_text(width)?, i32::from_text(height)?) != (size.width, size.height) {
        return Err(Invalid::new(format!("it is for a {width}x{height} map, not a {size} one")));
    }
    Ok(Problem { start: cell(x0, y0)?, goal: cell(x1, y1)? })
}
