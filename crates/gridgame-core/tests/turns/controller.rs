use gridgame_core::prelude::*;
use gridgame_core::{Log, Note, Silent, TurnError};

use crate::rain::{Phase, Rain, SPIN, start};

#[test]
fn a_turn_advances_a_tick_at_a_time() {
    let (mut game, mut log, mut phases) = (start(), Log::default(), Vec::new());
    game.submit(&2).unwrap();
    while let Some(phase) = game.phase() {
        phases.push(phase.label());
        game.tick(&mut log).unwrap();
    }
    assert_eq!(phases, ["Spawn(2)", "Fall(2,0)", "Fall(2,1)", "Fall(2,2)", "Fall(2,3)"]);
    assert_eq!(log.events, [1]);
    assert_eq!(log.notes, [Note { cell: Pos::new(2, 0), text: "stone 1".into() }]);

    let mut whole = start();
    whole.play(&2).unwrap();
    game.tick(&mut log).unwrap();
    assert_eq!(game.checksum(), whole.checksum());
}

#[test]
fn a_refusal_gives_its_reason_and_changes_nothing() {
    let refusal = |game: &mut Controller<Rain>, input| {
        let before = game.checksum();
        let reason = game.play(&input).unwrap_err().to_string();
        assert_eq!(game.checksum(), before);
        reason
    };
    let mut game = start();
    assert_eq!(refusal(&mut game, 3), "there is no such column");
    game.submit(&0).unwrap();
    assert_eq!(refusal(&mut game, 1), "a turn is under way");
    let mut lost = Controller::from_model(Rain { score: -1, ..Rain::default() }, Rng::new(0));
    assert_eq!(refusal(&mut lost, 1), "the game is over");
}

#[test]
fn a_snapshot_at_any_tick_has_the_same_future() {
    let finish = |mut game: Controller<Rain>| {
        while game.phase().is_some() {
            game.tick(&mut Silent).unwrap();
        }
        [0, 1, 1].iter().for_each(|input| game.play(input).unwrap());
        game.checksum()
    };
    let mut game = start();
    game.submit(&1).unwrap();
    let expected = finish(game.clone());
    while game.phase().is_some() {
        game.tick(&mut Silent).unwrap();
        let mut restored = start();
        restored.copy_from(&game);
        assert_eq!([finish(game.clone()), finish(restored)], [expected; 2]);
    }
}

#[test]
fn a_phase_that_never_ends_hits_the_limit_and_is_named() {
    let error = start().play(&SPIN).unwrap_err();
    assert_eq!(error, TurnError::Endless { phase: "Spin".into(), limit: 50 });
    assert_eq!(error.to_string(), "the turn hit its limit of 50 ticks in phase Spin");

    let mut stepped = start();
    stepped.submit(&SPIN).unwrap();
    assert_eq!((1..100).find(|_| stepped.tick(&mut Silent).is_err()), Some(50));
    assert_eq!(stepped.phase(), Some(&Phase::Spin));
}
