//! `why`, `diff`, `trace`, `check` and `verify --rewrite`.

use crate::Folder;

/// Two games of tic-tac-toe that part at turn 3.
fn two_games() -> Folder {
    let folder = Folder::default();
    for (name, third) in [("a", "2,2"), ("b", "2,1")] {
        let command = format!("run tictactoe --inputs - --record {name}.jsonl");
        folder.feed(&command, &format!("1,1\n0,0\n{third}\n0,2")).succeeds();
    }
    folder
}

/// Makes a replay look as if another build had recorded it, with turn 2 ending otherwise.
fn falsify(folder: &Folder, name: &str) -> String {
    let mut text = folder.read(name);
    let digits = text.find("\"}\n{\"turn\":3").unwrap() - 16;
    text.replace_range(digits..digits + 16, "0123456789abcdef");
    folder.write(name, &text);
    text
}

#[test]
fn why_lists_the_changes_up_to_a_moment() {
    let folder = two_games();
    let told = folder.run("why a.jsonl --cell 2,2").succeeds().out;
    assert!(told.starts_with("turn 3 (2,2), tick 1") && told.contains(". -> X"), "{told}");
    for arguments in ["--cell 2,2 --at 2", "--cell 2,2 --at 2.1", "--cell 1,0"] {
        let told = folder.run(&format!("why a.jsonl {arguments}")).succeeds().out;
        assert!(told.contains("never changed"), "{told}");
    }
    for (arguments, cause) in [
        ("--cell 3,0", "outside"),
        ("--cell -1,0", "outside"),
        ("--cell 0,0 --layer fog", "unknown layer"),
        ("--field fog", "unknown field"),
        ("--cell 0,0 --at 5", "only as far as the end of turn 4"),
        ("--cell 0,0 --at 2.2", "fewer ticks"),
    ] {
        folder.run(&format!("why a.jsonl {arguments}")).fails(2, &[cause]);
    }
}

#[test]
fn diff_tells_the_same_of_replays_and_traces() {
    let folder = two_games();
    folder.run("trace a.jsonl --out a.trace").succeeds();
    folder.run("diff a.jsonl a.jsonl").succeeds();
    folder.run("diff a.trace a.jsonl").succeeds();
    let told = folder.run("diff a.jsonl b.jsonl").fails(1, &[]).out;
    for words in ["turn 3, tick 1", "at 2,1: . in A, X in B", "[X]"] {
        assert!(told.contains(words), "{told}");
    }
    let traced = folder.run("diff a.trace b.jsonl").fails(1, &[]).out;
    assert_eq!(traced.replace("a.trace", "a.jsonl"), told);
    folder.run("trace a.jsonl --out b.jsonl").fails(2, &["not a trace"]);
    folder.run("run 2048 --record other.jsonl").succeeds();
    folder.run("diff a.trace other.jsonl").fails(2, &["another game"]);
}

#[test]
fn diff_does_not_blame_the_inputs_for_another_build() {
    let folder = two_games();
    falsify(&folder, "b.jsonl");
    folder.run("diff a.jsonl b.jsonl").fails(1, &["b.jsonl: turn 2 was recorded differently"]);
}

#[test]
fn rewriting_needs_the_option_and_keeps_the_original() {
    let folder = two_games();
    let (sound, stale) = (folder.read("b.jsonl"), falsify(&folder, "b.jsonl"));
    folder.run("verify .").fails(1, &["turn 2", "--rewrite"]);
    assert_eq!(folder.read("b.jsonl"), stale);
    folder.run("verify --rewrite .").succeeds();
    assert_eq!((folder.read("b.jsonl"), folder.read("b.jsonl.old1")), (sound, stale));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn every_game_passes_a_short_check() {
    let folder = Folder::default();
    let list = folder.run("list").out;
    let checks = list.lines().map(|line| {
        let game = line.split_whitespace().next().unwrap();
        folder.command(&format!("check {game} --games 2 --turns 40")).spawn().unwrap()
    });
    for check in checks.collect::<Vec<_>>() {
        let output = check.wait_with_output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        assert!(String::from_utf8_lossy(&output.stdout).contains("ok, 2 games"));
    }
}
