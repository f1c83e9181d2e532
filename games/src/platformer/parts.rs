//! The mix-ins that kinds are built from. Speeds are in cells a turn.

use gridgame::prelude::*;
use gridgame::realtime::*;

use super::kinds::{Missile, Swimmer, Thing, Walker};
use super::{Bag, Effect, Event, Pad, Tile};

/// All that a part can reach.
pub type Cx<'a> = Scope<Thing, Stage<'a>>;

pub struct Stage<'a> {
    pub tiles: &'a mut Grid<Tile>,
    pub bag: &'a mut Bag,
    pub effects: &'a Components<Effect>,
    /// Each hero, where it was when the turn began, and its pad.
    pub heroes: &'a [(Id, Vec2, Pad)],
    /// The enemies, where they were when the turn began.
    pub enemies: &'a QuadTree<Id, Vec2>,
    pub emit: &'a mut dyn FnMut(Event),
}

pub const fn cells(text: &str) -> Fixed {
    Fixed::lit(text)
}

impl Stage<'_> {
    pub fn pad_of(&self, hero: Id) -> Pad {
        self.heroes.iter().find(|other| other.0 == hero).map(|found| found.2).unwrap_or_default()
    }

    /// The way from a body to the hero that is nearest along the level.
    fn to_hero(&self, body: &Hitbox) -> Vec2 {
        let ways = self.heroes.iter().map(|hero| hero.1 - body.center);
        ways.min_by_key(|way| way.x.abs()).expect("there is a hero")
    }

    /// The sides of the level are walls, and its top and bottom are open.
    pub fn tile(&self, pos: Pos) -> Tile {
        let beside = !(0..self.tiles.size().width).contains(&pos.x);
        self.tiles.get(pos).copied().unwrap_or(if beside { Tile::Brick } else { Tile::Air })
    }

    pub fn blocks(&self, pos: Pos, dir: Dir) -> bool {
        match self.tile(pos) {
            Tile::Ground | Tile::Brick | Tile::Crate | Tile::Door => true,
            Tile::Ledge => dir == Dir::Down,
            Tile::Air | Tile::Water | Tile::Spikes => false,
        }
    }

    /// Breaks a crate, and tells whether there was one.
    pub fn smash(&mut self, pos: Pos) -> bool {
        let found = self.tile(pos) == Tile::Crate;
        if found {
            self.tiles[pos] = Tile::Air;
            (self.emit)(Event::Smashed(pos));
        }
        found
    }
}

/// Enemies wait until a hero is near, and while they are stunned.
fn is_awake(cx: &Cx, body: &Hitbox) -> bool {
    let stunned = matches!(cx.effects.get(cx.id()), Some(Effect::Stunned(_)));
    !stunned && cx.to_hero(body).is_within(const { cells("17") })
}

#[derive(State, Clone, Copy, PartialEq, Mixin)]
pub struct Facing(pub Dir);

impl Facing {
    pub fn toward(offset: Fixed) -> Self {
        Self(if offset < 0 { Dir::Left } else { Dir::Right })
    }

    pub fn ahead(self, distance: Fixed) -> Fixed {
        distance * self.0.offset().x
    }
}

#[derive(State, Clone, Copy, Default)]
pub struct Moving {
    pub velocity: Vec2,
    /// What the wind adds in this turn.
    pub drift: Fixed,
    pub floor: Option<Pos>,
    pub wall: Option<Pos>,
    pub wet: bool,
}

impl Mixin<Cx<'_>> for Moving {
    type Needs<'a> = &'a mut Hitbox;

    fn update(&mut self, body: Self::Needs<'_>, cx: &mut Cx) {
        let motion = self.velocity + Vec2::new(std::mem::take(&mut self.drift), Fixed::ZERO);
        let swept = body.sweep(motion, |pos, dir| cx.blocks(pos, dir));
        (self.wall, self.floor) = (swept.across, swept.upright.filter(|_| motion.y > 0));
        if swept.across.is_some() {
            self.velocity.x = Fixed::ZERO;
        }
        if swept.upright.is_some() {
            self.velocity.y = Fixed::ZERO;
        }
        let wet = cx.tile(body.center.cell()) == Tile::Water;
        if std::mem::replace(&mut self.wet, wet) != wet {
            (cx.emit)(Event::Splashed(body.center));
        }
    }
}

#[derive(State, Clone)]
pub struct Gravity;

impl<C> Mixin<C> for Gravity {
    type Needs<'a> = &'a mut Moving;

    fn update(&mut self, moving: Self::Needs<'_>, _: &mut C) {
        let (pull, fastest) = match moving.wet {
            true => const { (cells("0.004"), cells("0.06")) },
            false => const { (cells("0.018"), cells("0.55")) },
        };
        moving.velocity.y = (moving.velocity.y + pull).min(fastest);
    }
}

/// The blows that an enemy can still take.
#[derive(State, Clone, Copy)]
pub struct Health(pub u8);

impl Mixin<Cx<'_>> for Health {
    type Needs<'a> = &'a Hitbox;

    fn update(&mut self, body: Self::Needs<'_>, cx: &mut Cx) {
        if self.0 == 0 || body.center.cell().y > cx.tiles.size().height {
            let id = cx.id();
            (cx.emit)(Event::Defeated(body.center));
            cx.remove(id);
        }
    }
}

#[derive(State, Clone, Mixin)]
pub struct HurtsPlayer;

/// Walks to and fro. It turns at walls and ledges, but goes on into water.
#[derive(State, Clone)]
pub struct Patrols;

impl Mixin<Cx<'_>> for Patrols {
    type Needs<'a> = (&'a Hitbox, &'a mut Facing, &'a mut Moving);

    fn update(&mut self, (body, facing, moving): Self::Needs<'_>, cx: &mut Cx) {
        let ahead = Vec2::new(facing.ahead(body.half.x), Fixed::ONE);
        let step = (body.center + ahead).cell();
        let drop = !cx.blocks(step, Dir::Down) && cx.tile(step) != Tile::Water;
        let wall = moving.wall.is_some_and(|wall| (wall.x - body.center.cell().x) * ahead.x > 0);
        if wall || moving.floor.is_some() && drop {
            facing.0 = facing.0.opposite();
        }
        let speed = if is_awake(cx, body) { const { cells("0.035") } } else { Fixed::ZERO };
        moving.velocity.x = facing.ahead(speed);
    }
}

/// Follows the hero through water, without leaving it.
#[derive(State, Clone)]
pub struct Swims;

impl Mixin<Cx<'_>> for Swims {
    type Needs<'a> = (&'a Hitbox, &'a mut Facing, &'a mut Moving);

    fn update(&mut self, (body, facing, moving): Self::Needs<'_>, cx: &mut Cx) {
        let to_hero = cx.to_hero(body);
        let hunts = to_hero.is_within(const { cells("4") }) && is_awake(cx, body);
        if hunts && to_hero.x.abs() > 1 || moving.wall.is_some() {
            *facing = if hunts { Facing::toward(to_hero.x) } else { Facing(facing.0.opposite()) };
        }
        let deep = cx.tile((body.center - const { Vec2::lit("0", "0.5") }).cell()) == Tile::Water;
        let sink = if !deep { Fixed::ONE } else { to_hero.y.signum() * i32::from(hunts) };
        moving.velocity = Vec2::new(facing.ahead(const { cells("0.04") }), sink / 50);
    }
}

/// Makes a walker a swimmer in water, and a swimmer a walker out of it.
#[derive(State, Clone)]
pub struct Amphibious {
    pub swims: bool,
}

impl Mixin<Cx<'_>> for Amphibious {
    type Needs<'a> = (&'a Hitbox, &'a Facing, &'a Moving, &'a Health);

    fn update(&mut self, (&body, &facing, &moving, &health): Self::Needs<'_>, cx: &mut Cx) {
        match (self.swims, moving.wet) {
            (false, true) => cx.turn_into(Swimmer::new(body, facing, moving, health)),
            (true, false) => cx.turn_into(Walker::new(body, facing, moving, health)),
            _ => {}
        }
    }
}

/// Leaps at the hero after a rest.
#[derive(State, Clone, Default)]
pub struct Hops {
    pub rested: u8,
}

impl Mixin<Cx<'_>> for Hops {
    type Needs<'a> = (&'a Hitbox, &'a mut Facing, &'a mut Moving);

    fn update(&mut self, (body, facing, moving): Self::Needs<'_>, cx: &mut Cx) {
        if moving.floor.is_none() {
            return;
        }
        *facing = Facing::toward(cx.to_hero(body).x);
        self.rested = (self.rested + u8::from(is_awake(cx, body))) % 70;
        moving.velocity = match self.rested {
            69 => Vec2::new(facing.ahead(const { cells("0.06") }), const { cells("-0.3") }),
            _ => Vec2::ZERO,
        };
        self.rested %= 69;
    }
}

/// Flies to and fro in waves.
#[derive(State, Clone, Default)]
pub struct Flutters {
    pub beat: u8,
}

impl Mixin<Cx<'_>> for Flutters {
    type Needs<'a> = (&'a mut Facing, &'a mut Moving);

    fn update(&mut self, (facing, moving): Self::Needs<'_>, _: &mut Cx) {
        self.beat = self.beat.wrapping_add(1);
        *facing = Facing(if self.beat < 128 { Dir::Left } else { Dir::Right });
        let wave = (i32::from(self.beat % 64) - 32).abs() - 16;
        let rise = const { cells("0.003") } * wave;
        moving.velocity = Vec2::new(facing.ahead(const { cells("0.035") }), rise);
    }
}

/// Fires at the height of a standing hero's head.
#[derive(State, Clone, Default)]
pub struct Shoots {
    pub loaded: u8,
}

impl Mixin<Cx<'_>> for Shoots {
    type Needs<'a> = (&'a Hitbox, &'a mut Facing);

    fn update(&mut self, (body, facing): Self::Needs<'_>, cx: &mut Cx) {
        *facing = Facing::toward(cx.to_hero(body).x);
        self.loaded += u8::from(is_awake(cx, body));
        if self.loaded == 150 {
            self.loaded = 0;
            let muzzle = Vec2::new(facing.ahead(body.half.x), const { cells("-0.35") });
            cx.spawn(Thing::shell(body.center + muzzle, *facing));
        }
    }
}

/// Ends a shot at a wall, or when its time is up.
#[derive(State, Clone)]
pub struct Fuse {
    pub turns: u8,
}

impl Mixin<Cx<'_>> for Fuse {
    type Needs<'a> = (&'a Hitbox, &'a Moving);

    fn update(&mut self, (body, moving): Self::Needs<'_>, cx: &mut Cx) {
        self.turns = self.turns.saturating_sub(1);
        let struck = moving.wall.or(moving.floor);
        if self.turns == 0 || struck.is_some() {
            let id = cx.id();
            struck.map(|pos| cx.smash(pos));
            (cx.emit)(Event::Exploded(body.center));
            cx.remove(id);
        }
    }
}

/// Steers toward one enemy, whatever kind that becomes.
#[derive(State, Clone)]
pub struct Chases {
    pub target: Option<Id>,
}

impl Mixin<Cx<'_>> for Chases {
    type Needs<'a> = (&'a Hitbox, &'a mut Moving);

    fn update(&mut self, (body, moving): Self::Needs<'_>, cx: &mut Cx) {
        let wanted =
            |enemy: &Placed<Id, Vec2>| self.target.is_none_or(|target| target == enemy.item);
        let prey = cx.enemies.nearest(body.center, Missile::RANGE, wanted);
        self.target = prey.map(|prey| prey.item);
        if let Some(prey) = prey {
            let pull = (prey.pos - body.center).with_length(Missile::SPEED / 4);
            moving.velocity = (moving.velocity + pull).with_length(Missile::SPEED);
        }
    }
}

/// What the hero gets on touching it.
#[derive(State, Text, Clone, Copy, PartialEq, Debug, Mixin)]
pub enum Gift {
    Coin,
    Key,
    Potion,
    Rockets,
    Star,
}

/// What a prop is for.
#[derive(State, Clone, PartialEq, Mixin)]
pub enum Purpose {
    Spring,
    Sign(String),
    /// Brings gusts to the level.
    Vane,
    Flag,
}
