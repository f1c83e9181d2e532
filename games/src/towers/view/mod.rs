mod controls;
mod figures;
mod flashes;
mod land;

use gridgame::prelude::*;
use gridgame::view::realtime::Burst;

use super::{Event, Order, Place, Rgb, Towers};
use flashes::{Flash, Flashes};

impl View for Towers {
    const TITLE: &str = "Towers";
    const ABOUT: &str = "Pick a tower and click to build. Towers bend the creeps' way, so make it \
                         long. Click a tower to upgrade it.";
    const TURNS_PER_SECOND: u32 = super::TURNS_PER_SECOND;
    const KEYS: &[Binding] =
        &[Binding::new("next", "g"), Binding::new("upgrade", "e"), Binding::new("sell", "x")];

    fn draw(&self, scene: &mut Scene, ui: &mut Ui) {
        land::draw(&self.field, scene, ui.time);
        self.draw_plan(scene, ui);
        self.towers.iter().for_each(|tower| self.draw_tower(tower, scene));
        for flying in [false, true] {
            let creeps = self.creeps.iter().rev();
            for creep in creeps.filter(|creep| self.catalog.creeps[creep.kind].flies == flying) {
                self.draw_creep(creep, scene, ui.time);
            }
        }
        let now = ui.time;
        ui.local::<Flashes>().draw(scene, now);
        ui.draw_particles(scene);
        self.fill_hud(scene, ui);
    }

    fn animate(&self, event: &Event, ui: &mut Ui) {
        let now = ui.time;
        let dust = |count, color| Burst { speed: 1.8, size: 0.08, ..Burst::new(count, color) };
        match *event {
            Event::Built(pos) => ui.burst(pos, dust(18, Color::TEXT)),
            Event::Earned(place, gold) => ui.float(place, format!("+{gold}"), Color::YELLOW),
            Event::WaveStarted(wave) => {
                let name = self.catalog.waves.kinds().nth(wave as usize - 1);
                let name = name.map(|kind| self.catalog.waves.name(kind).title());
                ui.announce(format!("Wave {wave}: {}", name.unwrap_or_default()));
            }
            Event::Beam(from, to, color) => {
                ui.local::<Flashes>().add(Flash::Beam(from.into(), to.into()), color.into(), now);
            }
            Event::Blast(place, radius, color) => {
                let flash = Flash::Blast(place.into(), f32::from(radius) / 50.0);
                ui.local::<Flashes>().add(flash, color.into(), now);
            }
            Event::Beaten(place, kind) => {
                ui.burst(place, dust(12, self.catalog.creeps[kind].color.into()));
            }
            Event::Breached(keep, harm) => {
                ui.local::<Flashes>().add(Flash::Blast(keep.into(), 3.0), Color::RED, now);
                ui.float(keep, format!("-{harm}"), Color::RED);
            }
        }
        ui.sound(match event {
            Event::Built(_) => Sound::THUD,
            Event::Earned(..) => Sound::COIN.volume(12),
            Event::WaveStarted(_) => Sound::ALARM,
            Event::Beam(..) => Sound::SHOT.volume(10),
            Event::Blast(..) => Sound::BOOM.volume(30),
            Event::Beaten(..) => Sound::POP.volume(35),
            Event::Breached(..) => Sound::HURT,
        });
    }

    fn gesture(&self, gesture: Gesture<'_>, ui: &mut Ui) -> Option<Order> {
        self.order_of(gesture, ui)
    }

    fn ending(&self) -> Option<String> {
        Some(match self.lives {
            0 => format!("The keep fell in wave {}.", self.wave),
            lives => format!("The keep stands, with {lives} of {} lives.", self.full_lives),
        })
    }
}

impl From<Place> for Point {
    fn from(Place { from, to, progress }: Place) -> Self {
        Self::from(from).toward(to.into(), progress as f32 / 1000.0)
    }
}

impl From<Rgb> for Color {
    fn from(color: Rgb) -> Self {
        Self::rgb(color.0)
    }
}
