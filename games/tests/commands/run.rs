use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::Folder;

#[test]
fn every_listed_game_plays_records_and_verifies() {
    let folder = Folder::default();
    let list = folder.run("list").succeeds().out;
    let games: Vec<_> = list.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert!(games.contains(&"2048") && games.contains(&"match3"));
    for game in &games {
        let line = format!("run {game} --seed 5 --bot random --turns 40 --json");
        let state = folder.run(&format!("{line} --record {game}.jsonl")).succeeds();
        assert_eq!(state.json()[0]["game"], *game);
        assert!(state.json()[0]["turn"].as_u64().unwrap() > 4, "{game}");
        assert_eq!(folder.run(&line).out, state.out, "{game} differs between two processes");
    }
    assert_eq!(folder.run("verify .").succeeds().out.matches(": ok").count(), games.len());
}

#[test]
fn json_has_the_documented_fields() {
    let states = Folder::default()
        .feed("run tictactoe --inputs - --json --trace", "0,0\n1,0\n0,1\n1,1\n0,2\n");
    let mut states = states.succeeds().json();
    assert_eq!(states.len(), 6);
    assert_eq!((&states[0]["turn"], &states[0]["input"]), (&json!(0), &json!(null)));
    assert_eq!(states[1]["legal"].as_array().unwrap().len(), 8);
    assert_eq!(states[5]["checksum"].take().as_str().unwrap().len(), 16);
    let end = json!({
        "game": "tictactoe", "turn": 5, "input": "0,2", "status": "won", "winner": 0, "player": 1,
        "score": 0, "checksum": null, "legal": [],
        "board": [["X", "O", "."], ["X", "O", "."], ["X", ".", "."]],
    });
    assert_eq!(states[5], end);
}

#[test]
fn inputs_are_read_as_people_save_them() {
    let folder = Folder::default();
    let clean = folder.feed("run chess --inputs - --json", "e2e4\ne7e5\n").succeeds().out;
    let wide = "\u{feff}e2e4\r\ne7e5".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts =
        ["\u{feff}e2e4\r\n\r\n  E7E5 \t\r\n", "e2e4\re7e5\r"].map(|text| text.as_bytes().to_vec());
    for bytes in texts.into_iter().chain([wide]) {
        folder.write("moves.txt", bytes);
        assert_eq!(folder.run("run chess --inputs moves.txt --json").succeeds().out, clean);
    }
}

#[test]
fn a_bot_goes_on_from_the_inputs_and_stops_at_the_turn_limit() {
    let states =
        Folder::default().feed("run hex --inputs - --bot random --turns 7 --json --trace", "3,4");
    let states = states.succeeds().json();
    assert_eq!((states.len(), &states[1]["input"]), (8, &json!("3,4")));
}

#[test]
fn set_overrides_a_level() {
    let folder = Folder::default();
    folder.write("level.json", r#"{"width": 5, "height": 6}"#);
    let state =
        &folder.run("run match3 --level level.json --set Width=8 --json").succeeds().json()[0];
    let rows = state["board"].as_array().unwrap();
    assert_eq!((rows[0].as_array().unwrap().len(), rows.len()), (8, 6));
}

#[test]
fn each_input_is_answered_before_the_next_arrives() {
    let folder = Folder::default();
    let mut child = folder.command("run tictactoe --inputs - --json --trace").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    child.stdin.as_mut().unwrap().write_all(b"1,1\n").unwrap();
    assert!(lines.nth(1).unwrap().unwrap().contains(r#""input":"1,1""#));
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_program_quietly_with_its_recording_closed() {
    let folder = Folder::default();
    let mut child =
        folder.command("run go --bot random --json --trace --record go.jsonl").spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    folder.run("verify go.jsonl").succeeds();
}

#[test]
fn a_sokoban_levels_first_row_keeps_its_indent() {
    let folder = Folder::default();
    folder.write("a.xsb", "  ###\n### #\n#@$.#\n#####\n");
    folder.write("a.toml", "level = '''\n\n  ###\n### #\n#@$.#\n#####\n'''\n");
    for level in
        [["--level", "a.xsb"], ["--level", "a.toml"], ["--set", "level=  ###|### #|#@$.#|#####"]]
    {
        let output = folder.command("run sokoban --json").args(level).output().unwrap();
        let state: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(state["board"][0], serde_json::json!(["-", "-", "#", "#", "#"]), "{level:?}");
    }
}
