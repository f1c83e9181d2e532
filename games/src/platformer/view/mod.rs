//! The picture and the controls.

mod achievement;
mod scenery;
mod things;

use std::sync::LazyLock;

use gridgame::prelude::*;
use gridgame::view::realtime::{Atlas, Burst};

use super::kinds::Prop;
use super::parts::{Gift, Purpose};
use super::{Event, HEARTS, Pad, Pads, Platformer};
use achievement::Achievement;

static SPRITES: LazyLock<Atlas> = LazyLock::new(|| {
    let colors = [
        0x1b1a2e, 0xffffff, 0xf2555f, 0xa8324a, 0xffd84d, 0xe08a2b, 0x5fd068, 0x2f9150, 0x4aa3ff,
        0x2d5fc4, 0xb583ff, 0x6f4bb8, 0x9a6238, 0x6b4029, 0xaab3c8, 0x667088, 0xffcfa3,
    ];
    let palette: Vec<_> = "kwrRyYgGbBpPnNsSf".chars().zip(colors.map(Color::rgb)).collect();
    Atlas::from_ascii(include_str!("sprites.txt"), &palette)
});

impl View for Platformer {
    const TITLE: &str = "Platformer";
    const ABOUT: &str =
        "Reach the flag. Down ducks, or dives in the air. Alone, hold Backspace to rewind.";
    const TURNS_PER_SECOND: u32 = 60;
    const KEYS: &[Binding] = &[
        Binding::new("jump", "space up w"),
        Binding::new("fire", "x f"),
        Binding::new("read", "e enter"),
        Binding::new("bag", "b"),
    ];

    fn draw(&self, scene: &mut Scene, ui: &mut Ui) {
        scene.frame([Pos::ZERO, self.tiles.size().pos_at(self.tiles.size().area() - 1)], 0.0);
        scene.follow(self.hero(seat(ui)).body.center, 15.0);
        self.draw_sky(scene);
        self.draw_tiles(scene);
        self.draw_things(scene, ui);
        self.draw_water(scene);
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
            Event::Jumped | Event::Fired | Event::Stomped(_) => {}
        }
        ui.sound(sound_of(event));
        if ui.local::<Achievement>().is_earned_by(event) {
            ui.announce("Achievement: Pogo! Three stomps without landing.");
        }
    }

    fn gesture(&self, gesture: Gesture<'_>, ui: &mut Ui) -> Option<Pads> {
        match gesture {
            Gesture::Action("read") if self.sign(seat(ui)).is_some() => ui.open("Sign"),
            Gesture::Action("bag") => ui.open("Bag"),
            _ => {}
        }
        None
    }

    fn steer(&self, ui: &mut Ui) -> Option<Pads> {
        let run = i8::from(ui.held("right")) - i8::from(ui.held("left"));
        let [jump, down, fire] = ["jump", "down", "fire"].map(|action| ui.held(action));
        Some(Pad { run, jump, down, fire, drink: false }.of(seat(ui)))
    }

    fn dialog(&self, name: &str, dialog: &mut Dialog, ui: &mut Ui) {
        let body = &mut dialog.body;
        if name == "Sign" {
            body.line(self.sign(seat(ui)).unwrap_or_default());
        } else {
            body.stat("Keys", self.bag.keys);
            body.stat("Potions", self.bag.potions);
            body.stat("Rockets", self.bag.rockets);
            let earned = ui.local::<Achievement>().is_earned();
            body.stat("Pogo", if earned { "earned" } else { "3 stomps without landing" });
            if self.bag.potions > 0 && self.bag.hearts < HEARTS {
                body.button("Drink a potion", &Pad { drink: true, ..Pad::default() }.of(seat(ui)));
            }
        }
        body.action("Close", "close");
    }

    fn ending(&self) -> Option<String> {
        Some(match self.status() {
            Status::Lost if self.seats() == 2 => "Out of hearts.".into(),
            Status::Lost => "Out of hearts. Rewind, and try that again.".into(),
            _ => format!("{} coins in {:.1} seconds.", self.bag.coins, self.turn as f32 / 60.0),
        })
    }
}

/// The seat whose hero is followed and steered.
fn seat(ui: &Ui) -> Seat {
    ui.seat.unwrap_or(0)
}

fn sound_of(event: &Event) -> Sound {
    match event {
        Event::Jumped => Sound::JUMP,
        Event::Fired => Sound::SHOT,
        Event::Landed(_) => Sound::TAP.pitch(-7),
        Event::Splashed(_) => Sound::SPLASH,
        Event::Smashed(_) => Sound::CRUNCH,
        Event::Exploded(_) => Sound::BOOM,
        Event::Stomped(_) => Sound::THUD,
        Event::Defeated(_) => Sound::POP,
        Event::Took(Gift::Coin, _) => Sound::COIN,
        Event::Took(..) | Event::Finished(_) => Sound::RISE,
        Event::Hurt(_) => Sound::HURT,
    }
}

impl Platformer {
    /// What the sign beside a hero says.
    fn sign(&self, seat: Seat) -> Option<&str> {
        let hero = self.hero(seat).body.center;
        self.things.iter().find_map(|(_, Prop { body, purpose })| match purpose {
            Purpose::Sign(text) if (body.center - hero).length() < 1.5 => Some(text.as_str()),
            _ => None,
        })
    }
}
