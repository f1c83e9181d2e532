use std::fs;
use std::sync::Arc;

use gridgame_lab::Disk;

use super::driver::{Driver, inputs, shell_in};
use super::toys::GAMES;
use crate::home::Home;
use crate::recordings::Recordings;
use crate::shell::Plan;

#[test]
fn a_game_continues_after_a_crash() {
    let mut app = Driver::playing("drops");
    app.play("0 1");
    std::mem::forget(std::mem::replace(&mut app.shell, shell_in(app.folder.path())));
    app.shell.choose(Plan::of(&GAMES[0]));
    app.click("Continue from turn 2");
    app.play("2");
    app.restart();
    assert_eq!(inputs(&app.recordings()[1]), "0 1 2");
}

#[test]
fn only_the_oldest_automatic_recordings_are_pruned() {
    let app = Driver::new();
    let recordings = Recordings::new(Arc::new(Disk), &app.folder.path().join("replays"));
    let create = || recordings.create("drops", &["drops"]).unwrap();
    let first = create();
    let own = ["mine.jsonl".into(), first.to_str().unwrap().replace(".jsonl", "-best.jsonl")];
    let own = own.map(|name: String| first.parent().unwrap().join(name));
    own.iter().for_each(|path| fs::write(path, "").unwrap());
    let later: Vec<_> = (0..100).map(|_| create()).collect();
    assert!(!first.exists());
    assert!(own.iter().chain(&later).all(|path| path.exists()));
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_and_play_goes_on() {
    let mut app = Driver::playing("drops");
    fs::write(app.folder.path().join("replays"), "in the way").unwrap();
    app.play("0 1");
    app.keys("tab");
    app.shows(&["no longer being recorded", "At 2\n"]);
}

#[test]
fn keys_are_rebound_by_a_file() {
    let mut app = Driver::new();
    let text = "\u{feff}format_version = 1\r\nLeft = \"G\"\r\n\r\n[walker]\r\nleft = [\"x\"]\r\n";
    fs::write(app.folder.path().join("keys.toml"), text).unwrap();
    app.restart();
    app.start("drops", Default::default());
    app.keys("g left x g");
    app.restart();
    assert_eq!(inputs(&app.recordings()[0]), "0 0");
}

#[test]
fn a_bad_key_file_names_the_line_and_the_cause() {
    let app = Driver::new();
    let faults = [
        ("\nundoo = \"x\"", "undo"),
        ("\nundo = \"hyper\"", "no key \"hyper\""),
        ("\n[drop]", "drops"),
        ("\nformat_version = 2", "format version 1"),
    ];
    for (text, cause) in faults {
        let folder = app.folder.path();
        fs::write(folder.join("keys.toml"), text).unwrap();
        let message = Home::new(&GAMES, folder, folder).err().unwrap().message;
        assert!(message.contains("keys.toml: line 2") && message.contains(cause), "{message}");
    }
}
