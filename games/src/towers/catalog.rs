//! What the files in `content` can say. Times are in tenths of a second, and lengths in hundredths
//! of a cell.

use gridgame::content::{Files, Kind, Load, Name, Table, Types};
use gridgame::prelude::*;
use gridgame::script::{Function, Type};

use super::effect::Effect;

#[derive(Setup, State, Clone)]
pub struct TowerType {
    /// The gold that it takes to build, or to upgrade to.
    #[setup(default = 1, range = 1..=100_000)]
    pub cost: i64,
    #[setup(default = 200, range = 1..=2000)]
    pub range: i32,
    /// The time between two shots.
    #[setup(default = 10, range = 1..=1000)]
    pub reload: u32,
    /// Whether it aims at creeps that fly.
    #[setup(default = true)]
    pub air: bool,
    /// The script whose `hit(target: int)` is a shot.
    pub effect: Name,
    /// What the script's `power()` and `radius()` return.
    pub power: u32,
    pub radius: u16,
    /// What it can become. A type that is no other's upgrade can be built.
    pub upgrades: Vec<Name>,
    pub about: String,
    pub color: Rgb,
    pub emblem: Emblem,
}

#[derive(Setup, State, Clone)]
pub struct CreepType {
    #[setup(default = 1, range = 1..=1_000_000)]
    pub health: i64,
    /// How far it goes in a second.
    #[setup(default = 100, range = 1..=1000)]
    pub speed: i32,
    /// What is taken off each blow, down to a quarter of it.
    pub armor: u16,
    /// The health that it regains in a second.
    pub regrowth: u16,
    pub flies: bool,
    pub bounty: u16,
    /// The lives that it takes at the keep.
    #[setup(default = 1)]
    pub harm: u16,
    /// What it turns into when it is beaten. Any after the first are new creeps.
    pub becomes: Vec<Name>,
    #[setup(default = 45, range = 10..=150)]
    pub size: u8,
    pub color: Rgb,
    pub emblem: Emblem,
}

#[derive(Setup, State, Clone)]
pub struct WaveType {
    /// Who comes, in order.
    pub creeps: Vec<Name>,
    /// How many times over.
    #[setup(default = 1, range = 1..=1000)]
    pub repeat: u32,
    /// The time between two creeps.
    #[setup(default = 10, range = 1..=1000)]
    pub gap: u32,
    /// Their health, as a percentage of their type's.
    #[setup(default = 100, range = 1..=100_000)]
    pub toughness: i64,
    /// The gold that is paid when it starts.
    pub pay: u16,
}

#[derive(Setup, State, Clone)]
pub struct SpellType {
    #[setup(default = 50, range = 1..=100)]
    pub mana: u32,
    /// The script whose `cast()` is the spell.
    pub effect: Name,
    /// What the script's `power()` and `radius()` return. A creep must be within the radius.
    pub power: u32,
    pub radius: u16,
    pub about: String,
    pub color: Rgb,
}

/// A colour, written `#rrggbb`.
#[derive(State, Clone, Copy, Default, PartialEq, Debug)]
pub struct Rgb(pub u32);

impl Text for Rgb {
    fn to_text(&self) -> String {
        format!("#{:06x}", self.0)
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        value.map(Self).ok_or_else(|| Invalid::expected("a colour such as #ff9448", text))
    }
}

#[derive(State, Text, Clone, Copy, Default)]
pub enum Emblem {
    #[default]
    Circle,
    Ring,
    Diamond,
    Triangle,
    Hexagon,
    Star,
    Cross,
    Heart,
}

#[derive(State, Clone)]
pub struct Catalog {
    pub towers: Types<TowerType>,
    pub creeps: Types<CreepType>,
    pub waves: Types<WaveType>,
    pub spells: Types<SpellType>,
    pub shots: Table<TowerType, Function>,
    pub casts: Table<SpellType, Function>,
    pub upgrades: Table<TowerType, Vec<Kind<TowerType>>>,
    pub remains: Table<CreepType, Vec<Kind<CreepType>>>,
    pub ranks: Table<WaveType, Vec<Kind<CreepType>>>,
    pub buildable: Vec<Kind<TowerType>>,
}

impl Load for Catalog {
    const SHIPPED: &[LevelFile<'static>] = include_levels![
        "content/towers.toml",
        "content/creeps.toml",
        "content/waves.toml",
        "content/spells.json",
        "content/scripts/arrow.script",
        "content/scripts/blizzard.script",
        "content/scripts/frost.script",
        "content/scripts/lightning.script",
        "content/scripts/meteor.script",
        "content/scripts/shell.script",
        "content/scripts/snipe.script",
        "content/scripts/venom.script",
    ];

    fn load(files: &mut Files) -> Result<Self, Invalid> {
        let towers: Types<TowerType> = files.types("towers")?;
        let creeps: Types<CreepType> = files.types("creeps")?;
        let waves: Types<WaveType> = files.types("waves")?;
        let spells: Types<SpellType> = files.types("spells")?;
        let shots = towers.resolve("effect", |tower| {
            files.script::<Effect>(tower.effect)?.function("hit", &[Type::Int], None)
        })?;
        let casts = spells.resolve("effect", |spell| {
            files.script::<Effect>(spell.effect)?.function("cast", &[], None)
        })?;
        let upgrades = towers.resolve("upgrades", |tower| towers.find_all(&tower.upgrades))?;
        let remains = creeps.resolve("becomes", |creep| creeps.find_all(&creep.becomes))?;
        let ranks = waves.resolve("creeps", |wave| {
            require(!wave.creeps.is_empty(), "a wave needs a creep")?;
            creeps.find_all(&wave.creeps)
        })?;
        let is_upgrade = |kind| upgrades.values().any(|heirs| heirs.contains(&kind));
        let buildable = towers.kinds().filter(|&kind| !is_upgrade(kind)).collect();
        Ok(Self {
            towers,
            creeps,
            waves,
            spells,
            shots,
            casts,
            upgrades,
            remains,
            ranks,
            buildable,
        })
    }
}
