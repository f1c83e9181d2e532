//! Patterns in run-length encoding, and the rules that they name.

use gridgame::prelude::*;
use gridgame::{Level, Setting};

/// For a dead cell and for a live one, a bit for each number of neighbours that leaves it alive.
#[derive(State, Clone, Copy)]
pub struct Rule(pub [u16; 2]);

impl Text for Rule {
    fn to_text(&self) -> String {
        let digits = |mask: u16| (0..=8).filter(move |n| mask >> n & 1 == 1).map(|n| n.to_string());
        let [born, survives]: [String; 2] = self.0.map(|mask| digits(mask).collect());
        format!("B{born}/S{survives}")
    }

    /// Reads `B3/S23`, in either order, and the older `23/3`.
    fn from_text(text: &str) -> Result<Self, Invalid> {
        let plain = match text.to_lowercase().replace(' ', "").as_str() {
            "life" | "conway" => "b3/s23".to_owned(),
            rule if rule.contains('/') => rule.to_owned(),
            rule => rule.replace('s', "/s"),
        };
        let mask = |digits: &str| {
            digits.chars().try_fold(0, |mask, digit| Some(mask | 1 << digit.to_digit(9)?))
        };
        let masks = plain.split_once('/').and_then(|(a, b)| {
            let (born, survives) = if a.starts_with('b') { (a, b) } else { (b, a) };
            Some([mask(born.trim_start_matches('b'))?, mask(survives.trim_start_matches('s'))?])
        });
        let masks = masks.ok_or_else(|| Invalid::expected("a rule such as B3/S23", text))?;
        require(masks[0] & 1 == 0, "a rule with B0 would fill the whole board")?;
        Ok(Self(masks))
    }
}

/// Live cells. The text form is the body of an RLE file, such as `bo$2bo$3o!`.
#[derive(Default)]
pub struct Pattern {
    text: String,
    /// The first cell and the length of each run of live cells.
    pub runs: Vec<(Pos, i32)>,
    /// The columns and rows that hold them all.
    pub extent: Pos,
}

impl Pattern {
    /// Reads numbered lines up to the closing `!`.
    fn read<'a>(lines: impl Iterator<Item = (Option<u32>, &'a str)>) -> Result<Self, Invalid> {
        let (mut pattern, mut pos, mut count) = (Self::default(), Pos::ZERO, None);
        for (line, text) in lines {
            let wrong = |reason| Invalid { reason, line };
            for letter in text.chars().filter(|letter| !letter.is_whitespace()) {
                pattern.text.push(letter);
                let run = count.take();
                match (letter.to_ascii_lowercase(), run.unwrap_or(1)) {
                    (digit @ '0'..='9', _) => {
                        count = Some(10 * run.unwrap_or(0) + digit as i32 - '0' as i32)
                    }
                    ('b' | '.', run) => pos.x += run,
                    ('$', run) => pos = Pos::new(0, pos.y + run),
                    ('o' | 'a' | 'x', run) => {
                        pattern.runs.push((pos, run));
                        pos.x += run;
                        pattern.extent = Pos::new(pattern.extent.x.max(pos.x), pos.y + 1);
                    }
                    ('!', _) => return Ok(pattern),
                    _ => return Err(wrong(format!("expected b, o, $ or !, found {letter:?}"))),
                }
                if pos.x.max(pos.y).max(count.unwrap_or(0)) > Size::MAX_SIDE {
                    return Err(wrong(format!(
                        "a pattern is at most {} cells across",
                        Size::MAX_SIDE
                    )));
                }
            }
        }
        Err("the pattern has no closing !".into())
    }
}

impl Text for Pattern {
    fn to_text(&self) -> String {
        self.text.clone()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        Self::read([(None, text)].into_iter())
    }
}

/// Reads an RLE file: remarks, then `x = 3, y = 3, rule = B3/S23`, then the cells.
pub fn read_level(file: LevelFile<'_>) -> Level {
    let lines = file.text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    let lines: Vec<_> = (1..).map(Some).zip(lines).collect();
    let tagged =
        |tag| lines.iter().find_map(|&(line, text)| Some((line, text.strip_prefix(tag)?.trim())));
    let compact = |text: &str| text.to_lowercase().replace(char::is_whitespace, "");
    let header = lines.iter().position(|(_, text)| compact(text).starts_with("x="));
    let rule = header
        .and_then(|at| Some((lines[at].0, compact(lines[at].1).split_once("rule=")?.1.to_owned())));
    let rule = rule.or_else(|| tagged("#r ").map(|(line, rule)| (line, rule.to_owned())));
    let rule = rule.map(|(line, value)| Setting { key: "rule".into(), value, line });
    let body = lines[header.map_or(0, |at| at + 1)..].iter().copied();
    let pattern = Pattern::read(body.filter(|(_, text)| !text.starts_with('#')));
    Level {
        name: tagged("#N").map_or(file.name, |(_, name)| name).to_owned(),
        settings: pattern
            .map(|it| rule.into_iter().chain([Setting::new("pattern", it.text)]).collect()),
    }
}
