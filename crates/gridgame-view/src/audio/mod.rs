//! Sound effects, from a view's request to samples. Nothing here needs a device.
//!
//! [`Ui::sound`](crate::Ui::sound) queues a [`Sound`]. Once a frame, whatever runs the view passes
//! the queue to an [`Audio`] service, which may feed a [`Mixer`].

mod mixer;
mod queue;
mod sound;

use std::io::Write;

use crate::Service;
pub use mixer::Mixer;
pub(crate) use queue::Queue;
pub use sound::{Sound, Wave};

/// The service that plays sounds.
pub trait Audio {
    /// Starts a sound, and returns at once.
    fn play(&mut self, sound: Sound);
}

impl Service for dyn Audio {
    fn null() -> Box<Self> {
        Box::new(Silence)
    }
}

struct Silence;

impl Audio for Silence {
    fn play(&mut self, _: Sound) {}
}

/// A decorator that writes a line for each sound, and passes the sound on.
pub struct Logged<W> {
    inner: Box<dyn Audio>,
    log: W,
}

impl<W: Write> Logged<W> {
    /// Logs to `log` what `inner` plays.
    pub fn new(inner: Box<dyn Audio>, log: W) -> Self {
        Self { inner, log }
    }
}

impl<W: Write> Audio for Logged<W> {
    fn play(&mut self, sound: Sound) {
        // A full disk is no reason to stop a game.
        _ = writeln!(self.log, "{sound}");
        self.inner.play(sound);
    }
}
