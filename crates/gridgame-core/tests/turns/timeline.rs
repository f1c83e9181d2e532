use gridgame_core::prelude::*;
use gridgame_core::{Checksum, Log, Moment, Silent, TurnError};

use crate::rain::{BREAK, Rain, SPIN, extended, played, start};

/// Every moment of a game and its checksum, found without a timeline.
fn straight_run(inputs: &[i32]) -> Vec<(Moment, Checksum)> {
    let mut game = start();
    let mut moments = vec![(Moment::default(), game.checksum())];
    for (turns, input) in (0..).zip(inputs) {
        game.submit(input).unwrap();
        for ticks in 1.. {
            game.tick(&mut Silent).unwrap();
            if game.phase().is_none() {
                break;
            }
            moments.push((Moment { turns, ticks }, game.checksum()));
        }
        moments.push((Moment::after(turns + 1), game.checksum()));
    }
    moments
}

fn place(timeline: &Timeline<Rain>) -> (Moment, Checksum) {
    (timeline.now(), timeline.controller().checksum())
}

#[test]
fn stepping_passes_every_tick_in_both_directions() {
    let mut timeline = played(150);
    let moments = straight_run(timeline.inputs());
    for &moment in moments.iter().rev() {
        assert_eq!(place(&timeline), moment);
        assert_eq!(timeline.step_back(), moment != moments[0]);
    }
    for &moment in &moments {
        assert_eq!(place(&timeline), moment);
        assert_eq!(timeline.step(&mut Silent), moment.0 != timeline.end());
    }
}

#[test]
fn any_mix_of_seeks_and_new_turns_equals_a_straight_run() {
    for budget in [0, 8000, 1 << 20] {
        let (mut timeline, mut rng) = (played(300).with_budget(budget), Rng::new(1));
        for _ in 0..30 {
            let moments = straight_run(timeline.inputs());
            let ends = moments.iter().filter(|(moment, _)| moment.ticks == 0);
            assert!(ends.map(|(_, checksum)| checksum).eq(timeline.checksums()));
            let mut index = rng.range(0..moments.len());
            for _ in 0..30 {
                let near = index.saturating_sub(rng.range(0..8));
                index = if rng.chance(1, 4) { rng.range(0..moments.len()) } else { near };
                timeline.seek(moments[index].0);
                assert_eq!(place(&timeline), moments[index], "budget {budget}");
            }
            timeline.undo();
            timeline = extended(timeline, rng.range(1..200));
        }
    }
}

#[test]
fn a_seek_past_an_end_stops_there() {
    let mut timeline = played(5);
    timeline.seek(Moment { turns: 1, ticks: u32::MAX });
    assert_eq!(place(&timeline), (Moment::after(2), timeline.checksums()[2]));
    timeline.seek(Moment { turns: u32::MAX, ticks: 3 });
    assert_eq!(timeline.now(), Moment::after(5));
}

#[test]
fn undo_restores_score_player_and_rng() {
    let mut timeline = played(3);
    let facts = |timeline: &Timeline<Rain>| {
        (timeline.model().score, timeline.model().player(), timeline.controller().rng().clone())
    };
    let before = facts(&timeline);
    timeline.play(0).unwrap();
    let after = facts(&timeline);
    assert!(before.0 != after.0 && before.1 != after.1 && before.2 != after.2);
    assert!(timeline.undo());
    assert_eq!(facts(&timeline), before);
    assert!(timeline.redo() && !timeline.redo());
    assert_eq!(facts(&timeline), after);
}

#[test]
fn undo_and_redo_land_only_between_turns() {
    let (mut timeline, inside) = (played(3), Moment { turns: 1, ticks: 2 });
    timeline.seek(inside);
    assert!(timeline.undo());
    assert_eq!(timeline.now(), Moment::after(1));
    timeline.seek(inside);
    assert!(timeline.redo());
    assert_eq!(timeline.now(), Moment::after(2));
    assert!(timeline.undo() && timeline.undo() && !timeline.undo());
}

#[test]
fn a_spawn_after_a_rewind_has_the_same_id_and_is_the_only_event() {
    let (mut timeline, straight, mut log) = (played(70), played(70), Log::default());
    timeline.seek(Moment::after(60));
    for &input in &straight.inputs()[60..] {
        timeline.play_watched(input, &mut log).unwrap();
    }
    assert_eq!(log.events, Vec::from_iter(61..=70));
    assert_eq!(timeline.checksums(), straight.checksums());
}

#[test]
fn a_turn_that_fails_loses_nothing() {
    let mut timeline = played(70);
    timeline.undo();
    let before = place(&timeline);
    assert!(matches!(timeline.play(7), Err(TurnError::Refused(_))));
    assert!(matches!(timeline.play(SPIN), Err(TurnError::Endless { .. })));
    assert_eq!(timeline.play(BREAK), Err(TurnError::Failed("the roof gave way".into())));
    assert!(timeline.submit(SPIN).is_err());
    assert_eq!((place(&timeline), timeline.end()), (before, Moment::after(70)));
    timeline.seek(Moment { turns: 5, ticks: 1 });
    assert_eq!(timeline.play(0).unwrap_err().to_string(), "a turn is under way");
    assert_eq!(timeline.checksums(), played(70).checksums());
}

#[test]
fn the_good_ticks_of_a_failed_turn_can_be_stepped_until_another_is_played() {
    for (input, ticks) in [(BREAK, 2), (SPIN, 49)] {
        let mut timeline = played(64);
        timeline.probe(input);
        let last = place(&timeline);
        assert_eq!([last.0, timeline.end()], [Moment { turns: 64, ticks }; 2]);
        assert!(!timeline.step(&mut Silent) && timeline.step_back() && timeline.redo());
        assert_eq!(place(&timeline), last);
        timeline.seek(Moment::default());
        timeline.seek(Moment::after(99));
        assert_eq!(place(&timeline), last);

        assert!(timeline.undo());
        let timeline = extended(timeline, 1);
        assert_eq!(timeline.end(), Moment::after(65));
        assert_eq!(timeline.checksums(), extended(played(64), 1).checksums());
    }
}

#[test]
fn a_submitted_turn_is_recorded_and_waits_to_be_stepped() {
    let mut timeline = played(2);
    timeline.submit(1).unwrap();
    assert_eq!(place(&timeline), (Moment::after(2), timeline.checksums()[2]));
    assert_eq!(timeline.end(), Moment::after(3));
    assert!(timeline.step(&mut Silent));
    timeline.truncate();
    assert_eq!((timeline.now(), timeline.end()), (Moment::after(2), Moment::after(2)));
}

#[test]
fn history_stays_within_its_budget() {
    let (turns, log_bytes) = (8000, 8192 * 12);
    let budget = log_bytes + 5000;
    assert!(played(turns).bytes() > budget + 10_000);
    let mut timeline = Timeline::new(start()).with_budget(budget);
    for turn in 0..turns {
        timeline.play(turn as i32 % 3).unwrap();
        assert!(timeline.bytes() <= budget, "{} bytes at turn {turn}", timeline.bytes());
    }
    for _ in 0..600 {
        timeline.undo();
        assert!(timeline.bytes() <= budget);
        assert_eq!(place(&timeline).1, timeline.checksums()[timeline.now().turns as usize]);
    }
}
