//! The actors.

use std::f32::consts::TAU;

use gridgame::prelude::*;
use gridgame::realtime::{Hitbox, Id};
use gridgame::view::realtime::{Joint, Rig, Transform};

use super::{SPRITES, seat};
use crate::platformer::hero::{Footing, Hero, Legs};
use crate::platformer::kinds::*;
use crate::platformer::parts::{Facing, Fuse, Gift, Moving, Purpose};
use crate::platformer::{Effect, Platformer};

const PARTNER: Color = Color::rgb(0x8dffb0);

impl Platformer {
    fn sprite_of(&self, id: Id) -> &'static str {
        let (things, beat) = (&self.things, self.turn as usize / 9 % 2);
        match () {
            _ if let Some(Hero { states, .. }) = things.get(id) => match states.legs.current() {
                Legs::Grounded(footing) => match footing.current() {
                    Footing::Standing => "stand",
                    Footing::Running => ["run0", "run1"][self.turn as usize / 6 % 2],
                    Footing::Ducking => "duck",
                },
                Legs::Jumping | Legs::Falling { .. } => "jump",
                Legs::Diving => "dive",
                Legs::Swimming => ["run0", "run1"][beat],
            },
            _ if let Some(gift) = things.part(id) => match gift {
                Gift::Coin => ["coin0", "coin1"][beat],
                Gift::Key => "key",
                Gift::Potion => "potion",
                Gift::Rockets => "rockets",
                Gift::Star => "star",
            },
            _ if let Some(purpose) = things.part(id) => match purpose {
                Purpose::Spring => "spring",
                Purpose::Sign(_) => "sign",
                Purpose::Vane => "vane",
                Purpose::Flag => ["flag0", "flag1"][beat],
            },
            _ if let Some(Hopper { moving, .. }) = things.get(id) => {
                ["hopper0", "hopper1"][usize::from(moving.floor.is_none())]
            }
            _ if things.get::<Walker>(id).is_some() => ["walker0", "walker1"][beat],
            _ if things.get::<Swimmer>(id).is_some() => ["swimmer0", "swimmer1"][beat],
            _ if things.get::<Bat>(id).is_some() => ["bat0", "bat1"][beat],
            _ if things.get::<Bomb>(id).is_some() => ["bomb0", "bomb1"][beat],
            _ if things.get::<Turret>(id).is_some() => "turret",
            _ if things.get::<Shell>(id).is_some() => "shell",
            _ => "missile",
        }
    }

    pub(super) fn draw_things(&self, scene: &mut Scene, ui: &mut Ui) {
        for (id, body) in self.things.parts::<Hitbox>() {
            if !scene.shows(body.center) {
                continue;
            }
            // A sprite stands on the bottom of its box, and a shot is drawn around its middle.
            let shot = self.things.part::<Fuse>(id).is_some();
            let lift = if shot { 0.0 } else { 0.5 - Point::from(body.half).y };
            let at =
                scene.actor(id.number().into(), Point::from(body.center) - Point::new(0.0, lift));
            let flipped = self.things.part(id) == Some(&Facing(Dir::Left));
            let sprite = SPRITES.draw(scene, self.sprite_of(id), at).flip(flipped);
            match self.effects.get(id) {
                Some(Effect::Blinking(left)) if left / 5 % 2 == 0 => {
                    sprite.tint(Color::RED.faded(0.4))
                }
                Some(Effect::Stunned(_)) => sprite.rotate(TAU / 2.0).offset(0.0, 0.25),
                _ if self.seats() == 2 && id == self.id(1) => sprite.tint(PARTNER),
                _ if shot && let Some(Moving { velocity, .. }) = self.things.part(id) => {
                    let Point { x, y } = (*velocity).into();
                    sprite.rotate(y.atan2(x))
                }
                _ => sprite,
            };
            if let Some(owner) = (0..self.seats()).find(|&seat| self.id(seat) == id) {
                ui.local::<Trinkets>().draw(
                    self,
                    id,
                    Transform { flipped, ..Transform::at(at) },
                    scene,
                );
                if owner != seat(ui) {
                    scene.text(
                        at - Point::new(0.0, 0.9),
                        format!("P{}", owner + 1),
                        Color::WHITE,
                        0.45,
                    );
                } else if self.sign(owner).is_some() {
                    scene.text(at - Point::new(0.0, 1.2), "E: read", Color::WHITE, 0.5);
                }
            }
        }
    }
}

/// What the hero carries about: a key behind, and a wheel of stars.
struct Trinkets {
    rig: Rig,
    hero: Joint,
    key: Joint,
    wheel: Joint,
    stars: [Joint; 3],
}

impl Default for Trinkets {
    fn default() -> Self {
        let mut rig = Rig::default();
        let small = |at| Transform { scale: 0.55, ..Transform::at(at) };
        let hero = rig.add(None, Transform::at(Point::default()));
        let key = rig.add(Some(hero), small(Point::new(-0.7, -0.4)));
        let wheel = rig.add(Some(hero), Transform::at(Point::default()));
        let spoke = |n: f32| small(Point::new(0.85, 0.0).rotated(n * TAU / 3.0));
        let stars = [0.0, 1.0, 2.0].map(|n| rig.add(Some(wheel), spoke(n)));
        Self { rig, hero, key, wheel, stars }
    }
}

impl Trinkets {
    fn draw(&mut self, game: &Platformer, id: Id, hero: Transform, scene: &mut Scene) {
        self.rig.set(self.hero, hero);
        let angle = game.turn as f32 * 0.12;
        self.rig.set(self.wheel, Transform { angle, ..Transform::at(Point::default()) });
        let starred = matches!(game.effects.get(id), Some(Effect::Starred(_)));
        let stars = self.stars.map(|star| ("star", star, starred));
        for (name, joint, shown) in stars.into_iter().chain([("key", self.key, game.bag.keys > 0)])
        {
            if shown {
                let place = self.rig.world(joint);
                place.pose(SPRITES.draw(scene, name, place.at)).detail();
            }
        }
    }
}
