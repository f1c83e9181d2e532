//! Two shells on loopback.

use std::time::{Duration, Instant};

use gridgame_core::prelude::*;
use gridgame_lab::explain::Run;
use gridgame_lab::{Session, Start};
use gridgame_net::{Choice, websocket};

use super::driver::{Driver, inputs};
use super::toys::GAMES;
use crate::Entry;
use crate::online::Online;
use crate::shell::Plan;

/// Runs both until `text` is on the screen of the one at `place`.
#[track_caller]
fn until(pair: &mut [Driver; 2], place: usize, text: &str) {
    let start = Instant::now();
    while !pair[place].text().contains(text) {
        assert!(start.elapsed().as_secs() < 30, "no {text:?} in:\n{}", pair[place].text());
        std::thread::sleep(Duration::from_millis(2));
        pair.iter_mut().for_each(|driver| _ = driver.frame(Duration::from_millis(30)));
    }
}

fn type_line(driver: &mut Driver, line: &str) {
    line.chars().for_each(|letter| driver.tap(&letter.to_string()));
    driver.tap("enter");
}

/// A host and a guest that has joined with the invite on the host's clipboard.
fn pair(game: &str) -> [Driver; 2] {
    let [mut host, mut guest] = [Driver::new(), Driver::new()];
    host.shell.choose(Plan::of(Entry::named(&GAMES, game).unwrap()));
    for label in ["Network", "Host on this computer", "Copy invite"] {
        host.press(label);
    }
    guest.press("Join a game");
    type_line(&mut guest, &host.shell.copied.take().unwrap());
    [host, guest]
}

#[test]
fn a_guest_sees_only_its_own_secrets_and_gets_the_replay_at_the_end() {
    let mut pair = pair("hands");
    pair[0].shows(&["Waiting for Player 2 to join", "ws://127.0.0.1:"]);
    until(&mut pair, 0, "Player 2: connected");
    type_line(&mut pair[0], "/1111");
    until(&mut pair, 1, "Player 2 to move");
    type_line(&mut pair[1], "/2222");
    until(&mut pair, 1, "Player 1 to move");
    until(&mut pair, 0, "Player 1 to move");
    for (place, own, others) in [(0, "1111", "2222"), (1, "2222", "1111")] {
        pair[place].shell.command(crate::shell::Command::Action("undo"));
        until(&mut pair, place, "There is no undo in a network game");
        pair[place].press("Debugger");
        until(&mut pair, place, own);
        for button in ["‹ Tick", "‹ Turn", "Turn ›", "Turn ›"] {
            pair[place].press(button);
            let screen = pair[place].text();
            assert!(!screen.contains(others) && !screen.contains("Take over"), "{screen}");
        }
    }
    assert!(pair[1].recordings().is_empty());
    pair[0].shell.close().unwrap();
    until(&mut pair, 1, "The host has left");
    assert_eq!(pair.map(|driver| inputs(&driver.recordings()[0])), ["1111 2222"; 2]);
}

#[test]
fn a_spectator_follows_a_game_in_real_time() {
    let mut pair = pair("walker");
    until(&mut pair, 1, "1, with you");
    pair[0].shell.key_down("right", None);
    pair[1].press("Debugger");
    ["Turn 4", "Turn 6"].into_iter().for_each(|text| until(&mut pair, 1, text));
    pair[0].shell.close().unwrap();
    until(&mut pair, 1, "The host has left");
    let [ours, theirs] = pair.map(|driver| inputs(&driver.recordings()[0]));
    assert!(ours == theirs && ours.ends_with('1'), "{ours}\n{theirs}");
}

/// Two builds of a game, which light different lamps.
#[derive(State, Clone, Default)]
struct Lamps<const LIT: i32> {
    lamps: InlineGrid<bool, 2, 1>,
}

impl<const LIT: i32> Game for Lamps<LIT> {
    const NAME: &str = "lamps";
    type Setup = ();
    type Input = ();
    type Phase = ();
    type Event = ();

    fn new(_: &(), _: &mut Rng) -> Result<Self, Invalid> {
        Ok(Self::default())
    }

    fn begin(&self, _: &()) -> Result<(), Refusal> {
        Ok(())
    }

    fn tick(&mut self, _: (), _: &mut impl Context<Self>) -> Option<()> {
        self.lamps[Pos::new(LIT, 0)] = true;
        None
    }

    fn status(&self) -> Status {
        Status::Playing
    }

    fn seats(&self) -> Seat {
        2
    }
}

impl<const LIT: i32> gridgame_view::View for Lamps<LIT> {}

#[test]
fn each_side_saves_a_desync_in_a_folder_of_its_own() {
    let (ours, theirs) = (Entry::of::<Lamps<0>>(), [Entry::of::<Lamps<1>>()]);
    let session = Session::new(&ours.rules, &Start::default()).unwrap();
    let door = websocket::listen(([127, 0, 0, 1], 0).into()).unwrap();
    let mut host = Online::host(&ours, session, 0, 3, door).unwrap();
    let mut guest = Online::join(&theirs, &host.invites[0].1, u32::MAX, |_| Ok(()));
    while !(guest.peer.is_done() && host.peer.is_done()) {
        assert!(host.poll().max(guest.poll()).as_secs() < 30);
        host.peer.give(Choice::Once("step"));
        std::thread::sleep(Duration::from_millis(1));
    }
    let parent = tempfile::TempDir::new().unwrap();
    for (side, rules, name) in
        [(host, ours.rules, "desync-1"), (guest, theirs[0].rules, "desync-2")]
    {
        let report = side.conclude(parent.path()).unwrap().unwrap_err().message;
        assert!(report.starts_with("desync at turn 1, tick 1: lamps at 0,0 is"), "{report}");
        assert!(report.ends_with(name), "{report}");
        let file = |file| parent.path().join(name).join(file);
        let [a, b] = ["host.trace", "guest.trace"]
            .map(|name| Run::open_trace(&file(name)).unwrap().unwrap().1);
        assert_eq!(a.compare(b, ["", ""]).unwrap().unwrap().count, 2);
        gridgame_lab::Replay::read(&file("replay.jsonl")).unwrap().verify(&rules, || {}).unwrap();
    }
}
