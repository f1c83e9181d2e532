//! Recording, reading and verifying replays.

mod tails;
mod tally;

use std::fs;
use std::path::{Path, PathBuf};

use gridgame_core::Moment;
use gridgame_lab::{Fault, Replay, Rules, Session, Start, TurnFailure};
use tally::Tally;
use tempfile::TempDir;

const RULES: Rules = Rules::of::<Tally<1>>();

fn recording() -> (TempDir, PathBuf, Session) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.jsonl");
    let mut session = Session::new(&RULES, &Start { seed: 9, ..Start::default() }).unwrap();
    session.record(&path).unwrap();
    (folder, path, session)
}

fn play(session: &mut Session, inputs: &[&str]) {
    inputs.iter().for_each(|input| session.play(input).unwrap());
}

fn verified(path: &Path) -> Session {
    Replay::read(path).unwrap().verify(&RULES, || {}).unwrap()
}

#[test]
fn undo_and_redo_are_recorded() {
    let (_folder, path, mut session) = recording();
    play(&mut session, &["1", "2", "3"]);
    session.travel(|timeline| timeline.seek(Moment::after(1))).unwrap();
    session.keep_place(1);
    session.travel(|timeline| timeline.seek(Moment::after(2))).unwrap();
    session.keep_place(2);
    play(&mut session, &["5"]);
    session.close().unwrap();
    assert_eq!(verified(&path).checksums(), session.checksums());
    assert!(fs::read_to_string(&path).unwrap().contains(r#"{"undo_to":1}"#));
}

#[test]
fn a_refused_input_writes_nothing() {
    let (_folder, path, mut session) = recording();
    let before = fs::read(&path).unwrap();
    assert!(matches!(session.play("0"), Err(TurnFailure::Refused(_))));
    assert!(matches!(session.play("many"), Err(TurnFailure::Refused(_))));
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn a_replay_cut_at_any_byte_opens_as_a_prefix_or_fails_clearly() {
    let (_folder, path, mut session) = recording();
    play(&mut session, &["1", "2", "3", "4"]);
    session.close().unwrap();
    let text = fs::read_to_string(&path).unwrap();
    for length in 0..text.trim_end().len() {
        let whole_lines = text[..=length].matches('\n').count() as u32;
        match Replay::parse(&text[..length], "cut") {
            Err(error) => {
                assert!(whole_lines == 0 && error.message.starts_with("cut: "), "{error}")
            }
            Ok(replay) => {
                assert_eq!((replay.turns(), replay.is_closed()), (whole_lines - 1, false));
                let playback = replay.play(&RULES, || {}).unwrap();
                assert!(session.checksums().starts_with(playback.session.checksums()));
                assert_eq!(replay.verify(&RULES, || {}).err().unwrap().fault, Fault::Wrong);
            }
        }
    }
}

#[test]
fn changed_rules_name_the_first_affected_turn_and_play_up_to_it() {
    let (_folder, path, mut session) = recording();
    play(&mut session, &["1", "2", "7", "1"]);
    session.close().unwrap();
    let playback = Replay::read(&path).unwrap().play(&Rules::of::<Tally<2>>(), || {}).unwrap();
    let mismatch = playback.mismatch.unwrap();
    assert_eq!((mismatch.turn, mismatch.line), (3, 4));
    assert!(mismatch.reason.contains("rules version 1; this is 2"), "{mismatch}");
    assert_eq!(playback.session.checksums()[..3], session.checksums()[..3]);
}

#[test]
fn a_failed_turn_loses_nothing_and_its_replay_fails_alike() {
    for (input, cause) in [(tally::PANICS, "unlucky"), (tally::NEVER_ENDS, "Roll")] {
        let (_folder, path, mut session) = recording();
        play(&mut session, &["1", "2"]);
        let before = gridgame_core::Checksum::of(session.controller());
        let Err(TurnFailure::Crashed(reason)) = session.play(input) else {
            panic!("{input} played")
        };
        assert!(reason.contains(cause), "{reason}");
        assert_eq!(
            (session.now(), gridgame_core::Checksum::of(session.controller())),
            (Moment::after(2), before)
        );
        play(&mut session, &["3"]);
        session.close().unwrap();
        let error = Replay::read(&path).unwrap().verify(&RULES, || {}).err().unwrap();
        assert!(error.message.contains("turn 3") && error.message.contains(cause), "{error}");
    }
}

#[test]
fn an_old_replay_is_replaced_only_by_a_finished_one() {
    let (folder, path, mut session) = recording();
    play(&mut session, &["1"]);
    session.close().unwrap();
    let first = fs::read(&path).unwrap();
    let mut abandoned = Session::new(&RULES, &Start::default()).unwrap();
    abandoned.record(&path).unwrap();
    drop(abandoned);
    assert_eq!(fs::read(&path).unwrap(), first);
    play(&mut session, &["2"]);
    session.record(&path).unwrap();
    session.close().unwrap();
    assert_eq!(verified(&path).now(), Moment::after(2));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn the_good_ticks_of_a_failed_turn_can_be_stepped_through() {
    for (input, ticks) in [(tally::PANICS, 2), (tally::NEVER_ENDS, 99)] {
        let mut session = Session::new(&RULES, &Start::default()).unwrap();
        session.play("2").unwrap();
        _ = session.travel(|timeline| timeline.probe(input));
        let last = Moment { turns: 1, ticks };
        assert_eq!((session.now(), session.end()), (last, last));
        let seen = session.model().label();
        session.travel(|timeline| timeline.seek(Moment::default())).unwrap();
        session.travel(|timeline| timeline.seek(Moment::after(9))).unwrap();
        assert_eq!((session.now(), session.model().label()), (last, seen));
        session.travel(|timeline| timeline.undo()).unwrap();
        session.play("1").unwrap();
        assert_eq!(session.end(), Moment::after(2));
    }
}
