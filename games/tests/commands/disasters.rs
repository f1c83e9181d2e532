//! A killed program, a full disk and a read-only folder.

#![cfg(unix)]

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use gridgame::Rng;
use gridgame::lab::{Replay, Rules};
use gridgame_games::match3::Match3;
use gridgame_games::platformer::Platformer;

use crate::Folder;

const ENDLESS: &str = "match3 --set moves=1000000 --set target=9000000000";

#[test]
fn a_recording_killed_at_200_moments_keeps_every_finished_turn() {
    let (mut rng, mut unfinished) = (Rng::new(200), 0);
    let games = [(ENDLESS, Rules::of::<Match3>()), ("platformer", Rules::of::<Platformer>())];
    for (seed, (game, rules)) in (0..200).zip(games.iter().cycle()) {
        let folder = Folder::default();
        let line = format!("run {game} --seed {seed} --bot random --record a.jsonl --trace --json");
        let mut child = folder.command(&line).spawn().unwrap();
        let (mut output, mut printed) = (BufReader::new(child.stdout.take().unwrap()), Vec::new());
        (0..rng.range(1..30)).for_each(|_| _ = output.read_until(b'\n', &mut printed).unwrap());
        std::thread::sleep(Duration::from_micros(rng.range(0..2000)));
        child.kill().and_then(|()| child.wait()).unwrap();
        output.read_to_end(&mut printed).unwrap();

        // The start is printed too, and a turn only once it has been played.
        let finished = printed.iter().filter(|&&byte| byte == b'\n').count() as u32 - 1;
        let replay = Replay::read(&folder.path().join("a.jsonl")).unwrap();
        let playback = replay.play(rules, || {}).unwrap();
        assert_eq!(playback.mismatch, None);
        assert!(playback.session.now().turns >= finished, "{line}: {finished} were finished");
        unfinished += u32::from(!replay.is_closed());
    }
    assert!(unfinished > 180, "only {unfinished} were killed in time");
}

/// A folder of files, and the commands that would replace each of them with a larger one.
fn precious() -> (Folder, Vec<String>) {
    let folder = Folder::default();
    let record = |name| format!("run {ENDLESS} --bot random --turns 100 --record {name}");
    folder.run(&record("long.jsonl")).succeeds();
    folder.run("run 2048 --record short.jsonl").succeeds();
    folder.run("trace short.jsonl --out a.trace").succeeds();
    let long = folder.read("long.jsonl");
    folder.write("unfinished.jsonl", &long[..long.rfind("{\"end\"").unwrap()]);
    folder.write("a.png", "an old picture");
    let mut commands = vec![record("short.jsonl"), "verify --rewrite unfinished.jsonl".into()];
    commands.push("trace long.jsonl --out a.trace".into());
    commands.push("render long.jsonl --out a.png".into());
    (folder, commands)
}

fn assert_fails_harmlessly(folder: &Folder, line: &str, mut command: Command, cause: &str) {
    let contents = || {
        let paths = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
        std::collections::BTreeMap::from_iter(paths.map(|path| (path.clone(), fs::read(path).ok())))
    };
    let before = contents();
    let output = command.args(line.split(' ')).current_dir(folder.path()).output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && error.contains(cause), "{line}: {error}");
    assert!(contents() == before, "{line} changed the folder");
}

#[test]
fn a_disk_that_fills_up_damages_nothing() {
    let (folder, commands) = precious();
    for line in &commands {
        // A limit on the size of files makes a write fail half way, as a full disk does.
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"trap "" XFSZ; ulimit -f 2; exec "$0" "$@""#]);
        shell.arg(env!("CARGO_BIN_EXE_gridgame"));
        assert_fails_harmlessly(&folder, line, shell, "File too large");
    }
    if cfg!(target_os = "linux") {
        folder.run("run 2048 --record /dev/full").fails(2, &["No space left"]);
    }
}

#[test]
fn a_read_only_folder_damages_nothing() {
    const NOBODY: u32 = 65534;
    let ((folder, mut commands), reachable) = (precious(), Folder::default());
    commands.push("run 2048 --record new.jsonl".into());
    // Root may write anywhere, so it runs a copy of the program as someone else.
    let program = reachable.path().join("gridgame");
    let copied = Command::new("cp").arg(env!("CARGO_BIN_EXE_gridgame")).arg(&program).status();
    assert!(copied.unwrap().success());
    let set_mode = |folder: &Folder, mode| {
        fs::set_permissions(folder.path(), Permissions::from_mode(mode)).unwrap();
    };
    set_mode(&reachable, 0o755);
    set_mode(&folder, 0o555);
    for line in &commands {
        let mut command = Command::new(&program);
        if program.metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        assert_fails_harmlessly(&folder, line, command, "Permission denied");
    }
    set_mode(&folder, 0o755);
}
