//! The audio service of a real device.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use gridgame_view::audio::{Audio, Mixer, Sound};
use rodio::cpal::BufferSize;
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

/// About 20 ms, so that a sound keeps up with its picture.
const BUFFER: BufferSize = BufferSize::Fixed(1024);
/// The most sounds that wait for a device that has stalled.
const BACKLOG: usize = 32;

pub struct Speaker {
    sounds: SyncSender<Sound>,
    _device: MixerDeviceSink,
}

impl Speaker {
    /// The default device, if there is one that works.
    pub fn open() -> Option<Self> {
        let builder = DeviceSinkBuilder::from_default_device().ok()?.with_buffer_size(BUFFER);
        // By default each underrun is printed, over the terminal view.
        let mut device = builder.with_error_callback(|_| {}).open_sink_or_fallback().ok()?;
        device.log_on_drop(false);
        let (sounds, requests) = sync_channel(BACKLOG);
        device.mixer().add(Feed { requests, mixer: Mixer::default() });
        Some(Self { sounds, _device: device })
    }
}

impl Audio for Speaker {
    fn play(&mut self, sound: Sound) {
        _ = self.sounds.try_send(sound);
    }
}

/// Runs the mixer on the device's thread.
struct Feed {
    requests: Receiver<Sound>,
    mixer: Mixer,
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.requests.try_iter().for_each(|sound| self.mixer.play(sound));
        Some(self.mixer.sample())
    }
}

impl Source for Feed {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(Mixer::RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
