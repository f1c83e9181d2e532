//! Boards as lines of text.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::{Grid, Size};
use crate::Invalid;

/// Lays out rows of cell symbols: packed if each is one letter, otherwise in aligned columns.
pub fn format_rows(rows: &[Vec<String>]) -> String {
    let width = rows.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(0);
    let gap = if width > 1 { " " } else { "" };
    let line = |row: &Vec<String>| {
        row.iter().map(|cell| format!("{cell:>width$}")).collect::<Vec<_>>().join(gap)
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn letters(row: &str) -> impl Iterator<Item = &str> {
    row.split_inclusive(|_| true)
}

/// Reads a board whose cells are single letters, or words where any row has a space in it.
pub(super) fn parse<T>(
    text: &str,
    mut read: impl FnMut(&str) -> Result<T, Invalid>,
) -> Result<Grid<T>, Invalid> {
    let rows = || text.lines().map(str::trim).filter(|row| !row.is_empty());
    let spaced = rows().any(|row| row.contains(char::is_whitespace));
    let count =
        |row: &str| if spaced { row.split_whitespace().count() } else { row.chars().count() };
    let size = Size::checked(rows().next().map_or(0, count), rows().count())?;
    let mut cells = vec![];
    for (number, row) in (1..).zip(rows()) {
        if count(row) != size.width as usize {
            let (found, width) = (count(row), size.width);
            return Err(Invalid::new(format!("row {number} has {found} cells, not {width}")));
        }
        let symbols: Vec<&str> =
            if spaced { row.split_whitespace().collect() } else { letters(row).collect() };
        for (column, symbol) in (1..).zip(symbols) {
            let place = format_args!("row {number}, column {column}");
            cells.push(read(symbol).map_err(|error| error.within(place))?);
        }
    }
    Ok(Grid::from_cells(size, cells))
}
