use gridgame::content::{Content, Kind, Map, Name};
use gridgame::prelude::*;
use gridgame::realtime::UniformGrid;

use super::effect::Workshop;
use super::field::distance;
use super::{Catalog, Cell, Creep, CreepType, Field, Place, Rgb, SpellType, Tower, TowerType};

pub const TURNS_PER_SECOND: u32 = 10;
/// Mana is counted in tenths, and a turn adds this many.
const MANA_PER_TURN: u32 = 2;
pub const FULL_MANA: u32 = 1000;
/// The percentage of its gold that selling a tower gives back.
pub const REFUND: i64 = 70;
/// The turns between one wave's last creep and the next wave.
pub const REST: u32 = 25 * TURNS_PER_SECOND;

#[derive(Setup)]
pub struct Options {
    /// The map: a Tiled or LDtk level, or rows of . : ^ # ~ G K.
    #[setup(default = Map::first_of(Towers::LEVELS))]
    pub map: Map,
    /// The towers, creeps, waves, spells and scripts: see --content.
    pub content: Content<Catalog>,
    /// The gold to start with.
    #[setup(default = 120, range = 0..=1_000_000)]
    pub gold: i64,
    /// How many creeps may reach the keep.
    #[setup(default = 20, range = 1..=1_000_000)]
    pub lives: i64,
    /// The health of every creep, as a percentage.
    #[setup(default = 100, range = 1..=10_000)]
    pub toughness: i64,
}

#[derive(State, Clone)]
pub struct Towers {
    pub field: Field,
    pub towers: Vec<Tower>,
    pub creeps: Vec<Creep>,
    pub gold: i64,
    pub lives: i64,
    pub full_lives: i64,
    pub mana: u32,
    /// How many waves have started, and how many creeps of the last one are still to come.
    pub wave: u32,
    pub unsent: u32,
    /// The turns until the next creep or wave.
    pub countdown: u32,
    pub turn: u32,
    pub(super) spawned: u32,
    pub(super) toughness: i64,
    pub catalog: Shared<Catalog>,
    pub(super) index: Scratch<UniformGrid<u32>>,
    pub(super) workshop: Scratch<Workshop>,
}

/// Each order takes a turn, in which the battle goes on too.
#[derive(State, Text, Clone, Copy, PartialEq, Debug)]
pub enum Order {
    Wait,
    Build(Name, Pos),
    Upgrade(Name, Pos),
    Sell(Pos),
    Cast(Name, Pos),
    /// Calls the next wave early, for a gold piece for each second saved.
    Next,
}

#[derive(State, Clone, Copy)]
pub enum Phase {
    Build(Kind<TowerType>, Pos),
    Upgrade(Kind<TowerType>, u32),
    Sell(u32),
    Cast(Kind<SpellType>, Pos),
    Call,
    March,
    Aim,
    Fire(u32),
    Reap,
}

#[derive(Debug, PartialEq)]
pub enum Event {
    Built(Pos),
    Earned(Place, i64),
    WaveStarted(u32),
    Beam(Place, Place, Rgb),
    Blast(Place, u16, Rgb),
    Beaten(Place, Kind<CreepType>),
    Breached(Pos, u16),
}

impl Game for Towers {
    const NAME: &str = "towers";
    const LEVELS: &[LevelFile<'static>] = include_levels![
        "levels/1-meadow.tmx",
        "levels/2-fords.tmx",
        "levels/3-siege.tmx",
        "levels/terrain.tsx",
        "levels/terrain.svg",
    ];
    type Setup = Options;
    type Input = Order;
    type Phase = Phase;
    type Event = Event;

    fn new(options: &Options, _: &mut Rng) -> Result<Self, Invalid> {
        let &Options { gold, lives, toughness, .. } = options;
        Ok(Self {
            field: Field::new(&options.map)?,
            towers: Vec::new(),
            creeps: Vec::new(),
            gold,
            lives,
            full_lives: lives,
            mana: 0,
            wave: 0,
            unsent: 0,
            countdown: REST,
            turn: 0,
            spawned: 0,
            toughness,
            catalog: options.content.clone(),
            index: Scratch::default(),
            workshop: Scratch::default(),
        })
    }

    fn begin(&self, &order: &Order) -> Result<Phase, Refusal> {
        let Catalog { towers, spells, upgrades, buildable, .. } = &*self.catalog;
        let standing = |pos| self.tower_at(pos).ok_or("there is no tower there");
        let afford = |kind| require(towers[kind].cost <= self.gold, "there is not enough gold");
        Ok(match order {
            Order::Wait => Phase::March,
            Order::Build(name, pos) => {
                let kind = towers.named(name)?;
                require(buildable.contains(&kind), "that tower is an upgrade")?;
                self.check_site(pos).and(afford(kind))?;
                Phase::Build(kind, pos)
            }
            Order::Upgrade(name, pos) => {
                let (kind, tower) = (towers.named(name)?, standing(pos)?);
                let heirs = &upgrades[self.towers[tower].kind];
                require(heirs.contains(&kind), "the tower cannot become that").and(afford(kind))?;
                Phase::Upgrade(kind, tower as u32)
            }
            Order::Sell(pos) => Phase::Sell(standing(pos)? as u32),
            Order::Cast(name, pos) => {
                let kind = spells.named(name)?;
                require(self.can_cast(kind), "there is not enough mana")?;
                require(self.has_creep_near(pos, spells[kind].radius), "no creep is near")?;
                Phase::Cast(kind, pos)
            }
            Order::Next => {
                require(self.coming_wave().is_some(), "that was the last wave")?;
                require(self.unsent == 0, "this wave is still arriving")?;
                Phase::Call
            }
        })
    }

    fn tick(&mut self, phase: Phase, cx: &mut impl Context<Self>) -> Option<Phase> {
        match phase {
            Phase::Build(kind, pos) => {
                let ground = self.field.replace(pos, Cell::Tower);
                self.towers.push(Tower::new(kind, pos, ground));
                self.pay_for(self.towers.len() - 1, cx);
            }
            Phase::Upgrade(kind, tower) => {
                self.towers[tower as usize].kind = kind;
                self.pay_for(tower as usize, cx);
            }
            Phase::Sell(tower) => {
                let Tower { pos, ground, spent, .. } = self.towers.remove(tower as usize);
                self.field.replace(pos, ground);
                self.earn(pos.into(), spent * REFUND / 100, cx);
            }
            Phase::Cast(kind, pos) => {
                self.mana -= 10 * self.catalog.spells[kind].mana;
                self.cast(kind, pos, cx);
            }
            Phase::Call => {
                let seconds = std::mem::take(&mut self.countdown) / TURNS_PER_SECOND;
                self.earn(self.field.gates[0].into(), seconds.into(), cx);
            }
            Phase::March => {
                (self.turn, self.mana) = (self.turn + 1, FULL_MANA.min(self.mana + MANA_PER_TURN));
                self.march(cx);
                self.send_creeps(cx);
                return Some(Phase::Aim);
            }
            Phase::Aim => {
                self.aim();
                return Some(self.next_shot(0));
            }
            Phase::Fire(tower) => {
                self.fire(tower as usize, cx);
                return Some(self.next_shot(tower as usize + 1));
            }
            Phase::Reap => {
                self.reap(cx);
                return None;
            }
        }
        Some(Phase::March)
    }

    fn status(&self) -> Status {
        let is_quiet = self.creeps.is_empty() && self.unsent == 0;
        match self.lives {
            0 => Status::Lost,
            _ if is_quiet && self.coming_wave().is_none() => Status::Won(0),
            _ => Status::Playing,
        }
    }

    fn score(&self) -> i64 {
        100 * i64::from(self.wave) + self.lives
    }

    fn evaluate(&self, _: Seat) -> i64 {
        self.outlook()
    }

    fn invariants(&self) -> Result<(), Invalid> {
        let field = &self.field;
        let has_way = |flies, pos| field.flow(flies).cost(pos).is_some();
        let flies = |creep: &Creep| self.catalog.creeps[creep.kind].flies;
        require(self.gold >= 0, "the gold is overdrawn")?;
        require(field.gates.iter().all(|&gate| has_way(false, gate)), "a gate is sealed")?;
        require(self.creeps.iter().all(|c| has_way(flies(c), c.place.to)), "a creep is stuck")?;
        Ok(require(field.cells.find(Cell::Tower).count() == self.towers.len(), "a tower is lost")?)
    }

    fn legal(&self, orders: &mut Inputs<Order>) {
        self.list_orders(orders);
    }

    fn random_input(&self, rng: &mut Rng, buffer: &mut Inputs<Order>) -> Option<Order> {
        Some(self.random_order(rng, buffer))
    }
}

impl Towers {
    pub fn tower_at(&self, pos: Pos) -> Option<usize> {
        self.towers.iter().position(|tower| tower.pos == pos)
    }

    /// Whether a tower may stand here.
    pub fn check_site(&self, pos: Pos) -> Result<(), Refusal> {
        let is_site = self.field.cells.get(pos).is_some_and(|cell| cell.is_site());
        require(is_site, "a tower needs free grass or a hill")?;
        let walkers = self.creeps.iter().filter(|creep| !self.catalog.creeps[creep.kind].flies);
        let places = walkers.map(|creep| creep.place);
        let is_clear = places.clone().all(|place| place.from != pos && place.to != pos);
        require(is_clear, "a creep is in the way")?;
        let seals = self.field.is_sealed_by(pos, places.map(|place| place.to));
        require(!seals, "that would seal the way to the keep")
    }

    pub fn can_cast(&self, spell: Kind<SpellType>) -> bool {
        self.mana >= 10 * self.catalog.spells[spell].mana
    }

    pub(super) fn has_creep_near(&self, pos: Pos, radius: u16) -> bool {
        let gap = |creep: &Creep| distance(creep.place.point(&self.field), self.field.point(pos));
        self.field.cells.contains(pos) && self.creeps.iter().any(|c| gap(c) <= i32::from(radius))
    }

    fn pay_for(&mut self, tower: usize, cx: &mut impl Context<Self>) {
        let tower = &mut self.towers[tower];
        let cost = self.catalog.towers[tower.kind].cost;
        (self.gold, tower.spent, tower.tier) =
            (self.gold - cost, tower.spent + cost, tower.tier + 1);
        cx.emit(Event::Built(tower.pos));
    }

    pub(super) fn earn(&mut self, place: Place, gold: i64, cx: &mut impl Context<Self>) {
        if gold > 0 {
            self.gold += gold;
            cx.emit(Event::Earned(place, gold));
        }
    }
}
