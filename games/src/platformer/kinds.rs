//! The kinds of actor. Each one's parts run from the first field to the last.

use gridgame::prelude::*;
use gridgame::realtime::*;

use super::hero::Hero;
use super::parts::*;
use super::{Spawn, Start};

/// In the order in which they are updated and drawn.
#[derive(Actor)]
pub enum Thing {
    Prop(Prop),
    Pickup(Pickup),
    Bomb(Bomb),
    Turret(Turret),
    Walker(Walker),
    Swimmer(Swimmer),
    Hopper(Hopper),
    Bat(Bat),
    Shell(Shell),
    Missile(Missile),
    Hero(Hero),
}

#[derive(State, Clone, Actor)]
pub struct Prop {
    pub body: Hitbox,
    pub purpose: Purpose,
}

#[derive(State, Clone, Actor)]
pub struct Pickup {
    pub body: Hitbox,
    pub gift: Gift,
}

#[derive(State, Clone, Actor)]
pub struct Bomb(pub Hitbox, pub HurtsPlayer);

#[derive(State, Clone, Actor)]
pub struct Turret {
    pub body: Hitbox,
    pub facing: Facing,
    pub shoots: Shoots,
    pub health: Health,
}

#[derive(State, Clone, Actor)]
pub struct Walker {
    pub body: Hitbox,
    pub facing: Facing,
    pub patrols: Patrols,
    pub gravity: Gravity,
    pub moving: Moving,
    pub amphibious: Amphibious,
    pub health: Health,
    pub hurts: HurtsPlayer,
}

#[derive(State, Clone, Actor)]
pub struct Swimmer {
    pub body: Hitbox,
    pub facing: Facing,
    pub swims: Swims,
    pub moving: Moving,
    pub amphibious: Amphibious,
    pub health: Health,
    pub hurts: HurtsPlayer,
}

#[derive(State, Clone, Actor)]
pub struct Hopper {
    pub body: Hitbox,
    pub facing: Facing,
    pub hops: Hops,
    pub gravity: Gravity,
    pub moving: Moving,
    pub health: Health,
    pub hurts: HurtsPlayer,
}

#[derive(State, Clone, Actor)]
pub struct Bat {
    pub body: Hitbox,
    pub facing: Facing,
    pub flutters: Flutters,
    pub moving: Moving,
    pub health: Health,
    pub hurts: HurtsPlayer,
}

/// A turret's shot.
#[derive(State, Clone, Actor)]
pub struct Shell {
    pub body: Hitbox,
    pub moving: Moving,
    pub fuse: Fuse,
    pub hurts: HurtsPlayer,
}

/// The hero's shot.
#[derive(State, Clone, Actor)]
pub struct Missile {
    pub body: Hitbox,
    pub chases: Chases,
    pub moving: Moving,
    pub fuse: Fuse,
}

impl Thing {
    /// An actor that stands on the floor of its cell.
    pub fn new(Spawn { start, at, text }: Spawn) -> Self {
        let center = Vec2::center_of(at) + Vec2::lit("0", "0.125");
        let body = Hitbox::new(center, Vec2::lit("0.75", "0.75"));
        let (facing, moving) = (Facing(Dir::Left), Moving::default());
        let (gravity, health, hurts) = (Gravity, Health(1), HurtsPlayer);
        let (hops, flutters, shoots) = Default::default();
        let prop = |purpose| Prop { body, purpose }.into();
        let pickup = |gift| Pickup { body, gift }.into();
        match start {
            Start::Hero => Hero::new(body).into(),
            Start::Walker => Walker::new(body, facing, moving, health).into(),
            Start::Hopper => Hopper { body, facing, hops, gravity, moving, health, hurts }.into(),
            Start::Bat => Bat { body, facing, flutters, moving, health, hurts }.into(),
            Start::Bomb => Bomb(body, hurts).into(),
            Start::Turret => Turret { body, facing, shoots, health: Health(2) }.into(),
            Start::Coin => pickup(Gift::Coin),
            Start::Key => pickup(Gift::Key),
            Start::Potion => pickup(Gift::Potion),
            Start::Rockets => pickup(Gift::Rockets),
            Start::Star => pickup(Gift::Star),
            Start::Spring => prop(Purpose::Spring),
            Start::Sign => prop(Purpose::Sign(text)),
            Start::Vane => prop(Purpose::Vane),
            Start::Flag => prop(Purpose::Flag),
        }
    }

    pub fn shell(at: Vec2, facing: Facing) -> Shell {
        let (body, moving) = shot(at, facing.ahead(cells("0.11")));
        Shell { body, moving, fuse: Fuse { turns: 140 }, hurts: HurtsPlayer }
    }

    pub fn missile(at: Vec2, facing: Facing) -> Missile {
        let (body, moving) = shot(at, facing.ahead(Missile::SPEED));
        Missile { body, chases: Chases { target: None }, moving, fuse: Fuse { turns: 180 } }
    }
}

fn shot(at: Vec2, speed: Fixed) -> (Hitbox, Moving) {
    let moving = Moving { velocity: Vec2::new(speed, Fixed::ZERO), ..Moving::default() };
    (Hitbox::new(at, const { Vec2::lit("0.3", "0.3") }), moving)
}

impl Walker {
    pub fn new(body: Hitbox, facing: Facing, moving: Moving, health: Health) -> Self {
        let (patrols, gravity, amphibious) = (Patrols, Gravity, Amphibious { swims: false });
        Self { body, facing, patrols, gravity, moving, amphibious, health, hurts: HurtsPlayer }
    }
}

impl Swimmer {
    pub fn new(body: Hitbox, facing: Facing, moving: Moving, health: Health) -> Self {
        let amphibious = Amphibious { swims: true };
        Self { body, facing, swims: Swims, moving, amphibious, health, hurts: HurtsPlayer }
    }
}

impl Missile {
    pub const SPEED: Fixed = cells("0.2");
    /// How far off it notices an enemy.
    pub const RANGE: Fixed = cells("12");
}
