use std::fs;

use super::driver::{Driver, inputs};

fn watching(played: &str) -> Driver {
    let mut app = Driver::playing("drops");
    app.play(played);
    app.restart();
    app.shell.watch(&app.recordings()[0]).unwrap();
    app.settle();
    app
}

#[test]
fn watching_a_replay_to_its_end_writes_nothing() {
    let mut app = watching("0 1 2");
    let (files, bytes) = (app.recordings(), fs::read(&app.recordings()[0]).unwrap());
    app.shows(&["Turn 3/3"]);
    app.keys("z left home end");
    app.restart();
    assert_eq!((fs::read(&files[0]).unwrap(), app.recordings()), (bytes, files));
}

#[test]
fn a_take_over_keeps_both_lines() {
    let mut app = watching("0 1 2");
    let original = fs::read(&app.recordings()[0]).unwrap();
    app.keys("pageup pageup enter");
    app.play("0 0");
    app.keys("v tab");
    app.shows(&[
        "New line",
        "Original",
        "Part at 2.1",
        "left: 0",
        "right: 1",
        "balls at 0,0: # | .",
    ]);
    app.keys("f6");
    app.shows(&["left: 1", "Take over"]);
    app.keys("f6");
    app.play("2");
    app.restart();
    let files = app.recordings();
    assert_eq!(fs::read(&files[0]).unwrap(), original);
    assert_eq!(files.iter().map(|file| inputs(file)).collect::<Vec<_>>(), ["0 1 2", "0 0 0 2"]);
}

#[test]
fn two_replays_open_where_they_part() {
    let mut app = watching("0 1 2");
    app.start("drops", Default::default());
    app.play("0 1 1");
    app.restart();
    let files = app.recordings();
    app.shell.compare([&files[0], &files[1]]).unwrap();
    app.settle();
    app.shows(&["At 3.1\n", "left: 2", "right: 1"]);
}
