//! XSB and SOK files, in which boards stand among titles, comments and saved solutions.

use std::ops::Range;

use gridgame::prelude::*;
use gridgame::{Level, Setting};

use super::Plan;
use super::notation::{cell_of, read_steps};

pub fn read(text: &str) -> Vec<Level> {
    let mut lines: Vec<_> = text.lines().flat_map(|line| line.split('\r')).collect();
    blank_comment_blocks(&mut lines);
    let boards = find_boards(&lines);
    let starts = boards.iter().map(|board| board.start).chain([lines.len()]);
    let ends = [0].into_iter().chain(boards.iter().map(|board| board.end));
    let gaps: Vec<_> = ends.zip(starts).map(|(from, to)| &lines[from..to]).collect();
    let below = titles_are_below(gaps[0], gaps[boards.len()]);
    let level = |(index, board): (usize, Range<usize>)| {
        let name = if below { title_below(gaps[index + 1]) } else { title_above(gaps[index]) };
        let line = board.start as u32 + 1;
        let rows: Vec<_> = lines[board].iter().map(|line| without_comment(line)).collect();
        let setting = Setting { line: Some(line), ..Setting::new("level", rows.join("|")) };
        Level {
            name: name.map_or_else(|| format!("Level {}", index + 1), Into::into),
            settings: match Plan::from_text(&setting.value) {
                Ok(_) => Ok(vec![setting]),
                Err(error) => Err(error.at_line(line)),
            },
        }
    };
    boards.into_iter().enumerate().map(level).collect()
}

/// What stands between `Comment:` and `Comment-End:` is neither a board nor a title.
fn blank_comment_blocks(lines: &mut [&str]) {
    let mut start = None;
    for index in 0..lines.len() {
        if field(lines[index], "comment") == Some("") {
            start = Some(index);
        } else if ["comment-end", "comment_end"].iter().any(|end| starts_with(lines[index], end))
            && let Some(start) = start.take()
        {
            lines[start..index].fill("Comment:");
            lines[index] = "Comment:";
        }
    }
}

/// The runs of lines that are boards.
fn find_boards(lines: &[&str]) -> Vec<Range<usize>> {
    let is_row_at = |index: usize| lines.get(index).is_some_and(|line| is_row(line));
    let (mut boards, mut start) = (Vec::new(), 0);
    while start < lines.len() {
        let mut end = start;
        // A faulty row stays in its board, so that the error names it and no level splits in two.
        while is_row_at(end) || end > start && is_row_at(end + 1) && is_inner_row(lines[end]) {
            end += 1;
        }
        // A line or two of walls alone is a ruler.
        let has_contents = |line: &&str| without_comment(line).contains(['$', '.', '@', '+', '|']);
        if end - start > 2 || lines[start..end].iter().any(has_contents) {
            boards.push(start..end);
        }
        start = end + 1;
    }
    boards
}

fn without_comment(line: &str) -> &str {
    line.split(';').next().unwrap_or(line).trim_end()
}

/// A heading such as `#12` is no row, because a run length cannot come last.
fn is_row(line: &str) -> bool {
    let row = without_comment(line);
    let fits = |symbol: char| cell_of(symbol).is_some() || "0123456789|()\t".contains(symbol);
    let is_spelt_right = row.chars().all(fits) && !row.ends_with(|end: char| end.is_ascii_digit());
    // Boxes on goals can stand in for a wall.
    is_spelt_right && (row.contains('#') || row.contains('*') && row.contains([' ', '-', '_']))
}

fn is_inner_row(line: &str) -> bool {
    let row = without_comment(line).trim_start_matches([' ', '\t', '-', '_']);
    line.trim() == "-" || row.starts_with(['#', '*']) && row.ends_with(['#', '*'])
}

fn starts_with(line: &str, word: &str) -> bool {
    let start = line.trim_start_matches([';', ' ', '\t']).get(..word.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(word))
}

/// The value in a line such as `Title: Spiral`.
fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (name, value) = line.split_once(':')?;
    name.trim_matches([';', ' ', '\t']).eq_ignore_ascii_case(key).then(|| value.trim())
}

fn title<'a>(line: &&'a str) -> Option<&'a str> {
    field(line, "title").filter(|title| !title.is_empty())
}

/// A line that could name a level: not a field such as `Author:`, nor part of a saved game.
fn caption<'a>(line: &&'a str) -> Option<&'a str> {
    let text = line.trim_matches([';', '\'', '"', ' ', '\t']);
    let is_field = text.split_once(':').is_some_and(|(key, _)| !key.contains(char::is_numeric));
    let is_saved_game = ["solution", "best solution", "savegame", "snapshot"]
        .iter()
        .any(|word| starts_with(text, word))
        || Dir::from_text(text).is_err() && read_steps(text).is_ok();
    (text.contains(char::is_alphanumeric) && !is_field && !is_saved_game).then_some(text)
}

/// A file keeps to one habit, which shows before its first board and after its last.
fn titles_are_below(head: &[&str], tail: &[&str]) -> bool {
    let touches = |line: Option<&&str>| line.and_then(caption).is_some();
    tail.iter().any(|line| title(line).is_some())
        || touches(tail.first()) && !touches(head.last())
        || title_below(tail).is_some() && title_above(head).is_none()
}

fn title_above<'a>(gap: &[&'a str]) -> Option<&'a str> {
    let mut paragraphs = gap.rsplit(|line| line.trim().is_empty());
    let nearest = paragraphs.find(|paragraph| !paragraph.is_empty())?;
    nearest.iter().rev().find_map(title).or_else(|| nearest.iter().rev().find_map(caption))
}

fn title_below<'a>(gap: &[&'a str]) -> Option<&'a str> {
    gap.iter().find_map(title).or_else(|| gap.iter().find_map(caption))
}
