//! Shots and explosions, which last a moment.

use gridgame::prelude::*;
use gridgame::realtime::{Pool, WhenFull};

pub enum Flash {
    Beam(Point, Point),
    /// Its middle and its width.
    Blast(Point, f32),
}

pub struct Flashes(Pool<(Flash, Color, f32)>);

impl Default for Flashes {
    fn default() -> Self {
        Self(Pool::new(512, WhenFull::ReplaceOldest))
    }
}

impl Flashes {
    pub fn add(&mut self, flash: Flash, color: Color, now: f32) {
        self.0.add((flash, color, now));
    }

    pub fn draw(&mut self, scene: &mut Scene, now: f32) {
        self.0.retain(|(flash, color, born)| {
            let seconds = if matches!(flash, Flash::Beam(..)) { 0.22 } else { 0.45 };
            let age = (now - *born) / seconds;
            let (left, core) = (1.0 - age, color.mix(Color::WHITE, 0.7));
            match *flash {
                _ if left <= 0.0 => {}
                Flash::Beam(from, to) => {
                    let tail = from.toward(to, 0.15 + 0.85 * age * age);
                    scene.line(tail, to, color.faded(0.55 * left), 0.13);
                    scene.line(tail, to, core.faded(left), 0.045);
                    scene.shape(to, Shape::Star, core.faded(left)).size(0.3).rotate(age).glyph('*');
                }
                Flash::Blast(at, width) => {
                    let ring = scene.shape(at, Shape::Circle, color.faded(0.35 * left)).detail();
                    ring.size(width * (1.0 - 0.7 * left.powi(3))).outline(core.faded(left), 0.05);
                }
            }
            left > 0.0
        });
    }
}
