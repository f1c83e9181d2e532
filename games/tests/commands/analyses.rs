//! `perft`, `solve`, `playtest` and `merge`.

use serde_json::json;

use crate::Folder;

const LEVELS: &str = "\
; Far\n#######\n#@$--.#\n#-----#\n#######\n
; Empty\n#####\n#-$.#\n#####\n
; Near\n#####\n#@$.#\n#####\n
; Cornered\n#####\n#$@.#\n#####\n";

fn with_levels() -> Folder {
    let folder = Folder::default();
    folder.write("set.xsb", format!("\u{feff}{}", LEVELS.replace('\n', "\r\n")));
    folder
}

#[test]
fn perft_ends_with_its_count() {
    let folder = Folder::default();
    for (line, count) in [("chess --depth 3", "8902"), ("hex --set size=2 --depth 0", "1")] {
        let counts = folder.run(&format!("perft {line}")).succeeds().out;
        assert_eq!(counts.lines().last(), Some(count));
    }
}

#[test]
fn a_solution_can_be_played_and_verified() {
    let folder = with_levels();
    let solved = folder.run("solve sokoban --level set.xsb --json --record a.jsonl").succeeds();
    let solved = &solved.json()[0];
    assert_eq!((&solved["result"], &solved["cost"]), (&json!("solved"), &json!(3)));
    assert_eq!(solved["inputs"], json!(["right", "right", "right"]));
    folder.run("verify a.jsonl").succeeds();

    let steps = folder.run("solve sokoban --index 5").succeeds().out;
    let end = folder.feed("run sokoban --index 5 --inputs - --json", &steps).succeeds();
    assert_eq!(end.json()[0]["status"], "won");
}

#[test]
fn solve_tells_its_failures_apart() {
    let folder = with_levels();
    let result = |line| folder.run(line).fails(1, &[]).json()[0]["result"].clone();
    assert_eq!(result("solve sokoban --level set.xsb --index 4 --json"), "unsolvable");
    assert_eq!(result("solve sokoban --index 12 --work 3 --json"), "budget spent");
    assert_eq!(result("solve sokoban --index 12 --memory 0 --json"), "budget spent");
    folder
        .run("solve sokoban --level set.xsb --index 2")
        .fails(2, &["level 2 (Empty)", "no player"]);
    folder.run("solve chess").fails(2, &["one player"]);
}

#[test]
fn threads_and_shards_make_no_difference() {
    let folder = Folder::default();
    let line = "playtest hex --set size=4 --bot mcts:9 --bot random --games 25 --seed 3 --json";
    let whole = folder.run(&format!("{line} --threads 1 --report whole.html")).succeeds().out;
    assert_eq!(folder.run(&format!("{line} --threads 5")).succeeds().out, whole);
    for shard in 1..=3 {
        let part = folder.run(&format!("{line} --shard {shard}/3")).succeeds().out;
        folder.write(&format!("{shard}.json"), part);
    }
    let merged = folder.run("merge 3.json 1.json 2.json --json --report merged.html").succeeds();
    assert_eq!((merged.out, folder.read("merged.html")), (whole, folder.read("whole.html")));
    assert_eq!(folder.run("verify merged-replays").succeeds().out.matches(": ok").count(), 2);

    assert!(folder.run("merge 1.json 2.json").succeeds().err.contains("only 2 of 3"));
    folder.run("merge 1.json 1.json").fails(2, &["1.json", "twice"]);
    let shard = folder.read("2.json");
    for (text, cause) in [
        (shard.replace(r#""format_version":1"#, r#""format_version":2"#), "format version 2"),
        (shard.replace(r#""draws":0"#, r#""draws":1"#), "do not add up"),
        (shard.replace("mcts:9", "mcts:8"), "another playtest"),
        (shard[..shard.len() / 2].into(), "not the output"),
    ] {
        folder.write("bad.json", text);
        folder.run("merge 1.json bad.json").fails(2, &["bad.json", cause]);
    }
}

#[test]
fn a_collection_or_folder_is_ranked_without_its_broken_levels() {
    let folder = with_levels();
    for (level, prefix) in [("set.xsb", ""), (".", "set.xsb ")] {
        let line = format!("playtest sokoban --level {level} --games 20 --turns 30 --json");
        let report = folder.run(&line).fails(2, &["level 2 (Empty)"]).json().remove(0);
        let ranked = report["summary"].as_array().unwrap().iter().map(|row| row["level"].clone());
        let expected = ["#3 Near", "#1 Far", "#4 Cornered"].map(|name| format!("{prefix}{name}"));
        assert_eq!(ranked.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_title_stays_text_in_the_report_and_the_terminal() {
    let folder = Folder::default();
    folder.write("one.xsb", "; </title><script>a&b</script>\x1b[2J\n#@$.#\n");
    folder.write("two.xsb", folder.read("one.xsb") + "\n; <img src=x>\n#@-$.#\n");
    for level in ["one.xsb", "two.xsb"] {
        let line = format!("playtest sokoban --level {level} --games 3 --report out.html");
        assert!(!folder.run(&line).succeeds().out.contains('\x1b'));
        let page = folder.read("out.html");
        assert!(page.contains("&lt;script&gt;a&amp;b") && page.contains("<svg"));
        assert!(["<script", "<img", "<link", "http"].iter().all(|mark| !page.contains(mark)));
    }
}

#[test]
fn a_playtest_refuses_a_bad_call_before_it_plays() {
    let folder = Folder::default();
    for (options, cause) in [
        ("--bot minimax", "random, greedy, search or mcts"),
        ("--bot random random random", "more bots"),
        ("--bot 0=random", "every seat"),
        ("--games 0", "--games"),
        ("--shard 3/2", "shard"),
        ("--report notes.txt", ".html"),
        ("--report nowhere/a.html", "no such folder"),
    ] {
        folder.run(&format!("playtest tictactoe {options}")).fails(2, &[cause]);
    }
}
