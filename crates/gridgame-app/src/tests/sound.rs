use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use gridgame_view::audio::{Audio, Sound};

use super::driver::Driver;
use super::toys::GAMES;
use crate::home::Home;
use crate::players::Seating;
use crate::shell::Shell;

struct Microphone(Sender<Sound>);

impl Audio for Microphone {
    fn play(&mut self, sound: Sound) {
        self.0.send(sound).unwrap();
    }
}

fn overheard() -> (Driver, Receiver<Sound>) {
    let (mut driver, (sender, sounds)) = (Driver::new(), channel());
    let mut home = Home::new(&GAMES, driver.folder.path(), driver.folder.path()).unwrap();
    home.services.provide::<dyn Audio>(Box::new(Microphone(sender)));
    driver.shell = Shell::new(home, false);
    (driver, sounds)
}

#[track_caller]
fn hears(sounds: &Receiver<Sound>, expected: &[Sound]) {
    assert_eq!(sounds.try_iter().collect::<Vec<_>>(), expected);
}

#[test]
fn moves_refusals_and_the_ending_are_heard() {
    let (mut driver, sounds) = overheard();
    driver.start("drops", Seating::new());
    driver.play("0 0 0 0");
    hears(&sounds, &[Sound::THUD; 4]);
    driver.play("0");
    hears(&sounds, &[Sound::REFUSED]);
    driver.play("1 1");
    hears(&sounds, &[Sound::THUD, Sound::THUD, Sound::WON]);
}

#[test]
fn travel_in_time_is_silent() {
    let (mut driver, sounds) = overheard();
    driver.start("drops", Seating::new());
    driver.play("0 1");
    hears(&sounds, &[Sound::THUD; 2]);
    driver.keys("z y , , , pageup home end");
    hears(&sounds, &[]);
}

#[test]
fn the_demo_is_silent_and_the_mute_key_works_in_menus_and_in_play() {
    let (mut driver, sounds) = overheard();
    for _ in 0..200 {
        driver.frame(Duration::from_millis(100));
        std::thread::sleep(Duration::from_millis(1));
    }
    driver.tap("f8");
    driver.start("drops", Seating::new());
    driver.play("0");
    driver.keys("f8");
    hears(&sounds, &[]);
    driver.play("0");
    hears(&sounds, &[Sound::THUD]);
}
