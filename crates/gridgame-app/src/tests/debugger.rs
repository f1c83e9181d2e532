use std::time::Duration;

use super::driver::{Driver, inputs, verify};
use crate::shell::Mouse;

fn debugging(inputs: &str) -> Driver {
    let mut app = Driver::playing("drops");
    app.play(inputs);
    app.keys("tab");
    app
}

#[test]
fn steps_go_both_ways_by_tick_phase_and_turn() {
    let mut app = debugging("0 1");
    let stops = [
        (",", "2.5"),
        ("[", "2.1"),
        (".", "2.2"),
        ("]", "2.5"),
        ("pageup", "1"),
        ("pageup", "0"),
        ("pagedown", "1"),
        ("end", "2"),
    ];
    for (key, moment) in stops {
        app.keys(key);
        app.shows(&[&format!("At {moment}\n")]);
    }
    app.keys(", , ,");
    app.shows(&["last phase: Fall", "1,2: falling", "balls at 1,2: . -> #"]);
    app.restart();
    assert_eq!(inputs(&app.recordings()[0]), "0 1", "looking back is no undo");
}

#[test]
fn a_cell_lists_the_ticks_that_changed_it() {
    let mut app = debugging("0 1 0");
    app.click_cell(Mouse::Right, 0, 2);
    app.shows(&["Why: balls at 0,2", "1.3 Fall: . -> #", "1.4 Fall: # -> .", "3.3 Fall: . -> #"]);
    app.click("1.4 Fall");
    app.shows(&["At 1.4\n"]);
    app.keys("f5");
    app.shows(&["At 3.3\n"]);
    app.click_cell(Mouse::Right, 3, 3);
    app.shows(&["It never changes."]);
}

#[test]
fn a_field_lists_the_ticks_that_changed_it() {
    let mut app = debugging("0 1");
    app.keys("t down enter");
    app.shows(&["1.6 Count: 0 -> 1", "2.6 Count: 1 -> 2"]);
    app.keys("down enter");
    app.shows(&["At 1\n"]);
}

#[test]
fn a_long_list_of_changes_follows_the_moment_shown() {
    let mut app = Driver::playing("walker");
    app.shell.key_down("right", None);
    (0..5000).for_each(|_| _ = app.frame(Duration::from_millis(20)));
    app.keys("p tab");
    app.click("x: ");
    app.shows(&["5000.1 ", "+ earlier"]);
    app.keys("home");
    app.shows(&["| 1.1 ", "+ later"]);
}

#[test]
fn runs_stop_at_breaks_both_ways() {
    let mut app = debugging("0 1 2");
    app.click("Landed!");
    for (key, moment) in [("f4", "3.5"), ("f4", "2.5"), ("f4", "1.5"), ("f4", "1.5"), ("f5", "2.5")]
    {
        app.keys(key);
        app.shows(&[&format!("At {moment}\n")]);
    }
    app.click("Enter");
    app.keys("f5");
    app.shows(&["At 3.1\n", "Break: phase Enter"]);
    app.keys("end f5");
    app.shows(&["There is no break that way."]);
}

#[test]
fn live_play_stops_at_a_break() {
    let mut app = debugging("0");
    app.click_cell(Mouse::Right, 1, 2);
    app.keys("f9 tab");
    app.play("2 1");
    app.shows(&["At 3.3\n", "Break: change of balls at 1,2"]);
}

#[test]
fn real_time_stops_at_a_break() {
    let mut app = Driver::playing("walker");
    app.keys("p tab");
    app.click("x: ");
    app.keys("f9");
    app.tap("p");
    (0..4).for_each(|_| _ = app.frame(Duration::from_millis(20)));
    app.shell.key_down("right", None);
    app.settle();
    app.shows(&["At 4\n", "Break: change of x"]);
}

#[test]
fn a_panic_stops_at_the_tick_before_and_leaves_a_replay_of_it() {
    let mut app = Driver::playing("drops");
    app.play("0 3");
    let file = app.recordings().remove(0);
    app.shows(&["At 2.2\n", "the chute is broken", "next phase: Fall", file.to_str().unwrap()]);
    app.click_cell(Mouse::Right, 3, 1);
    app.shows(&["2.2 Fall: . -> #"]);
    app.keys(", . . pagedown");
    app.shows(&["At 2.2\n"]);

    app.restart();
    assert!(verify(&file).err().unwrap().message.contains("the chute is broken"));
    app.shell.watch(&file).unwrap();
    app.settle();
    app.shows(&["At 2.2\n", "the chute is broken"]);
}

#[test]
fn play_goes_on_after_a_panic() {
    let mut app = Driver::playing("drops");
    app.play("0 3");
    app.keys("p");
    app.play("1");
    app.shows(&["At 2\n", "Turn 2/2"]);
}
