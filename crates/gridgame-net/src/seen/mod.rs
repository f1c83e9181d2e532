//! A game with secrets as one seat sees it: a model and events for each tick, and never the seed,
//! the setup, the RNG or a phase.

mod timeline;

use std::any::Any;

use gridgame_core::{Checksum, Codec, Game, Log, Seat, Text, Timeline, Wire};
use gridgame_lab::AnyTimeline;

use crate::netcode::Views;
use timeline::SeenTimeline;

/// A turn, or the start as a turn of one tick.
#[derive(Wire, Clone)]
pub struct SeenTurn {
    input: Option<String>,
    ticks: Vec<SeenTick>,
    /// Of the last tick's view.
    checksum: Checksum,
}

#[derive(Wire, Clone)]
struct SeenTick {
    model: Vec<u8>,
    events: Vec<Vec<u8>>,
}

pub const fn views<G: Game>() -> Views {
    Views {
        of_turn: |timeline, audiences| of_turn::<G>(typed(timeline), audiences),
        of_start: |timeline, seat| {
            let view = typed::<G>(timeline).model().seen_by(seat);
            let tick = SeenTick { model: (codec::<G>().model_to_wire)(&view), events: Vec::new() };
            SeenTurn { input: None, ticks: vec![tick], checksum: Checksum::of(&view) }
        },
        open: |start| Some(Box::new(SeenTimeline::<G>::new(start)?)),
        add: |timeline, turn| {
            (timeline as &mut dyn Any).downcast_mut::<SeenTimeline<G>>()?.add(turn)
        },
    }
}

fn codec<G: Game>() -> Codec<G> {
    G::WIRE.expect("only a game with a codec has views")
}

fn typed<G: Game>(timeline: &dyn AnyTimeline) -> &Timeline<G> {
    (timeline as &dyn Any).downcast_ref().expect("a host holds its own game's timeline")
}

fn of_turn<G: Game>(timeline: &Timeline<G>, audiences: &[Option<Seat>]) -> Vec<SeenTurn> {
    const CHANGED: &str = "a recorded turn went differently when it was played again";
    let Codec { model_to_wire, event_to_wire, .. } = codec::<G>();
    let input = timeline.input_after(timeline.now().turns).expect("a turn has been recorded");
    // Events cannot be cloned, so the turn is run once for each audience.
    let seen_by = |&seat: &Option<Seat>| {
        let (mut game, mut ticks) = (timeline.controller().clone(), Vec::new());
        let mut last = model_to_wire(&game.model().seen_by(seat));
        game.submit(input).expect(CHANGED);
        while game.phase().is_some() {
            let mut log = Log::default();
            game.tick(&mut log).expect(CHANGED);
            let model = model_to_wire(&game.model().seen_by(seat));
            let events = log.events.into_iter().filter_map(|e| game.model().event_seen_by(e, seat));
            let events: Vec<_> = events.map(|event| event_to_wire(&event)).collect();
            // How many ticks pass unseen could give a secret away.
            if model != last || !events.is_empty() {
                last.clone_from(&model);
                ticks.push(SeenTick { model, events });
            }
        }
        if ticks.is_empty() {
            ticks.push(SeenTick { model: last, events: Vec::new() });
        }
        let input = timeline.model().input_seen_by(input, seat).map(|input| input.to_text());
        SeenTurn { input, ticks, checksum: Checksum::of(&game.model().seen_by(seat)) }
    };
    audiences.iter().map(seen_by).collect()
}
