//! The map and scenario files of the Moving AI pathfinding benchmarks.

use gridgame::prelude::*;
use gridgame::topology::{Diagonals, SquareMap};

/// Eight directions with no corner cut. The lengths are in the ratio √2 to eight digits.
pub fn octile(size: Size) -> SquareMap {
    SquareMap::new(size, Diagonals::BothOpen).with_lengths(2378, 3363)
}

/// The true length of a path, in cells.
pub fn length(path: &[Pos]) -> f64 {
    let diagonals = path.windows(2).filter(|step| step[0].dir_to(step[1]).is_none()).count();
    (path.len() - 1 - diagonals) as f64 + diagonals as f64 * std::f64::consts::SQRT_2
}

/// The lines that hold something, each with its number.
fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Reads the walls of a map. Rows without a header are a map too, in which `#` is also a wall.
pub fn read_map(text: &str) -> Result<BitGrid, Invalid> {
    let lines: Vec<_> = lines(text).collect();
    let marker = lines.iter().position(|(_, line)| line.eq_ignore_ascii_case("map"));
    let (header, rows) =
        marker.map_or((&[][..], &lines[..]), |at| (&lines[..at], &lines[at + 1..]));
    let stated = |key: &str, otherwise: usize| {
        let value = header.iter().find_map(|&(number, line)| {
            let (word, value) = line.split_once(char::is_whitespace)?;
            word.eq_ignore_ascii_case(key).then_some((number, value.trim()))
        });
        value.map_or(Ok(otherwise), |(number, value)| {
            value.parse().map_err(|_| Invalid::expected(format!("a {key}"), value).at_line(number))
        })
    };
    let first = rows.first().ok_or("there is no map in it")?;
    let (width, height) =
        (stated("width", first.1.chars().count())?, stated("height", rows.len())?);
    let mut walls = BitGrid::new(Size::checked(width, height)?);
    if rows.len() != height {
        return Err(Invalid::new(format!(
            "the height is {height}, but there are {} rows",
            rows.len()
        )));
    }
    for (y, &(number, row)) in (0..).zip(rows) {
        let wrong = |reason: String| Invalid::new(reason).at_line(number);
        for (pos, letter) in walls.size().row(y).zip(row.chars()) {
            match letter.to_ascii_uppercase() {
                '.' | 'G' | 'S' => {}
                '@' | 'O' | 'T' | 'W' | '#' => walls.set(pos, true),
                _ => {
                    return Err(wrong(format!("{letter:?} in column {} is no terrain", pos.x + 1)));
                }
            }
        }
        if row.chars().count() != width {
            return Err(wrong(format!("the row has {} cells, not {width}", row.chars().count())));
        }
    }
    Ok(walls)
}

/// A line of a scenario.
#[derive(Clone, Copy)]
pub struct Problem {
    pub start: Pos,
    pub goal: Pos,
    /// The published length of a shortest path.
    pub optimal: f64,
}

/// Reads the problems of a scenario for a map of `size`.
pub fn read_scenario(text: &str, size: Size) -> Result<Vec<Problem>, Invalid> {
    let rows = lines(text).filter(|(_, line)| !line.to_lowercase().starts_with("version"));
    rows.map(|(number, line)| read_problem(line, size).map_err(|error| error.at_line(number)))
        .collect()
}

fn read_problem(line: &str, size: Size) -> Result<Problem, Invalid> {
    // Counted from the end, since the name of the map may hold spaces.
    let words: Vec<_> = line.split_whitespace().collect();
    let [_bucket, _map, .., width, height, x0, y0, x1, y1, optimal] = words[..] else {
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
    let optimal = optimal.parse().map_err(|_| Invalid::expected("a length", optimal))?;
    Ok(Problem { start: cell(x0, y0)?, goal: cell(x1, y1)?, optimal })
}
