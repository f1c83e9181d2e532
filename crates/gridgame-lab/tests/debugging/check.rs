use std::time::Duration;

use gridgame_core::conformance::Promise;
use gridgame_core::{Setting, Text};
use gridgame_lab::check::{Failure, Flaw, Plan, Shrinking, Tally, check};
use gridgame_lab::{Fault, Replay, Start};
use tempfile::TempDir;

use crate::lamps::COMBINATION;
use crate::{RULES, assert_says, with_bug};

fn plan() -> Plan {
    Plan { games: 20, turns: 260, threads: 2, ..Plan::default() }
}

fn found(bug: &str) -> Failure {
    check(&RULES, &with_bug(bug), plan(), |_| {}).unwrap().expect_err(bug)
}

/// Records the failure, and returns what `verify` makes of that replay.
fn verdict(failure: &mut Failure) -> Result<u32, String> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("failure.jsonl");
    failure.record(&RULES, &path).unwrap();
    let verified = Replay::read(&path).unwrap().verify(&RULES, || {});
    verified.map(|session| session.now().turns).map_err(|error| error.message)
}

#[test]
fn sound_rules_pass() {
    let found = check(&RULES, &with_bug("none"), plan(), |_| {}).unwrap();
    assert_eq!(found, Ok(Tally { games: 20, turns: 20 * 260 }));
}

#[test]
fn games_go_on_until_there_are_enough_turns() {
    let plan = Plan { games: 1, turns: 10, total_turns: 95, threads: 1, ..plan() };
    let found = check(&RULES, &with_bug("none"), plan, |_| {}).unwrap();
    assert_eq!(found, Ok(Tally { games: 10, turns: 100 }));
}

#[test]
fn each_broken_promise_is_named_and_shrunk() {
    for (bug, promise, cause, most_inputs) in [
        ("counter", Promise::Repeatable, "tick 2, in phase Spread", 1),
        ("clock", Promise::Repeatable, "model.points", 1),
        ("cascade", Promise::TurnsEnd, "50 ticks in phase Spread(1,1)", 1),
        ("fault", Promise::PhasesSucceed, "out of fuel", 1),
        ("stuck", Promise::NeverStuck, "stuck", 1),
        ("refused", Promise::ListedAreAccepted, "listed but refused: the middle lamp is lit", 1),
        ("unlisted", Promise::ListedAreAccepted, "accepted but not listed", 1),
        ("scratch", Promise::SnapshotsHaveSameFuture, "model.points", 2),
        ("unhashed", Promise::ChecksumCoversState, "left out", 8),
        ("shown", Promise::SecretsAreKept, "`hide` leaves: card", 1),
        ("told", Promise::SecretsAreKept, "a spectator is told", 1),
        ("miscount", Promise::InvariantsHold, "the count is wrong", 1),
    ] {
        let failure = found(bug);
        assert!(
            matches!(&failure.flaw, Flaw::Breach(b) if b.promise == promise),
            "{bug}: {failure}"
        );
        assert!(failure.inputs.len() <= most_inputs, "{bug}: {failure}");
        assert_says(failure, &[cause]);
    }
}

#[test]
fn a_clock_that_counts_seconds_is_caught() {
    let plan = Plan { games: 1, turns: 3, ..plan() };
    let failure = check(&RULES, &with_bug("calendar"), plan, |_| {}).unwrap().unwrap_err();
    let named = failure.to_string().contains("not deterministic");
    // If the second ends within a turn, the first game already fails, and not a second time.
    assert!(named || failure.shrinking == Shrinking::DidNotRecur, "{failure}");
}

#[test]
fn an_overflow_leaves_a_replay_that_fails_alike() {
    let mut failure = found("overflow");
    assert_eq!(failure.inputs, ["1,1"; 5]);
    let cause = ["lamps.rs:", "attempt to add with overflow", "(tick 2, phase Spread(1,1))"];
    assert_says(verdict(&mut failure).unwrap_err(), &cause);
    assert_says(failure, &cause);
}

#[test]
fn the_replay_of_a_broken_invariant_fails_too() {
    assert_says(verdict(&mut found("miscount")).unwrap_err(), &["turn 1", "the count is wrong"]);
}

#[test]
fn a_rare_panic_is_found_200_turns_deep() {
    let plan = Plan { turns: 210, games: 100, ..plan() };
    let mut failure = check(&RULES, &with_bug("deep"), plan, |_| {}).unwrap().unwrap_err();
    assert!(failure.inputs.len() > 200, "{failure}");
    assert_says(verdict(&mut failure).unwrap_err(), &["worn out"]);
}

#[test]
fn a_bug_that_needs_three_inputs_shrinks_to_those_three() {
    for seed in 0..10 {
        let start = Start { seed, ..with_bug("combination") };
        let failure = check(&RULES, &start, plan(), |_| {}).unwrap().unwrap_err();
        assert_eq!(failure.inputs, COMBINATION.map(|pos| pos.to_text()));
        assert!(matches!(failure.shrinking, Shrinking::Fully(4..)), "{failure}");
    }
}

#[test]
fn an_input_off_the_board_that_panics_is_in_the_replay() {
    let mut failure = found("bounds");
    assert_eq!(failure.inputs.len(), 1, "{failure}");
    assert_says(verdict(&mut failure).unwrap_err(), &["turn 1", "panicked"]);
}

#[test]
fn a_tick_that_never_returns_is_reported() {
    let plan = Plan { threads: 1, patience: Duration::from_secs(2), ..plan() };
    let mut failure = check(&RULES, &with_bug("hang"), plan, |_| {}).unwrap().unwrap_err();
    assert_eq!((&failure.flaw, failure.inputs.last().unwrap().as_str()), (&Flaw::Hang, "1,1"));
    assert_eq!(verdict(&mut failure), Ok(failure.inputs.len() as u32 - 1));
}

#[test]
fn the_failure_is_the_same_on_any_number_of_threads() {
    let [one, many] = [1, 5].map(|threads| {
        let plan = Plan { turns: 8, games: 1000, threads, ..plan() };
        check(&RULES, &with_bug("combination"), plan, |_| {}).unwrap().unwrap_err()
    });
    assert!(one.start.seed > 0);
    assert_eq!(one, many);
}

#[test]
fn a_bad_setup_is_the_callers_fault() {
    let start = Start { settings: vec![Setting::new("bgu", "none")], ..Start::default() };
    let error = check(&RULES, &start, plan(), |_| {}).unwrap_err();
    assert_eq!(error.fault, Fault::Unusable);
    assert_says(error, &["did you mean \"bug\""]);
}
