//! Two shells on loopback.

use std::time::{Duration, Instant};

use super::driver::{Driver, inputs};
use super::toys::GAMES;
use crate::Entry;
use crate::shell::Plan;

/// Runs both until `text` is on the screen of the one at `place`.
#[track_caller]
fn until(pair: &mut [Driver; 2], place: usize, text: &str) {
    let start = Instant::now();
    while !pair[place].text().contains(text) {
        assert!(start.elapsed().as_secs() < 30, "no {text:?} in:\n{}", pair[place].text());
        std::thread::sleep(Duration::from_millis(2));
        pair.iter_mut().for_each(|driver| _ = driver.frame(Duration::from_millis(30)));
    }
}

fn type_line(driver: &mut Driver, line: &str) {
    line.chars().for_each(|letter| driver.tap(&letter.to_string()));
    driver.tap("enter");
}

/// A host and a guest that has joined with the invite on the host's clipboard.
fn pair(game: &str) -> [Driver; 2] {
    let [mut host, mut guest] = [Driver::new(), Driver::new()];
    host.shell.choose(Plan::of(Entry::named(&GAMES, game).unwrap()));
    for label in ["Network", "Host on this computer", "Copy invite"] {
        host.press(label);
    }
    guest.press("Join a game");
    type_line(&mut guest, &host.shell.copied.take().unwrap());
    [host, guest]
}

#[test]
fn a_guest_sees_only_its_own_secrets_and_gets_the_replay_at_the_end() {
    let mut pair = pair("hands");
    pair[0].shows(&["Waiting for Player 2 to join", "ws://127.0.0.1:"]);
    until(&mut pair, 0, "Player 2: connected");
    type_line(&mut pair[0], "/1111");
    until(&mut pair, 1, "Player 2 to move");
    type_line(&mut pair[1], "/2222");
    until(&mut pair, 1, "Player 1 to move");
    until(&mut pair, 0, "Player 1 to move");
    for (place, own, others) in [(0, "1111", "2222"), (1, "2222", "1111")] {
        pair[place].shell.command(crate::shell::Command::Action("undo"));
        until(&mut pair, place, "There is no undo in a network game");
        pair[place].press("Debugger");
        until(&mut pair, place, own);
        for button in ["‹ Tick", "‹ Turn", "Turn ›", "Turn ›"] {
            pair[place].press(button);
            let screen = pair[place].text();
            assert!(!screen.contains(others) && !screen.contains("Take over"), "{screen}");
        }
    }
    assert!(pair[1].recordings().is_empty());
    pair[0].shell.close().unwrap();
    until(&mut pair, 1, "The host has left");
    assert_eq!(pair.map(|driver| inputs(&driver.recordings()[0])), ["1111 2222"; 2]);
}

#[test]
fn a_spectator_follows_a_game_in_real_time() {
    let mut pair = pair("walker");
    until(&mut pair, 1, "1, with you");
    pair[0].shell.key_down("right", None);
    pair[1].press("Debugger");
    until(&mut pair, 1, "Turn 2");
    pair[0].shell.close().unwrap();
    until(&mut pair, 1, "The host has left");
    let [ours, theirs] = pair.map(|driver| inputs(&driver.recordings()[0]));
    assert!(ours == theirs && ours.ends_with('1'), "{ours}\n{theirs}");
}
