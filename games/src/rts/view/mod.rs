//! The picture and the controls.

mod art;
mod controls;
mod map;
mod pieces;

use gridgame::board::Side;
use gridgame::prelude::*;
use gridgame::view::realtime::Burst;

use super::{Class, Event, Fog, Orders, Rts, SECOND};

impl View for Rts {
    const TITLE: &str = "Skirmish";
    const ABOUT: &str = "Raze every enemy building. Drag a box to select, and right-click to attack \
        or mine. Spears beat knights, knights beat archers, and archers beat spears.";
    const SEATS: &[&str] = &["Blue", "Red"];
    const TURNS_PER_SECOND: u32 = SECOND;
    const KEYS: &[Binding] = controls::KEYS;

    fn draw(&self, scene: &mut Scene, ui: &mut Ui) {
        self.aim_camera(scene, ui);
        self.draw_land(scene);
        self.draw_pieces(scene, ui);
        ui.draw_particles(scene);
        self.draw_fog(scene, ui);
        self.draw_controls(scene, ui);
        ui.local::<Alerts>().shown = scene.visible_corners();
    }

    fn animate(&self, event: &Event, ui: &mut Ui) {
        let (side, now) = (watcher(ui).unwrap_or(Side::First), ui.time);
        let smoke = Burst { size: 0.45, seconds: 1.2, ..Burst::new(50, Color::DIM) };
        let (at, burst, sound) = match *event {
            Event::Declined(who, ref reason) if who == side => {
                ui.sound(Sound::REFUSED);
                return ui.announce(format!("No: {reason}."));
            }
            Event::Built(body) if body.side == side => {
                ui.sound(Sound::CHIME);
                return ui.float(body.at, "Ready", Color::WHITE);
            }
            Event::Declined(..) | Event::Built(_) => return,
            Event::Besieged(body) => {
                let alerts = ui.local::<Alerts>();
                if body.side == side && body.class != Class::Camp && now >= alerts.quiet_until {
                    alerts.quiet_until = now + 20.0;
                    ui.announce(format!("Your {} is under attack!", body.class.to_text()));
                    ui.sound(Sound::ALARM);
                }
                (
                    body.at,
                    Burst { speed: 6.0, ..Burst::new(2, Color::ORANGE) },
                    Sound::KNOCK.volume(25),
                )
            }
            Event::Blast(at) => {
                (at, Burst { size: 0.3, ..Burst::new(14, Color::ORANGE) }, Sound::BOOM.volume(45))
            }
            Event::Fell(body) if body.class.school().is_none() => {
                (body.at, smoke, Sound::BOOM.pitch(-9))
            }
            Event::Fell(body) => (
                body.at,
                Burst { speed: 2.5, ..Burst::new(6, art::TEAMS[body.side]) },
                Sound::CRUNCH.volume(25),
            ),
        };
        // A large battle would use up the particles where nobody is looking.
        let ((first, last), Pos { x, y }) = (ui.local::<Alerts>().shown, at.cell());
        let is_shown = (first.x..=last.x).contains(&x) && (first.y..=last.y).contains(&y);
        if is_shown && self.fog_at(watcher(ui), at.cell()) == Fog::Clear {
            ui.burst(at, burst);
            ui.sound(sound);
        }
    }

    fn gesture(&self, gesture: Gesture<'_>, ui: &mut Ui) -> Option<Orders> {
        self.orders_of(gesture, ui)
    }

    fn ending(&self) -> Option<String> {
        let [red, blue] = Side::BOTH.map(|side| self.players[side].kills);
        Some(format!("Blue lost {blue} units and Red {red}, in {}.", self.clock()))
    }
}

#[derive(Default)]
struct Alerts {
    quiet_until: f32,
    /// The first and last cell on the screen.
    shown: (Pos, Pos),
}

/// The side whose fog is shown. A spectator sees everything.
fn watcher(ui: &Ui) -> Option<Side> {
    ui.seat.map(Side::of)
}

impl Rts {
    fn fog_at(&self, watcher: Option<Side>, cell: Pos) -> Fog {
        watcher.map_or(Fog::Clear, |side| self.players[side].fog[cell])
    }

    fn clock(&self) -> String {
        format!("{}:{:02}", self.turn / SECOND / 60, self.turn / SECOND % 60)
    }
}
