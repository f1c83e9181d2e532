//! A level as plain data, and the one function that loads it.

use gridgame::content::Map;
use gridgame::prelude::*;

#[derive(Setup)]
pub struct Options {
    /// The level: a Tiled or LDtk map, or rows of the letters of tiles and actors.
    #[setup(default = Map::first_of(BUILT_IN))]
    pub map: Map,
    /// With 2, a second hero plays over the network. The two share their hearts and their bag.
    #[setup(default = 1, range = 1..=2)]
    pub players: Seat,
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
    #[text("@")]
    Hero,
    #[text("w")]
    Walker,
    #[text("h")]
    Hopper,
    #[text("b")]
    Bat,
    #[text("B")]
    Bomb,
    #[text("T")]
    Turret,
    #[text("S")]
    Spring,
    #[text("o")]
    Coin,
    #[text("k")]
    Key,
    #[text("p")]
    Potion,
    #[text("r")]
    Rockets,
    #[text("*")]
    Star,
    #[text("?")]
    Sign,
    #[text("V")]
    Vane,
    #[text("F")]
    Flag,
}

/// What a map can put on a cell.
#[derive(Text, Clone, Copy)]
enum Mark {
    #[text("")]
    Tile(Tile),
    #[text("")]
    Actor(Start),
}

impl Default for Mark {
    fn default() -> Self {
        Self::Tile(Tile::Air)
    }
}

/// The classes of tiles and objects in an editor.
const CLASSES: &[(&str, Mark)] = &[
    ("ground", Mark::Tile(Tile::Ground)),
    ("brick", Mark::Tile(Tile::Brick)),
    ("ledge", Mark::Tile(Tile::Ledge)),
    ("water", Mark::Tile(Tile::Water)),
    ("spikes", Mark::Tile(Tile::Spikes)),
    ("crate", Mark::Tile(Tile::Crate)),
    ("door", Mark::Tile(Tile::Door)),
    ("hero", Mark::Actor(Start::Hero)),
    ("walker", Mark::Actor(Start::Walker)),
    ("hopper", Mark::Actor(Start::Hopper)),
    ("bat", Mark::Actor(Start::Bat)),
    ("bomb", Mark::Actor(Start::Bomb)),
    ("turret", Mark::Actor(Start::Turret)),
    ("spring", Mark::Actor(Start::Spring)),
    ("coin", Mark::Actor(Start::Coin)),
    ("key", Mark::Actor(Start::Key)),
    ("potion", Mark::Actor(Start::Potion)),
    ("rockets", Mark::Actor(Start::Rockets)),
    ("star", Mark::Actor(Start::Star)),
    ("sign", Mark::Actor(Start::Sign)),
    ("vane", Mark::Actor(Start::Vane)),
    ("flag", Mark::Actor(Start::Flag)),
];

pub const BUILT_IN: &[LevelFile<'_>] = include_levels![
    "levels/1-meadow.tmx",
    "levels/2-lagoon.tmx",
    "levels/3-storm-keep.tmx",
    "levels/tiles.tsx",
    "levels/tiles.svg"
];

impl Level {
    pub fn load(Options { map, .. }: &Options) -> Result<Self, Invalid> {
        let marks = map.grid("tiles", CLASSES)?;
        let mut level = Self { tiles: Grid::new(marks.size(), Tile::Air), spawns: Vec::new() };
        for (at, &mark) in marks.iter() {
            // An actor that is painted in water takes none away.
            if level.tiles.get(at + Dir::Up) == Some(&Tile::Water) && matches!(mark, Mark::Actor(_))
            {
                level.tiles[at] = Tile::Water;
            }
            level.put(at, mark, String::new());
        }
        for (at, mark, object) in map.spawns(CLASSES)? {
            level.put(at, mark, object.properties.get("text")?.unwrap_or_default());
        }
        level.spawns.sort_by_key(|spawn| (spawn.at.x, spawn.at.y));
        Ok(level)
    }

    fn put(&mut self, at: Pos, mark: Mark, text: String) {
        match mark {
            Mark::Tile(tile) => self.tiles[at] = tile,
            Mark::Actor(start) => self.spawns.push(Spawn { start, at, text }),
        }
    }
}
