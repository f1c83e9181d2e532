//! Synthesising sounds, and adding them up.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use gridgame_core::Rng;

use super::{Audio, Sound, Wave};

const MOST_VOICES: usize = 16;
/// A note swells for this many samples, since a sudden start would click.
const ATTACK: f32 = 120.0;
/// Leaves room for a few sounds at once before the limiter bends them.
const GAIN: f32 = 0.5;

/// Turns the sounds that it is told to [play](Audio::play) into one channel of samples.
#[derive(Default)]
pub struct Mixer {
    voices: VecDeque<Voice>,
}

impl Mixer {
    /// Samples per second.
    pub const RATE: u32 = 48_000;

    /// The next sample, between -1 and 1. It is 0 when nothing plays.
    pub fn sample(&mut self) -> f32 {
        let mut sum = 0.0;
        self.voices.retain_mut(|voice| voice.sample().map(|sample| sum += sample).is_some());
        (sum * GAIN).tanh()
    }
}

impl Audio for Mixer {
    /// With 16 sounds playing, the oldest stops.
    fn play(&mut self, sound: Sound) {
        if self.voices.len() == MOST_VOICES {
            self.voices.pop_front();
        }
        self.voices.push_back(Voice::new(sound));
    }
}

struct Voice {
    sound: Sound,
    /// In samples, as is `age`.
    note_length: usize,
    age: usize,
    /// How far through its cycle the wave is, from 0 to 1.
    phase: f32,
    /// The random levels at which this cycle of noise starts and ends.
    levels: (f32, f32),
    rng: Rng,
}

impl Voice {
    fn new(sound: Sound) -> Self {
        let length = usize::from(sound.milliseconds) * (Mixer::RATE / 1000) as usize;
        let note_length = (length / sound.notes.len().max(1)).max(1);
        Self { sound, note_length, age: 0, phase: 0.0, levels: (0.0, 1.0), rng: Rng::new(0) }
    }

    fn sample(&mut self) -> Option<f32> {
        let Sound { wave, notes, bend, semitones, percent, .. } = self.sound;
        let note = *notes.get(self.age / self.note_length)?;
        let into_note = (self.age % self.note_length) as f32;
        let share = into_note / self.note_length as f32;
        let key = f32::from(note) + f32::from(semitones) + f32::from(bend) * share;
        self.advance(440.0 * ((key - 69.0) / 12.0).exp2());
        let envelope = (into_note / ATTACK).min(1.0) * (1.0 - share).powi(2);
        Some(self.level(wave) * envelope * f32::from(percent) / 100.0)
    }

    fn advance(&mut self, hertz: f32) {
        self.age += 1;
        self.phase += hertz / Mixer::RATE as f32;
        if self.phase >= 1.0 {
            self.phase = self.phase.fract();
            self.levels = (self.levels.1, self.rng.range(-1000..=1000_i32) as f32 / 1000.0);
        }
    }

    fn level(&self, wave: Wave) -> f32 {
        let harmonic = |n: f32| (TAU * self.phase * n).sin() / n;
        match wave {
            Wave::Sine => harmonic(1.0),
            Wave::Triangle => 4.0 * (self.phase - 0.5).abs() - 1.0,
            // A true square's higher harmonics are harsh, and alias.
            Wave::Square => harmonic(1.0) + harmonic(3.0) + harmonic(5.0),
            Wave::Noise => self.levels.0 + (self.levels.1 - self.levels.0) * self.phase,
        }
    }
}
