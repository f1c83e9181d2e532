//! `host` and `join`, as two processes on loopback.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStdout};

use crate::Folder;

/// A host's process, which is ended if the test fails.
struct Host {
    child: Child,
    output: BufReader<ChildStdout>,
    invite: String,
}

impl Host {
    fn start(folder: &Folder, arguments: &str) -> Self {
        let mut child = folder.command(&format!("host {arguments}")).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut host = Self { child, output, invite: String::new() };
        host.invite = host.next_invite();
        host
    }

    fn next_invite(&mut self) -> String {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        let invite = line.split_whitespace().last().unwrap();
        assert!(invite.starts_with("ws://127.0.0.1:"), "{line}");
        invite.into()
    }

    /// The last line that it prints.
    fn succeeds(mut self) -> String {
        let mut rest = String::new();
        self.output.read_to_string(&mut rest).unwrap();
        assert!(self.child.wait().unwrap().success(), "{rest}");
        rest.lines().last().unwrap().into()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn both_sides_record_the_same_file() {
    for (game, hosts, guests, turns) in [
        ("tictactoe", "", "", None),
        ("battleship --seat east", "", "", None),
        ("battleship", "--turns 30", "", Some(30)),
        ("chess", "", "--turns 21", Some(21)),
        ("2048", "--turns 50", "--turns 50", Some(50)),
        ("platformer", "--turns 150", "--turns 150", Some(150)),
        ("rts --set units=20", "--turns 100", "", Some(100)),
    ] {
        let folder = Folder::default();
        let playing = "--bot random --json --record";
        let host = Host::start(&folder, &format!("{game} --seed 4 {playing} a.jsonl {hosts}"));
        let guest =
            folder.run(&format!("join {} {playing} b.jsonl {guests}", host.invite)).succeeds();
        assert_eq!(host.succeeds(), guest.out.trim(), "{game}");
        assert_eq!(folder.read("a.jsonl"), folder.read("b.jsonl"), "{game}");
        let last = &guest.json()[0];
        assert!(turns.map_or(last["status"] != "playing", |turns| last["turn"] == turns), "{last}");
        folder.run("verify b.jsonl").succeeds();
    }
}

#[test]
fn bots_play_over_a_network_as_they_do_at_home() {
    let folder = Folder::default();
    let host = Host::start(&folder, "hex --set size=5 --seed 9 --bot mcts:50 --json");
    folder.run(&format!("join {} --bot random", host.invite)).succeeds();
    let local = folder.run("run hex --set size=5 --seed 9 --bot mcts:50 --bot random --json");
    assert_eq!(host.succeeds(), local.out.trim());
}

#[test]
fn a_wrong_invite_is_refused_and_a_spectator_gets_the_whole_replay() {
    let folder = Folder::default();
    folder.run("join nonsense --bot random").fails(2, &["not an invite"]);
    folder.run("host chess --seat 2 --bot random").fails(2, &["--seat"]);
    let mut host = Host::start(&folder, "battleship --bot greedy --record a.jsonl");
    let (address, _) = host.invite.rsplit_once('/').unwrap();
    folder
        .run(&format!("host go --bot random --listen {}", &address[5..]))
        .fails(2, &["cannot listen"]);
    folder
        .run(&format!("join {address}/{:032x} --bot random", 7))
        .fails(2, &["not one of this game's"]);
    let watch = format!("join {} --bot random --record c.jsonl", host.next_invite());
    let mut spectator = folder.command(&watch).spawn().unwrap();
    let mut remarks = BufReader::new(host.child.stderr.take().unwrap()).lines();
    assert_eq!(remarks.next().unwrap().unwrap(), "waiting for East; 1 watching");
    folder.run(&format!("join {} --bot greedy", host.invite)).succeeds();
    host.succeeds();
    assert!(spectator.wait().unwrap().success());
    assert_eq!(folder.read("a.jsonl"), folder.read("c.jsonl"));
}
