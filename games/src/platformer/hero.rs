//! The hero: a machine for the legs, with another nested in it, beside one for the arms.

use gridgame::prelude::*;
use gridgame::realtime::Transition::{Stay, To};
use gridgame::realtime::*;

use super::kinds::Thing;
use super::parts::{Cx, Facing, Gravity, Moving, cells};
use super::{Event, Pad};

#[derive(State, Clone, Actor)]
pub struct Hero {
    pub body: Hitbox,
    pub facing: Facing,
    pub controls: Controls,
    pub autopilot: Option<Autopilot>,
    pub states: States,
    pub gravity: Gravity,
    pub moving: Moving,
}

const TOP_SPEED: Fixed = cells("0.15");
const JUMP: Fixed = cells("-0.375");
/// A jump is cut to this speed when its button is let go.
const SHORT_JUMP: Fixed = cells("-0.14");
const STROKE: Fixed = cells("-0.11");
const DIVE: Fixed = cells("0.55");
const HALF_HEIGHT: Fixed = cells("0.46875");
/// The turns by which a jump may be early for the floor, or late for its edge.
const GRACE: u8 = 6;

impl Hero {
    pub fn new(mut body: Hitbox) -> Self {
        body.half.x = cells("0.3");
        set_half_height(&mut body, HALF_HEIGHT);
        let states = States { legs: Machine::new(Legs::FALLING), arms: Machine::new(Arms::Ready) };
        let (controls, moving) = Default::default();
        let facing = Facing(Dir::Right);
        Self { body, facing, controls, autopilot: None, states, gravity: Gravity, moving }
    }

    /// Throws the hero upward, whatever the legs were doing.
    pub fn launch(&mut self, speed: Fixed) {
        set_half_height(&mut self.body, HALF_HEIGHT);
        (self.moving.velocity.y, self.moving.floor) = (-speed, None);
        self.states.legs = Machine::new(Legs::FALLING);
    }
}

fn set_half_height(body: &mut Hitbox, half: Fixed) {
    body.center.y += body.half.y - half;
    body.half.y = half;
}

#[derive(State, Clone, Default)]
pub struct Controls {
    pub pad: Pad,
    /// The turns for which a press of the jump button is still good.
    pub wants_jump: u8,
}

impl Mixin<Cx<'_>> for Controls {
    type Needs<'a> = ();

    fn update(&mut self, (): Self::Needs<'_>, cx: &mut Cx) {
        let pad = cx.pad_of(cx.id());
        let pressed = pad.jump && !self.pad.jump;
        self.wants_jump = if pressed { GRACE } else { self.wants_jump.saturating_sub(1) };
        self.pad = pad;
    }
}

/// A bot in place of the player, which dances at the flag.
#[derive(State, Clone, Default)]
pub struct Autopilot {
    pub turns: u8,
}

impl<C> Mixin<C> for Autopilot {
    type Needs<'a> = &'a mut Controls;

    fn update(&mut self, controls: Self::Needs<'_>, _: &mut C) {
        self.turns = self.turns.saturating_add(1);
        *controls = Controls { pad: Pad::default(), wants_jump: GRACE };
    }
}

#[derive(State, Clone)]
pub struct States {
    pub legs: Machine<Legs>,
    pub arms: Machine<Arms>,
}

#[derive(State, Clone)]
pub enum Legs {
    Grounded(Machine<Footing>),
    Jumping,
    Falling { grace: u8 },
    Diving,
    Swimming,
}

#[derive(State, Clone, PartialEq)]
pub enum Footing {
    Standing,
    Running,
    Ducking,
}

#[derive(State, Clone)]
pub enum Arms {
    Ready,
    Reloading { turns: u8 },
}

/// What the states act on.
struct Limbs<'a, 'b> {
    controls: &'a mut Controls,
    body: &'a mut Hitbox,
    facing: &'a mut Facing,
    moving: &'a mut Moving,
    cx: &'a mut Cx<'b>,
}

impl Mixin<Cx<'_>> for States {
    type Needs<'a> = (&'a mut Controls, &'a mut Hitbox, &'a mut Facing, &'a mut Moving);

    fn update(&mut self, (controls, body, facing, moving): Self::Needs<'_>, cx: &mut Cx) {
        let mut limbs = Limbs { controls, body, facing, moving, cx };
        self.legs.update(&mut limbs);
        self.arms.update(&mut limbs);
    }
}

impl Limbs<'_, '_> {
    fn steer(&mut self, top_speed: Fixed) {
        const GRIP: Fixed = cells("0.016");
        let run = i32::from(self.controls.pad.run);
        self.moving.velocity.x += (top_speed * run - self.moving.velocity.x).clamp(-GRIP, GRIP);
        if run != 0 {
            *self.facing = Facing::toward(Fixed::from_num(run));
        }
    }
}

impl Legs {
    const FALLING: Self = Self::Falling { grace: 0 };
}

impl<'a, 'b> Mode<Limbs<'a, 'b>> for Legs {
    fn enter(&mut self, hero: &mut Limbs) {
        let velocity = &mut hero.moving.velocity;
        match self {
            Self::Grounded(_) => (hero.cx.emit)(Event::Landed(hero.body.center)),
            Self::Jumping => {
                (velocity.y, hero.controls.wants_jump) = (JUMP, 0);
                (hero.cx.emit)(Event::Jumped);
            }
            Self::Diving => *velocity = Vec2::new(Fixed::ZERO, DIVE),
            Self::Falling { .. } | Self::Swimming => {}
        }
    }

    fn update(&mut self, hero: &mut Limbs) -> Transition<Self> {
        let (Controls { pad, wants_jump }, was) = (hero.controls.clone(), *hero.moving);
        match self {
            Self::Swimming if !was.wet && was.velocity.y < 0 => return To(Self::Jumping),
            Self::Swimming if !was.wet => return To(Self::FALLING),
            Self::Swimming => {
                hero.steer(TOP_SPEED * 2 / 3);
                if pad.jump {
                    hero.moving.velocity.y = STROKE;
                }
            }
            _ if was.wet => return To(Self::Swimming),
            Self::Grounded(_) | Self::Falling { grace: 1.. } if wants_jump > 0 => {
                return To(Self::Jumping);
            }
            Self::Grounded(_) if was.floor.is_none() => return To(Self::Falling { grace: GRACE }),
            Self::Grounded(_) => {}
            Self::Diving if was.floor.is_some_and(|floor| hero.cx.smash(floor)) => {
                return To(Self::Diving);
            }
            _ if was.floor.is_some() => return To(Self::Grounded(Machine::new(Footing::Standing))),
            Self::Diving => {}
            _ if pad.down => return To(Self::Diving),
            Self::Jumping if !pad.jump || was.velocity.y >= 0 => {
                hero.moving.velocity.y = was.velocity.y.max(SHORT_JUMP);
                return To(Self::FALLING);
            }
            Self::Jumping => hero.steer(TOP_SPEED),
            Self::Falling { grace } => {
                *grace = grace.saturating_sub(1);
                hero.steer(TOP_SPEED);
            }
        }
        Stay
    }

    fn inner(&mut self) -> Option<&mut dyn Region<Limbs<'a, 'b>>> {
        if let Self::Grounded(footing) = self { Some(footing) } else { None }
    }
}

impl Mode<Limbs<'_, '_>> for Footing {
    fn enter(&mut self, hero: &mut Limbs) {
        if *self == Self::Ducking {
            set_half_height(hero.body, HALF_HEIGHT / 2);
        }
    }

    fn exit(&mut self, hero: &mut Limbs) {
        set_half_height(hero.body, HALF_HEIGHT);
    }

    fn update(&mut self, hero: &mut Limbs) -> Transition<Self> {
        hero.steer(if *self == Self::Ducking { Fixed::ZERO } else { TOP_SPEED });
        let next = match hero.controls.pad {
            Pad { down: true, .. } => Self::Ducking,
            Pad { run: 0, .. } => Self::Standing,
            _ => Self::Running,
        };
        if next == *self { Stay } else { To(next) }
    }
}

impl Mode<Limbs<'_, '_>> for Arms {
    fn update(&mut self, hero: &mut Limbs) -> Transition<Self> {
        match self {
            Self::Ready if hero.controls.pad.fire && hero.cx.bag.rockets > 0 => {
                hero.cx.bag.rockets -= 1;
                hero.cx.spawn(Thing::missile(hero.body.center, *hero.facing));
                (hero.cx.emit)(Event::Fired);
                return To(Self::Reloading { turns: 25 });
            }
            Self::Ready => {}
            Self::Reloading { turns: 0 } => return To(Self::Ready),
            Self::Reloading { turns } => *turns -= 1,
        }
        Stay
    }
}
