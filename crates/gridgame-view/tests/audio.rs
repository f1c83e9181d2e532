//! Sound, from a view's request to the samples.

use std::io::Read;

use gridgame_core::grid::Pos;
use gridgame_view::audio::{Audio, Logged, Mixer, Sound, Wave};
use gridgame_view::{Services, Ui};

const A440: Sound = Sound::new("a", Wave::Sine, &[69], 1000);
const SECOND: usize = Mixer::RATE as usize;

/// The first two seconds of the sounds played together.
fn capture(sounds: impl IntoIterator<Item = Sound>) -> Vec<f32> {
    let mut mixer = Mixer::default();
    sounds.into_iter().for_each(|sound| mixer.play(sound));
    (0..2 * SECOND).map(|_| mixer.sample()).collect()
}

fn cycles(samples: &[f32]) -> usize {
    samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

fn heard(ui: &mut Ui) -> Vec<Sound> {
    ui.take_sounds().collect()
}

#[test]
fn notes_have_their_frequency_and_length() {
    let two_notes = Sound::new("octave", Wave::Triangle, &[57, 69], 1000);
    let square = Sound::new("square", Wave::Square, &[69], 1000);
    // A glide of an octave averages 1 / ln 2 times the first frequency.
    let cases = [
        (A440, 440),
        (A440.pitch(12), 880),
        (A440.glide(12), 635),
        (two_notes, 330),
        (square, 440),
    ];
    for (sound, expected) in cases {
        let samples = capture([sound]);
        assert!(cycles(&samples).abs_diff(expected) <= 2, "{sound}: {}", cycles(&samples));
        assert!(peak(&samples[SECOND * 9 / 10..SECOND]) > 0.0 && peak(&samples[SECOND..]) == 0.0);
    }
}

#[test]
fn every_wave_is_audible_and_starts_and_ends_without_a_click() {
    for wave in [Wave::Sine, Wave::Triangle, Wave::Square, Wave::Noise] {
        let samples = capture([Sound::new("wave", wave, &[84], 1000)]);
        assert!((0.2..0.31).contains(&peak(&samples)), "{wave:?}: {}", peak(&samples));
        assert!(peak(&samples[..3]) < 0.01 && peak(&samples[SECOND - 3..]) < 0.01, "{wave:?}");
    }
}

#[test]
fn sounds_add_up_but_never_clip() {
    let quiet = A440.volume(10);
    assert!((peak(&capture([quiet; 2])) / peak(&capture([quiet])) - 2.0).abs() < 0.02);
    assert!(peak(&capture([A440.volume(255); 1000])) <= 1.0);
    assert_eq!(capture([quiet; 1000]), capture([quiet; 16]));
}

#[test]
fn odd_recipes_give_finite_samples() {
    let shrill = Sound::new("shrill", Wave::Noise, &[255], 50).pitch(127).glide(127);
    let empty = Sound::new("empty", Wave::Sine, &[], 50);
    let instant = Sound::new("instant", Wave::Square, &[0, 255], 0);
    assert!(capture([shrill, empty, instant]).iter().all(|sample| sample.is_finite()));
}

#[test]
fn the_queue_merges_duplicates_at_the_louder_volume() {
    let mut ui = Ui::default();
    for sound in [A440.volume(10), Sound::POP, A440.volume(90), A440, A440.pitch(1), Sound::POP] {
        ui.sound(sound);
    }
    assert_eq!(heard(&mut ui), [A440.volume(90), Sound::POP, A440.pitch(1)]);
    assert_eq!(heard(&mut ui), []);
}

#[test]
fn a_full_queue_keeps_the_newest() {
    let mut ui = Ui::default();
    (0..100).for_each(|step| ui.sound(A440.pitch(step)));
    assert_eq!(heard(&mut ui), (84..100).map(|step| A440.pitch(step)).collect::<Vec<_>>());
}

#[test]
fn a_late_sound_waits_for_the_motions_and_a_jump_in_time_drops_it() {
    let mut ui = Ui::default();
    ui.appear(Pos::ZERO).seconds(1.0);
    ui.sound_after(Sound::KNOCK);
    ui.finish_motions(0.6);
    assert_eq!(heard(&mut ui), []);
    ui.finish_motions(0.6);
    assert_eq!(heard(&mut ui), [Sound::KNOCK]);

    ui.sound(Sound::POP);
    ui.sound_after(Sound::KNOCK);
    ui.settle();
    ui.finish_motions(1.0);
    assert_eq!(heard(&mut ui), []);
}

#[test]
fn decorators_wrap_the_null_service_and_each_other() {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut services = Services::default();
    services.get::<dyn Audio>().play(Sound::BOOM);
    for log in [writer.try_clone().unwrap(), writer] {
        services.decorate::<dyn Audio>(|inner| Box::new(Logged::new(inner, log)));
        services.get::<dyn Audio>().play(A440);
    }
    drop(services);
    let mut text = String::new();
    reader.read_to_string(&mut text).unwrap();
    assert_eq!(text, "a pitch=0 volume=60\n".repeat(3));
}
