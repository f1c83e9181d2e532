//! How a game looks and is controlled, described once for every renderer.
//!
//! A game implements [`View`]. Its `draw` fills a [`Scene`] in board coordinates, and its other
//! methods use the [`Ui`] to animate events and to turn a player's [`Gesture`] into an input.
//! Floats are welcome here: nothing in this crate can change a game's state.

mod animation;
pub mod audio;
pub mod board;
mod camera;
mod clock;
mod color;
mod default_view;
mod erased;
mod figure;
mod hud;
mod image;
mod item;
mod keys;
mod layout;
mod map;
mod overlay;
mod point;
pub mod realtime;
mod scene;
mod services;
mod smoothing;
mod ui;
mod view;

pub use animation::Motion;
pub use camera::Camera;
pub use clock::Clock;
pub use color::Color;
pub use default_view::draw_default;
pub use erased::{AnyView, erase};
pub use figure::Figure;
pub use hud::{Button, Dialog, Hud, Press, Stat};
pub use image::{Image, SpriteSheet};
pub use item::{Item, Label, Shape};
pub use keys::{Binding, Bindings, STANDARD_KEYS};
pub use layout::Layout;
pub use overlay::DebugLayers;
pub use point::Point;
pub use scene::Scene;
pub use services::{Service, Services};
pub use ui::{Gesture, Ui};
pub use view::View;

/// What most views need.
pub mod prelude {
    pub use crate::audio::{Sound, Wave};
    pub use crate::{Binding, Color, DebugLayers, Dialog, Gesture, Point, Scene, Shape, Ui, View};
}
