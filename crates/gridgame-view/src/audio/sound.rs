//! Recipes for sounds, and those that ship.

use std::fmt;

use Wave::{Noise, Sine, Square, Triangle};

/// The timbre of a [`Sound`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    /// Pure and round.
    Sine,
    /// Mellow, like wood or a flute.
    Triangle,
    /// Bright, like an arcade machine.
    Square,
    /// A rumble on a low note, and a hiss on a high one.
    Noise,
}

/// A short run of plucked notes, which is synthesised as it plays.
///
/// ```
/// use gridgame_view::audio::{Sound, Wave};
///
/// const LASER: Sound = Sound::new("laser", Wave::Square, &[96], 150).glide(-24).volume(40);
/// assert_eq!(LASER.pitch(2).to_string(), "laser pitch=2 volume=40");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Sound {
    name: &'static str,
    pub(super) wave: Wave,
    pub(super) notes: &'static [u8],
    pub(super) milliseconds: u16,
    pub(super) bend: i8,
    pub(super) semitones: i8,
    pub(super) percent: u8,
}

impl Sound {
    /// A step, or a light touch.
    pub const TAP: Self = Self::new("tap", Triangle, &[64], 45).glide(-7).volume(45);
    /// A piece is put down.
    pub const KNOCK: Self = Self::new("knock", Triangle, &[69], 75).glide(-17).volume(90);
    /// Something heavy lands, or a piece is taken.
    pub const THUD: Self = Self::new("thud", Triangle, &[55], 160).glide(-17).volume(100);
    /// Something slides.
    pub const SWISH: Self = Self::new("swish", Noise, &[93], 110).glide(12).volume(30);
    /// Something clears or merges.
    pub const POP: Self = Self::new("pop", Sine, &[67], 110).glide(12);
    /// A small success.
    pub const CHIME: Self = Self::new("chime", Sine, &[76, 83], 300);
    /// Something is picked up.
    pub const COIN: Self = Self::new("coin", Square, &[83, 88], 170).volume(35);
    /// A promotion, or a new power.
    pub const RISE: Self = Self::new("rise", Triangle, &[67, 71, 74, 79], 360);
    /// A jump.
    pub const JUMP: Self = Self::new("jump", Square, &[57], 170).glide(15).volume(30);
    /// A shot.
    pub const SHOT: Self = Self::new("shot", Square, &[88], 130).glide(-26).volume(28);
    /// Something falls into water.
    pub const SPLASH: Self = Self::new("splash", Noise, &[116], 380).glide(-20).volume(45);
    /// Something breaks.
    pub const CRUNCH: Self = Self::new("crunch", Noise, &[98, 91], 160).glide(-9);
    /// An explosion.
    pub const BOOM: Self = Self::new("boom", Noise, &[84], 600).glide(-26).volume(100);
    /// The player is harmed.
    pub const HURT: Self = Self::new("hurt", Square, &[62, 56], 260).glide(-7).volume(45);
    /// A warning.
    pub const ALARM: Self = Self::new("alarm", Square, &[76, 71, 76, 71], 600).volume(35);
    /// An input is refused. The app plays it.
    pub const REFUSED: Self = Self::new("refused", Square, &[50, 46], 170).volume(30);
    /// The game is won. The app plays it.
    pub const WON: Self = Self::new("won", Triangle, &[72, 76, 79, 84, 79, 84], 900).volume(75);
    /// The game is lost. The app plays it.
    pub const LOST: Self = Self::new("lost", Triangle, &[64, 63, 62, 57], 1000).volume(75);
    /// The game is drawn. The app plays it.
    pub const DRAWN: Self = Self::new("drawn", Triangle, &[67, 69, 67], 600).volume(75);

    /// Plays `notes` in turn, for `milliseconds` in all. Notes are MIDI numbers: 60 is middle C.
    /// The `name` is for logs.
    pub const fn new(
        name: &'static str,
        wave: Wave,
        notes: &'static [u8],
        milliseconds: u16,
    ) -> Self {
        Self { name, wave, notes, milliseconds, bend: 0, semitones: 0, percent: 60 }
    }

    /// The sound with each note bending by so many semitones as it fades.
    pub const fn glide(self, semitones: i8) -> Self {
        Self { bend: semitones, ..self }
    }

    /// The sound so many semitones above its notes, or below if negative.
    pub const fn pitch(self, semitones: i8) -> Self {
        Self { semitones, ..self }
    }

    /// The sound at a volume from 0 to 100. A new one has 60.
    pub const fn volume(self, percent: u8) -> Self {
        Self { percent: if percent < 100 { percent } else { 100 }, ..self }
    }
}

impl fmt::Display for Sound {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} pitch={} volume={}", self.name, self.semitones, self.percent)
    }
}
