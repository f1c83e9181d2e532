use crate::Folder;

fn recorded() -> (Folder, String) {
    let folder = Folder::default();
    folder.run("run 2048 --seed 3 --bot random --turns 20 --record game.jsonl").succeeds();
    let text = folder.read("game.jsonl");
    (folder, text)
}

#[test]
fn verify_names_the_first_turn_that_differs() {
    let (folder, text) = recorded();
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    for turn in [7, 12] {
        let digits = lines[turn].len() - 18;
        lines[turn].replace_range(digits..digits + 16, "0123456789abcdef");
    }
    folder.write("bad.jsonl", lines.join("\n"));
    let outcome = folder.run("verify bad.jsonl game.jsonl").fails(1, &["bad.jsonl", "turn 7 "]);
    assert!(outcome.out.contains("game.jsonl: ok"));
}

#[test]
fn a_replay_that_was_cut_short_is_unfinished() {
    let (folder, text) = recorded();
    folder.write("cut.jsonl", &text[..text.find(r#"{"turn":9"#).unwrap() + 12]);
    folder.run("verify cut.jsonl").fails(1, &["unfinished", "turn 8"]);
}

#[test]
fn unusable_replays_say_why() {
    let (folder, text) = recorded();
    let cases = [
        (text.replace(r#""format_version":1"#, r#""format_version":99"#), "newer"),
        (text.replace(r#""game":"2048""#, r#""game":"snake""#), "another game"),
        (text.replace(r#"{"turn":5,"#, r#"{"turn":5"#), "line 6"),
        (String::new(), "empty"),
    ];
    for (text, cause) in cases {
        folder.write("bad.jsonl", text);
        folder.run("verify bad.jsonl").fails(2, &["bad.jsonl", cause]);
        folder.run("replay bad.jsonl").fails(2, &["bad.jsonl", cause]);
    }
}

#[test]
fn a_replay_needs_no_level_file() {
    let folder = Folder::default();
    folder.write("level.toml", "width = 6\nmoves = 4\ngem_value = 3\n");
    folder.run("run match3 --level level.toml --bot random --record game.jsonl").succeeds();
    std::fs::remove_file(folder.path().join("level.toml")).unwrap();
    folder.run("verify game.jsonl").succeeds();
}

#[test]
fn recording_never_overwrites_what_is_not_a_replay() {
    let folder = Folder::default();
    folder.write("moves.txt", "left\n");
    folder.run("run 2048 --inputs moves.txt --record moves.txt").fails(2, &["not a replay"]);
    assert_eq!(folder.read("moves.txt"), "left\n");
}
