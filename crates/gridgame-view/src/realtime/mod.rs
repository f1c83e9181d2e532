//! What the views of real-time games use: named sprites, particles, rigs and event subscriptions.

mod atlas;
mod events;
mod particles;
mod rig;

pub use atlas::Atlas;
pub use events::{Events, Subscription};
pub use particles::Burst;
pub use rig::{Joint, Rig, Transform};

#[cfg(feature = "fixed")]
impl From<gridgame_core::realtime::Vec2> for crate::Point {
    fn from(vector: gridgame_core::realtime::Vec2) -> Self {
        let [x, y] = vector.to_floats();
        Self::new(x, y)
    }
}
