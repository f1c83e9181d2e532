//! XSB for a level, LURD for steps, and the run lengths that both may use.

use gridgame::prelude::*;

use super::{Cell, Sokoban, collection};

const LONGEST_SIDE: usize = 255;
const MOST_STEPS: usize = 1_000_000;

/// A level that can be played: one player, and as many goals as boxes.
pub struct Plan(Grid<Cell>);

impl Plan {
    pub fn cells(&self) -> &Grid<Cell> {
        &self.0
    }

    fn checked(cells: Grid<Cell>) -> Result<Self, Invalid> {
        let count = |test: fn(Cell) -> bool| cells.values().filter(|&&cell| test(cell)).count();
        let amount = |count, one, many| format!("{count} {}", if count == 1 { one } else { many });
        let fault = match (count(Cell::has_player), count(Cell::has_box), count(Cell::is_goal)) {
            (0, ..) => "no player".into(),
            (players @ 2.., ..) => format!("{players} players"),
            (_, 0, 0) => "no box".into(),
            (_, boxes, goals) if boxes == goals => return Ok(Self(cells)),
            (_, boxes, goals) => {
                format!("{} but {}", amount(boxes, "box", "boxes"), amount(goals, "goal", "goals"))
            }
        };
        Err(Invalid::new(format!("the level has {fault}")))
    }
}

/// The first level that ships with the game.
impl Default for Plan {
    fn default() -> Self {
        let settings = collection::read(Sokoban::LEVELS[0].text).swap_remove(0).settings;
        settings.and_then(|settings| Self::from_text(&settings[0].value)).expect("a sound level")
    }
}

impl Text for Plan {
    fn to_text(&self) -> String {
        self.0.to_ascii().replace('\n', "|")
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        let text = expand(text, 2 * LONGEST_SIDE * LONGEST_SIDE)?;
        let lines = text.lines().flat_map(|line| line.split('|')).filter(|row| !row.is_empty());
        let rows = (1..).zip(lines).map(|(number, row)| {
            read_row(row).map_err(|error| error.within(format_args!("row {number}")))
        });
        let rows = rows.collect::<Result<Vec<_>, _>>()?;
        let (width, height) = (rows.iter().map(Vec::len).max().unwrap_or(0), rows.len());
        if width.max(height) > LONGEST_SIDE {
            let limit = format!("a side has at most {LONGEST_SIDE} cells");
            return Err(Invalid::new(format!("the level is {width}x{height}, and {limit}")));
        }
        let cell = |pos: Pos| rows[pos.y as usize].get(pos.x as usize).copied();
        let size = Size::new(width as i32, height as i32);
        Self::checked(Grid::from_fn(size, |pos| cell(pos).unwrap_or(Cell::Floor)))
    }
}

/// The cell that a character stands for, in any of the spellings in use.
pub fn cell_of(symbol: char) -> Option<Cell> {
    Some(match symbol {
        '#' => Cell::Wall,
        ' ' | '-' | '_' | '\u{a0}' => Cell::Floor,
        '.' => Cell::Goal,
        '$' | 'b' => Cell::Box,
        '*' | 'B' => Cell::BoxOnGoal,
        '@' | 'p' => Cell::Player,
        '+' | 'P' => Cell::PlayerOnGoal,
        _ => return None,
    })
}

fn read_row(row: &str) -> Result<Vec<Cell>, Invalid> {
    let row = row.trim_end_matches(|end: char| end == '\t' || cell_of(end) == Some(Cell::Floor));
    let unknown = |symbol: char| Invalid::expected("one of # - . $ * @ +", &symbol.to_string());
    row.chars().map(|symbol| cell_of(symbol).ok_or_else(|| unknown(symbol))).collect()
}

/// Reads words such as `left`, and LURD strings such as `ulLL` or `3r2(dR)`.
pub fn read_steps(line: &str) -> Result<Vec<Dir>, Invalid> {
    let mut steps = Vec::new();
    for word in expand(line, MOST_STEPS)?.split_whitespace() {
        if let Ok(dir) = Dir::from_text(word) {
            steps.push(dir);
            continue;
        }
        for letter in word.chars() {
            steps.push(match letter.to_ascii_lowercase() {
                'l' => Dir::Left,
                'u' => Dir::Up,
                'r' => Dir::Right,
                'd' => Dir::Down,
                _ => Err(Invalid::expected("up, down, left, right or a LURD string", line))?,
            });
        }
    }
    Ok(steps)
}

/// Writes out run lengths, in at most `limit` bytes: `3#2(-$)` is `###-$-$`.
fn expand(text: &str, limit: usize) -> Result<String, Invalid> {
    let too_long = || Invalid::new(format!("written out, it is longer than {limit} characters"));
    let (mut whole, mut groups, mut count) = (String::new(), Vec::new(), None::<usize>);
    for symbol in text.chars() {
        let (start, times) = match (symbol, symbol.to_digit(10)) {
            (_, Some(digit)) => {
                count = Some((count.unwrap_or(0) * 10 + digit as usize).min(limit + 1));
                continue;
            }
            ('(', _) => {
                groups.push((whole.len(), count.take()));
                continue;
            }
            (')', _) => groups.pop().filter(|_| count.is_none()).ok_or("a ) is out of place")?,
            _ => {
                whole.push(symbol);
                (whole.len() - symbol.len_utf8(), count.take())
            }
        };
        let (end, times) = (whole.len(), times.unwrap_or(1));
        require(times > 0, "a run length is 0")?;
        if (end - start).saturating_mul(times) > limit - start {
            return Err(too_long());
        }
        (1..times).take_while(|_| start < end).for_each(|_| whole.extend_from_within(start..end));
    }
    require(groups.is_empty(), "a ( is never closed")?;
    count.map_or(Ok(whole), |_| Err(Invalid::expected("something to repeat after a number", text)))
}
