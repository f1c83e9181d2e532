//! A level as plain data, and the one function that loads it.

use gridgame::prelude::*;

#[derive(Setup)]
pub struct Options {
    /// The level: rows of tiles and actors, and a line `sign: TEXT` for each sign from the left.
    #[setup(default = include_str!("levels/1-meadow.txt").into())]
    pub map: String,
}

pub struct Level {
    pub tiles: Grid<Tile>,
    pub spawns: Vec<Spawn>,
}

#[derive(State, Text, Clone, Copy, Default, PartialEq, Debug)]
pub enum Tile {
    #[default]
    #[text(".")]
    Air,
    #[text("#")]
    Ground,
    #[text("=")]
    Brick,
    /// Solid from above alone.
    #[text("-")]
    Ledge,
    #[text("~")]
    Water,
    #[text("^")]
    Spikes,
    /// A dive or a rocket breaks it.
    #[text("x")]
    Crate,
    /// A key opens it.
    #[text("|")]
    Door,
}

pub struct Spawn {
    pub start: Start,
    pub at: Pos,
    /// What a sign says.
    pub text: String,
}

/// What an actor starts as.
#[derive(Text, Clone, Copy, PartialEq, Debug)]
pub enum Start {
    Hero,
    Walker,
    Hopper,
    Bat,
    Bomb,
    Turret,
    Spring,
    Coin,
    Key,
    Potion,
    Rockets,
    Star,
    Sign,
    Vane,
    Flag,
}

const LETTERS: [(char, Start); 15] = {
    use Start::*;
    [
        ('@', Hero),
        ('w', Walker),
        ('h', Hopper),
        ('b', Bat),
        ('B', Bomb),
        ('T', Turret),
        ('S', Spring),
        ('o', Coin),
        ('k', Key),
        ('p', Potion),
        ('r', Rockets),
        ('*', Star),
        ('?', Sign),
        ('V', Vane),
        ('F', Flag),
    ]
};

pub const BUILT_IN: &[LevelFile<'_>] =
    include_levels!["levels/1-meadow.txt", "levels/2-lagoon.txt", "levels/3-storm-keep.txt"];

/// A text file is one level, named after the file.
pub fn read(file: LevelFile<'_>) -> Option<Vec<gridgame::Level>> {
    let path = std::path::Path::new(file.name);
    path.extension().filter(|ending| ending.eq_ignore_ascii_case("txt"))?;
    let name = path.file_stem()?.to_string_lossy().replace('-', " ");
    let name = name.trim_start_matches(|letter: char| !letter.is_alphabetic()).to_owned();
    Some(vec![gridgame::Level {
        name,
        settings: Ok(vec![gridgame::Setting::new("map", file.text)]),
    }])
}

impl Level {
    pub fn load(options: &Options) -> Result<Self, Invalid> {
        let is_sign = |line: &&str| line.get(..5).is_some_and(|s| s.eq_ignore_ascii_case("sign:"));
        let (signs, rows): (Vec<_>, Vec<_>) = options.map.lines().map(str::trim).partition(is_sign);
        let letters = Grid::<char>::from_ascii(&rows.join("\n"))?;
        let (mut tiles, mut spawns) = (Grid::new(letters.size(), Tile::Air), Vec::new());
        let mut texts = signs.iter().map(|line| line[5..].trim());
        for at in (0..letters.size().width).flat_map(|x| letters.size().column(x)) {
            if let Some(&(_, start)) = LETTERS.iter().find(|entry| entry.0 == letters[at]) {
                let text = if start == Start::Sign { texts.next() } else { None };
                spawns.push(Spawn { start, at, text: text.unwrap_or_default().into() });
                if tiles.get(at + Dir::Up) == Some(&Tile::Water) {
                    tiles[at] = Tile::Water;
                }
            } else {
                let letter = letters[at].to_string();
                let place = format_args!("row {}, column {}", at.y + 1, at.x + 1);
                let unknown = |_| Invalid::expected("a tile or an actor", &letter).within(place);
                tiles[at] = Tile::from_text(&letter).map_err(unknown)?;
            }
        }
        Ok(Self { tiles, spawns })
    }
}
