//! The replays and scenarios that are kept with the games.

use crate::Folder;

fn verify(path: &str) -> (i32, String) {
    let output = Folder::default().command("verify").arg(path).output().unwrap();
    let report = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), report)
}

#[test]
fn every_game_still_plays_as_its_stored_replay() {
    let (status, report) = verify(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/replays"));
    let remedy = "if the rules were meant to change, run games/tests/replays/record GAME";
    assert_eq!(status, 0, "{report}{remedy}");
    for line in Folder::default().run("list").out.lines() {
        let game = line.split_whitespace().next().unwrap();
        assert!(report.contains(&format!("{game}.jsonl: ok")), "{game} has no stored replay");
    }
}

#[test]
fn the_scenarios_hold() {
    let (status, report) = verify(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios"));
    assert_eq!(status, 0, "{report}");
}

#[test]
fn a_stored_trace_and_shard_of_format_1_still_open() {
    let folder = Folder::default();
    folder.write("a.trace", include_str!("../formats/tictactoe.trace"));
    folder.write("a.jsonl", include_str!("../replays/tictactoe.jsonl"));
    folder.write("shard.json", include_str!("../formats/shard.json"));
    assert!(folder.run("diff a.trace a.jsonl").succeeds().out.contains("the same"));
    assert!(folder.run("merge shard.json").succeeds().out.contains("Tic-tac-toe: 4 games"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_stored_key_file_of_format_1_still_opens() {
    let folder = Folder::default();
    folder.write("gridgame/keys.toml", include_str!("../formats/keys.toml"));
    // The keys are read first, so this error means that every line was accepted.
    folder.run("play chess --continue").fails(2, &["no unfinished game"]);
    folder.write("gridgame/keys.toml", "format_version = 2");
    folder.run("play chess --continue").fails(2, &["keys.toml"]);
}
