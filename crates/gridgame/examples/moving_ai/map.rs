//! The maps of the Moving AI pathfinding benchmarks.

use gridgame::prelude::*;

/// The lines that hold something, each with its number.
pub fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Reads the walls of a map. Rows without a header are a map too, in which `#` is also a wall.
pub fn read(text: &str) -> Result<BitGrid, Invalid> {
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
