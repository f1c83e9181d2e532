use std::time::Duration;

use gridgame_bots::BotSpec;

use super::driver::{Driver, inputs, verify};
use crate::shell::Mouse;

#[test]
fn a_game_is_played_to_its_end_and_its_recording_verifies() {
    let mut app = Driver::playing("drops");
    for x in [0, 1, 2, 0, 1, 2] {
        app.click_cell(Mouse::Left, x, 0);
    }
    app.shows(&["You win", "Play again"]);
    app.restart();
    assert_eq!(inputs(&app.recordings()[0]), "0 1 2 0 1 2");
}

#[test]
fn a_refusal_is_explained_and_adds_no_undo_step() {
    let mut app = Driver::playing("drops");
    app.keys("left left left left left");
    app.shows(&["That column is full"]);
    app.keys("z z y");
    app.restart();
    assert_eq!(inputs(&app.recordings()[0]), "0 0 0");
}

#[test]
fn an_idle_game_asks_for_no_frames() {
    let mut app = Driver::playing("drops");
    app.play("1");
    app.keys("tab");
    assert_eq!(app.frame(Duration::from_secs(9)), None);
}

#[test]
fn the_pause_menu_opens_and_closes() {
    let mut app = Driver::playing("drops");
    app.keys("esc");
    app.shows(&["Paused", "Resume"]);
    app.keys("enter left tab");
    app.shows(&["At 1\n"]);
}

#[test]
fn any_frame_rate_gives_the_same_game() {
    let after_two_seconds = |frame: u64| {
        let mut app = Driver::playing("walker");
        app.shell.key_down("right", None);
        (0..2000 / frame).for_each(|_| _ = app.frame(Duration::from_millis(frame)));
        app.restart();
        verify(&app.recordings()[0]).unwrap().checksums().to_vec()
    };
    let usual = after_two_seconds(16);
    assert_eq!(usual.len(), 101);
    [1, 25, 40].into_iter().for_each(|frame| assert_eq!(after_two_seconds(frame), usual));
}

#[test]
fn a_stall_is_clamped_and_a_held_key_rewinds() {
    let mut app = Driver::playing("walker");
    app.frame(Duration::from_secs(60));
    app.shell.key_down("backspace", None);
    app.frame(Duration::from_millis(60));
    app.restart();
    assert_eq!(verify(&app.recordings()[0]).unwrap().end().turns, 12 - 6);
}

#[test]
fn an_order_in_a_pause_plays_one_turn() {
    let mut app = Driver::playing("walker");
    app.tap("p");
    ["/", "3", "enter"].into_iter().for_each(|key| app.tap(key));
    (0..5).for_each(|_| _ = app.frame(Duration::from_millis(100)));
    app.restart();
    assert_eq!(inputs(&app.recordings()[0]), "3");
}

#[test]
fn a_bots_secrets_reach_no_part_of_the_screen() {
    let mut app = Driver::new();
    app.start("hands", [(1, BotSpec::RANDOM)].into());
    app.play("1111 1111");
    app.keys("tab");
    app.click("second");
    for key in [",", ",", "home", ".", ".", "end"] {
        app.keys(key);
        assert!(!app.text().contains("7777"), "after {key}:\n{}", app.text());
    }
    app.shows(&["At 4\n", "first: 1111"]);
}

#[test]
fn two_people_hand_the_screen_over_with_secrets_hidden() {
    let mut app = Driver::playing("hands");
    app.settle();
    app.click("Ready");
    app.play("4242");
    app.shows(&["Pass to Player 2"]);
    assert!(!app.text().contains("4242"));
    app.click("Ready");
    app.keys("tab");
    assert!(!app.text().contains("4242"));
}
