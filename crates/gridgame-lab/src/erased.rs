//! A timeline of any game.

use std::any::Any;
use std::fmt::Debug;

use gridgame_core::{
    Checksum, Game, Inputs, Invalid, Log, Moment, Seat, State, Status, Text, Timeline,
};

use crate::TurnFailure;
use crate::explain::{Cursor, cursor};

/// An event of any game.
pub trait AnyEvent: Any + Debug {}

impl<E: Any + Debug> AnyEvent for E {}

/// The events and notes of any game.
pub type AnyLog = Log<Box<dyn AnyEvent>>;

/// Who is looking, which matters only in a game with secrets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Someone who may see everything, such as the author with a finished replay.
    Author,
    /// A seat, or a spectator if `None`.
    Seat(Option<Seat>),
}

/// The methods of [`Timeline`] and its model, with inputs as text.
#[allow(missing_docs, clippy::missing_errors_doc)]
pub trait AnyTimeline: Any + Send {
    fn now(&self) -> Moment;
    fn end(&self) -> Moment;
    fn bytes(&self) -> usize;
    fn checksums(&self) -> &[Checksum];
    /// The model, the phase and the RNG.
    fn controller(&self) -> &dyn State;
    fn model(&self) -> &dyn State;
    /// A copy of the model, as `audience` may see it.
    fn model_for(&self, audience: Audience) -> Box<dyn State + Send>;
    fn phase(&self) -> Option<&dyn State>;
    /// The label of the phase that the next recorded tick runs.
    fn next_phase(&self) -> Option<String>;
    fn status(&self) -> Status;
    fn seats(&self) -> Seat;
    fn player(&self) -> Seat;
    fn score(&self) -> i64;
    fn invariants(&self) -> Result<(), Invalid>;
    fn legal(&self) -> Option<Vec<String>>;
    /// The input of a recorded turn, counted from 1.
    fn input(&self, turn: u32) -> Option<String>;
    /// The input of the turn that starts now, if there is one and `audience` may see it.
    fn next_input_for(&self, audience: Audience) -> Option<String>;
    /// The inputs on one line of an input file.
    fn read_inputs(&self, line: &str) -> Result<Vec<String>, Invalid>;
    fn play(&mut self, input: &str) -> Result<(), TurnFailure>;
    fn play_watched(&mut self, input: &str, audience: Audience) -> Result<AnyLog, TurnFailure>;
    fn submit(&mut self, input: &str) -> Result<(), TurnFailure>;
    /// Runs the next recorded tick, if there is one.
    fn step(&mut self, audience: Audience) -> Option<AnyLog>;
    /// A copy that runs on from the current moment.
    fn cursor(&self, audience: Audience) -> Box<dyn Cursor + '_>;
    /// For how many turns `other` has the same inputs.
    fn common_inputs(&self, other: &dyn AnyTimeline) -> u32;
    fn step_back(&mut self) -> bool;
    fn undo(&mut self) -> bool;
    fn seek(&mut self, target: Moment);
    fn truncate(&mut self);
    fn recover(&mut self);
    fn probe(&mut self, input: &str);
    fn fork(&self) -> Box<dyn AnyTimeline>;
}

fn parse<G: Game>(input: &str) -> Result<G::Input, TurnFailure> {
    G::Input::from_text(input.trim()).map_err(|error| TurnFailure::Refused(error.to_string()))
}

fn censor<G: Game>(model: &G, log: Log<G::Event>, audience: Audience) -> AnyLog {
    let events = log.events.into_iter().filter_map(|event| match audience {
        Audience::Author => Some(event),
        Audience::Seat(seat) => model.event_seen_by(event, seat),
    });
    let events = events.map(|event| Box::new(event) as _).collect();
    // Notes are the author's own, and may mention anything.
    let hide_notes = G::HAS_SECRETS && audience != Audience::Author;
    Log { events, notes: if hide_notes { Vec::new() } else { log.notes } }
}

impl<G: Game> AnyTimeline for Timeline<G> {
    fn now(&self) -> Moment {
        self.now()
    }

    fn end(&self) -> Moment {
        self.end()
    }

    fn bytes(&self) -> usize {
        self.bytes()
    }

    fn checksums(&self) -> &[Checksum] {
        self.checksums()
    }

    fn controller(&self) -> &dyn State {
        self.controller()
    }

    fn model(&self) -> &dyn State {
        self.model()
    }

    fn model_for(&self, audience: Audience) -> Box<dyn State + Send> {
        Box::new(match audience {
            Audience::Author => self.model().clone(),
            Audience::Seat(seat) => self.model().seen_by(seat),
        })
    }

    fn phase(&self) -> Option<&dyn State> {
        self.controller().phase().map(|phase| phase as _)
    }

    fn next_phase(&self) -> Option<String> {
        let first = || self.model().begin(self.input_after(self.now().turns)?).ok();
        self.controller().phase().cloned().or_else(first).map(|phase| phase.label())
    }

    fn status(&self) -> Status {
        self.controller().status()
    }

    fn seats(&self) -> Seat {
        self.model().seats()
    }

    fn player(&self) -> Seat {
        self.model().player()
    }

    fn score(&self) -> i64 {
        self.model().score()
    }

    fn invariants(&self) -> Result<(), Invalid> {
        self.model().invariants()
    }

    fn legal(&self) -> Option<Vec<String>> {
        Some(self.controller().legal(&mut Inputs::default())?.iter().map(Text::to_text).collect())
    }

    fn input(&self, turn: u32) -> Option<String> {
        self.inputs().get(turn.checked_sub(1)? as usize).map(Text::to_text)
    }

    fn next_input_for(&self, audience: Audience) -> Option<String> {
        let input = self.input_after(self.now().turns)?;
        match audience {
            Audience::Author => Some(input.to_text()),
            Audience::Seat(seat) => Some(self.model().input_seen_by(input, seat)?.to_text()),
        }
    }

    fn read_inputs(&self, line: &str) -> Result<Vec<String>, Invalid> {
        Ok(G::read_inputs(line)?.iter().map(Text::to_text).collect())
    }

    fn play(&mut self, input: &str) -> Result<(), TurnFailure> {
        Ok(self.play(parse::<G>(input)?)?)
    }

    fn play_watched(&mut self, input: &str, audience: Audience) -> Result<AnyLog, TurnFailure> {
        let mut log = Log::default();
        self.play_watched(parse::<G>(input)?, &mut log)?;
        Ok(censor(self.model(), log, audience))
    }

    fn submit(&mut self, input: &str) -> Result<(), TurnFailure> {
        Ok(self.submit(parse::<G>(input)?)?)
    }

    fn step(&mut self, audience: Audience) -> Option<AnyLog> {
        let mut log = Log::default();
        self.step(&mut log).then(|| censor(self.model(), log, audience))
    }

    fn cursor(&self, audience: Audience) -> Box<dyn Cursor + '_> {
        cursor(self, audience)
    }

    fn common_inputs(&self, other: &dyn AnyTimeline) -> u32 {
        let theirs = (other as &dyn Any).downcast_ref().map_or(&[][..], Self::inputs);
        self.inputs().iter().zip(theirs).take_while(|(ours, theirs)| ours == theirs).count() as u32
    }

    fn step_back(&mut self) -> bool {
        self.step_back()
    }

    fn undo(&mut self) -> bool {
        self.undo()
    }

    fn seek(&mut self, target: Moment) {
        self.seek(target);
    }

    fn truncate(&mut self) {
        self.truncate();
    }

    fn recover(&mut self) {
        self.recover();
    }

    fn probe(&mut self, input: &str) {
        parse::<G>(input).into_iter().for_each(|input| self.probe(input));
    }

    fn fork(&self) -> Box<dyn AnyTimeline> {
        Box::new(self.clone())
    }
}
