//! Sparks, dust and splashes.

use std::f32::consts::TAU;

use gridgame_core::realtime::{Pool, WhenFull};

use crate::{Color, Point, Scene, Shape, Ui};

/// Particles that fly out from a point and fade: see [`Ui::burst`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Burst {
    /// How many there are.
    pub count: u32,
    /// Their colour.
    pub color: Color,
    /// The speed of the fastest, in cells a second.
    pub speed: f32,
    /// How fast they gain speed downward, in cells a second each second.
    pub gravity: f32,
    /// How long the last one lives.
    pub seconds: f32,
    /// Their width, in cells.
    pub size: f32,
}

impl Burst {
    /// The most particles that live at once. One more takes the place of the oldest.
    pub const MOST_PARTICLES: u32 = 2048;

    /// A short, weightless burst.
    pub const fn new(count: u32, color: Color) -> Self {
        Self { count, color, speed: 4.0, gravity: 0.0, seconds: 0.5, size: 0.17 }
    }
}

/// Where a particle is follows from its age, so it is the same at any frame rate.
struct Particle {
    burst: Burst,
    from: Point,
    velocity: Point,
    born: f32,
}

struct Particles(Pool<Particle>);

impl Default for Particles {
    fn default() -> Self {
        Self(Pool::new(Burst::MOST_PARTICLES, WhenFull::ReplaceOldest))
    }
}

impl Ui {
    /// Throws particles from a point, for [`draw_particles`](Self::draw_particles) to show.
    pub fn burst(&mut self, at: impl Into<Point>, burst: Burst) {
        let (from, born) = (at.into(), self.time);
        for _ in 0..burst.count {
            let [angle, speed, life] = [(); 3].map(|()| self.rng.range(1..=1024) as f32 / 1024.0);
            let velocity = Point::new(burst.speed * speed.sqrt(), 0.0).rotated(angle * TAU);
            let burst = Burst { seconds: burst.seconds * (1.0 + life) / 2.0, ..burst };
            self.local::<Particles>().0.add(Particle { burst, from, velocity, born });
        }
    }

    /// Draws the living particles, and frees the rest.
    pub fn draw_particles(&mut self, scene: &mut Scene) {
        let now = self.time;
        self.local::<Particles>().0.retain(|&mut Particle { burst, from, velocity, born }| {
            let age = now - born;
            let left = 1.0 - age / burst.seconds;
            let at = from + (velocity + Point::new(0.0, burst.gravity * age / 2.0)) * age;
            if left > 0.0 && scene.shows(at) {
                scene
                    .shape(at, Shape::Rect, burst.color.faded(left.sqrt()))
                    .size(burst.size)
                    .detail();
            }
            left > 0.0
        });
    }
}
