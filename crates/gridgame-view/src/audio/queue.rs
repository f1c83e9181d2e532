//! Sounds that wait for the end of the frame.

use std::collections::VecDeque;

use super::Sound;

const CAPACITY: usize = 16;

/// A ring that holds each sound once: twenty gems that clear together make one pop, and not one
/// that is twenty times as loud. When it is full, the oldest sound gives way.
#[derive(Default)]
pub(crate) struct Queue(VecDeque<Sound>);

impl Queue {
    pub fn push(&mut self, sound: Sound) {
        match self.0.iter_mut().find(|queued| queued.volume(sound.percent) == sound) {
            Some(queued) => queued.percent = queued.percent.max(sound.percent),
            None => {
                if self.0.len() == CAPACITY {
                    self.0.pop_front();
                }
                self.0.push_back(sound);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Sound> {
        self.0.drain(..)
    }
}
