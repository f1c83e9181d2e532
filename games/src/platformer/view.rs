use std::collections::BTreeSet;
use std::f32::consts::TAU;
use std::sync::LazyLock;

use gridgame::prelude::*;
use gridgame::realtime::{Hitbox, Id};
use gridgame::view::realtime::{Atlas, Burst, Events, Joint, Rig, Subscription, Transform};

use super::hero::{Footing, Legs};
use super::kinds::*;
use super::parts::{Facing, Gift, Moving, Purpose};
use super::{Effect, Event, HEARTS, Pad, Platformer, Tile};

static SPRITES: LazyLock<Atlas> = LazyLock::new(|| {
    let colors = [
        0x1b1a2e, 0xffffff, 0xf2555f, 0xa8324a, 0xffd84d, 0xe08a2b, 0x5fd068, 0x2f9150, 0x4aa3ff,
        0x2d5fc4, 0xb583ff, 0x6f4bb8, 0x9a6238, 0x6b4029, 0xaab3c8, 0x667088, 0xffcfa3,
    ];
    let palette: Vec<_> = "kwrRyYgGbBpPnNsSf".chars().zip(colors.map(Color::rgb)).collect();
    Atlas::from_ascii(include_str!("sprites.txt"), &palette)
});

const SKY: Color = Color::rgb(0x7cc4f4);
const STORM: Color = Color::rgb(0x39406b);
const WATER: Color = Color::rgb(0x2a7de1);

impl View for Platformer {
    const TITLE: &str = "Platformer";
    const ABOUT: &str =
        "Reach the flag. Down ducks, or dives in the air. Hold Backspace to rewind.";
    const TURNS_PER_SECOND: u32 = 60;
    const KEYS: &[Binding] = &[
        Binding::new("jump", "space up w"),
        Binding::new("fire", "x f"),
        Binding::new("read", "e enter"),
        Binding::new("bag", "b"),
    ];

    fn draw(&self, scene: &mut Scene, ui: &mut Ui) {
        scene.frame([Pos::ZERO, self.tiles.size().pos_at(self.tiles.size().area() - 1)], 0.0);
        scene.follow(self.hero().body.center, 15.0);
        self.draw_sky(scene);
        self.draw_tiles(scene);
        self.draw_things(scene, ui);
        for pos in scene.visible_cells().filter(|&pos| self.tiles[pos] == Tile::Water) {
            scene.tile(pos, WATER.faded(0.5)).detail();
        }
        ui.draw_particles(scene);
        scene.hud.meter("Hearts", self.bag.hearts, HEARTS);
        scene.hud.stat("Coins", self.bag.coins);
        scene.hud.stat("Rockets", self.bag.rockets);
        scene.hud.stat("Time", format_args!("{:.1} s", self.turn as f32 / 60.0));
        scene.hud.action("Bag", "bag");
    }

    fn animate(&self, event: &Event, ui: &mut Ui) {
        let falling =
            |count, color| Burst { gravity: 22.0, speed: 6.0, ..Burst::new(count, color) };
        let dust = Burst { speed: 1.6, seconds: 0.3, ..Burst::new(5, Color::WHITE) };
        match *event {
            Event::Landed(at) => ui.burst(Point::from(at) + Point::new(0.0, 0.45), dust),
            Event::Splashed(at) => ui.burst(at, falling(14, Color::CYAN)),
            Event::Smashed(at) => ui.burst(at, falling(16, Color::rgb(0x9a6238))),
            Event::Exploded(at) => ui.burst(at, Burst::new(18, Color::ORANGE)),
            Event::Defeated(at) => ui.burst(at, falling(16, Color::WHITE)),
            Event::Hurt(at) => ui.burst(at, falling(14, Color::RED)),
            Event::Took(gift, at) => {
                ui.burst(at, Burst::new(8, Color::YELLOW));
                if gift != Gift::Coin {
                    ui.float(at, gift.to_text(), Color::WHITE);
                }
            }
            Event::Finished(at) => (0..8).for_each(|color| {
                let confetti = falling(14, Color::nth(color));
                ui.burst(at, Burst { speed: 13.0, seconds: 1.4, ..confetti });
            }),
            Event::Stomped(_) => {}
        }
        if ui.local::<Achievement>().is_earned_by(event) {
            ui.announce("Achievement: Pogo! Three stomps without landing.");
        }
    }

    fn gesture(&self, gesture: Gesture<'_>, ui: &mut Ui) -> Option<Pad> {
        match gesture {
            Gesture::Action("read") if self.sign().is_some() => ui.open("Sign"),
            Gesture::Action("bag") => ui.open("Bag"),
            _ => {}
        }
        None
    }

    fn steer(&self, ui: &mut Ui) -> Option<Pad> {
        let run = i8::from(ui.held("right")) - i8::from(ui.held("left"));
        let [jump, down, fire] = ["jump", "down", "fire"].map(|action| ui.held(action));
        Some(Pad { run, jump, down, fire, drink: false })
    }

    fn dialog(&self, name: &str, dialog: &mut Dialog, ui: &mut Ui) {
        let body = &mut dialog.body;
        if name == "Sign" {
            body.line(self.sign().unwrap_or_default());
        } else {
            body.stat("Keys", self.bag.keys);
            body.stat("Potions", self.bag.potions);
            body.stat("Rockets", self.bag.rockets);
            let earned = ui.local::<Achievement>().stomped.is_none();
            body.stat("Pogo", if earned { "earned" } else { "3 stomps without landing" });
            if self.bag.potions > 0 && self.bag.hearts < HEARTS {
                body.button("Drink a potion", &Pad { drink: true, ..Pad::default() });
            }
        }
        body.action("Close", "close");
    }

    fn ending(&self) -> Option<String> {
        Some(match self.status() {
            Status::Lost => "Out of hearts. Rewind, and try that again.".into(),
            _ => format!("{} coins in {:.1} seconds.", self.bag.coins, self.turn as f32 / 60.0),
        })
    }
}

impl Platformer {
    /// What the sign beside the hero says.
    fn sign(&self) -> Option<&str> {
        let hero = self.hero().body.center;
        self.things.iter().find_map(|(_, Prop { body, purpose })| match purpose {
            Purpose::Sign(text) if (body.center - hero).length() < 1.5 => Some(text.as_str()),
            _ => None,
        })
    }

    fn draw_sky(&self, scene: &mut Scene) {
        let stormy = self.things.parts().any(|(_, purpose)| Purpose::Vane == *purpose);
        let (sky, viewport) = (if stormy { STORM } else { SKY }, scene.camera.viewport());
        let (min, max) = (scene.point_at(Point::default()), scene.point_at(viewport));
        let (middle, extent) = (min.toward(max, 0.5), max - min);
        scene.shape(middle, Shape::Rect, sky).stretch(extent.x, extent.y).detail();
        // Each layer repeats, and slides by at a share of the camera's speed.
        let places = |share: f32, spacing: f32| {
            let first = (min.x * share / spacing).floor() as i32 - 1;
            (first..first + 4 + (extent.x / spacing) as i32)
                .map(move |n| (n as f32 * spacing + min.x * (1.0 - share), (n * n * 7 % 5) as f32))
        };
        let cloud = sky.mix(Color::WHITE, if stormy { 0.12 } else { 0.75 });
        for (x, varied) in places(0.15, 9.0) {
            for (right, up, width) in [(0.0, 0.0, 3.6), (0.3, 0.45, 1.9)] {
                let at = (x + right, min.y + 1.8 + varied - up);
                scene.shape(at, Shape::Square, cloud).stretch(width, 0.8).detail();
            }
        }
        for (share, spacing, height, depth) in [(0.3, 8.0, 15.0, 0.2), (0.55, 11.0, 9.0, 0.4)] {
            let color = sky.mix(Color::rgb(if stormy { 0x12151f } else { 0x2f8070 }), depth);
            for (x, varied) in places(share, spacing) {
                let hill = scene.shape((x, max.y), Shape::Circle, color);
                hill.stretch(spacing * 1.4, height + varied).detail();
            }
        }
        for (x, varied) in places(1.0, 1.7).filter(|_| self.is_gusty()) {
            let at =
                (x - self.turn as f32 * 0.3 % 1.7, min.y + (x * 7.3 + varied).rem_euclid(14.0));
            scene.shape(at, Shape::Rect, Color::WHITE.faded(0.4)).stretch(1.1, 0.05).glyph('‹');
        }
    }

    fn draw_tiles(&self, scene: &mut Scene) {
        for pos in scene.visible_cells() {
            let covered = self.tiles.get(pos + Dir::Up).copied().unwrap_or(Tile::Ground);
            let name = match self.tiles[pos] {
                Tile::Air => continue,
                Tile::Water => {
                    scene.tile(pos, WATER.faded(0.55));
                    continue;
                }
                Tile::Ground if matches!(covered, Tile::Ground | Tile::Water) => "earth",
                Tile::Ground => "grass",
                Tile::Brick => "brick",
                Tile::Ledge => "ledge",
                Tile::Spikes => "spikes",
                Tile::Crate => "crate",
                Tile::Door => "door",
            };
            SPRITES.draw(scene, name, pos);
        }
    }

    fn sprite_of(&self, id: Id) -> String {
        let (things, beat) = (&self.things, self.turn / 9 % 2);
        let animated = [
            ("walker", things.get::<Walker>(id).is_some()),
            ("swimmer", things.get::<Swimmer>(id).is_some()),
            ("bat", things.get::<Bat>(id).is_some()),
            ("bomb", things.get::<Bomb>(id).is_some()),
            ("coin", things.part(id) == Some(&Gift::Coin)),
            ("flag", things.part(id) == Some(&Purpose::Flag)),
        ];
        match (animated.iter().find(|kind| kind.1), things.part::<Gift>(id), things.part(id)) {
            (Some((name, _)), ..) => format!("{name}{beat}"),
            (_, Some(gift), _) => gift.to_text(),
            (.., Some(Purpose::Spring)) => "spring".into(),
            (.., Some(Purpose::Sign(_))) => "sign".into(),
            (.., Some(_)) => "vane".into(),
            _ if let Some(Hopper { moving, .. }) = things.get(id) => {
                format!("hopper{}", u8::from(moving.floor.is_none()))
            }
            _ if things.get::<Turret>(id).is_some() => "turret".into(),
            _ if things.get::<Shell>(id).is_some() => "shell".into(),
            _ if things.get::<Missile>(id).is_some() => "missile".into(),
            _ => match self.hero().states.legs.current() {
                Legs::Grounded(footing) => match footing.current() {
                    Footing::Standing => "stand".into(),
                    Footing::Running => format!("run{}", self.turn / 6 % 2),
                    Footing::Ducking => "duck".into(),
                },
                Legs::Jumping | Legs::Falling { .. } => "jump".into(),
                Legs::Diving => "dive".into(),
                Legs::Swimming => format!("run{beat}"),
            },
        }
    }

    fn draw_things(&self, scene: &mut Scene, ui: &mut Ui) {
        for (id, body) in self.things.parts::<Hitbox>() {
            if !scene.shows(body.center) {
                continue;
            }
            // A sprite stands on the bottom of its box, and a shot is drawn around its middle.
            let shot = self.things.part::<super::parts::Fuse>(id).is_some();
            let lift = if shot { 0.0 } else { 0.5 - Point::from(body.half).y };
            let at =
                scene.actor(id.number().into(), Point::from(body.center) - Point::new(0.0, lift));
            let flipped = self.things.part(id) == Some(&Facing(Dir::Left));
            let sprite = SPRITES.draw(scene, &self.sprite_of(id), at).flip(flipped);
            match self.effects.get(id) {
                Some(Effect::Blinking(left)) if left / 5 % 2 == 0 => {
                    sprite.tint(Color::RED.faded(0.4))
                }
                Some(Effect::Stunned(_)) => sprite.rotate(TAU / 2.0).offset(0.0, 0.25),
                _ if shot && let Some(Moving { velocity, .. }) = self.things.part(id) => {
                    let Point { x, y } = (*velocity).into();
                    sprite.rotate(y.atan2(x))
                }
                _ => sprite,
            };
            if id == self.hero {
                ui.local::<Trinkets>().draw(
                    self,
                    Transform { flipped, ..Transform::at(at) },
                    scene,
                );
                if self.sign().is_some() {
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
    fn draw(&mut self, game: &Platformer, hero: Transform, scene: &mut Scene) {
        self.rig.set(self.hero, hero);
        let angle = game.turn as f32 * 0.12;
        self.rig.set(self.wheel, Transform { angle, ..Transform::at(Point::default()) });
        let starred = matches!(game.effects.get(game.hero), Some(Effect::Starred(_)));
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

/// Pogo: stomp on three enemies without landing. The rules know nothing of it.
struct Achievement {
    events: Events,
    /// Who was stomped on since the last landing. A set, so that a rewind counts nobody twice.
    stomped: Option<Subscription<BTreeSet<Id>>>,
}

impl Default for Achievement {
    fn default() -> Self {
        let mut events = Events::default();
        let stomped = events.subscribe(BTreeSet::new(), |stomped, event| match *event {
            Event::Stomped(id) => _ = stomped.insert(id),
            Event::Landed(_) => stomped.clear(),
            _ => {}
        });
        Self { events, stomped: Some(stomped) }
    }
}

impl Achievement {
    /// Earning it drops the subscription, so it is earned once.
    fn is_earned_by(&mut self, event: &Event) -> bool {
        self.events.publish(event);
        self.stomped.take_if(|stomped| stomped.state().len() >= 3).is_some()
    }
}
